use std::io::{BufWriter, Write};

fn main() {
    proconio::input! { n: usize }
    let mut moves = BufWriter::new(std::io::stdout());
    for i in 2..n {
        writeln!(moves, "swap {i}").unwrap();
    }
    println!("{}", n - 2);
}
