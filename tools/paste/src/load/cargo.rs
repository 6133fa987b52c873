//! Asking cargo, with nothing shown: a failure here may have a remedy.

use cargo_metadata::{Artifact, Package};
use project::Messages;
use std::collections::BTreeSet;
use std::env::consts::DLL_EXTENSION;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// The flag for a build whose messages are read. With it, rustc's errors go to stderr as text.
pub const JSON: &str = "--message-format=json-render-diagnostics";

pub fn command(folder: &Path, subcommand: &str) -> Command {
    let mut cargo = project::cargo_in(folder, subcommand);
    cargo.args(["--quiet", "--color=never"]);
    cargo
}

/// The flag that selects `package`. Before 1.77, cargo's ids have spaces and it does not take them.
pub fn select(package: &Package) -> String {
    let Package { id, name, version, .. } = package;
    if id.repr.contains(' ') { format!("-p{name}:{version}") } else { format!("-p{}", id.repr) }
}

/// The errors of a failed build, without the warnings that come first.
pub fn errors(messages: &Messages) -> String {
    let lines = messages.stderr.lines().skip_while(|line| !line.starts_with("error"));
    Vec::from_iter(lines).join("\n").trim_start_matches("error: ").to_owned()
}

/// The libraries that cargo has built.
pub struct Libraries(Vec<Artifact>);

impl Libraries {
    pub fn of(mut messages: Messages) -> Libraries {
        messages.artifacts.retain(|built| !built.target.is_custom_build());
        Libraries(messages.artifacts)
    }

    /// The flags that let rustc find the crates that an `--extern` crate depends on.
    pub fn search_flags(&self) -> Vec<OsString> {
        let files = self.0.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        folders.into_iter().map(|folder| format!("-Ldependency={folder}").into()).collect()
    }

    /// The flags that give the library for which `is_wanted` holds the name `name`.
    pub fn extern_flags(
        &self,
        name: &str,
        is_wanted: impl Fn(&Artifact) -> bool,
    ) -> Option<Vec<OsString>> {
        // A crate that a procedural macro also uses is built a second time, without optimisation.
        let builds = self.0.iter().filter(|&artifact| is_wanted(artifact));
        let files = builds.max_by_key(|it| it.profile.opt_level != "0")?.filenames.iter();
        // A newer cargo keeps the metadata out of the rlib, so rustc needs both files.
        let files =
            files.filter(|it| matches!(it.extension(), Some("rlib" | "rmeta" | DLL_EXTENSION)));
        Some(files.map(|file| format!("--extern={name}={file}").into()).collect())
    }
}
