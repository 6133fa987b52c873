//! However an input is saved or piped, the answer is the same.

use super::program::{run, talk, Ending};
use pretty_assertions::assert_eq;

fn success(text: &str) -> Ending {
    Ending { code: Some(0), text: text.into(), stderr: String::new() }
}

fn forms(clean: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let spaced = clean.replace('\n', " \n");
    vec![
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        format!("\n\n{}", clean.replace('\n', "\n \n\n")).into(),
        format!("  {}", clean.replace(' ', "   ").replace('\n', " \t\n ")).into(),
        spaced.replace(' ', "\t").into(),
        // No-break spaces, in UTF-8 and in Latin-1.
        spaced.replace(' ', "\u{a0}").into(),
        spaced.bytes().map(|byte| if byte == b' ' { 0xa0 } else { byte }).collect(),
        clean.trim_end().into(),
        format!("{clean}\x1a").into(),
        format!("{}\x1a", clean.trim_end()).into(),
    ]
}

pub fn assert_answers(program: &str, input: impl Into<Vec<u8>>, answer: &str) {
    let input = input.into();
    assert_eq!(run(program, input.clone()), success(answer), "on {}", input.escape_ascii());
}

pub fn assert_answers_every_form(program: &str, clean: &str, answer: &str) {
    for form in forms(clean) {
        assert_answers(program, form, answer);
    }
}

/// `answer` must come while the pipe is still open. `rest` then completes the input.
pub fn assert_answers_at_once(
    program: &str,
    input: &'static str,
    answer: &'static str,
    rest: &'static str,
) {
    let ending = talk(
        program,
        Box::new(move |pipes| {
            pipes.send(input.as_bytes());
            let first = pipes.lines(answer.lines().count());
            pipes.finish(rest.as_bytes());
            first
        }),
    );
    assert_eq!(ending, success(answer));
}

/// The program must end while the pipe is still open.
pub fn assert_ends_at_once(program: &str, input: &'static str, answer: &str) {
    let ending = talk(
        program,
        Box::new(move |pipes| {
            pipes.send(input.as_bytes());
            pipes.lines(usize::MAX)
        }),
    );
    assert_eq!(ending, success(answer));
}

/// Sends `case` again and again, with nobody reading the answers.
pub fn assert_a_closed_pipe_ends_it_quietly(program: &str, case: &'static str) {
    let ending = talk(
        program,
        Box::new(move |pipes| {
            pipes.stdout = None;
            while pipes.send(case.as_bytes()) {}
            String::new()
        }),
    );
    assert_eq!(ending, success(""));
}
