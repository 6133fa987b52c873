// judge: atcoder
// output: held held
use std::cell::RefCell;
use std::sync::Mutex;

fn main() {
    let (cell, mutex) = (RefCell::new(Vec::<u8>::new()), Mutex::new(Vec::<u8>::new()));
    if let Some(n) = cell.borrow().first() {
        println!("{n}");
    } else if let Some(0..=9) = mutex.lock().unwrap().pop() {
        return;
    } else {
        let word = |is_free| if is_free { "free" } else { "held" };
        println!("{} {}", word(cell.try_borrow_mut().is_ok()), word(mutex.try_lock().is_ok()));
    };
}
