//! Changing files in a way that can be undone.

use anyhow::{Context, Result};
use project::replace_file;
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Default)]
pub struct Journal {
    steps: Vec<Step>,
}

enum Step {
    MadeFolder(PathBuf),
    MadeFile(PathBuf),
    Changed { file: PathBuf, old_text: String },
    Moved { from: PathBuf, to: PathBuf },
}

impl Journal {
    /// Notes how `file` is now, before something changes or creates it.
    pub fn remember(&mut self, file: &Path) -> Result<()> {
        if file.exists() {
            let old_text = fs::read_to_string(file)
                .with_context(|| format!("cannot read {}", file.display()))?;
            self.steps.push(Step::Changed { file: file.to_owned(), old_text });
        } else {
            self.steps.push(Step::MadeFile(file.to_owned()));
        }
        Ok(())
    }

    pub fn write(&mut self, file: &Path, text: &str) -> Result<()> {
        self.make_folder_for(file)?;
        self.remember(file)?;
        replace_file(file, text)
    }

    /// `to` must not exist.
    pub fn copy(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.make_folder_for(to)?;
        self.steps.push(Step::MadeFile(to.to_owned()));
        fs::copy(from, to).with_context(|| format!("cannot write {}", to.display()))?;
        Ok(())
    }

    pub fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.make_folder_for(to)?;
        fs::rename(from, to)
            .with_context(|| format!("cannot move {} to {}", from.display(), to.display()))?;
        self.steps.push(Step::Moved { from: from.to_owned(), to: to.to_owned() });
        Ok(())
    }

    fn make_folder_for(&mut self, file: &Path) -> Result<()> {
        if let Some(folder) = file.parent()
            && !folder.is_dir()
        {
            self.make_folder_for(folder)?;
            fs::create_dir(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
            self.steps.push(Step::MadeFolder(folder.to_owned()));
        }
        Ok(())
    }

    pub fn undo(self) -> Result<()> {
        for step in self.steps.into_iter().rev() {
            match step {
                // A folder stays if something else has put a file there meanwhile.
                Step::MadeFolder(folder) => drop(fs::remove_dir(folder)),
                Step::MadeFile(file) => match fs::remove_file(&file) {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                    result => {
                        result.with_context(|| format!("cannot remove {}", file.display()))?
                    }
                },
                Step::Changed { file, old_text } => {
                    if fs::read_to_string(&file).ok().as_ref() != Some(&old_text) {
                        replace_file(&file, &old_text)?;
                    }
                }
                Step::Moved { from, to } => fs::rename(&to, &from).with_context(|| {
                    format!("cannot move {} back to {}", to.display(), from.display())
                })?,
            }
        }
        Ok(())
    }
}
