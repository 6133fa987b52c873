// Follows the commands on stdin. The test gives it a head with the macros, and a function `beside`
// that lends it a second way to print a line, and a flush.

use proconio::marker::{Chars, Usize1};
use std::fmt::{self, Display};
use std::process::exit;
use std::thread::Builder;

struct Chatty(fn());

impl Display for Chatty {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("<")?;
        (self.0)();
        formatter.write_str(">")
    }
}

struct Farewell;

impl Drop for Farewell {
    fn drop(&mut self) {
        println!("dropped");
    }
}

thread_local!(static LOCAL: Farewell = Farewell);

mod nested {
    #[allow(unused_imports)]
    use super::*;

    pub fn numbers() {
        input! { a: i32, b: u32, mut c: i64, d: u64, n: usize, pairs: [(usize, i64); n], }
        c /= 2;
        pairs.iter().for_each(|pair| print!("{pair:?} "));
        println!("{a} {b:>12} {c} {d:x}");
    }

    pub fn markers() {
        input! { rows: [[Usize1; 2]; 2], word: Chars }
        input! { (wide, _): (i128, char), list: [proconio::marker::Bytes] }
        println!("{rows:?} {word:?} {wide} {list:?} {}", read_value!(String));
    }
}

fn in_thread(job: fn()) {
    Builder::new().spawn(job).unwrap().join().unwrap();
}

fn follow(command: &str) {
    match command {
        "numbers" => nested::numbers(),
        "markers" => nested::markers(),
        "empty" => println!(),
        "part" => print!("é{}", read_value!(u64)),
        "long" => println!("{}", "x".repeat(read_value!(usize))),
        "many" => (0..read_value!(u32)).for_each(|line| println!("{line}")),
        "display" => println!("a{}b", Chatty(|| println!("{}", read_value!(i64)))),
        "argument" => println!("a{:?}", print!("first")),
        "drop" => drop(Farewell),
        "local" => LOCAL.with(|_| {}),
        "thread" => in_thread(|| follow(&read_value!(String))),
        "exit" => exit(3),
        "exit_in_display" => println!("a{}b", Chatty(|| exit(4))),
        "exit_in_new_thread" => in_thread(|| exit(5)),
        "panic" => panic!(),
        _ => unreachable!(),
    }
}

fn main() {
    input! { count: usize }
    beside(|line, flush| {
        for _ in 0..count {
            match read_value!(String).as_str() {
                "beside" => line(read_value!(i64)),
                command => {
                    if command.ends_with("thread") {
                        flush();
                    }
                    follow(command)
                }
            }
        }
    });
}
