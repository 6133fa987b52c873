// input: 3
// output: 0\n1\n2
// not in C: it has no scoped threads
fn main() {
    input! { n: usize }
    std::thread::scope(|scope| {
        scope.spawn(|| (0..n).for_each(|i| println!("{i}")));
    });
    std::process::exit(0);
}
