//! Where a problem's files go, and whether that package can build them.

use super::{Extras, names};
use crate::warn;
use anyhow::Result;
use cargo_metadata::Package;
use project::{Project, Solution, Surroundings, folder_of, is_path, key_of, names_crate};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

/// The crates that the shipped templates take from the registry, each with its `cargo add` options.
const TEMPLATE_CRATES: [(&str, &str); 2] = [("proconio", " --features derive"), ("itertools", "")];

/// A problem that may not exist yet.
pub struct Place<'a> {
    project: &'a Project,
    pub package: &'a Package,
    pub name: String,
    pub existing: Option<Solution<'a>>,
}

impl<'a> Place<'a> {
    /// The problem that an argument of `cargo scaffold` means. Another package may have one of the
    /// same name, as every contest has an `a`.
    pub fn of_argument(project: &'a Project, given: &str, extras: &Extras) -> Result<Place<'a>> {
        if extras.has_helper()
            && let Some(solution) = project.by_ending(given)?
        {
            return Ok(Place::of(solution));
        }
        if let Ok(solution) = project.solution(given) {
            let is_plain_name = !is_path(given) && !given.contains(':');
            let is_elsewhere = !solution.is_archived
                && project.current_package().is_ok_and(|here| here.id != solution.package.id);
            if !(is_plain_name && is_elsewhere) {
                return Ok(Place::of(solution));
            }
        }
        let place = match names::in_path(given) {
            Some(name) => Place::named(project, package_of_new_file(project, given)?, name),
            None => Place::named(project, project.current_package()?, given),
        };
        if place.existing.is_none() {
            names::validate(&place.name, project, place.package)?;
        }
        Ok(place)
    }

    pub fn named(project: &'a Project, package: &'a Package, name: &str) -> Place<'a> {
        let own = || project.solutions().filter(|it| it.package.id == package.id);
        match own().find(|it| it.name == name).or_else(|| own().find(|it| it.file_stem() == name)) {
            Some(solution) => Place::of(solution),
            None => Place { project, package, name: name.to_owned(), existing: None },
        }
    }

    pub fn of(solution: Solution<'a>) -> Place<'a> {
        let Solution { project, package, name, .. } = solution;
        Place { project, package, name: name.to_owned(), existing: Some(solution) }
    }

    pub fn home(&self) -> PathBuf {
        self.existing.map_or(self.project.home_of(self.package), |it| it.home().to_owned())
    }

    pub fn samples(&self) -> PathBuf {
        self.home().join("samples").join(&self.name)
    }

    /// The file of a new binary of the package.
    pub fn source_of(&self, binary: &str) -> PathBuf {
        self.project.source_of(self.package, binary)
    }

    /// Says what the package's manifest lacks for a new file, since no command edits it unasked.
    pub fn advise_on_manifest(&self, file: &Path, text: &str) -> Result<()> {
        let project = self.project;
        let shown = project.relative(file).display().to_string();
        for (name, options) in TEMPLATE_CRATES {
            if names_crate(text, name) && !has_crate(project, self.package, name) {
                let command = format!("cargo add {name}{options} --package {}", self.package.name);
                warn(&format!("{shown} uses {name}; run `{command}`"));
            }
        }
        let manifest_path = self.package.manifest_path.as_std_path();
        let manifest: Table = judge::read_toml(manifest_path)?;
        let autobins = manifest.get("package").and_then(|package| package.get("autobins"));
        if autobins == Some(&Value::Boolean(false)) && file.starts_with(self.home().join("src")) {
            let manifest = project.relative(manifest_path).display().to_string();
            warn(&format!("{manifest} says `autobins = false`; add a [[bin]] for {shown} there"));
        }
        Ok(())
    }
}

/// The package whose `src/bin` is to hold `file`, or else the current one.
fn package_of_new_file<'a>(project: &'a Project, file: &str) -> Result<&'a Package> {
    let home = Path::new(file).ancestors().nth(3).and_then(|it| it.canonicalize().ok());
    let is_home =
        |package: &&Package| home.is_some() && folder_of(package).canonicalize().ok() == home;
    match project.packages().into_iter().find(is_home) {
        Some(package) => Ok(package),
        None => project.current_package(),
    }
}

pub fn has_crate(project: &Project, package: &Package, name: &str) -> bool {
    let is_lent = TEMPLATE_CRATES.iter().any(|&(lent, _)| lent == name);
    is_lent && project.stand_in == Some(Surroundings::Nothing)
        || package.dependencies.iter().any(|dependency| key_of(dependency) == name)
        || package.targets.iter().any(|target| target.is_lib() && target.name == name)
}
