//! Finding the project that a command is about, and asking cargo what is in it.

use crate::loose::{is_program, programs_in};
use crate::solution::Binary;
use crate::{Project, folder_of, is_path, without_dots};
use anyhow::{Result, anyhow, bail};
use cargo_metadata::{Error, MetadataCommand};
use std::env;
use std::path::{self, Path, PathBuf};

/// What cargo says of an old contest's package, which has left its workspace or has no target.
const LEFT_BEHIND: [&str; 2] = ["believes it's in a workspace", "no targets specified"];

impl Project {
    /// [`Project::open`] without the dependencies, which is quicker.
    pub fn find(names: &[String]) -> Result<Project> {
        Project::open(names, MetadataCommand::new().no_deps())
    }

    /// The project of the problems that a command names. Where a name is a path, that is the project
    /// around the path. Such a loose `.rs` file is a problem, and so is each in the current folder.
    pub fn open(names: &[String], command: &MetadataCommand) -> Result<Project> {
        let here = env::current_dir()?;
        let beside = programs_in(&here);
        let mut named = Vec::new();
        for name in names {
            let file = here.join(format!("{name}.rs"));
            if beside.contains(&file) {
                named.push(file);
            } else if is_path(name) && Path::new(name).exists() {
                named.push(without_dots(&path::absolute(name)?));
            }
        }
        let start = named.first().unwrap_or(&here);
        let home = start.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        // A brute force beside the named file may need further crates.
        let stand_in = || Project::stand_in(home, &[&named[..], &beside].concat(), command);
        let mut project = match home.map(|home| Project::read(command.clone().current_dir(home))) {
            Some(Ok(project)) if project.is_for(start, names) => project,
            Some(Ok(_)) => stand_in()?,
            Some(Err(fault)) => {
                let is_left_behind = LEFT_BEHIND.iter().any(|it| fault.to_string().contains(it));
                if !is_left_behind && !is_program(start) {
                    return Err(fault);
                }
                stand_in().map_err(|_| fault)?
            }
            None if !names.is_empty() && beside.is_empty() && !is_program(start) => bail!(
                "there is no Cargo.toml in {} or above it, and no solution in it; go into a package, or give the path of a solution",
                start.display()
            ),
            None => stand_in()?,
        };
        for name in names.iter().filter(|name| is_path(name)) {
            let file = without_dots(&path::absolute(name)?);
            if is_program(&file) && project.owner_of(&file).is_none() {
                project.adopt(&file, None, Some(name))?;
            }
        }
        if project.current_package().is_ok() {
            project.adopt_all(&beside)?;
        }
        Ok(project)
    }

    /// Whether a command that starts at this file or folder is about this workspace.
    fn is_for(&self, start: &Path, names: &[String]) -> bool {
        if self.package_around(start).is_some() || self.owner_of(start).is_some() {
            return true;
        }
        let holds_members = self.packages().iter().any(|it| folder_of(it).starts_with(start));
        !is_program(start) && (holds_members || !names.is_empty() || start == self.root)
    }

    pub fn read(command: &MetadataCommand) -> Result<Project> {
        let metadata = command.exec().map_err(|error| match error {
            Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            error => error.into(),
        })?;
        let root = PathBuf::from(&metadata.workspace_root);
        let project = Project {
            metadata,
            root,
            stand_in: None,
            binaries: Vec::new(),
            scratches: Default::default(),
        };
        Ok(Project { binaries: Binary::list(&project), ..project })
    }
}
