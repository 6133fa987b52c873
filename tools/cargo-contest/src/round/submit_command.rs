//! Running the user's command that submits a paste.

use super::messages::Paste;
use anyhow::{Context, Result, ensure};
use judge::CommandLine;
use std::process::Child;
use std::{env, fs};
use tempfile::TempDir;

const FILE: &str = "{file}";
const URL: &str = "{url}";
const LANGUAGE: &str = "{language}";

pub struct SubmitCommand {
    command: CommandLine,
    pub needs_url: bool,
}

/// A submit command that is running. Dropping it ends the command.
pub struct Submission {
    pub id: String,
    pub child: Child,
    was_interrupted: bool,
    _folder: TempDir,
}

impl SubmitCommand {
    pub fn parse(text: &str) -> Result<SubmitCommand> {
        let command = CommandLine::parse(text, &env::current_dir()?)?;
        ensure!(text.contains(FILE), "--submit needs {FILE} where the paste's path goes");
        Ok(SubmitCommand { command, needs_url: text.contains(URL) })
    }

    /// The command shares the terminal, so that it can ask a question.
    pub fn start(&self, id: &str, paste: &Paste) -> Result<Submission> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join(&paste.file_name);
        fs::write(&file, &paste.made.text)?;
        let mut line = self.command.clone();
        line.fill(FILE, &file.to_string_lossy());
        line.fill(LANGUAGE, &paste.language);
        // The URL comes from outside, so it is last, and no placeholder in it is filled.
        line.fill(URL, paste.url.as_deref().unwrap_or_default());
        let mut command = line.command();
        let program = command.get_program().display().to_string();
        let child =
            command.spawn().with_context(|| format!("cannot run `{program}` for --submit"))?;
        Ok(Submission { id: id.to_owned(), child, was_interrupted: false, _folder: folder })
    }
}

impl Submission {
    /// The terminal sends Ctrl-C to the command too. One that ignores it is killed by the second.
    pub fn note_interrupt(&mut self) {
        if self.was_interrupted {
            self.kill();
        }
        self.was_interrupted = true;
    }

    fn kill(&mut self) {
        // This fails only if the command has ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Drop for Submission {
    fn drop(&mut self) {
        self.kill();
    }
}
