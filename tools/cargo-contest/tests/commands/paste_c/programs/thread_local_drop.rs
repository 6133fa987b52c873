use std::cell::RefCell;

struct Pending(Vec<String>);

impl Drop for Pending {
    fn drop(&mut self) {
        println!("{}", self.0.join(" "));
    }
}

thread_local! { static PENDING: RefCell<Pending> = RefCell::new(Pending(Vec::new())); }

fn main() {
    proconio::input! { n: usize }
    println!("{n}");
    (2..n).for_each(|i| PENDING.with(|pending| pending.borrow_mut().0.push(i.to_string())));
}
