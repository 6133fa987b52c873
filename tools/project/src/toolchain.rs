//! A project that is pinned to a Rust that is older than the tools need.

use crate::cargo_in;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The oldest Rust with which every command works.
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
/// What an old cargo or rustc says of something that is too new for it.
const SIGNS_OF_AGE: [&str; 7] = [
    "edition 2024",
    "edition2024",
    "`edition`",
    "requires rustc",
    "lock file version",
    "unstable",
    "wasn't expected",
];

/// The version of the project's Rust, or `None` if that is new enough.
pub fn old_rust() -> Option<String> {
    version_of(cargo_in(Path::new("."), "--version")).filter(|version| is_old(version))
}

/// The cargo of the installed stable Rust, if that is new enough.
pub fn stable_cargo() -> Option<PathBuf> {
    let mut which = judge::command_for("rustup");
    which.args(["which", "--toolchain", "stable", "cargo"]).env("RUSTUP_AUTO_INSTALL", "0");
    let cargo = PathBuf::from(String::from_utf8(which.output().ok()?.stdout).ok()?.trim());
    let mut ask = Command::new(&cargo);
    ask.arg("--version");
    if is_old(&version_of(ask)?) {
        return None;
    }
    // The old cargo updates the lock file first, because it cannot read one that a new cargo wrote.
    cargo_in(Path::new("."), "metadata").output().ok()?;
    Some(cargo)
}

fn version_of(mut cargo: Command) -> Option<String> {
    Some(String::from_utf8(cargo.output().ok()?.stdout).ok()?.split(' ').nth(1)?.to_owned())
}

fn is_old(version: &str) -> bool {
    let minor = |version: &str| version.split('.').nth(1)?.parse::<u32>().ok();
    minor(version).is_some_and(|own| Some(own) < minor(OLDEST_RUST))
}

/// What to tell the user after `error`, if an old toolchain is its cause.
pub fn advice_on_toolchain(error: &str) -> Option<String> {
    SIGNS_OF_AGE.iter().find(|&sign| error.contains(sign))?;
    Some(format!(
        "this project is pinned to Rust {}, and the tools need {OLDEST_RUST} for some steps; \
         install the stable Rust, and write `cargo +stable contest` in place of `cargo contest`",
        old_rust()?
    ))
}
