//! Reading a file so that the way in which an editor saved it does not matter.

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub fn has_byte_order_mark(path: &Path) -> Result<bool> {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(3).read_to_end(&mut start));
    read.with_context(|| cannot_read(path))?;
    Ok(Encoding::for_bom(&start).is_some())
}

/// The file's text as UTF-8 if it has a byte-order mark, and otherwise its bytes.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = fs::read(path).with_context(|| cannot_read(path))?;
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

/// Like [`read`], for a file of settings or code.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

/// Like [`read`], with a line feed alone at the end of each line.
pub fn read_lines(path: &Path) -> Result<Vec<u8>> {
    let mut text = read(path)?;
    if text.contains(&b'\r') {
        let mut previous = 0;
        text.retain_mut(|byte| {
            let is_second_half = (previous, *byte) == (b'\r', b'\n');
            previous = *byte;
            if *byte == b'\r' {
                *byte = b'\n';
            }
            !is_second_half
        });
    }
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
    Ok(text)
}
