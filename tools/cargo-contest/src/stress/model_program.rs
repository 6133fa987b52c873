//! Building `tests/<problem>.rs` as a program.
//!
//! Cargo builds every binary of a package before any of its tests, so one broken problem would stop
//! the stress test of another. The file is built in a small package of its own instead, under the
//! target folder, with the workspace's dependencies, patches and lock file.

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Target};
use project::{Project, Solution, rebase_paths};
use std::fs;
use std::path::{Path, PathBuf};
use toml::{Table, Value, toml};

/// Whether the package of `solution` has the crate that a model is written with.
pub fn has_judge_crate(solution: Solution) -> bool {
    let mut dependencies = solution.package.dependencies.iter();
    dependencies.any(|dependency| dependency.name == "judge")
}

/// The program, or `None` if the problem has no model.
pub fn build(project: &Project, solution: Solution) -> Result<Option<PathBuf>> {
    let Some(test) = solution.test() else { return Ok(None) };
    if !has_judge_crate(solution) {
        return Ok(None);
    }
    let target_folder = &project.metadata.target_directory;
    let folder = target_folder.as_std_path().join("models").join(solution.name);
    fs::create_dir_all(&folder)?;
    let main = format!(
        "#![allow(unused)]\n#[path = {:?}]\nmod model;\n\nfn main() {{\n    model::MODEL.serve().unwrap();\n}}\n",
        test.src_path.as_str()
    );
    write_if_changed(&folder.join("main.rs"), &main)?;
    write_if_changed(&folder.join("Cargo.toml"), &manifest(project, solution)?.to_string())?;
    fs::copy(project.root().join("Cargo.lock"), folder.join("Cargo.lock"))?;

    let program = project.compile_outside(&folder.join("Cargo.toml"))?;
    let source = project.relative(test.src_path.as_std_path());
    Ok(Some(program.with_context(|| format!("{} does not compile", source.display()))?))
}

/// Leaves an unchanged file alone, since a new modification time would make cargo build again.
fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::write(path, text)?;
    }
    Ok(())
}

fn manifest(project: &Project, solution: Solution) -> Result<Table> {
    let Solution { name, package, .. } = solution;
    let (program, edition) = (format!("model-of-{name}"), package.edition.as_str());
    let mut manifest = toml! {
        [package]
        name = "model"
        edition = edition
        [[bin]]
        name = program
        path = "main.rs"
        [project]
    };
    let mut dependencies = Table::new();
    for dependency in package.dependencies.iter().filter(|each| each.kind != DependencyKind::Build)
    {
        dependencies.insert(
            dependency.rename.clone().unwrap_or(dependency.name.clone()),
            entry(dependency).into(),
        );
    }
    if package.targets.iter().any(Target::is_lib) {
        let home = solution.home().to_string_lossy().into_owned();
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
