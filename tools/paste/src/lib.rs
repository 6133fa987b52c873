//! Makes one file that a judge can compile from a solution and the crates that it uses.
//!
//! The steps for Rust, each from text to text, are listed in [`bundle`]. For a judge with no Rust,
//! [`c`] compiles that bundle and carries the machine code in a C file.

mod advice;
mod build_script;
mod bundle;
mod c;
mod check;
mod crates;
mod edition;
mod exports;
mod flatten;
mod judges;
mod layout;
mod licence;
mod proc_macros;
mod relocate;
mod rust;
mod rustc;
mod shake;
mod source;
mod tokens;

pub use check::{Checked, check};
pub use judges::{Judge, Judges, Language};

use judge::workspace::Workspace;
use std::fmt;

/// Every paste holds this, which tells it from a file that someone wrote.
pub const SIGNATURE: &str = "Made by `cargo paste`";

pub struct Paste {
    pub text: String,
    pub language: Language,
    pub warnings: Vec<String>,
}

/// A fault of the solution or its paste, as opposed to one that keeps the tool from its job.
#[derive(Debug)]
pub struct Rejected(pub String);

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for Rejected {}

/// The workspace around the current folder, with the dependencies that [`paste`] needs.
pub fn workspace() -> anyhow::Result<Workspace> {
    let mut command = cargo_metadata::MetadataCommand::new();
    // Without the filter, cargo would download the tools' crates for every other platform.
    Workspace::read(command.other_options(["--filter-platform".to_owned(), rustc::host()?]))
}

pub fn paste(
    workspace: &Workspace,
    name: &str,
    judge: &Judge,
    language: Language,
) -> anyhow::Result<Paste> {
    let bundle = bundle::bundle(workspace, name)?;
    let mut warnings = judge.warnings(language);
    let text = match language {
        Language::Rust => rust::render(bundle, judge)?,
        Language::C => c::render(workspace, bundle, judge)?,
    };
    if let Some(size) = judge.size_warning.filter(|&size| text.len() > size) {
        warnings.push(format!("{} may refuse a file of over {size} bytes", judge.name));
    }
    Ok(Paste { text, language, warnings })
}

/// The refusal of a file that is too large, with the largest of each list of named sizes.
fn too_large<const N: usize>(
    size: usize,
    judge: &Judge,
    lists: [(&str, Vec<(String, usize)>); N],
) -> anyhow::Error {
    let (name, limit) = (&judge.name, judge.size_limit);
    let mut message = format!("the file has {size} bytes, over {name}'s limit of {limit}\n");
    for (heading, mut parts) in lists {
        parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
        message += &format!("{heading}:\n");
        message.extend(parts.iter().take(10).map(|(part, size)| format!("{size:>9}  {part}\n")));
    }
    Rejected(message).into()
}
