// input: 10
// output: 3628800 499122177
use ac_library::ModInt998244353 as Mint;
use proconio::input;

fn main() {
    input! { n: u32 }
    println!("{} {}", (1..=n).map(Mint::new).product::<Mint>(), Mint::new(2).inv());
}
