//! Reading by type, against `std`.

use crate::Trickle;
use cplib::{expect, run_on, FromInput, Input, Result};
use judge::Rng;
use pretty_assertions::assert_eq;

/// Integers of every length, those around each type's bounds, and each with a fault in each place.
fn integer_tokens() -> Vec<String> {
    let mut rng = Rng::with_seed(1);
    let mut sizes = vec!["340282366920938463463374607431768211456".to_owned()];
    for bits in [7, 8, 15, 16, 31, 32, 63, 64, 127, 128] {
        let most = u128::MAX >> (128 - bits);
        sizes.extend((0..4).map(|more| (most - 1).saturating_add(more).to_string()));
    }
    for length in 0..=41 {
        sizes.extend(["9".repeat(length), "0".repeat(length), format!("{:0<length$}", 1)]);
        sizes.extend((0..9).map(|_| (0..length).map(|_| rng.digit(10)).collect()));
        for (at, fault) in itertools::iproduct!(0..=length.min(21), "/:-+.\u{1}°".chars()) {
            sizes.push(format!("{}{fault}{}", "1".repeat(at), "1".repeat(length - at)));
        }
    }
    let sizes = sizes.into_iter().step_by(crate::STEP);
    let tokens =
        itertools::iproduct!(["", "-", "+"], sizes).map(|(sign, size)| sign.to_owned() + &size);
    tokens.filter(|token| !token.is_empty()).collect()
}

/// The text is many buffers long, so some tokens lie across their ends.
fn assert_reads_as_std(
    tokens: &[String],
    read: fn(&mut Input) -> Result<String>,
    parse: fn(&str) -> Option<String>,
) {
    let mut rng = Rng::with_seed(2);
    let blanks = [" ", " ", "\n", "\n", "\r\n", " \n", "\n\n\t"];
    let text: String =
        tokens.iter().flat_map(|token| [token, *rng.choice(&blanks).unwrap()]).collect();
    let (_, result) = run_on(text.as_bytes(), |input, _| {
        for token in tokens {
            if rng.u8(..10) == 0 {
                input.peek();
            }
            assert_eq!(read(input).ok(), parse(token), "{token}");
        }
        read(input).map(drop)
    });
    let (message, line) = (result.unwrap_err().to_string(), 1 + text.matches('\n').count());
    assert!(message.starts_with(&format!("line {line}: expected an integer")), "{message}");
    assert!(message.ends_with("found the end of the input"), "{message}");
}

#[test]
fn integers_read_as_std_parses_them() {
    let tokens = integer_tokens();
    macro_rules! each {
        ($($type:ty),*) => { $(
            assert_reads_as_std(
                &tokens,
                |input| input.read().map(|value: $type| value.to_string()),
                |token| token.parse().ok().map(|value: $type| value.to_string()),
            );
        )* };
    }
    each!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
}

#[test]
fn a_number_is_whole_wherever_the_input_pauses() {
    let text = format!("{} -1234567890123456789 7", "0 ".repeat(40));
    for pause in 1..text.len() {
        let (first, second) = text.as_bytes().split_at(pause);
        let (printed, _) = run_on(std::io::Read::chain(first, second), |input, output| {
            output.put(&input.read_n::<i64>(42)?[40..]);
            Ok(())
        });
        assert_eq!(printed, "-1234567890123456789 7", "at {pause}");
    }
}

#[test]
fn tuples_read_their_parts_in_order() {
    let text = "1.5e3 -0.25\n字 héllo 1 2 3 4".as_bytes();
    let (_, result) = run_on(Trickle(text, Rng::with_seed(1)), |input, _| {
        assert_eq!(
            input.read::<(f64, f32, (char, String))>()?,
            (1500.0, -0.25, ('字', "héllo".into()))
        );
        assert_eq!(input.read_n::<(u8, i8)>(2)?, [(1, 2), (3, 4)]);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_word_reads_as_characters_or_bytes() {
    let (_, result) = run_on("añ añ".as_bytes(), |input, _| {
        assert_eq!(input.read::<(Vec<char>, Vec<u8>)>()?, (vec!['a', 'ñ'], "añ".into()));
        input.read::<Vec<char>>().map(drop)
    });
    assert_eq!(
        result.unwrap_err().to_string(),
        "line 1: expected a word, found the end of the input"
    );
}

#[test]
fn arrays_read_their_items_in_order() {
    let text = "1 2 3\na b\n4 5 6 7\n8 x 9".as_bytes();
    let (_, result) = run_on(Trickle(text, Rng::with_seed(1)), |input, _| {
        assert_eq!(input.read::<[u8; 0]>()?, [0u8; 0]);
        assert_eq!(input.read::<([i64; 3], [String; 2])>()?, ([1, 2, 3], ["a".into(), "b".into()]));
        assert_eq!(input.read::<[[usize; 2]; 2]>()?, [[4, 5], [6, 7]]);
        let error = input.read::<[u8; 3]>().unwrap_err();
        assert_eq!(input.read::<u8>()?, 9, "nothing is read after the fault");
        Err(error)
    });
    assert_eq!(result.unwrap_err().to_string(), "line 4: expected an integer (u8), found `x`");
}

#[test]
fn a_fault_names_its_line_and_its_token() {
    fn fault<T: FromInput>(text: &str) -> String {
        let (_, result) =
            run_on(text.as_bytes(), |input, _| input.read_n::<T>(usize::MAX).map(drop));
        result.unwrap_err().to_string()
    }
    let deep = format!("{}2147483648\n{}", "1\n".repeat(50), "1\n".repeat(50));
    assert_eq!(fault::<i32>(&deep), "line 51: expected an integer (i32), found `2147483648`");
    assert_eq!(fault::<usize>("1\n-1"), "line 2: expected an integer (usize), found `-1`");
    assert_eq!(fault::<f32>("1e39"), "line 1: expected a finite number (f32), found `1e39`");
    assert_eq!(fault::<f64>("1,5"), "line 1: expected a finite number (f64), found `1,5`");
    assert_eq!(fault::<char>("a\nbc"), "line 2: expected one character, found `bc`");
    assert_eq!(fault::<String>("a"), "line 1: expected a word, found the end of the input");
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
