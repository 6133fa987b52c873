//! The clipboard, through the system's own programs. On X11 and Wayland the copied text lives in a
//! process, so it has to be one that outlives this command.

use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::process::{Command, Stdio};

const PROGRAMS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

pub fn copy(text: &str) -> Result<()> {
    let is_copied = PROGRAMS.iter().any(|words| pipe_into(words, text).unwrap_or(false));
    ensure!(
        is_copied,
        "no clipboard: none of pbcopy, wl-copy, xclip, xsel and clip.exe worked; use -o FILE"
    );
    Ok(())
}

fn pipe_into(words: &[&str], text: &str) -> io::Result<bool> {
    let bytes: Vec<u8> = match words[0] {
        // Without the mark, it reads the text in the console's code page.
        "clip.exe" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    };
    let mut command = Command::new(words[0]);
    let mut child = command
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let is_written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
    Ok(child.wait()?.success() && is_written)
}
