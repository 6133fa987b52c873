// input: dreameraser
// output: YES
use proconio::input;
use regex::Regex;

fn main() {
    input! { text: String }
    let words = Regex::new("^(dream|dreamer|erase|eraser)*$").unwrap();
    println!("{}", if words.is_match(&text) { "YES" } else { "NO" });
}
