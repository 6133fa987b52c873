// Four threads print at once.

fn main() {
    input! { count: u32 }
    println!("first");
    std::thread::scope(|scope| {
        for thread in 0..4 {
            scope.spawn(move || (0..count).for_each(|line| println!("{thread} {line}")));
        }
    });
    println!("last");
}
