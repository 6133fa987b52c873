//! Decoding, tokens and lines.

use crate::Trickle;
use cplib::{run_on, Input, Output, Result};
use judge::Rng;
use pretty_assertions::assert_eq;

fn echo_lines(input: &mut Input, output: &Output) -> Result {
    while let Some(line) = input.line() {
        output.line(line);
    }
    Ok(())
}

fn echo_pairs(input: &mut Input, output: &Output) -> Result {
    while input.peek().is_some() {
        let [first, second] = input.tokens(["one", "another"])?;
        output.line((first, '|', second));
    }
    Ok(())
}

#[test]
fn text_reads_the_same_however_it_is_encoded_and_split() {
    let pieces =
        ["a", "0123456789abcdef", "ñ", "字", "😀", " ", "\t", "\u{a0}", "\n", "\r", "\r\n"];
    for seed in (0..2000).step_by(crate::STEP) {
        let mut rng = Rng::with_seed(seed);
        let text: String = (0..rng.usize(..30)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let tidy = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\t', '\u{a0}'], " ");
        let lines = tidy.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: String = lines.flat_map(|line| [line, "\n"]).collect();
        let tokens: Vec<&str> = tidy.split_whitespace().collect();
        let pairs: String = tokens.chunks_exact(2).map(|pair| pair.join("|") + "\n").collect();
        let last_line = 1 + tidy.matches('\n').count();
        let fault = format!("line {last_line}: expected another, found the end of the input");

        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(run_on(Trickle(bytes, rng.fork()), echo_lines).0, lines, "seed {seed}");
            let (printed, result) = run_on(Trickle(bytes, rng.fork()), echo_pairs);
            assert_eq!(printed, pairs, "seed {seed}");
            assert_eq!(
                result.err().map(|error| error.to_string()).as_ref(),
                (tokens.len() % 2 == 1).then_some(&fault)
            );
        }
    }
}

#[test]
fn a_byte_that_is_not_utf8_is_latin1() {
    let bytes =
        [b'a', 0x80, 0x90, 0x9f, 0xb1, 0xc0, 0xc3, 0xe0, 0xe4, 0xed, 0xf0, 0xf1, 0xf4, 0xf8];
    for seed in (0..5000).step_by(crate::STEP) {
        let mut rng = Rng::with_seed(seed);
        let raw: Vec<u8> = (0..rng.usize(1..8)).map(|_| *rng.choice(&bytes).unwrap()).collect();
        let (mut expected, mut rest) = (String::new(), &raw[..]);
        while let Some(&byte) = rest.first() {
            let valid =
                (1..=rest.len()).find_map(|length| std::str::from_utf8(&rest[..length]).ok());
            expected += valid.unwrap_or(&(byte as char).to_string());
            rest = &rest[valid.map_or(1, str::len)..];
        }
        assert_eq!(run_on(Trickle(&raw, rng), echo_lines).0, expected + "\n", "{raw:x?}");
    }
}

#[test]
fn text_is_searched_only_within_its_own_length() {
    for (before, after) in itertools::iproduct!(0..35, 0..35).step_by(crate::STEP) {
        let (head, tail) = ("a".repeat(before), "z".repeat(after));
        let result = run_on(format!("{head}-{tail} a{tail} -").as_bytes(), |input, _| {
            let [joined, plain] = input.tokens(["", ""])?;
            let (first, second) = joined.cut(b'-').unwrap();
            assert_eq!((&*first, &*second), (&*head, &*tail));
            assert!(plain.cut(b'-').is_none());
            assert!(first.is_within(b'a'..=b'z') && !joined.is_within(b'a'..=b'z'));
            assert_eq!(first.short(), (before < 16).then(|| cplib::ShortText::new(&head)));
            Ok(())
        });
        result.1.unwrap();
    }
}

#[test]
fn broken_utf16_keeps_the_text_around_it() {
    let (lone_high, lone_low, ctrl_z) = (b"\x00\xd8", b"\x00\xdc", b"\x1a");
    let bytes = [b"\xff\xfea\0".as_slice(), lone_high, b"b\0", lone_low, b"c\0", ctrl_z].concat();
    for seed in (0..50).step_by(crate::STEP) {
        let printed = run_on(Trickle(&bytes, Rng::with_seed(seed)), echo_lines).0;
        assert_eq!(printed, "a\u{fffd}b\u{fffd}c\n");
    }
}

#[test]
fn raw_lines_are_stds_lines_whatever_was_looked_at_before() {
    for seed in (0..3000).step_by(crate::STEP) {
        let mut rng = Rng::with_seed(seed);
        let pieces = ["#", "é", "0123456789abcdef", " ", " ", "\n", "\r\n"];
        let text: String = (0..rng.usize(..20)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        let (_, result) = run_on(Trickle(text.as_bytes(), rng.fork()), |input, _| {
            for line in text.lines().map(Some).chain([None, None]) {
                match rng.u8(..4) {
                    0 => _ = input.at_end(),
                    1 => _ = input.at_line_end(),
                    2 => _ = input.peek(),
                    _ => {}
                }
                assert_eq!(input.raw_line().as_deref(), line, "{text:?}");
            }
            Ok(())
        });
        result.unwrap();
    }
}

#[test]
fn a_raw_line_after_a_value_is_the_rest_of_its_line_or_else_the_next() {
    let (printed, result) = run_on("1 \n a \n\n2  b c\n\n d\ne".as_bytes(), |input, output| {
        for raw_lines in [2, 3] {
            input.read::<u8>()?;
            (0..raw_lines).for_each(|_| output.put((input.raw_line().unwrap(), '|')));
        }
        Err(cplib::Error::new("here"))
    });
    assert_eq!(printed, " a ||  b c|| d|");
    assert_eq!(result.unwrap_err().to_string(), "line 6: here");
}
