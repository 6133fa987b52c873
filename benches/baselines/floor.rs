//! Reads the input and does nothing with it.

use std::io::{self, Read};

fn main() -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    while io::stdin().read(&mut buffer)? > 0 {}
    Ok(())
}
