//! Pieces of text that are searched, compared and copied sixteen bytes at once.

use super::append::append;
use super::scan::{self, WINDOW};
use crate::Print;
use std::ops::{Deref, RangeInclusive};

/// A token or line borrowed from the [`Input`](crate::Input). It dereferences to `str`.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// The text, then at least `WINDOW` more bytes, so that no read needs to know its length.
    padded: &'a [u8],
    length: usize,
}

impl<'a> Text<'a> {
    /// # Safety
    /// The first `length` bytes of `padded` must be valid UTF-8.
    #[inline]
    pub(crate) unsafe fn new(padded: &'a [u8], length: usize) -> Self {
        Text { padded, length }
    }

    /// The text as a string slice.
    #[inline]
    pub fn as_str(self) -> &'a str {
        // SAFETY: `new` demands this, and `cut` cuts only at an ASCII byte.
        unsafe { std::str::from_utf8_unchecked(&self.padded[..self.length]) }
    }

    /// The parts before and after the first `separator`, which must be ASCII.
    #[inline]
    pub fn cut(self, separator: u8) -> Option<(Self, Self)> {
        assert!(separator.is_ascii());
        let at = self.search(|window| scan::matches(window, separator))?;
        let after = Text { padded: &self.padded[at + 1..], length: self.length - at - 1 };
        Some((Text { length: at, ..self }, after))
    }

    /// Whether every byte lies in `range`.
    #[inline]
    pub fn is_within(self, range: RangeInclusive<u8>) -> bool {
        self.search(|window| !scan::within(window, *range.start(), *range.end())).is_none()
    }

    /// The place of the first byte that `matches` finds.
    #[inline]
    fn search(self, matches: impl Fn(scan::Window) -> u32) -> Option<usize> {
        let mut at = 0;
        loop {
            let step = scan::first(matches(scan::load(self.padded, at)));
            at += step;
            if at >= self.length || step < WINDOW {
                return (at < self.length).then_some(at);
            }
        }
    }

    /// Whether the text is digits with an optional sign, however many there are.
    #[inline]
    pub fn is_integer(self) -> bool {
        let sign = self.starts_with(['+', '-']) as usize;
        let digits = Text { padded: &self.padded[sign..], length: self.length - sign };
        digits.length > 0 && digits.is_within(b'0'..=b'9')
    }

    /// A copy that borrows nothing, if the text has at most 15 bytes.
    #[inline]
    pub fn short(self) -> Option<ShortText> {
        let kept = *ShortText::MASKS.get(self.length)?;
        let bytes = u128::from_le_bytes(scan::load(self.padded, 0)) & kept;
        Some(ShortText(bytes | (self.length as u128) << 120))
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Print for Text<'_> {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        if self.length <= WINDOW {
            append(buffer, &scan::load(self.padded, 0), self.length);
        } else {
            self.as_str().print(buffer);
        }
    }
}

/// At most 15 bytes of text and their count, in one integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortText(pub(crate) u128);

impl ShortText {
    /// For each length, the bits that text of that length fills.
    const MASKS: &'static [u128; WINDOW] = &{
        let mut masks = [0; WINDOW];
        let mut length = 1;
        while length < WINDOW {
            masks[length] = masks[length - 1] << 8 | 0xff;
            length += 1;
        }
        masks
    };

    /// A copy of `text`. It panics past 15 bytes.
    pub const fn new(text: &str) -> ShortText {
        assert!(text.len() < WINDOW, "a ShortText holds at most 15 bytes");
        let mut packed = (text.len() as u128) << 120;
        let mut at = 0;
        while at < text.len() {
            packed |= (text.as_bytes()[at] as u128) << (8 * at);
            at += 1;
        }
        ShortText(packed)
    }
}

impl Print for ShortText {
    #[inline]
    fn print(self, buffer: &mut Vec<u8>) {
        append(buffer, &self.0.to_le_bytes(), (self.0 >> 120) as usize);
    }
}
