//! Finding the project that a command is about, and asking cargo what is in it.

use crate::solution::Binary;
use crate::{Project, folder_of, is_path, without_dots};
use anyhow::{Result, anyhow, bail};
use cargo_metadata::{Error, MetadataCommand};
use judge::process::Scratch;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

/// The package of a file that lies in none. It has only `std`.
const BARE_MANIFEST: &str = "\
[package]
name = 'bare'
version = '0.0.0'
edition = '2021'
[lib]
path = 'lib.rs'
[workspace]
";

impl Project {
    /// The project around the current folder, without its dependencies.
    pub fn find() -> Result<Project> {
        Project::open(&[], MetadataCommand::new().no_deps())
    }

    /// The project of the problems that a command names. Where a name is a path, that is the project
    /// around the path, and a loose `.rs` file becomes a problem of it.
    pub fn open(names: &[String], command: &MetadataCommand) -> Result<Project> {
        let mut paths = Vec::new();
        for name in names.iter().filter(|name| is_path(name) && Path::new(name).exists()) {
            paths.push(without_dots(&path::absolute(name)?));
        }
        let mut folder = paths.first().cloned().unwrap_or(env::current_dir()?);
        let is_program = is_program(&folder);
        if folder.is_file() {
            folder.pop();
        }
        let mut command = command.clone();
        let mut around = None;
        if folder.ancestors().any(|folder| folder.join("Cargo.toml").is_file()) {
            around = Some(Project::read(command.current_dir(&folder))?);
        }
        let mut project = match around {
            Some(project) if !is_program || project.package_around(&folder).is_some() => project,
            None if !is_program => bail!(
                "there is no Cargo.toml in {} or above it; go into a package, or give the path of a solution",
                folder.display()
            ),
            _ => {
                let scratch = Scratch::new()?;
                fs::write(scratch.path().join("Cargo.toml"), BARE_MANIFEST)?;
                fs::write(scratch.path().join("lib.rs"), "")?;
                let project = Project::read(command.current_dir(scratch.path()))?;
                Project { bare_package: Some(scratch), ..project }
            }
        };
        for path in paths {
            project.adopt(path)?;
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
        let mut project = Project {
            metadata,
            binaries: Vec::new(),
            bare_package: None,
            programs: Default::default(),
        };
        project.binaries = Binary::list(&project);
        Ok(project)
    }

    /// Makes `file` a problem if it is a program that cargo does not know. It then counts as an
    /// example of the package around it, which gives it the lib and the dev-dependencies.
    fn adopt(&mut self, file: PathBuf) -> Result<()> {
        if !is_program(&file) || self.owner_of(&file).is_some() {
            return Ok(());
        }
        let package = if self.bare_package.is_some() {
            self.root_package()
        } else {
            self.package_around(&file)
        };
        let Some(package) = package else { return Ok(()) };
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let target = serde_json::from_value(serde_json::json!({
            "name": stem.replace(|it: char| !it.is_alphanumeric() && it != '-', "_"),
            "kind": ["example"],
            "crate_types": ["bin"],
            "src_path": file,
            "edition": package.edition,
        }))?;
        let home = folder_of(package);
        let package_index = self.metadata.packages.iter().position(|it| folder_of(it) == home);
        let package_index = package_index.expect("a member is among the packages");
        let targets = &mut self.metadata.packages[package_index].targets;
        targets.push(target);
        let target_index = targets.len() - 1;
        let id = self.relative(&file).display().to_string();
        self.binaries.push(Binary {
            package_index,
            target_index,
            id,
            is_loose: true,
            ..Binary::default()
        });
        Ok(())
    }
}

fn is_program(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "rs")
        && judge::read_text(file).is_ok_and(|text| text.contains("fn main"))
}
