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

    /// Puts `value` in the place of a text such as `{file}`. It stays within its argument.
    pub fn fill(&mut self, placeholder: &str, value: &str) {
        for argument in &mut self.arguments {
            *argument = argument.replace(placeholder, value);
        }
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

/// The words of `text`, or `None` if a quote is left open.
pub fn words(text: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path, not an escape.
    shlex::split(&if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() })
}
