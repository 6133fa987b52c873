//! Building a solution with no feature on, as a site compiles it, while its libraries keep theirs.
//!
//! Cargo has one set of features for a whole package. So this program stands in for rustc, and
//! leaves the features out where the crate is a binary.

use cargo_metadata::Package;
use std::collections::BTreeSet;
use std::env;
use std::io;
use std::process::{Command, ExitStatus};

/// This program is rustc's stand-in when it is started with this variable.
const VARIABLE: &str = "CARGO_CONTEST_AS_RUSTC";

/// The features that cargo would turn on for the binaries of `package`.
pub fn default_features(package: &Package) -> BTreeSet<&str> {
    let (mut found, mut queue) = (BTreeSet::new(), vec!["default"]);
    while let Some(feature) = queue.pop() {
        for name in package.features.get(feature).into_iter().flatten() {
            if package.features.contains_key(name) && found.insert(name.as_str()) {
                queue.push(name);
            }
        }
    }
    found
}

pub(super) fn turn_off(cargo: &mut Command, package: &Package) -> io::Result<()> {
    if !default_features(package).is_empty() {
        cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(VARIABLE, "1");
    }
    Ok(())
}

/// If cargo has started this program in rustc's place, this runs rustc.
pub fn stand_in_for_rustc() -> Option<io::Result<ExitStatus>> {
    env::var_os(VARIABLE)?;
    let is_binary = env::var_os("CARGO_BIN_NAME").is_some();
    let mut arguments = env::args_os().skip(1).peekable();
    let mut rustc = Command::new(arguments.next()?);
    while let Some(argument) = arguments.next() {
        let is_feature = is_binary
            && argument == "--cfg"
            && arguments.next_if(|cfg| cfg.as_encoded_bytes().starts_with(b"feature=")).is_some();
        if !is_feature {
            rustc.arg(argument);
        }
    }
    Some(rustc.status())
}
