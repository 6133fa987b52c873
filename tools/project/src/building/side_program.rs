//! Building a file that is no binary of its package, with that package's crates.
//!
//! The file is the one example of a small package under the target folder, which has the project's
//! dependencies, patches and lock file. That serves a loose solution. It also serves a problem's
//! model, because cargo builds every binary before any test, so one broken problem would stop it.

use super::{Build, Profile};
use crate::{
    Progress, SidePackage, Solution, folder_of, key_of, rebase_paths, replace_file, table_of,
};
use anyhow::Result;
use cargo_metadata::{DependencyKind, Target};
use std::path::Path;
use toml::{Table, toml};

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
        let (project, name) = (self.project, format!("{role}-{}", self.name));
        let (folder, lock) = (project.metadata.target_directory.as_ref(), project.lock_file());
        let manifest =
            SidePackage::write(folder, manifest(self, &name, main)?, Some(&lock))?.manifest();
        let _progress = Progress::start(format!("building {}", self.name));
        let mut cargo = project.cargo_for("build", &manifest, profile);
        project
            .build_from(&project.run_on_current_files(&manifest, cargo.arg("--examples"))?, &name)
    }
}

fn manifest(solution: &Solution, name: &str, main: &Path) -> Result<Table> {
    let Solution { project, package, .. } = solution;
    let (main, edition) = (main.display().to_string(), package.edition.as_str());
    let mut manifest = toml! {
        package = { name = name, edition = edition }
        example = [{ name = name, path = main }]
    };
    let mut add = |place: Vec<String>, key: &str, entry: Table| {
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
    let mut top: Table = judge::read_toml(&project.root().join("Cargo.toml"))?;
    top.retain(|key, _| ["profile", "patch", "replace"].contains(&key));
    rebase_paths(&mut top, project.metadata.workspace_root.as_str());
    manifest.extend(top);
    Ok(manifest)
}
