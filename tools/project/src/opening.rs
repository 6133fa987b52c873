//! Finding the project that a command is about, and asking cargo what is in it.

use crate::solution::Binary;
use crate::stand_in::has_lib;
use crate::{Project, is_path, without_dots};
use anyhow::{Result, anyhow, bail};
use cargo_metadata::{Error, MetadataCommand};
use std::env;
use std::path::{self, Path};

impl Project {
    /// [`Project::open`] without the dependencies, which is quicker.
    pub fn find(names: &[String]) -> Result<Project> {
        Project::open(names, MetadataCommand::new().no_deps())
    }

    /// The project of the problems that a command names. Where a name is a path, that is the project
    /// around the path, and a loose `.rs` file becomes a problem of it.
    pub fn open(names: &[String], command: &MetadataCommand) -> Result<Project> {
        let (mut given, mut paths) = (names.to_vec(), Vec::new());
        given.retain(|name| is_path(name) && Path::new(name).exists());
        for name in &given {
            paths.push(without_dots(&path::absolute(name)?));
        }
        let start = paths.first().cloned().unwrap_or(env::current_dir()?);
        let home = start.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
        let is_known =
            |it: &Project| it.package_around(&start).is_some() || it.owner_of(&start).is_some();
        let mut project = match home.map(|home| Project::read(command.clone().current_dir(home))) {
            Some(Ok(project)) if !is_program(&start) || is_known(&project) => project,
            // A stand-in would lack the package's own lib.
            Some(Err(fault)) if !is_program(&start) || home.is_some_and(has_lib) => bail!(fault),
            // An old solution's package often has no target left, or has left its workspace.
            Some(Err(fault)) => {
                let Ok(project) = Project::stand_in(home, &paths, command) else { bail!(fault) };
                eprintln!("note: cargo refuses the Cargo.toml, so only its crates are used");
                project
            }
            None if !is_program(&start) => bail!(
                "there is no Cargo.toml in {} or above it; go into a package, or give the path of a solution",
                start.display()
            ),
            _ => Project::stand_in(home, &paths, command)?,
        };
        for (id, path) in given.into_iter().zip(paths).filter(|(_, path)| is_program(path)) {
            project.adopt(id, &path)?;
        }
        Ok(project)
    }

    pub fn read(command: &MetadataCommand) -> Result<Project> {
        let metadata = command.exec().map_err(|error| match error {
            Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            error => error.into(),
        })?;
        let project = Project { metadata, binaries: Vec::new(), scratches: Default::default() };
        Ok(Project { binaries: Binary::list(&project), ..project })
    }

    /// Makes the program in `file` a problem if cargo does not know it. It then counts as an
    /// example of the package around it, which gives it the lib and the dev-dependencies.
    fn adopt(&mut self, id: String, file: &Path) -> Result<()> {
        let package = self.package_around(file).or(self.root_package());
        if let Some(package) = package.filter(|_| self.owner_of(file).is_none()) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let target = serde_json::from_value(serde_json::json!({
                "name": stem.replace(|it: char| !it.is_alphanumeric() && it != '-', "_"),
                "kind": ["example"],
                "crate_types": ["bin"],
                "src_path": file,
                "edition": package.edition,
            }))?;
            self.binaries.push(Binary { id, is_loose: true, ..Binary::new(self, package, target) });
        }
        Ok(())
    }
}

fn is_program(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
        && judge::read_text(file).is_ok_and(|text| text.contains("fn main"))
}
