//! `words` and `write!`.

use cplib::{run_on, Output, Result};
use pretty_assertions::assert_eq;
use std::collections::{BTreeSet, VecDeque};
use std::fmt;

fn printed(print: impl FnOnce(&Output) -> Result) -> String {
    let (text, result) = run_on(std::io::empty(), |_, output| print(output));
    result.unwrap();
    text
}

#[test]
fn words_prints_any_iterator_or_set_as_one_line() {
    let text = printed(|output| {
        let set = BTreeSet::from([3, -1, 2]);
        output.words(&set);
        output.words(set.iter().rev().map(|value| (value, '!')));
        output.words(VecDeque::from(["é".to_owned()]));
        output.words(0..0);
        output.words("ab".chars());
        Ok(())
    });
    assert_eq!(text, "-1 2 3\n3! 2! -1!\né\n\na b\n");
}

#[test]
fn the_items_of_words_may_be_read_as_they_are_printed() {
    // The input and the output are several buffers long.
    let numbers = itertools::join(0..50_000 / crate::STEP, " ") + "\n";
    let (text, _) = run_on(numbers.as_bytes(), |input, output| {
        output.words(std::iter::from_fn(|| input.read::<u32>().ok()));
        Ok(())
    });
    assert!(text == numbers);
}

#[test]
fn write_keeps_its_place_among_the_other_output() {
    struct Modular(u32);
    impl fmt::Display for Modular {
        fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            (self.0 % 7).fmt(formatter)
        }
    }
    let text = printed(|output| {
        output.put("a");
        write!(output, "{:>3}|{:.2}", Modular(9), 0.5)?;
        output.put("b");
        writeln!(output).unwrap();
        writeln!(output, "{:?}", [1, 2])
    });
    assert_eq!(text, "a  2|0.50b\n[1, 2]\n");
}

#[test]
fn a_display_that_fails_is_an_error() {
    struct Broken;
    impl fmt::Display for Broken {
        fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
            Err(fmt::Error)
        }
    }
    let (_, result) = run_on(std::io::empty(), |_, output| write!(output, "{Broken}"));
    assert_eq!(result.unwrap_err().to_string(), "line 1: cannot format a value");
}

#[test]
fn write_works_beside_both_write_traits_of_std() {
    use std::{fmt::Write as _, io::Write as _};
    let text = printed(|output| {
        let (mut string, mut bytes) = (String::new(), Vec::new());
        write!(string, "{}", 1).unwrap();
        write!(bytes, "{}", 2).unwrap();
        write!(output, "{string} {bytes:?}")
    });
    assert_eq!(text, "1 [50]");
}
