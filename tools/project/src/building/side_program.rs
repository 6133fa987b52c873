//! Building a file that is no binary of its package, with that package's crates.
//!
//! The file is the one example of a small package under the target folder, which has the project's
//! dependencies, patches and lock file. That serves a loose solution. It also serves a problem's
//! model, because cargo builds every binary before any test, so one broken problem would stop it.

use super::{Build, Profile};
use crate::side_package::digest;
use crate::{
    Progress, SidePackage, Solution, files_in, folder_of, key_of, rebase_paths, replace_file,
    table_of,
};
use anyhow::Result;
use cargo_metadata::{DependencyKind, Target};
use std::path::Path;
use toml::{Table, toml};

/// The import hides the constant of this file if the model states its own.
const MODEL_MAIN: &str = "mod model;
const LARGEST_SIZE: usize = 0;
fn main() {
    use model::*;
    MODEL.serve(LARGEST_SIZE).unwrap();
}
";

impl Solution<'_> {
    /// Whether the package has the crate that a model is written with.
    pub fn has_judge_crate(&self) -> bool {
        self.package.dependencies.iter().any(|dependency| dependency.name == "judge")
    }

    /// Builds `tests/NAME.rs` as a program that serves its `MODEL`, if there is such a file.
    pub fn compile_model(&self) -> Result<Option<Build>> {
        let Some(test) = self.test().filter(|_| self.has_judge_crate()) else { return Ok(None) };
        let main = self.private_folder("model").join("main.rs");
        let text =
            format!("#![allow(unused)]\n#[path = {:?}]\n{MODEL_MAIN}", test.src_path.as_str());
        replace_file(&main, &text)?;
        self.compile_aside(&main, &[], Profile::Checked).map(Some)
    }

    /// The keys of the package's crates, and of its lib, whose names are nowhere in the solution.
    pub(super) fn unnamed_crates(&self) -> Vec<&str> {
        // A build script may give the solution a `cfg` or a file, so only cargo's own way will do.
        if !self.is_loose && self.package.targets.iter().any(Target::is_custom_build) {
            return Vec::new();
        }
        let text: String =
            files_in(self.source()).iter().flat_map(|it| judge::read_text(it)).collect();
        let mut keys = Vec::from_iter(self.package.dependencies.iter().map(key_of));
        keys.retain(|key| !text.contains(&judge::name_in_code(key)));
        if let Some(lib) = self.package.targets.iter().find(|target| target.is_lib()) {
            if !text.contains(&lib.name.replace('-', "_")) {
                keys.push(&self.package.name);
            } else if !self.is_loose {
                // The lib brings all the others along.
                keys.clear();
            }
        }
        keys
    }

    /// Builds the program in `main` with all crates but those that are `left_out`.
    pub(super) fn compile_aside(
        &self,
        main: &Path,
        left_out: &[&str],
        profile: Profile,
    ) -> Result<Build> {
        // Files of one name in many folders share the target folder.
        let (project, name) = (self.project, format!("{}-{}", self.name, digest(main)));
        let name = if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") };
        let (folder, lock) = (project.metadata.target_directory.as_ref(), project.lock_file());
        let manifest =
            SidePackage::write(folder, manifest(self, &name, main, left_out)?, Some(&lock))?
                .manifest();
        let _progress = Progress::start(format!("building {}", self.name));
        let mut cargo = project.cargo_for("build", &manifest, profile);
        project
            .build_from(&project.run_on_current_files(&manifest, cargo.arg("--examples"))?, &name)
    }
}

fn manifest(solution: &Solution, name: &str, main: &Path, left_out: &[&str]) -> Result<Table> {
    let Solution { project, package, .. } = solution;
    let (main, edition) = (main.display().to_string(), package.edition.as_str());
    let mut manifest = toml! {
        package = { name = name, edition = edition }
        example = [{ name = name, path = main }]
    };
    let mut add = |place: Vec<String>, key: &str, entry: Table| {
        if left_out.contains(&key) {
            return;
        }
        let mut keys = Table::from_iter([(key.to_owned(), entry.into())]);
        for name in place.into_iter().rev() {
            keys = Table::from_iter([(name, keys.into())]);
        }
        judge::merge_tables(&mut manifest, keys);
    };
    for dependency in package.dependencies.iter().filter(|it| it.kind != DependencyKind::Build) {
        let mut entry = project.entry_for(package, dependency)?;
        if let Some(path) = &dependency.path {
            entry["path"] = path.as_str().into();
        }
        add(table_of(dependency), key_of(dependency), entry);
    }
    if package.targets.iter().any(Target::is_lib) {
        let home = folder_of(package).to_string_lossy().into_owned();
        add(vec!["dependencies".to_owned()], &package.name, toml! { path = home });
    }
    // With the same profiles, cargo reuses what it built for `cargo test`.
    let mut top: Table = judge::read_toml(&project.top_manifest())?;
    top.retain(|key, _| ["profile", "patch", "replace"].contains(&key));
    rebase_paths(&mut top, project.metadata.workspace_root.as_str());
    manifest.extend(top);
    Ok(manifest)
}
