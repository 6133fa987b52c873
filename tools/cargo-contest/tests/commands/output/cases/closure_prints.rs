// input: 2\n4 9
// output: 4\n9
fn main() {
    input! { n: usize, values: [u32; n] }
    values.iter().for_each(|value| println!("{value}"));
}
