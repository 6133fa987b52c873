//! `cargo stress`.

use crate::scratch::Scratch;

/// Makes one classic mistake in a solution, and asserts that an input of at most 80 bytes shows it.
#[track_caller]
fn assert_bites(name: &str, right: &str, wrong: &str) {
    let scratch = Scratch::new();
    let file = format!("src/bin/{name}.rs");
    for path in [&file, &format!("tests/{name}.rs"), &format!("samples/{name}/problem.toml")] {
        scratch.copy(path);
    }
    scratch.write("src/bin/unfinished.rs", "fn main( {");
    assert!(scratch.read(&file).contains(right), "the solution no longer has `{right}`");
    scratch.write(&file, scratch.read(&file).replace(right, wrong));
    let found = scratch
        .run(&["stress", name, "--save"])
        .expect(1, &["WA", "with the output of the brute force"])
        .stdout;
    let input = scratch.read(&format!("samples/{name}/stress_1.in"));
    assert!(input.len() <= 80, "{found}");

    let (_, repeat) = found.lines().find_map(|line| line.split_once("add: ")).unwrap();
    let again = scratch
        .run(&[vec!["stress", name], repeat.split(' ').collect()].concat())
        .expect(1, &[])
        .stdout;
    assert!(found.starts_with(&again), "{found}\n{again}");
    scratch.copy(&file);
    scratch.run(&["judge", name, "--debug"]).expect(0, &["stress_1"]);
}

#[test]
fn bites_when_hangman_charges_for_repeats() {
    assert_bites("hangman", "harmless.add(guess);", "harmless = harmless.clone();");
}

#[test]
fn bites_when_poker_ranks_two_low() {
    assert_bites(
        "poker",
        "16 + self.lowest",
        "16 + if self.lowest == 12 { 0 } else { self.lowest + 1 }",
    );
}

#[test]
fn bites_when_crossword_pads_wrongly() {
    assert_bites("crossword", "Padded::<3>(number)", r#""  ", Padded::<1>(number)"#);
}

#[test]
fn bites_when_frogs_jump_at_most_two() {
    assert_bites("frog_jump", "LONGEST_JUMP: usize = 3", "LONGEST_JUMP: usize = 2");
}

#[test]
fn bites_when_the_rook_and_bishop_do_not_block() {
    assert_bites("fly_kaku", "(3))", "(3) * 0)");
}

#[cfg(unix)]
#[test]
fn any_program_can_generate_or_answer() {
    let scratch = Scratch::new();
    scratch.write(
        "src/bin/echo.rs",
        r#"fn main() { proconio::input! { n: u8 } assert!(n != 17); println!("{}", n.min(12)); }"#,
    );
    scratch.write("my gen.sh", "echo $2");
    let stress = |more: &[&str]| {
        scratch.run(&[&["stress", "echo", "--gen", "sh 'my gen.sh'"], more].concat())
    };
    stress(&["--against", "cat", "--max-size", "12", "--cases", "30"])
        .expect(0, &["30 cases agree with `cat`"]);
    stress(&["--against", "cat", "--seed", "16", "--save"])
        .expect(1, &["with the output of `cat`"]);
    assert!(
        ["13\n", "14\n", "15\n", "16\n", "17\n"]
            .contains(&&*scratch.read("samples/echo/stress_1.out"))
    );
    stress(&["--against", "false"]).expect(1, &["`false` failed on seed 0"]);
    stress(&["--against", "./missing"]).expect_refusal(2, &["cannot run", "missing"]);
    scratch.write("my gen.sh", "echo 17");
    stress(&["--against", "cat"]).expect(1, &["RE", "assertion failed"]);
    scratch.write("my gen.sh", "echo broken >&2; exit 1");
    stress(&["--against", "cat"]).expect_refusal(2, &["the generator failed on seed 0", "broken"]);
}
