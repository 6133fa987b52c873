//! The files that a problem is built from.

use super::cargo::{Built, Messages};
use super::dep_info;
use crate::{Project, replace_file};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Package, Target};
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

impl Project {
    /// [`Build::built_from`](super::Build::built_from) as the last [`Project::compile`] of any
    /// process found it. For a target that was never built, this is only its root file.
    pub fn last_built_from(&self, target: &Target) -> BTreeSet<PathBuf> {
        let list = fs::read_to_string(self.record_of_files(target)).unwrap_or_default();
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
        let last = self.last_built_from(target);
        let mut files = match built {
            Some(built) => built.files.clone(),
            None => &last | &self.files_of_failed_build(target, messages),
        };
        files.extend(["Cargo.toml", "Cargo.lock"].map(|name| self.root().join(name)));
        files.insert(package.manifest_path.clone().into());
        for built in &messages.built {
            files.insert(built.artifact.manifest_path.clone().into());
        }
        if files != last {
            let list: String = files.iter().map(|file| format!("{}\n", file.display())).collect();
            // A list that cannot be written is no reason to withhold a verdict.
            let _ = replace_file(&self.record_of_files(target), &list);
        }
        files
    }

    /// The files of `target` and of its dependencies, whether those compiled or failed.
    fn files_of_failed_build(&self, target: &Target, messages: &Messages) -> BTreeSet<PathBuf> {
        let mut files: BTreeSet<PathBuf> = BTreeSet::new();
        for built in messages.built.iter().filter(|built| !built.artifact.target.is_bin()) {
            files.extend(built.files.iter().cloned());
        }
        let mut broken = vec![target];
        for said in &messages.from_compiler {
            let is_another_binary = said.target.is_bin() && said.target.name != target.name;
            if is_another_binary || said.message.level != DiagnosticLevel::Error {
                continue;
            }
            if !broken.iter().any(|known| known.src_path == said.target.src_path) {
                broken.push(&said.target);
            }
            // After some syntax errors rustc lists nothing, but the error names its file.
            for span in said.message.spans.iter().filter(|span| span.expansion.is_none()) {
                let file = dep_info::without_dots(&self.root().join(&span.file_name));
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

    fn record_of_files(&self, target: &Target) -> PathBuf {
        self.record(target, &target.src_path, "files")
    }

    /// The record of [`judge::renew_replaced_files`]. Like the artifact, it is shared by copies of
    /// the workspace that have one target folder.
    pub(super) fn record_of_times(&self, artifact: &Artifact) -> PathBuf {
        let mut packages = self.metadata.packages.iter();
        let member = packages.find(|package| package.id == artifact.package_id);
        let package_name = member.map(|package| package.name.as_str());
        let source = self.relative(artifact.target.src_path.as_std_path());
        // A program's list has the files of its dependencies too, so it is recorded apart.
        let is_program = artifact.executable.is_some();
        self.record(&artifact.target, (package_name, source, is_program), "times")
    }

    fn record(&self, target: &Target, identity: impl Hash, extension: &str) -> PathBuf {
        let mut hasher = DefaultHasher::new();
        identity.hash(&mut hasher);
        let name = format!("{}-{:016x}.{extension}", target.name, hasher.finish());
        self.metadata.target_directory.join("built-from").join(name).into()
    }
}
