// dialogue: the other side sends each line of `input` only after it has read a line
// input: 4\n9
// output: ? 1\n? 2\n! 13
fn main() {
    let mut sum = 0;
    for place in 1..=2 {
        println!("? {place}");
        input! { reply: u32 }
        sum += reply;
    }
    println!("! {sum}");
}
