//! The last two steps: writing a draft as a file, and checking that file.

use crate::check::{self, Compiled};
use crate::draft::Draft;
use crate::merge::{Bundle, Culprit, Fault};
use crate::refusal::with_notes;
use crate::{Check, Paste, Request, c, load, rust};
use anyhow::{Context, Result};
use project::{Language, Progress};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// How finishing a draft ended. A refusal that no other recipe can mend, such as a wrong answer on
/// a sample, is an error instead.
pub enum Outcome<T> {
    Made(T),
    /// The file does not compile, or is another program.
    Faulty(Fault),
}

impl Request<'_> {
    pub(crate) fn finish(&self, draft: &Draft) -> Result<Outcome<Paste>> {
        if let Some(fault) = &draft.fault {
            return Ok(Outcome::Faulty(fault.clone()));
        }
        let (site, bundle) = (self.site, &draft.bundle);
        let mut warnings = [&draft.recipe.notes[..], &draft.warnings].concat();
        warnings.extend(check::differences::find(bundle, site)?);
        warnings.extend(check::streams::warnings(bundle)?);
        // A note of the recipe may explain why the file is too large.
        let text = self
            .write(draft, &mut warnings)
            .map_err(|error| with_notes(error, &draft.recipe.notes))?;
        if let Some(size) = site.size_warning
            && text.len() > size
        {
            warnings.push(format!("{} may refuse a file of over {size} bytes", site.name));
        }
        if self.language == Language::Rust && bundle.edition.as_str() != site.edition {
            warnings.push(format!("submit this as Rust edition {}", bundle.edition));
        }
        let checked = match self.check(&text, draft, &mut warnings) {
            Ok(Outcome::Made(checked)) => checked,
            Ok(Outcome::Faulty(fault)) => return Ok(Outcome::Faulty(fault)),
            // A warning may explain why a sample fails.
            Err(error) => return Err(with_notes(error, &warnings)),
        };
        let site_crates = bundle.provided.iter().map(ToString::to_string).collect();
        let warnings = [site.warnings(self.language), warnings].concat();
        Ok(Outcome::Made(Paste {
            text,
            warnings,
            site_crates,
            checked,
            edition: bundle.edition.to_string(),
            files: own_files(bundle),
        }))
    }

    /// The text of the file, in the language that was asked for.
    fn write(&self, draft: &Draft, warnings: &mut Vec<String>) -> Result<String> {
        let written = match self.language {
            Language::Rust => rust::render(&draft.bundle, self.site),
            Language::C => {
                let _progress = Progress::start("compiling to machine code");
                c::render(self.project, &draft.bundle, self.site, warnings)
            }
        };
        let Some(fault) = &draft.recipe.cutting_fault else { return written };
        warnings.push(format!("{fault}; this is the uncut file"));
        written.with_context(|| format!("{fault}, and the uncut file will not do"))
    }

    /// Checks `text` as far as was asked for, and says in words how far that was.
    fn check(
        &self,
        text: &str,
        draft: &Draft,
        warnings: &mut Vec<String>,
    ) -> Result<Outcome<String>> {
        let Request { site, language, compiler, .. } = *self;
        let changed = |fault| Outcome::Faulty(Fault::new(Culprit::WholeFile, fault));
        if self.check == Check::Nothing {
            return Ok(Outcome::Made("not checked".to_owned()));
        }
        if !check::can_run(language) {
            return Ok(match draft.audit(&[])? {
                Some(fault) => changed(fault),
                None => {
                    Outcome::Made("not checked, because it runs only on x86-64 Linux".to_owned())
                }
            });
        }

        let mut bundle = draft.bundle.clone();
        let mut age = None;
        if language == Language::Rust {
            age = check::Age::ask(&draft.bundle, site, compiler)?;
            if compiler.is_some() {
                bundle.setup.externs =
                    load::site_crates::build(self.project, site, &bundle.provided, compiler)
                        .with_context(|| {
                            format!("cannot build {}'s crates with that compiler", site.name)
                        })?;
            }
        }
        let program = match check::compile(text, &bundle, self)? {
            Compiled::Program(program) => program,
            Compiled::Faulty(fault) => return Ok(Outcome::Faulty(fault)),
        };
        if let Some(fault) = draft.audit(&program.diagnostics)? {
            return Ok(changed(fault));
        }
        if let Some(age) = age {
            warnings.extend(age.answer(&draft.bundle, site)?);
        }
        if self.check == Check::Compilation {
            return Ok(Outcome::Made(format!(
                "compiles with {}; no sample was run",
                program.compiler
            )));
        }
        let samples = check::samples(&program.path, site, self.problem)?;
        warnings.extend(samples.warnings.clone());
        Ok(Outcome::Made(samples.summary(&program.compiler)))
    }
}

fn own_files(bundle: &Bundle) -> Vec<PathBuf> {
    let mut files: BTreeSet<&Path> = bundle.solution.files().collect();
    for library in &bundle.libraries {
        if library.package.source.is_none() {
            files.extend(library.source.files());
        }
    }
    files.into_iter().map(Path::to_owned).collect()
}
