//! The lib, through its public interface.

mod grid;
mod output;
mod printing;
mod text;
mod values;

use judge::Rng;
use std::io::{self, Read};

/// Hands its bytes out a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], Rng);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = *self.1.choice(&[1, 1, 2, 3, 40]).unwrap();
        self.0.read(&mut buffer[..most])
    }
}
