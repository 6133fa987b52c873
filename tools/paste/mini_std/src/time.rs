//! A monotonic clock, for solutions that search until their time is up.

pub use core::time::*;

use core::ops::{Add, Sub};

const CLOCK_MONOTONIC: i32 = 1;

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Instant {
        let mut time = [0; 2];
        // SAFETY: on x86-64 Linux, a `timespec` is two 64-bit integers.
        unsafe { crate::libc::clock_gettime(CLOCK_MONOTONIC, &mut time) };
        Instant(Duration::new(time[0] as u64, time[1] as u32))
    }

    pub fn duration_since(&self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now() - *self
    }
}

impl Add<Duration> for Instant {
    type Output = Instant;

    fn add(self, duration: Duration) -> Instant {
        Instant(self.0 + duration)
    }
}

impl Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}
