//! A cache for parsing, where the same few strings come again and again.

use crate::{Result, ShortText, Text};

const SLOT_BITS: u32 = 11;

/// Remembers what a parser made of short texts. Each hash has one slot, so memory is fixed.
///
/// ```
/// # let (printed, _) = cplib::run_on("up down up".as_bytes(), |input, output| {
/// let mut lengths = cplib::Memo::new(|word| Ok(word.chars().count()));
/// while let Some(word) = input.token() {
///     output.put(lengths.parse(word)?); // "up", "down", and "up" from the cache
/// }
/// # Ok(()) });
/// assert_eq!(printed, "242");
/// ```
pub struct Memo<T> {
    slots: Vec<Option<(ShortText, T)>>,
    parse: fn(&str) -> Result<T>,
}

impl<T: Copy> Memo<T> {
    /// A cache in front of `parse`, which must depend on nothing but its argument.
    ///
    /// ```
    /// let is_up = cplib::Memo::new(|word| Ok(word == "up"));
    /// ```
    pub fn new(parse: fn(&str) -> Result<T>) -> Self {
        Memo { slots: vec![None; 1 << SLOT_BITS], parse }
    }

    /// What the parser returns for `text`.
    ///
    /// ```
    /// # cplib::run_on("down".as_bytes(), |input, _| {
    /// let mut lengths = cplib::Memo::new(|word| Ok(word.chars().count()));
    /// assert_eq!(lengths.parse(input.token().unwrap())?, 4); // "down"
    /// # Ok(()) }).1.unwrap();
    /// ```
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
