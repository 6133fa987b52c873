//! Parsing floats with the C library. `core`'s parser takes half of the room that UVa gives.

use core::num::ParseFloatError;
use core::str::FromStr;
use heap::vec::Vec;

type Parser<T> = fn(&str) -> Result<T, ParseFloatError>;

/// Pairs of a function of `core` and one that the paste's linker puts in its place. Because a
/// program exports this table, the optimiser keeps the calling convention of both.
#[repr(C)]
pub struct Replacements([Parser<f64>; 2], [Parser<f32>; 2]);

pub const REPLACEMENTS: Replacements = Replacements(
    [f64::from_str, |text| parse(text, strtod)],
    [f32::from_str, |text| parse(text, strtof)],
);

unsafe extern "C" {
    fn strtod(text: *const u8, end: &mut *const u8) -> f64;
    fn strtof(text: *const u8, end: &mut *const u8) -> f32;
}

fn parse<T>(
    text: &str,
    convert: unsafe extern "C" fn(*const u8, &mut *const u8) -> T,
) -> Result<T, ParseFloatError> {
    let mut bytes = Vec::with_capacity(text.len() + 1);
    bytes.extend_from_slice(text.as_bytes());
    bytes.push(0);
    let mut end = bytes.as_ptr();
    // SAFETY: the bytes end with a zero.
    let value = unsafe { convert(bytes.as_ptr(), &mut end) };
    // Only C takes blanks in front, hexadecimal numbers and `nan(…)`.
    let is_only_c = text.bytes().any(|byte| matches!(byte, 0..=b' ' | b'x' | b'X' | b'('));
    if !text.is_empty() && !is_only_c && end.addr() - bytes.as_ptr().addr() == text.len() {
        return Ok(value);
    }
    // SAFETY: the error is a private enum with the variants `Empty` and `Invalid`.
    Err(unsafe { core::mem::transmute::<u8, ParseFloatError>(u8::from(!text.is_empty())) })
}
