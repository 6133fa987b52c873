//! Telling the work of `cargo fmt` from a save.

use judge::process::{self, Scratch};
use std::fs;
use std::path::Path;

/// Whether rustfmt turns `old` into `new`, which are two versions of `file`.
pub fn is_only_formatted(file: &Path, edition: &str, old: &[u8], new: &[u8]) -> bool {
    let letters = |text: &[u8]| text.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    // Most saves fail this test, and need not wait for rustfmt.
    if file.extension().is_none_or(|extension| extension != "rs") || letters(old) != letters(new) {
        return false;
    }
    let format = || -> anyhow::Result<Vec<u8>> {
        let scratch = Scratch::new()?;
        let input = scratch.path().join("old");
        fs::write(&input, old)?;
        let mut rustfmt = judge::command_for("rustfmt");
        rustfmt.args(["--edition", edition]).current_dir(file.with_file_name(""));
        Ok(process::run_trusted(rustfmt, Some(&input), process::Limits::GENEROUS)?.stdout)
    };
    format().is_ok_and(|formatted| formatted == new)
}
