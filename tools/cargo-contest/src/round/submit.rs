//! Running the user's command that submits a paste.

use crate::round::worker::Paste;
use anyhow::{Context, Result, ensure};
use judge::{CommandLine, one_line};
use std::process::{Child, ExitStatus};
use std::{env, fs};
use tempfile::TempDir;

const FILE: &str = "{file}";
const URL: &str = "{url}";

pub struct Submitter {
    command: CommandLine,
    needs_url: bool,
}

/// A submit command that is running. Dropping it ends the command.
pub struct Submission {
    pub id: String,
    child: Child,
    was_interrupted: bool,
    _folder: TempDir,
}

impl Submitter {
    pub fn parse(text: &str) -> Result<Submitter> {
        let command = CommandLine::parse(text, &env::current_dir()?)?;
        ensure!(text.contains(FILE), "--submit needs {FILE} where the paste's path goes");
        Ok(Submitter { command, needs_url: text.contains(URL) })
    }

    /// Fails if the command needs a URL that the problem does not have.
    pub fn check(&self, id: &str, paste: &Paste) -> Result<()> {
        if self.needs_url {
            let url = paste.url.as_deref();
            let url = url.with_context(|| format!("{id} has no `url` in its problem.toml"))?;
            // Any other text could be taken for an option of the command.
            let is_web = url.starts_with("https://") || url.starts_with("http://");
            ensure!(is_web, "the `url` of {id} is not a web address: {}", one_line(url));
        }
        Ok(())
    }

    /// The command shares the terminal, so that it can ask a question.
    pub fn start(&self, id: &str, paste: &Paste) -> Result<Submission> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join(&paste.file_name);
        fs::write(&file, &paste.text)?;
        let url = paste.url.as_deref().unwrap_or_default();
        let mut command =
            self.command.fill(&[(URL, url), (FILE, &file.to_string_lossy())]).command();
        let program = command.get_program().display().to_string();
        let child =
            command.spawn().with_context(|| format!("cannot run `{program}` for --submit"))?;
        Ok(Submission { id: id.to_owned(), child, was_interrupted: false, _folder: folder })
    }
}

impl Submission {
    /// How the command ended, once it has.
    pub fn ending(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_gets_only_a_web_address_as_its_url() {
        let check = |command: &str, url: Option<&str>| {
            let paste = Paste { url: url.map(str::to_owned), ..Paste::default() };
            Submitter::parse(command)?.check("a", &paste)
        };
        let fault = |command, url| check(command, url).unwrap_err().to_string();
        check("send {url} {file}", Some("https://example.com/1")).unwrap();
        check("send {file}", None).unwrap();
        assert!(fault("send {url}", None).contains("needs {file}"));
        assert!(fault("send {url} {file}", None).contains("has no `url`"));
        assert!(fault("send {url} {file}", Some("--help")).contains("not a web address"));
    }
}
