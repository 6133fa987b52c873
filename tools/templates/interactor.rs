//! Plays the judge's side of an interactive problem. Its stdout is the solution's stdin, and its
//! stdin the solution's stdout.

#[macro_use]
extern crate cplib;

use proconio::source::{line::LineSource, once::OnceSource, Source};
use std::{env, fs, io, panic, process};

const MOST_QUESTIONS: usize = 64;

fn main() {
    // A case's `.in` holds what only the judge knows.
    let path = env::args_os().nth(1).expect("usage: INPUT OUTPUT ANSWER");
    let case = fs::read_to_string(path).expect("the input is readable");
    input! {
        from OnceSource::from(case.as_str()),
        n: u64,
        secret: u64,
    }

    let mut solution = LineSource::new(io::stdin().lock());
    blame_the_solution();
    println!("{n}");
    for questions in 0.. {
        input! { from &mut solution, kind: char, guess: u64 }
        if kind == '!' {
            assert_eq!(guess, secret, "the answer is wrong");
            assert!(solution.is_empty(), "the output goes on after the answer");
            return;
        }
        assert_eq!(kind, '?', "a line must start with ? or !");
        assert!(questions < MOST_QUESTIONS, "too many questions");
        println!("{}", if secret <= guess { "yes" } else { "no" });
    }
}

/// From here on a panic is a wrong answer with its message. Before, it is the interactor's failure.
fn blame_the_solution() {
    panic::set_hook(Box::new(|panic| {
        eprintln!("{panic}");
        process::exit(1);
    }));
}
