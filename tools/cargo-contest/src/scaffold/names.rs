//! Which names a problem may have, and making one from any text.

use anyhow::{Result, bail, ensure};
use cargo_metadata::{Package, Target};
use project::{Project, folder_of};
use std::path::Path;

const LONGEST: usize = 48;
/// Cargo's own folders, Rust's own crates and path words, and the devices of Windows.
const RESERVED: [&str; 17] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "std",
    "core",
    "alloc",
    "test",
    "proc_macro",
    "self",
    "super",
    "crate",
    "main",
    "con",
    "prn",
    "aux",
    "nul",
];

/// Cargo treats `-` as `_`, and some file systems ignore case.
pub fn folded(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn is_reserved(name: &str) -> bool {
    let is_port = name.len() == 4
        && (name.starts_with("com") || name.starts_with("lpt"))
        && name.ends_with(char::is_numeric);
    RESERVED.contains(&name) || is_port
}

/// Refuses a name that cannot be a new binary of `package`.
pub fn validate(name: &str, project: &Project, package: &Package) -> Result<()> {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || character == '_' || character == '-';
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name.chars().all(is_plain)
            && name.len() <= 2 * LONGEST,
        "`{}` cannot name a problem: use up to {} ASCII letters, digits, `_` and `-`, and start with a letter or digit",
        judge::one_line(name),
        2 * LONGEST
    );
    ensure!(
        !is_reserved(&folded(name)),
        "`{name}` cannot name a problem: cargo, Rust or Windows reserves it"
    );
    let mut taken: Vec<&Target> = package.targets.iter().collect();
    // A problem must be able to go to the archive, and its program lands beside those of the tools.
    taken.extend(project.archive().into_iter().flat_map(|archive| &archive.targets));
    let problem_packages = project.packages();
    for member in project.metadata.workspace_packages() {
        if problem_packages.iter().all(|other| other.id != member.id) {
            taken.extend(member.targets.iter().filter(|target| target.is_bin()));
        }
    }
    let source = project.source_of(package, name);
    let is_in_the_way = |it: &&Target| folded(&it.name) == folded(name) || it.src_path == source;
    if let Some(target) = taken.into_iter().find(is_in_the_way) {
        bail!(taken_by(name, target.src_path.as_std_path(), project));
    }
    validate_test(name, project, package)
}

/// `tests/NAME.rs` beside `tests/NAME/mod.rs` breaks every test that has `mod NAME;`.
pub fn validate_test(name: &str, project: &Project, package: &Package) -> Result<()> {
    let module = folder_of(package).join("tests").join(folded(name)).join("mod.rs");
    ensure!(!module.exists(), taken_by(name, &module, project));
    Ok(())
}

fn taken_by(name: &str, file: &Path, project: &Project) -> String {
    format!("`{name}` is taken by {}", project.relative(file).display())
}

/// The name in `src/bin/NAME.rs`, a file that need not exist.
pub fn in_path(path: &str) -> Option<&str> {
    let path = Path::new(path);
    if !path.parent()?.ends_with(Path::new("src").join("bin")) {
        return None;
    }
    path.file_name()?.to_str()?.strip_suffix(".rs")
}

/// Lower-case letters and digits of `text`, joined by `_`, starting with a letter.
pub fn slug(text: &str) -> String {
    let is_separator = |character: char| !character.is_ascii_alphanumeric();
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_").to_lowercase();
    slug.truncate(LONGEST);
    if !slug.starts_with(char::is_alphabetic) || is_reserved(&slug) {
        slug.insert_str(0, "problem_");
    }
    slug.trim_end_matches('_').to_owned()
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3`, … that nothing has.
pub fn unused(wanted: &str, project: &Project, package: &Package) -> String {
    let is_free = |name: &String| {
        validate(name, project, package).is_ok()
            && project.solutions().all(|solution| solution.name != name)
            && !project.source_of(package, name).exists()
            && !project.home_of(package).join("samples").join(name).exists()
    };
    let numbered = (2..=u32::MAX).map(|number| format!("{wanted}_{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}
