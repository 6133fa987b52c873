// input: 6
// output: 36
fn main() {
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(solve);
    thread.unwrap().join().unwrap();
}

fn solve() {
    input! { n: u64 }
    println!("{}", n * n);
}
