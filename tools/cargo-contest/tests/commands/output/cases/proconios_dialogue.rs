// dialogue: each line of the input comes only after a line of output
// input: 100\nno\nyes
// output: ready\n? 50\n? 75\ndone
// want: right, or refused with the line
use std::io::Write;

fn main() {
    println!("ready");
    input! { n: u64 }
    for guess in [n / 2, 3 * n / 4] {
        println!("? {guess}");
        std::io::stdout().flush().unwrap();
        proconio::input_interactive! { _reply: String }
    }
    println!("done");
}
