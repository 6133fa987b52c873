fn main() {
    proconio::input! { n: u64 }
    println!("{}", (n as f64).cbrt() as u64);
}
