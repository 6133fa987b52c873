// input: 6
// output: 6
fn search(depth: usize) {
    if depth == 0 {
        std::process::exit(0);
    }
    search(depth - 1);
}

fn main() {
    input! { n: usize }
    println!("{n}");
    std::thread::Builder::new().stack_size(64 << 20).spawn(move || search(n)).unwrap().join().unwrap();
}
