//! The lib, through its public interface.

use cplib::{expect, run_on, Grid, Input, Output, Padded, Result};
use judge::Rng;
use pretty_assertions::assert_eq;
use std::io::{self, Read};

/// Hands its bytes out a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = *self.1.choice(&[1, 1, 2, 3, 40]).unwrap();
        self.0.read(&mut buffer[..most])
    }
}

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
    for seed in 0..2000 {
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
    for seed in 0..5000 {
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
    for (before, after) in itertools::iproduct!(0..35, 0..35) {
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
fn stock_and_checked_markers_share_the_reader() {
    let (printed, result) = run_on("2 5 6\nab\n\nx".as_bytes(), |input, output| {
        proconio::input! {
            from input,
            values: [proconio::marker::Usize1],
            word: proconio::marker::Chars,
            last: with expect::<u8>("a byte"),
        }
        output.line((values[0], ' ', values[1], ' ', String::from_iter(word.into_iter().rev())));
        last.map(drop)
    });
    assert_eq!(printed, "4 5 ba\n");
    assert_eq!(result.unwrap_err().to_string(), "line 4: expected a byte, found `x`");
}

#[test]
fn numbers_print_as_std_prints_them() {
    let (printed, _) = run_on(io::empty(), |_, output| {
        output.line((0, ' ', i8::MIN, ' ', i128::MIN, ' ', u128::MAX));
        (0..1200).for_each(|n| output.line((Padded::<1>(n), Padded::<3>(n), Padded::<5>(n))));
        Ok(())
    });
    let padded = (0..1200).map(|n| format!("{n:1}{n:3}{n:5}\n")).collect::<Vec<_>>().concat();
    assert_eq!(printed, format!("0 -128 {} {}\n{padded}", i128::MIN, u128::MAX));
}

#[test]
fn a_grid_has_a_border_on_every_side() {
    let (printed, _) = run_on("a é\nd#f".as_bytes(), |input, output| {
        let grid = Grid::read(input, 2, 3, '#')?;
        let first = grid.squares().start;
        output.line(String::from_iter(
            (first - 1..grid.squares().end + 1).map(|square| grid.at(square)),
        ));
        output.line((grid.at(0), grid.at(usize::MAX), grid.ray(first + 2, grid.stride())));
        assert_eq!(!grid.border_mask(first), 0b0101_0111);
        Ok(())
    });
    assert_eq!(printed, "#a é#d#f##\n##éf\n");
}
