//! The files that a problem is built from.

use super::cargo::{Built, Messages};
use super::dep_info;
use crate::{Workspace, replace_file};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Package, Target};
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

const FILE_LIST: &str = "files";

impl Workspace {
    /// [`Build::built_from`](super::Build::built_from) as the last [`Workspace::compile`] of any
    /// process found it. For a target that was never built, this is only its root file.
    pub fn last_built_from(&self, target: &Target) -> BTreeSet<PathBuf> {
        let list: String =
            fs::read_to_string(self.record_of(target, FILE_LIST)).unwrap_or_default();
        list.lines().map(PathBuf::from).chain([target.src_path.clone().into()]).collect()
    }

    /// Lists the files of the binary `target`, and keeps the list for `last_built_from`.
    pub(super) fn list_and_record(
        &self,
        package: &Package,
        target: &Target,
        built: Option<&Built>,
        messages: &Messages,
    ) -> BTreeSet<PathBuf> {
        let last: BTreeSet<PathBuf> = self.last_built_from(target);
        let mut files: BTreeSet<PathBuf> = match built {
            Some(built) => built.files.clone(),
            None => &last | &self.files_of_failed_build(target, messages),
        };
        files.extend(["Cargo.toml", "Cargo.lock"].map(|name: &str| self.root().join(name)));
        files.insert(package.manifest_path.clone().into());
        for built in &messages.built {
            files.insert(built.artifact.manifest_path.clone().into());
        }
        if files != last {
            let list: String = files.iter().map(|file| format!("{}\n", file.display())).collect();
            // A list that cannot be written is no reason to withhold a verdict.
            let _ = replace_file(&self.record_of(target, FILE_LIST), &list);
        }
        files
    }

    /// The files of `target` and of its dependencies, whether those compiled or failed.
    fn files_of_failed_build(&self, target: &Target, messages: &Messages) -> BTreeSet<PathBuf> {
        let mut files: BTreeSet<PathBuf> = BTreeSet::new();
        for built in messages.built.iter().filter(|built| !built.artifact.target.is_bin()) {
            files.extend(built.files.iter().cloned());
        }
        let mut broken: Vec<&Target> = vec![target];
        for said in &messages.from_compiler {
            let is_another_binary = said.target.is_bin() && said.target.name != target.name;
            if is_another_binary || said.message.level != DiagnosticLevel::Error {
                continue;
            }
            if !broken.iter().any(|known: &&Target| known.src_path == said.target.src_path) {
                broken.push(&said.target);
            }
            // After some syntax errors rustc lists nothing, but the error names its file.
            for span in said.message.spans.iter().filter(|span| span.expansion.is_none()) {
                let file: PathBuf = dep_info::without_dots(&self.root().join(&span.file_name));
                if span.is_primary && file.is_file() {
                    files.insert(file);
                }
            }
        }
        for target in broken {
            files.extend(dep_info::of_broken_crate(self.root(), target));
        }
        files
    }

    /// Where the tools keep what they know of `target`. The extension is `kind`.
    pub(super) fn record_of(&self, target: &Target, kind: &str) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        target.src_path.hash(&mut hasher);
        let name = format!("{}-{:016x}.{kind}", target.name, hasher.finish());
        self.metadata.target_directory.join("built-from").join(name).into()
    }
}
