//! Seeded scripts of reading, printing and ending, against `std`'s and proconio's macros.

use super::builds::{HEAD, WINDOWS, builds, cargo_build, holding_build};
use crate::scratch::Scratch;
use ::judge::Rng;

const SCRIPT: &str = include_str!("programs/script.rs");
const STD_HEAD: &str = "use proconio::{input, read_value};\n";
const BY_PRINTLN: &str =
    r#"fn beside(job: impl Fn(&dyn Fn(i64), &dyn Fn())) { job(&|n| println!("{n}"), &|| {}) }"#;
const BY_RUN: &str = "fn beside(job: impl Fn(&dyn Fn(i64), &dyn Fn())) {
    cplib::run(|_, output| Ok(job(&|n| output.line(n), &|| output.flush())))
}";
const ENDINGS: [&str; 5] = ["empty", "exit", "exit_in_display", "exit_in_new_thread", "panic"];

/// An integer from `least` to `most`. It has any length, and is now and then a bound or no integer.
fn integer(rng: &mut Rng, least: i128, most: i128) -> String {
    let value = rng.i128(least..=most) / 10i128.pow(rng.u32(..19));
    match rng.u32(..600) {
        0 => (most + 1).to_string(),
        1 => format!("{value}{}", rng.choice([":", "/", ".0", "-", "é"]).unwrap()),
        2 => "-".into(),
        3..30 => rng.choice([least, most]).unwrap().to_string(),
        30..60 => format!("{value:+}"),
        60..90 => format!("{value:0width$}", width = rng.usize(..30)),
        _ => value.to_string(),
    }
}

fn command(rng: &mut Rng) -> String {
    let long = |rng: &mut Rng| integer(rng, i64::MIN.into(), i64::MAX.into());
    let unsigned = |rng: &mut Rng| integer(rng, 0, u64::MAX.into());
    match rng.u32(..11) {
        0 | 1 => {
            let a = integer(rng, i32::MIN.into(), i32::MAX.into());
            let b = integer(rng, 0, u32::MAX.into());
            let (c, d, first, second) = (long(rng), unsigned(rng), unsigned(rng), long(rng));
            format!("numbers {a} {b} {c} {d} 2 {first} {second} 7 8")
        }
        2 => format!(
            "markers 1 2 3 4 añb {} 字 2 a bc {}",
            rng.i128(..),
            "w".repeat(rng.usize(1..9000))
        ),
        3 => format!("part {}", unsigned(rng)),
        4 => format!("long {}", rng.choice([1000, 65_500, 200_000]).unwrap() + rng.usize(..50)),
        5 => format!("many {}", rng.usize(..15_000)),
        6 => format!("display {}", long(rng)),
        7 | 8 => format!("thread {}", command(rng)),
        _ => rng.choice(["empty", "argument", "drop", "local"]).unwrap().into(),
    }
}

fn script(rng: &mut Rng) -> String {
    let mut commands = Vec::new();
    for _ in 0..rng.usize(..20) {
        commands.push(if rng.u32(..4) == 0 {
            format!("beside {}", rng.i64(..))
        } else {
            command(rng)
        });
    }
    commands.push(format!(
        "{}{}",
        rng.choice(["", "thread "]).unwrap(),
        rng.choice(ENDINGS).unwrap()
    ));
    let mut script = commands.len().to_string();
    for token in commands.join(" ").split(' ') {
        script += rng.choice([" ", " ", "\n", "\r\n", " \n\n\t", "\u{a0}"]).unwrap();
        script += token;
    }
    script
}

fn assert_prints_like_std(name: &str, beside: &str) {
    let scratch = Scratch::new();
    let source = format!("{HEAD}{SCRIPT}{beside}");
    let mut builds = builds(&scratch, name, &source);
    builds.push(holding_build(&scratch, name, &source));
    let reference = format!("{STD_HEAD}{SCRIPT}{BY_PRINTLN}");
    let reference = cargo_build(&scratch, &format!("{name}_std"), &reference);
    for seed in 0..200 {
        let script = script(&mut Rng::with_seed(seed));
        let wanted = reference.run(&script);
        for build in &builds {
            // A thread local's destructor does not run at each ending on each system.
            let has_local = script.contains("local");
            let differs = match build.title {
                WINDOWS => has_local,
                super::builds::C_PASTE => has_local && wanted.code == Some(101),
                _ => false,
            };
            if !differs {
                let found = build.run(&script);
                assert_eq!(found.code, wanted.code, "{}, seed {seed}", build.title);
                assert!(found.stdout == wanted.stdout, "{}, seed {seed}", build.title);
            }
        }
    }
}

#[test]
fn the_macros_print_what_std_prints() {
    assert_prints_like_std("output_macros", BY_PRINTLN);
}

#[test]
fn run_prints_in_order_with_the_macros() {
    assert_prints_like_std("output_run", BY_RUN);
}
