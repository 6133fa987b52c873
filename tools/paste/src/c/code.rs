//! Spelling bytes in characters that the assembler itself turns back into bytes.
//!
//! Nothing is decoded at run time, so the program needs no writable code. Base64 would take 4/3 of
//! a character for each byte; machine code repeats itself enough for this to take about one:
//!
//! | first digit | digits | meaning |
//! |---|---|---|
//! | 0 to 3 | 2 | any byte |
//! | 4 to 11 | 3 | a copy of 3 to 10 bytes from up to 4,096 back |
//! | 12 to 63 | 1 | one of the first 52 bytes ever decoded, which are the most common ones |

use std::cmp::Reverse;

/// The characters that may stand in the name of an assembler symbol, and so be looked up.
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";
const FIRST_COMMON: usize = 12;
const COPY_LENGTHS: std::ops::RangeInclusive<usize> = 3..=10;
const WINDOW: usize = 4096;

/// Defines `B digits`, which decodes. `p` gathers a code's digits under a leading 1, `O` puts out
/// the byte `v` and stores it in the history, and `G i` puts out byte `i` of the history.
///
/// The leading 1 first comes from the digit `B`, because clang wants the digits to start with a
/// letter. There is no `&`, which `.altmacro` takes for joining words.
pub fn decoder() -> String {
    format!(
        r"n=0;.irpc c,{DIGITS};_\c=n;n=n+1;.endr;n=0;.altmacro
.macro S i;.Lh\i=v;.endm
.macro O;.byte v;S %n;n=n+1;p=1;.endm
.macro G i;v=.Lh\i;O;.endm
.macro B s;p=0;.irpc c,B\s;p=p*64+_\c
.if p/262144;q=p%4096+1;.rept p/4096-65;G %(n-q);.endr
.elseif p/256==16;v=p-4096;O
.elseif p/4096;.elseif p/76;G %(p-76);.endif;.endr;.endm"
    )
}

pub struct Encoder {
    history: Vec<u8>,
    common: Vec<u8>,
}

impl Encoder {
    /// An encoder that suits `sample`, and the codes that must be decoded before any of its own.
    pub fn new(sample: &[u8]) -> (Encoder, Vec<String>) {
        // What copies cover is never spelled as single bytes, so a trial run does the counting.
        let mut counts = [0; 256];
        let mut at = 0;
        for (length, _) in (Encoder { history: sample.to_vec(), common: Vec::new() }).parse(0) {
            counts[usize::from(sample[at])] += usize::from(length < 5);
            at += length;
        }
        let mut common: Vec<u8> = (0..=255).collect();
        common.sort_by_key(|&byte| Reverse(counts[usize::from(byte)]));
        common.truncate(DIGITS.len() - FIRST_COMMON);

        let mut encoder = Encoder { history: Vec::new(), common: Vec::new() };
        let table = encoder.encode(&common);
        encoder.common = common;
        (encoder, table)
    }

    /// The codes for the next `bytes`.
    pub fn encode(&mut self, bytes: &[u8]) -> Vec<String> {
        let start = self.history.len();
        self.history.extend(bytes);
        self.parse(start).into_iter().map(|(_, code)| code).collect()
    }

    /// The shortest spelling of the history from `start` on, with the bytes that each code covers.
    fn parse(&self, start: usize) -> Vec<(usize, String)> {
        let history = &self.history;
        // For each place, the fewest digits for the rest, and the first code of those.
        let mut best = vec![(0, 0, String::new()); history.len() - start + 1];
        for at in (start..history.len()).rev() {
            let (longest, back) = self.longest_copy(at);
            let copies = (*COPY_LENGTHS.start()..=longest)
                .map(|length| (length, spell((length + 1) * WINDOW + back - 1, 3)));
            let single = match self.common.iter().position(|&byte| byte == history[at]) {
                Some(rank) => spell(FIRST_COMMON + rank, 1),
                None => spell(history[at].into(), 2),
            };
            let options = copies
                .chain([(1, single)])
                .map(|(length, code)| (best[at - start + length].0 + code.len(), length, code));
            best[at - start] = options.min().unwrap_or_default();
        }
        let (mut codes, mut at) = (Vec::new(), 0);
        while let (_, length @ 1.., code) = &best[at] {
            codes.push((*length, code.clone()));
            at += length;
        }
        codes
    }

    /// The length of the longest earlier run that the bytes at `at` repeat, and how far back it is.
    fn longest_copy(&self, at: usize) -> (usize, usize) {
        let wanted = &self.history[at..self.history.len().min(at + COPY_LENGTHS.end())];
        let mut longest = (0, 0);
        let earlier = (at.saturating_sub(WINDOW)..at).rev();
        for from in earlier.filter(|&from| self.history[from] == wanted[0]) {
            let shared = wanted.iter().zip(&self.history[from..]).take_while(|(a, b)| a == b);
            longest = longest.max((shared.count(), at - from));
            // Without this, a table of one repeated value would take minutes.
            if longest.0 == wanted.len() {
                break;
            }
        }
        longest
    }
}

/// No spelling of this many bytes is shorter.
pub fn least_digits(bytes: usize) -> usize {
    bytes * 3 / COPY_LENGTHS.end()
}

fn spell(number: usize, digits: usize) -> String {
    (0..digits)
        .rev()
        .map(|place| char::from(DIGITS.as_bytes()[number >> (6 * place) & 63]))
        .collect()
}
