//! The package that is made for files whose surroundings give cargo none to build.

use crate::loose::programs_in;
use crate::manifest::package_name;
use crate::{Project, SidePackage, Solution, is_program, key_of, names_crate, rebase_paths};
use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use judge::{Sites, merge_tables};
use std::env;
use std::path::{Path, PathBuf};
use toml::{Table, Value, toml};

/// A file with no manifest may use the crates of this site.
const LENDING_SITE: &str = "atcoder";

/// What lies around the files of a stand-in.
#[derive(Clone, Copy, PartialEq)]
pub enum Surroundings {
    /// A package that cargo refuses.
    Package,
    /// A workspace, in none of whose packages the files are.
    Workspace,
    Nothing,
}

impl Project {
    /// A project for `files`, with the crates of the `Cargo.toml` in `home` if there is one.
    pub(crate) fn stand_in(
        home: Option<&Path>,
        files: &[PathBuf],
        command: &MetadataCommand,
    ) -> Result<Project> {
        let root = home.map_or_else(env::current_dir, |home| Ok(home.to_owned()))?;
        let theirs = home.map(manifest_in).transpose()?.unwrap_or_default();
        let texts: Vec<String> = files.iter().flat_map(|file| judge::read_text(file)).collect();
        let is_named = |name: &str| {
            let modules = [format!("mod {name} "), format!("mod {name};")];
            texts
                .iter()
                .any(|it| names_crate(it, name) && !modules.iter().any(|own| it.contains(own)))
        };
        let mut manifest = toml! { lib.path = "lib.rs" dependencies = {} };
        let surroundings = if theirs.contains_key("package") {
            take_package(&root, &theirs, &mut manifest)?;
            Surroundings::Package
        } else if home.is_some() {
            manifest["dependencies"] = libraries(&root, &theirs, is_named)?.into();
            Surroundings::Workspace
        } else {
            manifest["dependencies"] = lent_crates(&root, is_named)?.into();
            Surroundings::Nothing
        };
        merge_tables(&mut manifest, only(&theirs, &["patch", "profile"]));

        let cache =
            build_folder().context("there is no folder to build in; set CARGO_TARGET_DIR")?;
        let mut locks = home.into_iter().flat_map(Path::ancestors).map(|it| it.join("Cargo.lock"));
        let side = SidePackage::write(&cache, manifest, locks.find(|it| it.is_file()).as_deref())?;
        let mut command = command.clone();
        command.current_dir(&root).manifest_path(side.manifest()).env("CARGO_TARGET_DIR", cache);
        let mut project =
            Project { root, stand_in: Some(surroundings), ..Project::read(&command)? };
        if surroundings == Surroundings::Package {
            project.adopt_binaries(&theirs)?;
        }
        Ok(project)
    }

    /// Makes problems of what cargo would take for the binaries of the package with this `manifest`.
    fn adopt_binaries(&mut self, manifest: &Table) -> Result<()> {
        let name = package_name(self.root.join("Cargo.toml")).unwrap_or_default();
        let main = toml! { name = name path = "src/main.rs" }.into();
        let listed = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
        for entry in listed.chain([&main]) {
            let text = |key: &str| entry.get(key).and_then(Value::as_str);
            let file: PathBuf =
                self.root.join(text("path").unwrap_or_default()).components().collect();
            // If samples exist under the file's name, that name wins over the manifest's.
            let has_own =
                self.root.join("samples").join(file.file_stem().unwrap_or_default()).exists();
            if is_program(&file) && self.solutions().all(|it| it.target.src_path != file) {
                self.adopt(&file, text("name").filter(|_| !has_own), None)?;
            }
        }
        self.adopt_all(&programs_in(&self.root.join("src").join("bin")))
    }
}

impl Solution<'_> {
    /// What the user should know of where the solution's crates come from.
    pub fn remark_on_crates(&self) -> Option<String> {
        if self.project.stand_in? == Surroundings::Package {
            return Some(
                "cargo refuses the Cargo.toml, so only its lib and its crates are used".into(),
            );
        }
        let text = judge::read_text(self.target.src_path.as_ref()).ok()?;
        let mut crates = Vec::new();
        for dependency in self.package.dependencies.iter().filter(|it| it.path.is_none()) {
            if names_crate(&text, &judge::name_in_code(key_of(dependency))) {
                crates.push(format!("{} {}", dependency.name, dependency.req).replace('=', ""));
            }
        }
        let remark =
            format!("{} has no Cargo.toml, so it gets AtCoder's {}", self.id, crates.join(", "));
        (!crates.is_empty()).then_some(remark)
    }
}

/// This folder lasts, so the crates are built only once, and it is none of the user's.
fn build_folder() -> Option<PathBuf> {
    if let Some(chosen) = env::var_os("CARGO_TARGET_DIR") {
        return std::path::absolute(chosen).ok();
    }
    let cargo_home = match env::var_os("CARGO_HOME") {
        Some(folder) => PathBuf::from(folder),
        None => env::home_dir()?.join(".cargo"),
    };
    Some(cargo_home.join("contest-target"))
}

/// The manifest in `folder`, with each of its paths made absolute.
fn manifest_in(folder: &Path) -> Result<Table> {
    let mut manifest = judge::read_toml(&folder.join("Cargo.toml"))?;
    rebase_paths(&mut manifest, &folder.to_string_lossy());
    Ok(manifest)
}

fn only(table: &Table, keys: &[&str]) -> Table {
    let mut part = table.clone();
    part.retain(|key, _| keys.contains(&key));
    part
}

/// Gives `manifest` the lib and the crates of the package in `home`, and what those inherit.
fn take_package(home: &Path, theirs: &Table, manifest: &mut Table) -> Result<()> {
    let mut around = home.ancestors().flat_map(manifest_in);
    if let Some(top) = around.find(|top| top.contains_key("workspace")) {
        let workspace =
            only(top["workspace"].as_table().unwrap_or(&top), &["dependencies", "package"]);
        merge_tables(manifest, only(&top, &["patch", "profile"]));
        manifest.insert("workspace".to_owned(), workspace.into());
    }
    let package = theirs["package"].as_table().context("`package` is no table")?;
    manifest.insert(
        "package".to_owned(),
        only(package, &["name", "edition", "license", "metadata"]).into(),
    );
    let lib = home.join("src").join("lib.rs");
    if lib.is_file() {
        manifest["lib"]["path"] = lib.to_string_lossy().into_owned().into();
    }
    merge_tables(manifest, only(theirs, &["lib", "dependencies", "dev-dependencies"]));
    Ok(())
}

/// The entries for those libraries of the workspace in `home` that are named.
fn libraries(home: &Path, theirs: &Table, is_named: impl Fn(&str) -> bool) -> Result<Table> {
    let members = theirs.get("workspace").and_then(|it| it.get("members")?.as_array());
    let mut entries = Table::new();
    for member in members.into_iter().flatten().filter_map(Value::as_str) {
        let pattern = format!("{}/{member}", glob::Pattern::escape(&home.to_string_lossy()));
        for folder in glob::glob(&pattern)?.flatten().filter(|it| it.join("src/lib.rs").is_file()) {
            let Some(name) = package_name(folder.join("Cargo.toml")) else { continue };
            if is_named(&name.replace('-', "_")) {
                let path = folder.to_string_lossy().into_owned();
                entries.insert(name, toml! { path = path }.into());
            }
        }
    }
    Ok(entries)
}

fn lent_crates(root: &Path, is_named: impl Fn(&str) -> bool) -> Result<Table> {
    let mut entries = Table::new();
    for listed in Sites::load(root)?.get(LENDING_SITE)?.listed_crates() {
        if is_named(&judge::name_in_code(listed.name)) {
            let (version, features) = (format!("={}", listed.version), listed.features);
            entries.insert(
                listed.name.to_owned(),
                toml! { version = version features = features }.into(),
            );
        }
    }
    Ok(entries)
}
