//! A command that the user wrote as one string.

use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;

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

    pub(crate) fn arguments(&self) -> &[String] {
        &self.arguments
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}

/// `None` if a quote is left open.
pub fn words(text: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path, not an escape.
    shlex::split(&if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() })
}
