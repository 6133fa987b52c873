//! Reading the dependency lists (`.d` files) that rustc and cargo write.

use cargo_metadata::{Artifact, Target};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The files in the list that lies beside `artifact`.
///
/// Beside a program that list is cargo's, which has the files of its path dependencies and the
/// inputs of their build scripts too. Beside anything else it is rustc's, for that crate alone.
pub fn of_artifact(root: &Path, artifact: &Artifact) -> BTreeSet<PathBuf> {
    for output in artifact.executable.iter().chain(&artifact.filenames) {
        // The list of `libNAME-HASH.rlib` is `NAME-HASH.d`.
        let mut list = output.with_extension("d");
        if !list.exists() {
            let name = list.file_name().unwrap_or_default().to_owned();
            list.set_file_name(name.strip_prefix("lib").unwrap_or(&name));
        }
        if let Ok(text) = fs::read_to_string(list) {
            return parse(root, &text);
        }
    }
    BTreeSet::new()
}

/// The files of a crate that does not compile. Cargo reports none, so this asks rustc, which lists
/// the modules and includes that it finds in spite of errors.
pub fn of_broken_crate(root: &Path, target: &Target) -> BTreeSet<PathBuf> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.current_dir(root).stdin(Stdio::null()).arg(&target.src_path);
    rustc.args(["--emit=dep-info=-", "--crate-name=broken", "--edition", target.edition.as_str()]);
    if target.is_test() {
        rustc.arg("--test");
    }
    let list = rustc.output().map(|output| output.stdout).unwrap_or_default();
    let mut files = parse(root, &String::from_utf8_lossy(&list));
    files.insert(target.src_path.clone().into());
    files
}

/// Reads lines of the form `OUTPUT: FILE FILE`, in which a space in a path is `\ `.
fn parse(root: &Path, text: &str) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for line in text.lines().filter(|line| !line.starts_with("# ")) {
        // No path holds a NUL, so it can stand for the spaces that do not separate.
        let line = line.replace("\\ ", "\0");
        let names = match line.split_once(": ") {
            Some((_output, names)) => names,
            // rustc also gives each file a line of its own, `FILE:`.
            None => line.strip_suffix(':').unwrap_or_default(),
        };
        for name in names.split(' ').filter(|name| !name.is_empty()) {
            files.insert(without_dots(&root.join(name.replace('\0', " "))));
        }
    }
    files
}

/// `a/b/../c` as `a/c`.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            plain.pop();
        } else {
            plain.push(component);
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_dots_and_comments_are_understood() {
        let text = "out/a\\ b.d: src/bin/a.rs src/bin/../../my\\ #1:\\ x.txt\n\n\
                    src/lib.rs:\n\n# env-dep:NOTE=a: b\n";
        let root = Path::new("root");
        let expected = ["src/bin/a.rs", "my #1: x.txt", "src/lib.rs"].map(|file| root.join(file));
        assert_eq!(parse(root, text), BTreeSet::from(expected));
    }
}
