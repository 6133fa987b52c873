// input: 3\n1 -2 3
// output: -1
fn main() {
    input! { n: usize, values: [i64; n] }
    if values.iter().any(|&value| value < 0) {
        println!("-1");
        std::process::exit(0);
    }
    println!("{}", values.iter().sum::<i64>());
}
