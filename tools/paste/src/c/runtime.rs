//! Building `mini_std`, the stand-in for `std`.
//!
//! This program carries its source, so a C paste can be made in any project.

use super::TARGET;
use super::link::Image;
use crate::load::side_crates::SideCrates;
use crate::rustc;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use project::Project;
use std::ffi::OsString;
use std::path::Path;

const NAME: &str = "mini_std";

/// Each file's path and text.
macro_rules! carried {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../../mini_std/", $path)))),*] };
}

const FILES: &[(&str, &str)] = carried![
    "Cargo.toml",
    "src/allocator.rs",
    "src/collections.rs",
    "src/float.rs",
    "src/io/buffered.rs",
    "src/io/error.rs",
    "src/io/mod.rs",
    "src/io/read.rs",
    "src/io/streams.rs",
    "src/io/write.rs",
    "src/lib.rs",
    "src/libc.rs",
    "src/local.rs",
    "src/macros.rs",
    "src/process.rs",
    "src/runtime.rs",
    "src/strtod.rs",
    "src/sync.rs",
    "src/thread.rs",
    "src/time.rs",
];

pub struct Runtime {
    /// The flags that make rustc take `mini_std` for `std`.
    pub flags: Vec<OsString>,
    /// `mini_std` and the crates that it is built on.
    packages: Vec<Package>,
}

impl Runtime {
    pub fn build(project: &Project) -> Result<Runtime> {
        ensure_target_is_installed()?;
        let keys = toml::toml! {
            dependencies.mini_std.path = NAME
            profile.paste = { opt-level = "s", lto = true, panic = "abort" }
        };
        // The project's lock file names versions that are tested, and probably downloaded already.
        let package = SideCrates::new(project, keys, Some(&project.lock_file()))?;
        for (path, text) in FILES {
            project::replace_file(&package.package.folder.join(NAME).join(path), text)?;
        }
        let libraries = package.build(TARGET, None).context(
            "cannot build the stand-in for `std` that a C paste needs, which is no fault of your solution",
        )?;
        let own = libraries.extern_flags("std", |built| built.target.name == NAME);
        let mut flags = own.with_context(|| format!("cargo did not build {NAME}"))?;
        flags.extend(libraries.search_flags());
        Ok(Runtime { flags, packages: package.packages(TARGET)? })
    }

    /// The published crates of the runtime that have code in `image`, which was made from `text`.
    pub fn packages_in(&self, image: &Image, text: &str) -> Vec<&Package> {
        // The optimiser may inline the first two crates without a trace in the image.
        let is_used = |package: &&Package| match package.name.as_str() {
            "libm" => text.contains("cbrt"),
            "siphasher" => text.contains("DefaultHasher"),
            _ => image.sizes.iter().any(|(name, _)| name.contains("hashbrown")),
        };
        self.packages.iter().filter(|package| package.source.is_some()).filter(is_used).collect()
    }
}

fn ensure_target_is_installed() -> Result<()> {
    let mut query = rustc::compiler(None)?;
    query.args(["--print=target-libdir", "--target", TARGET]);
    let folder = String::from_utf8_lossy(&rustc::output(query)?.stdout).into_owned();
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "a C paste is compiled for x86-64 Linux; run `rustup target add {TARGET}` first"
    );
    Ok(())
}
