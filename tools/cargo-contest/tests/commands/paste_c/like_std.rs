//! `mini_std`, inside the sandbox, against the real `std`.

use super::sandbox;
use crate::scratch::{Run, Scratch};
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};

const ILLEGAL_INSTRUCTION: i32 = 4;

#[test]
fn every_call_gives_what_std_gives() {
    let scratch = Scratch::new();
    scratch.write("src/bin/a.rs", include_str!("programs/every_call.rs"));
    let paste = ["paste", "a", "--judge=library-checker", "--lang=c", "--no-check"];
    sandbox::build(&scratch, &scratch.run(&paste).expect(0, &[]).stdout);
    let rustc = ["src/bin/a.rs", "--edition=2021", "-O", "-Awarnings", "-o", "real"];
    Run::of(&mut scratch.command("rustc", &rustc)).expect(0, &[]);

    // All three streams are one file, which shows the order of the output and what was written
    // before each read. A panic's words differ.
    let lines: String = (0..200_000).map(|line| format!("{line} ab\r\n")).collect();
    let run = |program: &str, topic: &str, seed: u64| {
        let (path, input) = (scratch.path("streams"), format!("{topic} {seed}\n{lines}"));
        fs::write(&path, &input).unwrap();
        let output = || File::options().append(true).open(&path).unwrap();
        let mut command = scratch.command(program, &[]);
        command.stdin(File::open(&path).unwrap()).stdout(output());
        command.stderr(if topic == "panic" { Stdio::null() } else { output().into() });
        (command.status().unwrap(), scratch.read("streams").split_off(input.len()))
    };
    let seeded = ["f64", "f32", "hashes", "writers", "order", "readers", "input"];
    let fixed = ["errors", "cells", "locals", "large", "threads"];
    let endings = ["panic", "abort", "exit", "return"];
    let seeded = seeded.into_iter().flat_map(|topic| (0..4).map(move |seed| (topic, seed)));
    for (topic, seed) in seeded.chain(fixed.into_iter().chain(endings).map(|topic| (topic, 0))) {
        let (mut wanted_status, wanted) = run("./real", topic, seed);
        assert_eq!(wanted_status.success(), !endings.contains(&topic), "{topic}: {wanted}");
        if topic == "abort" {
            wanted_status = ExitStatus::from_raw(ILLEGAL_INSTRUCTION);
        }
        for program in sandbox::PROGRAMS {
            let (status, found) = run(program, topic, seed);
            for (line, (wanted, found)) in wanted.lines().zip(found.lines()).enumerate() {
                assert_eq!(found, wanted, "{program} {topic} {seed}, line {line}");
            }
            let ending = |status: ExitStatus| (status.code(), status.signal());
            assert_eq!(ending(status), ending(wanted_status), "{program} {topic} {seed}");
            assert_eq!(found.len(), wanted.len(), "{program} {topic} {seed}");
        }
    }
}

#[test]
fn floats_fit_uva_and_parse_as_in_std() {
    let scratch = Scratch::new();
    scratch.write("src/bin/a.rs", include_str!("programs/floats.rs"));
    let paste = scratch.run(&["paste", "a", "--judge=uva", "--no-check"]).expect(0, &["strtod"]);
    sandbox::build(&scratch, &paste.stdout);

    // The program takes `_` for a space and `#` for nothing.
    let pieces = "0 1 5 9 00 17976931348623158 4940656458412465 . . e E - + 30 308 324 \
        inf inity NaN (1) 0x p _ # é ,";
    let pieces: Vec<&str> = pieces.split(' ').collect();
    let mut rng = ::judge::Rng::with_seed(1);
    let (mut input, mut output) = (String::from("1.5"), String::from("2.250 1.5\n"));
    for _ in 0..50_000 {
        let token: String = match rng.bool() {
            true => (0..rng.usize(1..6)).map(|_| *rng.choice(&pieces).unwrap()).collect(),
            false => format!("{:.*e}", rng.usize(..25), f64::from_bits(rng.u64(..))),
        };
        let text = token.replace('_', " ").replace('#', "");
        let (double, single) = (text.parse().map(f64::to_bits), text.parse().map(f32::to_bits));
        input += &format!("\n{token}");
        output += &format!("{double:?} {single:?}\n");
    }
    sandbox::assert_prints(&scratch, input, &output);
}
