//! The clipboard, through the system's own programs. On X11 and Wayland the copied text lives in a
//! process, so it has to be one that outlives this command.

use anyhow::{Result, ensure};
use judge::process::in_own_group;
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

/// `clip.exe` reads the console's code page or UTF-16, and would copy a byte-order mark too.
fn encoded(program: &str, text: &str) -> Vec<u8> {
    if program == "clip.exe" && !text.is_ascii() {
        return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    text.into()
}

fn pipe_into(words: &[&str], text: &str) -> io::Result<bool> {
    let mut command = Command::new(words[0]);
    // Ctrl-C on `cargo round` must not empty the clipboard.
    in_own_group(&mut command);
    if words[0] == "pbcopy" {
        // It takes the text's encoding from the locale, and may otherwise assume Mac Roman.
        command.env("LC_ALL", "en_US.UTF-8");
    }
    let bytes = encoded(words[0], text);
    let mut child = command
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let is_written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
    Ok(child.wait()?.success() && is_written)
}

#[cfg(test)]
mod tests {
    use super::encoded;

    #[test]
    fn clip_exe_gets_no_byte_order_mark() {
        assert_eq!(encoded("clip.exe", "//"), b"//");
        assert_eq!(encoded("clip.exe", "/空"), b"/\0\x7a\x7a");
        assert_eq!(encoded("xclip", "/空"), "/空".as_bytes());
    }
}
