//! Judges an output where several are right.

#[macro_use]
extern crate cplib;

use proconio::source::{once::OnceSource, Source};
use std::{env, fs, io::Cursor, panic, process};

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3].map(open_argument);
    input! {
        from &mut input,
        n: usize,
        values: [i64; n],
    }
    // The answer is empty for a case with no `.out`, and for one generated with no brute force.
    let expected = (!answer.is_empty()).then(|| {
        input! { from &mut answer, sum: i64 }
        sum
    });

    blame_the_solution();
    input! { from &mut output, sum: i64 }
    assert_eq!(sum, expected.unwrap_or(values.iter().sum()), "the sum is wrong");
    assert!(output.is_empty(), "the output goes on after the answer");
}

fn open_argument(index: usize) -> OnceSource<Cursor<String>> {
    let path = env::args_os().nth(index).expect("usage: INPUT OUTPUT ANSWER");
    let bytes = fs::read(path).expect("the file is readable");
    OnceSource::new(Cursor::new(String::from_utf8_lossy(&bytes).into_owned()))
}

/// From here on a panic is a wrong answer with its message. Before, it is the checker's failure.
fn blame_the_solution() {
    panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        process::exit(1);
    }));
}
