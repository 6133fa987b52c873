//! Searching sixteen bytes at once.

/// How many bytes a search looks at in one step.
pub const WINDOW: usize = 16;

pub type Window = [u8; WINDOW];

/// The bytes that start at `at`.
#[inline]
pub fn load(bytes: &[u8], at: usize) -> Window {
    std::convert::TryFrom::try_from(&bytes[at..][..WINDOW]).unwrap()
}

/// Bit `i` says whether `window[i]` lies in `low..=high`.
#[inline]
pub fn within(window: Window, low: u8, high: u8) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2, and the load reads exactly the window.
    return unsafe {
        use std::arch::x86_64::*;
        let offsets =
            _mm_sub_epi8(_mm_loadu_si128(window.as_ptr().cast()), _mm_set1_epi8(low as i8));
        let capped = _mm_min_epu8(offsets, _mm_set1_epi8((high - low) as i8));
        _mm_movemask_epi8(_mm_cmpeq_epi8(offsets, capped)) as u32
    };
    #[cfg(not(target_arch = "x86_64"))]
    (0..WINDOW).fold(0, |mask, at| mask | ((low..=high).contains(&window[at]) as u32) << at)
}

/// Bit `i` says whether `window[i]` equals `byte`.
#[inline]
pub fn matches(window: Window, byte: u8) -> u32 {
    within(window, byte, byte)
}

/// The offset of the first match, or else `WINDOW`.
#[inline]
pub fn first(matches: u32) -> usize {
    (matches | 1 << WINDOW).trailing_zeros() as usize
}
