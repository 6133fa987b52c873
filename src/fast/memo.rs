//! A cache for parsing, where the same few strings come again and again.

use crate::{Result, ShortText, Text};

const SLOT_BITS: u32 = 11;

/// Remembers what a parser made of short texts. Each hash has one slot, so memory is fixed.
pub struct Memo<T> {
    slots: Vec<Option<(ShortText, T)>>,
    parse: fn(&str) -> Result<T>,
}

impl<T: Copy> Memo<T> {
    /// A cache in front of `parse`, which must depend on nothing but its argument.
    pub fn new(parse: fn(&str) -> Result<T>) -> Self {
        Memo { slots: vec![None; 1 << SLOT_BITS], parse }
    }

    /// What the parser returns for `text`.
    #[inline(always)]
    pub fn parse(&mut self, text: Text) -> Result<T> {
        let Some(key) = text.short() else {
            return (self.parse)(&text);
        };
        let folded = key.0 as u64 ^ (key.0 >> 64) as u64;
        let hash = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS);
        match &mut self.slots[hash as usize] {
            Some((known, value)) if *known == key => Ok(*value),
            slot => Ok(slot.insert((key, (self.parse)(&text)?)).1),
        }
    }
}
