//! Searching sixteen bytes at once.

/// How many bytes a search looks at in one step.
pub const WINDOW: usize = 16;

pub type Window = [u8; WINDOW];

/// The bytes that start at `at`.
#[inline(always)]
pub fn load(bytes: &[u8], at: usize) -> Window {
    let mut window = [0; WINDOW];
    window.copy_from_slice(&bytes[at..][..WINDOW]);
    window
}

/// Bit `i` says whether `window[i]` equals `byte`.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn matches(window: Window, byte: u8) -> u32 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
    // SAFETY: every x86-64 processor has SSE2, and the load reads exactly the window.
    unsafe {
        let bytes = _mm_loadu_si128(window.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8))) as u32
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub use self::matches_by_arithmetic as matches;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
pub fn matches_by_arithmetic(window: Window, byte: u8) -> u32 {
    const LOW_BITS: u128 = u128::MAX / 255 * 0x7f;
    let difference = u128::from_le_bytes(window) ^ u128::from_le_bytes([byte; WINDOW]);
    let top_bit_if_equal = !(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    // The product lines eight top bits up in its top byte.
    let gather = |half: u64| (half.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
    gather(top_bit_if_equal as u64) | gather((top_bit_if_equal >> 64) as u64) << 8
}

/// The offset of the first match, or else `WINDOW`.
#[inline(always)]
pub fn first(matches: u32) -> usize {
    (matches | 1 << WINDOW).trailing_zeros() as usize
}

/// Appends the first `length` bytes of `window`. Copying them all and taking some back leaves no
/// branch to mispredict, as a copy of unknown length would.
#[inline(always)]
pub fn append(buffer: &mut Vec<u8>, window: Window, length: usize) {
    let end = buffer.len() + length;
    buffer.extend_from_slice(&window);
    buffer.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_searches_find_exactly_the_equal_bytes() {
        for (byte, other) in itertools::iproduct!(0..=255, 0..=255) {
            let places = 0b1001_0110_1000_0101;
            let window = std::array::from_fn(|i| if places >> i & 1 == 1 { byte } else { other });
            let expected = if byte == other { 0xffff } else { places };
            assert_eq!(matches(window, byte), expected);
            assert_eq!(matches_by_arithmetic(window, byte), expected);
        }
    }
}
