// dialogue: the solution reads stdin itself
// input: 4\n9
// output: ? 1\n? 2\n! 13
fn main() {
    let mut sum = 0;
    for place in 1..=2 {
        println!("? {place}");
        let mut reply = String::new();
        std::io::stdin().read_line(&mut reply).unwrap();
        sum += reply.trim().parse::<u32>().unwrap();
    }
    println!("! {sum}");
}
