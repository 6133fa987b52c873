//! Makes one file that a judge can compile from a solution and the crates that it uses.
//!
//! Each step is a folder, and uses only `text` and the steps before it:
//!
//! 1. `load` finds the crates, and makes one text of each;
//! 2. `merge` makes them modules of one file;
//! 3. `shake` cuts what the solution cannot reach;
//! 4. `rust` or `c` writes the file;
//! 5. `check` compiles and runs it as the site would.
//!
//! `draft` drives the first three. `refusal` and `rustc` lie under all of them, as `text` does.

mod c;
mod check;
mod draft;
mod interactive;
mod load;
mod merge;
mod refusal;
mod rust;
mod rustc;
mod shake;
mod text;

pub use refusal::Rejected;

use anyhow::Result;
use draft::Draft;
use judge::Problem;
use std::path::Path;
use workspace::{Language, Progress, Site, Solution, Workspace};

/// Every paste has a line that starts with this.
const SIGNATURE: &str = "Made by `cargo paste`";

pub struct Request<'a> {
    /// From [`workspace()`].
    pub workspace: &'a Workspace,
    pub solution: Solution<'a>,
    pub problem: &'a Problem,
    pub site: &'a Site,
    pub language: Language,
    /// Whether to leave out the crates that the site has.
    pub use_crates: bool,
    pub check: Check,
    /// Replaces the usual compiler for the language in the check.
    pub compiler: Option<&'a Path>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    Nothing,
    Compilation,
    Samples,
}

pub struct Paste {
    pub text: String,
    pub warnings: Vec<String>,
    /// The site's crates that it uses, each with its version.
    pub site_crates: Vec<String>,
    /// How far it was checked, in words.
    pub checked: String,
}

/// The workspace around the current folder, with the dependencies that [`paste`] needs.
pub fn workspace() -> Result<Workspace> {
    let mut command = cargo_metadata::MetadataCommand::new();
    // Without the filter, cargo would download the tools' crates for every other platform.
    Workspace::read(command.other_options(["--filter-platform".to_owned(), rustc::host()?]))
}

/// Whether `text` is a whole paste, and not a file that mentions or quotes one.
pub fn is_paste(text: &str) -> bool {
    let is_c = text.starts_with("/* ")
        && text.lines().nth(1).is_some_and(|line| line.starts_with(SIGNATURE));
    is_c || rust::is_paste(text)
}

pub fn paste(request: &Request) -> Result<Paste> {
    let graph = load::Graph::new(&request.workspace.metadata, request.solution.package);
    let draft = request.best_draft(&graph)?;
    let mut result = request.finish(&draft)?;
    if let Err(refusal) = &result
        && draft.fault.is_none()
        && let Some(uncut) = request.uncut(&draft, refusal.lines().next().unwrap_or_default())
        && let Ok(paste) = request.finish(&uncut)?
    {
        result = Ok(paste);
    }
    result.map_err(|refusal| Rejected(refusal).into())
}

impl Request<'_> {
    /// The last two steps. The inner error says that the file does not compile.
    fn finish(&self, draft: &Draft) -> Result<Result<Paste, String>> {
        let (site, bundle) = (self.site, &draft.bundle);
        let mut warnings = [site.warnings(self.language), draft.warnings.clone()].concat();
        match &draft.fault {
            Some(fault) if self.check == Check::Nothing && self.language == Language::Rust => {
                warnings.push(format!("the file will not compile: {}", fault.line));
            }
            Some(fault) => return Ok(Err(fault.refusal(bundle, site))),
            None => {}
        }
        let differences = check::differences::find(bundle, site)?;
        warnings.extend(differences.clone());
        let written = match self.language {
            Language::Rust => rust::render(bundle.clone(), site),
            Language::C => {
                let _progress = Progress::start("compiling to machine code");
                c::render(self.workspace, bundle.clone(), site, &mut warnings)
            }
        };
        let text = match &bundle.cutting_fault {
            Some(fault) => {
                warnings.push(format!("{fault}; this is the uncut file"));
                written.map_err(|error| {
                    error.context(format!("{fault}, and the uncut file will not do"))
                })?
            }
            None => written?,
        };
        if let Some(size) = site.size_warning.filter(|&size| text.len() > size) {
            warnings.push(format!("{} may refuse a file of over {size} bytes", site.name));
        }
        if self.language == Language::Rust && bundle.edition.as_str() != site.edition {
            warnings.push(format!("submit this as Rust edition {}", bundle.edition));
        }
        let site_crates = bundle.provided.iter().map(ToString::to_string).collect();
        // One of them may be why a sample fails.
        let checked =
            self.checked(&text, bundle, &mut warnings).map_err(|error| match error.downcast() {
                Ok(Rejected(refusal)) => {
                    let notes = draft
                        .warnings
                        .iter()
                        .chain(&differences)
                        .map(|warning| format!("\nnote: {warning}"));
                    Rejected(refusal + &String::from_iter(notes)).into()
                }
                Err(error) => error,
            })?;
        Ok(checked.map(|checked| Paste { text, warnings, site_crates, checked }))
    }

    fn checked(
        &self,
        text: &str,
        bundle: &merge::Bundle,
        warnings: &mut Vec<String>,
    ) -> Result<Result<String, String>> {
        let Request { site, language, compiler, .. } = *self;
        if self.check == Check::Nothing {
            return Ok(Ok("not checked".to_owned()));
        } else if !check::can_run(language) {
            return Ok(Ok("not checked, because it runs only on x86-64 Linux".to_owned()));
        }
        let mut own = bundle.clone();
        if language == Language::Rust && compiler.is_some() {
            own.setup.externs =
                load::site_crates::build(self.workspace, site, &bundle.provided, compiler)?;
        }
        let age = (language == Language::Rust)
            .then(|| check::Age::ask(bundle, site, compiler))
            .transpose()?;
        let program = match check::compile(text, &own, site, language, compiler)? {
            Ok(program) => program,
            Err(refusal) => return Ok(Err(refusal)),
        };
        warnings.extend(age.flatten().map(|age| age.answer(bundle, site)).transpose()?.flatten());
        let with = &program.compiler;
        if self.check == Check::Compilation {
            return Ok(Ok(format!("compiles with {with}; no sample was run")));
        }
        Ok(Ok(match check::samples(&program, site, self.problem)? {
            (0, 0) => format!("compiles with {with}, but has no samples to run"),
            (0, ran) => {
                format!("compiles with {with}, and ran on {ran} inputs, none with an answer")
            }
            (passed, 0) => format!("{passed} of {passed} samples passed with {with}"),
            (passed, ran) => format!(
                "{passed} of {passed} samples passed with {with}; ran {ran} more with no answer"
            ),
        }))
    }
}
