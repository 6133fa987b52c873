//! Generated programs print the same before and after both cuts.

use super::Program;
use super::generator::Generator;
use crate::shake::{LINTS, advice};
use judge::process::Scratch;
use pretty_assertions::assert_eq;
use std::process::Command;

const TRIALS: usize = 315;

/// What it prints on a judge, whose `cfg` is not that of the lints.
fn output(program: &Program) -> String {
    let scratch = Scratch::new().unwrap();
    let built = program.compiler(scratch.path()).arg("--cfg=judge").output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    String::from_utf8(Command::new(scratch.path().join("main")).output().unwrap().stdout).unwrap()
}

/// `CUTTING_SEED` tries another program.
#[test]
fn generated_programs_print_the_same_after_cutting() {
    let seed = std::env::var("CUTTING_SEED").map_or(1, |seed| seed.parse().unwrap());
    let Generator { solution, library, .. } = Generator::program(seed, TRIALS);
    let uncut = Program::new(&solution, &library);
    let first = uncut.cut();
    let linted = first.lint(LINTS);
    let last = first.changed(advice(&linted).unwrap()).cut();

    let expected = output(&uncut);
    assert_eq!(expected.lines().count(), TRIALS);
    assert_eq!(output(&last), expected);
    let left = first.0.text.lines().find(|line| line.contains("cut_"));
    assert_eq!(left, None);
    assert!(last.0.text.len() < first.0.text.len());
    assert_eq!(uncut.audit(&last, &linted.diagnostics), None);
}
