// input: 2 -1 7 2
// output: 7\n2
// want: right, or refused with the line
use proconio::input;

fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        input! { k: i64 }
        println!("{}", if k < 0 { read_value!(i64) } else { k });
    }
}
