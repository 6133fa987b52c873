//! Turns bytes, however they were saved, into UTF-8 whose only blanks are `' '` and `'\n'`.

use crate::fast::scan::{self, WINDOW};
use std::str::from_utf8;

#[derive(Default)]
pub struct Decoder {
    started: bool,
    /// For UTF-16, which byte of a unit is the high one.
    high_byte: Option<usize>,
    after_return: bool,
}

impl Decoder {
    /// Appends `raw` to `text` and says how many bytes it took. Unless these are the `last`
    /// bytes, it leaves an unfinished character for the next call.
    pub fn decode(&mut self, raw: &[u8], last: bool, text: &mut Vec<u8>) -> usize {
        match raw {
            _ if self.started => {}
            [0xfe | 0xff] if !last => return 0,
            [0xfe, 0xff, ..] => self.high_byte = Some(0),
            [0xff, 0xfe, ..] => self.high_byte = Some(1),
            _ => {}
        }
        self.started = true;
        let mut rest = match self.high_byte {
            Some(high) => self.push_utf16(raw, high, text),
            None => self.push_utf8(raw, text),
        };
        if last {
            std::mem::take(&mut rest).iter().for_each(|&byte| self.push(byte as char, text));
        }
        raw.len() - rest.len()
    }

    /// Returns the unfinished character at the end. A stray byte is Latin-1.
    fn push_utf8<'a>(&mut self, mut raw: &'a [u8], text: &mut Vec<u8>) -> &'a [u8] {
        loop {
            // Most input is clean, and needs no second look.
            let clean = if self.after_return { 0 } else { clean_length(raw) };
            text.extend_from_slice(&raw[..clean]);
            raw = &raw[clean..];
            let Some(&first) = raw.first() else { return raw };
            let (mut character, mut length) = (first as char, 1);
            if !first.is_ascii() {
                match from_utf8(&raw[..raw.len().min(first.leading_ones() as usize)]) {
                    Ok(one) => (character, length) = (one.parse().unwrap_or_default(), one.len()),
                    Err(error) if error.error_len().is_none() => return raw,
                    Err(_) => {}
                }
            }
            self.push(character, text);
            raw = &raw[length..];
        }
    }

    /// Returns the unfinished character at the end.
    fn push_utf16<'a>(&mut self, raw: &'a [u8], high: usize, text: &mut Vec<u8>) -> &'a [u8] {
        let mut units =
            raw.chunks_exact(2).map(|pair| u16::from_be_bytes([pair[high], pair[1 - high]]));
        if let Some(0xd800..=0xdbff) = units.clone().next_back() {
            // The second half of this surrogate pair is yet to come.
            units.next_back();
        }
        let rest = &raw[2 * units.len()..];
        char::decode_utf16(units).for_each(|next| self.push(next.unwrap_or('\u{fffd}'), text));
        rest
    }

    fn push(&mut self, character: char, text: &mut Vec<u8>) {
        let after_return = std::mem::replace(&mut self.after_return, character == '\r');
        match character {
            ' '..='~' => text.push(character as u8),
            '\n' if after_return => {}
            '\u{feff}' => {}
            '\r' => text.push(b'\n'),
            // Tabs, page breaks, Ctrl-Z, no-break spaces and the ideographic space.
            '\t' | '\x0b' | '\x0c' | '\x1a' | '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{3000}' => {
                text.push(b' ')
            }
            other => text.extend_from_slice(other.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}

/// How many bytes from the start are surely printable ASCII or line feeds.
fn clean_length(bytes: &[u8]) -> usize {
    let mut length = 0;
    for window in bytes.chunks_exact(WINDOW).map(|chunk| scan::load(chunk, 0)) {
        let clean = scan::within(window, b' ', 0x7f) | scan::matches(window, b'\n');
        if clean != 0xffff {
            return length + scan::first(!clean);
        }
        length += WINDOW;
    }
    length
}
