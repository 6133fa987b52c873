//! Building a file that is no binary of its package, with that package's crates.
//!
//! The file is the one binary of a small package under the target folder, which has the project's
//! dependencies, patches and lock file. That serves a loose solution. It also serves a problem's
//! model, because cargo builds every binary before any test, so one broken problem would stop it.

use super::{Build, Profile};
use crate::{Solution, folder_of, rebase_paths, replace_file};
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Target};
use std::fs;
use std::path::Path;
use toml::{Table, Value, toml};

impl Solution<'_> {
    /// Whether the package has the crate that a model is written with.
    pub fn has_judge_crate(&self) -> bool {
        self.package.dependencies.iter().any(|dependency| dependency.name == "judge")
    }

    /// Builds `tests/NAME.rs` as a program that serves its `MODEL`, if there is such a file.
    pub fn compile_model(&self) -> Result<Option<Build>> {
        let Some(test) = self.test().filter(|_| self.has_judge_crate()) else { return Ok(None) };
        let main = self.private_folder("model").join("main.rs");
        let text = format!(
            "#![allow(unused)]\n#[path = {:?}]\nmod model;\n\nfn main() {{\n    model::MODEL.serve().unwrap();\n}}\n",
            test.src_path.as_str()
        );
        replace_file(&main, &text)?;
        self.compile_aside("model", &main, Profile::Checked).map(Some)
    }

    pub(super) fn compile_aside(&self, role: &str, main: &Path, profile: Profile) -> Result<Build> {
        let folder = self.private_folder(role);
        let name = format!("{role}-{}", self.name);
        let path = folder.join("Cargo.toml");
        replace_file(&path, manifest(self, &name, main)?.to_string())?;
        if let Ok(lock) = fs::read(self.project.root().join("Cargo.lock")) {
            replace_file(&folder.join("Cargo.lock"), lock)?;
        }
        self.project.build(&mut self.project.cargo_for("build", &path, profile), &name)
    }
}

fn manifest(solution: &Solution, name: &str, main: &Path) -> Result<Table> {
    let Solution { project, package, .. } = solution;
    let (main, edition) = (main.display().to_string(), package.edition.as_str());
    let mut manifest = toml! {
        [package]
        name = name
        version = "0.0.0"
        edition = edition
        [[bin]]
        name = name
        path = main
        [workspace]
    };
    let mut dependencies = Table::new();
    for dependency in package.dependencies.iter().filter(|it| it.kind != DependencyKind::Build) {
        let key = dependency.rename.as_ref().unwrap_or(&dependency.name);
        dependencies.insert(key.clone(), entry(dependency).into());
    }
    if package.targets.iter().any(Target::is_lib) {
        let home = folder_of(package).to_string_lossy().into_owned();
        dependencies.insert(package.name.to_string(), toml! { path = home }.into());
    }
    manifest.insert("dependencies".to_owned(), dependencies.into());
    // With the same profiles, cargo reuses what it built for `cargo test`.
    let mut top: Table = judge::read_toml(&project.root().join("Cargo.toml"))?;
    top.retain(|key, _| ["profile", "patch", "replace"].contains(&key));
    rebase_paths(&mut top, project.metadata.workspace_root.as_str());
    manifest.extend(top);
    Ok(manifest)
}

fn entry(dependency: &Dependency) -> Table {
    let mut entry = Table::new();
    let mut set = |key: &str, value: Value| entry.insert(key.to_owned(), value);
    set("package", dependency.name.clone().into());
    set("features", dependency.features.clone().into());
    set("default-features", dependency.uses_default_features.into());
    let git = dependency.source.as_ref().and_then(|source| source.repr.strip_prefix("git+"));
    match (&dependency.path, git) {
        (Some(path), _) => set("path", path.as_str().into()),
        (None, Some(git)) => {
            let (url, reference) = git.split_once('?').unwrap_or((git, ""));
            if let Some((kind, name)) = reference.split_once('=') {
                set(kind, name.into());
            }
            set("git", url.into())
        }
        (None, None) => set("version", dependency.req.to_string().into()),
    };
    entry
}
