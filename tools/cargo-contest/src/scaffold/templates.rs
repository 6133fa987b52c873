//! Finding a template: the user's own, or else the built-in one.

use super::place::has_crate;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use judge::unknown;
use project::Project;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

pub const DEFAULT: &str = "solution";
pub const INTERACTIVE: &str = "interactive";
const LIB: &str = "lib";
pub const STRESS: &str = "stress";
/// Each of these templates has a flag of its name.
pub const NOT_SOLUTIONS: [&str; 3] = [STRESS, "checker", "interactor"];
const BUILT_IN: [(&str, &str); 7] = [
    ("cases", include_str!("../../../templates/cases.rs")),
    ("checker", include_str!("../../../templates/checker.rs")),
    (INTERACTIVE, include_str!("../../../templates/interactive.rs")),
    ("interactor", include_str!("../../../templates/interactor.rs")),
    (LIB, include_str!("../../../templates/lib.rs")),
    (DEFAULT, include_str!("../../../templates/solution.rs")),
    (STRESS, include_str!("../../../templates/stress.rs")),
];
const LIB_HEAD: &str = "#[macro_use]\nextern crate cplib;\n";
const IMPORTS: [(&str, &str); 2] = [
    ("itertools", "use itertools::Itertools;\n"),
    ("proconio", "use proconio::marker::{Chars, Usize1};\n"),
];
const LIB_ADVICE: &str =
    "// For faster input and output, run `cargo add cplib --git URL` before you scaffold.\n";

/// The text of the template `name`. A built-in one is fitted to the crates of `package`, or refused.
pub fn text(project: &Project, package: Option<&Package>, name: &str) -> Result<String> {
    let files = users_files(project);
    if let Some(file) = files.get(name) {
        let text = String::from_utf8(judge::read_lines(file)?);
        return text.with_context(|| format!("{} is not UTF-8", file.display()));
    }
    let built_in = BTreeMap::from(BUILT_IN);
    let Some(&text) = built_in.get(name) else {
        let names: BTreeSet<&str> =
            built_in.into_keys().chain(files.keys().map(String::as_str)).collect();
        let for_solutions = names.into_iter().filter(|name| !NOT_SOLUTIONS.contains(name));
        return Err(unknown("template", name, for_solutions));
    };
    let lacks = |name: &str| package.is_some_and(|package| !has_crate(project, package, name));
    ensure!(
        !(name == LIB && lacks("cplib")),
        "the `lib` template needs the crate cplib; run `cargo add cplib --git URL` with the URL \
         that you installed from, or choose another template"
    );
    ensure!(
        !(name == STRESS && lacks("judge")),
        "--stress needs the crate judge; run `cargo add --dev judge --git URL` with the URL that \
         you installed from, or give `cargo stress` your own programs with --gen and --against"
    );
    let mut text = text.to_owned();
    if lacks("cplib") {
        let advice = if project.lacks_package() { "" } else { LIB_ADVICE };
        text = text.replace(LIB_HEAD, &format!("{advice}use proconio::input;\n"));
    }
    // A solution must compile in a package that has only what the template needs.
    for (needed, line) in IMPORTS {
        if name != STRESS && lacks(needed) && !(needed == "proconio" && lacks("cplib")) {
            text = text.replace(line, "");
        }
    }
    Ok(text)
}

/// The user's templates by their names. The workspace's own win.
fn users_files(project: &Project) -> BTreeMap<String, PathBuf> {
    // Each contest of cargo-compete is a workspace of its own, below the folder of `compete.toml`.
    let compete = project.root().ancestors().find(|folder| folder.join("compete.toml").is_file());
    let mut files = BTreeMap::new();
    for top in compete.into_iter().chain([project.root()]) {
        for entry in fs::read_dir(top.join("templates")).into_iter().flatten().flatten() {
            if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".rs") {
                files.insert(name.to_owned(), entry.path());
            }
        }
    }
    files
}
