//! Turns bytes, however they were saved, into UTF-8 whose only blanks are `' '` and `'\n'`.

use crate::fast::scan::{self, WINDOW};

#[derive(Clone, Copy, Default, PartialEq)]
enum Encoding {
    #[default]
    Unknown,
    Utf8,
    Utf16 {
        big_endian: bool,
    },
}

#[derive(Default)]
pub struct Decoder {
    encoding: Encoding,
    after_return: bool,
}

impl Decoder {
    /// Appends `raw` to `text` and says how many bytes it took. Unless these are the `last`
    /// bytes, it leaves an unfinished character for the next call.
    pub fn decode(&mut self, raw: &[u8], last: bool, text: &mut Vec<u8>) -> usize {
        if self.encoding == Encoding::Unknown {
            self.encoding = match raw {
                [0xfe | 0xff] if !last => return 0,
                [0xfe, 0xff, ..] => Encoding::Utf16 { big_endian: true },
                [0xff, 0xfe, ..] => Encoding::Utf16 { big_endian: false },
                _ => Encoding::Utf8,
            };
        }
        let mut used = 0;
        while used < raw.len() {
            if self.encoding == Encoding::Utf8 && !self.after_return {
                let clean = clean_length(&raw[used..]);
                text.extend_from_slice(&raw[used..][..clean]);
                used += clean;
            }
            let next = match self.encoding {
                Encoding::Utf16 { big_endian } => utf16(&raw[used..], big_endian),
                _ => utf8(&raw[used..]),
            };
            let (code, width) = match next {
                Some(decoded) => decoded,
                None if last => (raw[used] as u32, 1),
                None => break,
            };
            self.push(char::from_u32(code).unwrap_or('\u{fffd}'), text);
            used += width;
        }
        used
    }

    #[inline(always)]
    fn push(&mut self, character: char, text: &mut Vec<u8>) {
        let after_return = std::mem::replace(&mut self.after_return, character == '\r');
        let tidy = match character {
            '\n' if after_return => return,
            '\u{feff}' => return,
            '\r' => '\n',
            // Tabs, page breaks, Ctrl-Z, no-break spaces and the ideographic space.
            '\t' | '\x0b' | '\x0c' | '\x1a' | '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => {
                ' '
            }
            other => other,
        };
        text.extend_from_slice(tidy.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

/// How many bytes from the start are surely printable ASCII or line feeds. It leaves at least one.
fn clean_length(raw: &[u8]) -> usize {
    let mut length = 0;
    while length + WINDOW < raw.len() {
        let window = scan::load(raw, length);
        let clean = scan::within(window, b' ', 0x7f) | scan::matches(window, b'\n');
        if clean != 0xffff {
            return length + scan::first(!clean);
        }
        length += WINDOW;
    }
    length
}

/// The first code point and its width, or `None` if it is unfinished. A stray byte is Latin-1.
fn utf8(raw: &[u8]) -> Option<(u32, usize)> {
    let latin1 = Some((raw[0] as u32, 1));
    let (width, least) = match raw[0] {
        0xc2..=0xdf => (2, 0x80),
        0xe0..=0xef => (3, 0x800),
        0xf0..=0xf4 => (4, 0x10000),
        _ => return latin1,
    };
    let mut code = raw[0] as u32 & 0x7f >> width;
    for at in 1..width {
        let byte = *raw.get(at)? as u32;
        if byte >> 6 != 0b10 {
            return latin1;
        }
        code = code << 6 | byte & 0x3f;
    }
    if code < least || char::from_u32(code).is_none() {
        return latin1;
    }
    Some((code, width))
}

/// The first code point and its width, or `None` if it is unfinished.
fn utf16(raw: &[u8], big_endian: bool) -> Option<(u32, usize)> {
    let unit = |at: usize| {
        let unit = u16::from_le_bytes([*raw.get(at)?, *raw.get(at + 1)?]);
        Some(if big_endian { unit.swap_bytes() } else { unit } as u32)
    };
    let first = unit(0)?;
    if first >> 10 == 0x36 && unit(2)? >> 10 == 0x37 {
        return Some((0x10000 + ((first & 0x3ff) << 10 | unit(2)? & 0x3ff), 4));
    }
    Some((first, 2))
}
