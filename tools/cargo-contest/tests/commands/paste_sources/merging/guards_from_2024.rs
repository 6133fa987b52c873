// judge: kattis
// edition: 2024
// output: 1 2 0 3
use std::cell::{RefCell, RefMut};
use std::sync::{Mutex, RwLock};

fn open(cell: &RefCell<Vec<u8>>) -> RefMut<'_, Vec<u8>> { cell.borrow_mut() }

fn main() {
    let (mutex, lock, cell) = (Mutex::new(Vec::new()), RwLock::new(Vec::<u8>::new()), RefCell::new(vec![]));
    if let Some(n) = mutex.lock().unwrap().pop() {
        print!("{n}");
    } else if let Some(0..=9) = lock.read().unwrap().first() {
        return;
    } else {
        mutex.try_lock().unwrap().push(1u8);
        for n in 2.. { lock.try_write().unwrap().push(n); break; }
    }
    let first = if let Some(n) = open(&cell).pop() { n } else { open(&cell).push(3); 0 };
    while let Some(n) = { cell.borrow_mut().pop() } {
        println!("{} {} {} {n}", mutex.lock().unwrap()[0], lock.read().unwrap()[0], first + cell.borrow().len() as u8);
    }
}
