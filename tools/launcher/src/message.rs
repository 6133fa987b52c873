//! Reading one field of cargo's messages. The launcher has no JSON crate, since nothing could show
//! progress while that is built.

use std::path::PathBuf;
use std::str::Chars;

/// The program that a line of `--message-format=json` reports as built.
pub fn executable(message: &str) -> Option<PathBuf> {
    let (_, value) = message.split_once(r#""executable":""#)?;
    let mut characters = value.chars();
    let mut path = String::new();
    loop {
        match characters.next()? {
            '"' => return Some(path.into()),
            '\\' => path.push(escaped(&mut characters)?),
            character => path.push(character),
        }
    }
}

/// The character that an escape stands for. `characters` starts after the backslash.
fn escaped(characters: &mut Chars) -> Option<char> {
    Some(match characters.next()? {
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let digits: String = characters.take(4).collect();
            char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
        }
        character => character,
    })
}

#[cfg(test)]
mod tests {
    use super::executable;

    #[test]
    fn only_a_program_has_a_path_and_its_escapes_are_undone() {
        let message = r#"{"executable":"C:\\空 \"a\"\t\u0001\\xtask.exe","fresh":true}"#;
        assert_eq!(executable(message), Some("C:\\空 \"a\"\t\u{1}\\xtask.exe".into()));
        assert_eq!(executable(r#"{"executable":null,"fresh":true}"#), None);
    }
}
