// input: 2\nred fox runs\nowl
// output: 3\n1
fn main() {
    input! { n: usize }
    for _ in 0..n {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        println!("{}", line.split_whitespace().count());
    }
}
