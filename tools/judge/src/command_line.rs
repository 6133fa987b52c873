//! Commands that the user wrote as one string, and finding their programs.

use anyhow::{Result, bail};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The program that the system's shell would run for `name`. On Windows, `code` is `code.cmd`.
pub fn find_program(name: impl AsRef<OsStr>) -> Option<PathBuf> {
    which::which(name).ok()
}

/// A command for [`find_program`]'s program. If there is none, starting the command fails.
///
/// Arguments stay text for a `.cmd` file too: `std` quotes them, or else refuses to start it.
pub fn command_for(name: impl AsRef<OsStr>) -> Command {
    Command::new(find_program(&name).unwrap_or_else(|| PathBuf::from(&name)))
}

/// A program and its arguments. Quotes group words as in a shell, but no shell runs.
#[derive(Clone, Debug)]
pub struct CommandLine {
    program: PathBuf,
    arguments: Vec<String>,
    folder: Option<PathBuf>,
}

impl CommandLine {
    pub fn new(program: &Path, arguments: &[&str]) -> CommandLine {
        let arguments = arguments.iter().copied().map(str::to_owned).collect();
        CommandLine { program: program.to_owned(), arguments, folder: None }
    }

    /// The command `text`, which runs in the absolute path `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<CommandLine> {
        let words = words(text).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            bail!("`{}` is not a command: it is empty or has an open quote", crate::one_line(text));
        };
        let is_path = Path::new(program).components().count() > 1;
        Ok(CommandLine {
            program: if is_path { folder.join(program) } else { program.into() },
            arguments: arguments.to_vec(),
            folder: Some(folder.to_owned()),
        })
    }

    /// This command with each placeholder, such as `{file}`, replaced by its value. A value stays
    /// within its argument, and is not searched for further placeholders.
    pub fn fill(&self, values: &[(&str, &str)]) -> CommandLine {
        let arguments = self.arguments.iter().map(|argument| fill(argument, values));
        CommandLine { arguments: arguments.collect(), ..self.clone() }
    }

    pub(crate) fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub fn command(&self) -> Command {
        let mut command = command_for(&self.program);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

fn fill(mut rest: &str, values: &[(&str, &str)]) -> String {
    let mut filled = String::new();
    while let Some(character) = rest.chars().next() {
        if let Some((placeholder, value)) = values.iter().find(|(name, _)| rest.starts_with(name)) {
            filled.push_str(value);
            rest = &rest[placeholder.len()..];
        } else {
            filled.push(character);
            rest = &rest[character.len_utf8()..];
        }
    }
    filled
}

/// The words of `text`, or `None` if a quote is left open.
pub fn words(text: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path, not an escape.
    shlex::split(&if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_text() {
        let line = CommandLine::parse("oj --to={url} 'é {file}'", Path::new("")).unwrap();
        let filled = line.fill(&[("{url}", "a b'{file}"), ("{file}", "x.rs")]);
        assert_eq!(filled.arguments(), ["--to=a b'{file}", "é x.rs"]);
    }
}
