//! Makes one file that a judge can compile from a solution and the crates that it uses.
//!
//! Each step is a folder, and uses only `text` and the steps before it:
//!
//! 1. `load` finds the crates, and makes one text of each;
//! 2. `merge` makes them modules of one file;
//! 3. `shake` cuts what the solution cannot reach;
//! 4. `rust` or `c` writes the file;
//! 5. `check` compiles and runs it as the site would.

mod c;
mod check;
mod load;
mod merge;
mod refusal;
mod rust;
mod rustc;
mod shake;
mod text;

pub use check::{Checked, check};
pub use refusal::Rejected;

use cargo_metadata::Edition;
use merge::{Bundle, edition};
use workspace::{Language, Site, Workspace};

/// Every paste holds this, which tells it from a file that someone wrote.
pub const SIGNATURE: &str = "Made by `cargo paste`";

pub struct Paste {
    pub text: String,
    pub language: Language,
    pub warnings: Vec<String>,
}

/// The workspace around the current folder, with the dependencies that [`paste`] needs.
pub fn workspace() -> anyhow::Result<Workspace> {
    let mut command = cargo_metadata::MetadataCommand::new();
    // Without the filter, cargo would download the tools' crates for every other platform.
    Workspace::read(command.other_options(["--filter-platform".to_owned(), rustc::host()?]))
}

pub fn paste(
    workspace: &Workspace,
    name: &str,
    site: &Site,
    language: Language,
) -> anyhow::Result<Paste> {
    let mut bundle = merge::merge(name, load::load(workspace, workspace.binary(name)?)?)?;
    shake::cut(&mut bundle)?;
    for library in bundle.libraries.iter().filter(|library| library.is_placeholder) {
        load::proc_macros::refuse_if_used(&library.package.name, &library.source)?;
    }
    match language {
        Language::Rust => follow_lints(&mut bundle, site.edition == "2024")?,
        Language::C if bundle.edition >= Edition::E2024 => follow_lints(&mut bundle, true)?,
        Language::C => {}
    }
    let mut warnings = site.warnings(language);
    let text = match language {
        Language::Rust => rust::render(bundle, site)?,
        Language::C => c::render(workspace, bundle, site, &mut warnings)?,
    };
    if let Some(size) = site.size_warning.filter(|&size| text.len() > size) {
        warnings.push(format!("{} may refuse a file of over {size} bytes", site.name));
    }
    Ok(Paste { text, language, warnings })
}

/// One call of rustc serves both the move between editions and a second cut.
fn follow_lints(bundle: &mut Bundle, is_2024: bool) -> anyhow::Result<()> {
    if bundle.libraries.is_empty() && !is_2024 {
        return Ok(());
    }
    let linted = bundle.lint(&[edition::lints(is_2024).as_slice(), shake::LINTS].concat())?;
    let mut edits = edition::edits(bundle, &linted, is_2024);
    edits.extend(shake::advice(&linted)?);
    bundle.edit(&linted.places, &edits);
    shake::cut(bundle)
}
