//! Integers from and to decimal, sixteen digits at once.

use super::append::append;
use super::scan::{self, Window, WINDOW};
use std::convert::{TryFrom, TryInto};
use std::sync::OnceLock;

/// What eight digits count up to.
const BLOCK: u64 = 100_000_000;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The value and the count of the digits from `bytes[WINDOW]` on. It stops after 19, because any 19
/// fit. `bytes` must hold three windows.
#[inline]
pub fn parse(bytes: &[u8]) -> (u64, usize) {
    // A window of this keeps the values of some last digits, and clears what is before them.
    const KEEP: &[u8] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
        \x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f\x0f";
    let first = scan::load(bytes, WINDOW);
    let count = scan::first(!scan::within(first, b'0', b'9'));
    if count < WINDOW {
        // Reaching back puts the last digit at the end of the window.
        return (join(scan::load(bytes, count), scan::load(KEEP, count)), count);
    }
    let mut value = join(first, scan::load(KEEP, WINDOW));
    for count in WINDOW..19 {
        match bytes[WINDOW + count].wrapping_sub(b'0') {
            digit @ 0..=9 => value = 10 * value + digit as u64,
            _ => return (value, count),
        }
    }
    (value, 19)
}

/// Each number below 10,000 as four digit values, the first in the lowest byte.
type Fours = [u32; 10_000];

/// The table is filled at run time, because a C paste has no room for it.
#[inline]
fn fours() -> &'static Fours {
    static FOURS: OnceLock<Box<Fours>> = OnceLock::new();
    FOURS.get_or_init(|| {
        let mut fours: Box<Fours> = vec![0; 10_000].try_into().unwrap();
        for tens in 0..1000 {
            let shifted = fours[tens] >> 8;
            (0..10).for_each(|last| fours[10 * tens + last] = shifted | (last as u32) << 24);
        }
        fours
    })
}

/// The eight digit values of a number below `BLOCK`, the first in the lowest byte.
#[inline]
fn split(value: u64, fours: &Fours) -> u64 {
    let (high, low) = (value as u32 / 10_000, value as u32 % 10_000);
    fours[high as usize] as u64 | (fours[low as usize] as u64) << 32
}

#[inline]
fn print_block(digits: u64, buffer: &mut Vec<u8>) {
    append(buffer, &(digits | ZEROS).to_le_bytes(), 8);
}

#[inline]
fn print_first_block(digits: u64, buffer: &mut Vec<u8>) {
    // The last digit stays even if it is a zero.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    append(buffer, &((digits | ZEROS) >> (8 * zeros)).to_le_bytes(), 8 - zeros);
}

#[inline]
pub fn print(value: u64, buffer: &mut Vec<u8>) {
    let fours = fours();
    if value < BLOCK {
        return print_first_block(split(value, fours), buffer);
    }
    let high = value / BLOCK;
    if high < BLOCK {
        print_first_block(split(high, fours), buffer);
    } else {
        print_first_block(split(high / BLOCK, fours), buffer);
        print_block(split(high % BLOCK, fours), buffer);
    }
    print_block(split(value % BLOCK, fours), buffer);
}

pub fn print_wide(value: u128, buffer: &mut Vec<u8>) {
    if let Ok(narrow) = u64::try_from(value) {
        return print(narrow, buffer);
    }
    print_wide(value / BLOCK as u128, buffer);
    print_block(split((value % BLOCK as u128) as u64, fours()), buffer);
}

/// The value of the digits that `keep` leaves. Neighbours join into pairs, fours, then eights.
#[cfg(target_arch = "x86_64")]
#[inline]
fn join(digits: Window, keep: Window) -> u64 {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 processor has SSE2, and each load reads exactly a window.
    let eights = unsafe {
        let ones = _mm_and_si128(
            _mm_loadu_si128(digits.as_ptr().cast()),
            _mm_loadu_si128(keep.as_ptr().cast()),
        );
        let pairs = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
        let fours = _mm_packs_epi32(fours, fours);
        _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
    };
    eights as u32 as u64 * BLOCK + (eights >> 32)
}

#[cfg(not(target_arch = "x86_64"))]
fn join(digits: Window, keep: Window) -> u64 {
    (0..WINDOW).fold(0, |value, at| 10 * value + (digits[at] & keep[at]) as u64)
}
