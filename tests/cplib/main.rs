//! The lib, through its public interface.

mod grid;
mod output;
mod printing;
mod scan;
mod text;
#[cfg(miri)]
mod threads;
mod values;

use judge::Rng;
use std::io::{self, Read};

/// Miri is a thousand times slower, so there a test takes only one of this many cases.
const STEP: usize = if cfg!(miri) { 199 } else { 1 };

/// Hands its bytes out a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = *self.1.choice(&[1, 1, 2, 3, 40]).unwrap();
        self.0.read(&mut buffer[..most])
    }
}
