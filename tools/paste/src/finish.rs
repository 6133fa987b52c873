//! The last two steps: writing a draft as a file, and checking that file.

use crate::draft::Draft;
use crate::refusal::{sent_size, with_notes};
use crate::{Check, Paste, Request, c, check, load, rust};
use anyhow::{Context, Result, bail};
use judge::Language;
use project::Progress;
use std::collections::BTreeSet;
use std::path::Path;

impl Request<'_> {
    /// The error is a [`Fault`](crate::merge::Fault) if another recipe may mend it.
    pub(crate) fn finish(&self, draft: &Draft) -> Result<Paste> {
        if let Some(fault) = &draft.fault {
            bail!(fault.clone());
        }
        let (site, bundle) = (self.site, &draft.bundle);
        let mut warnings = [&draft.recipe.notes[..], &draft.warnings].concat();
        warnings.extend(check::differences::find(bundle, site)?);
        // A note of the recipe may explain why the file is too large.
        let text = self.write(draft, &mut warnings);
        let text = text.map_err(|error| with_notes(error, &draft.recipe.notes))?;
        if let Some(size) = site.size_warning
            && sent_size(&text) > size
        {
            warnings.push(format!("{} may refuse a file of over {size} bytes", site.name));
        }
        if self.language == Language::Rust && bundle.edition_on(site).as_str() != site.edition {
            warnings.push(format!("submit this as Rust edition {}", bundle.edition));
        }
        let checked = self.check(&text, draft, &mut warnings);
        let files = BTreeSet::from_iter(bundle.own_sources().flat_map(|source| source.files()));
        Ok(Paste {
            summary: format!("{} bytes of {:?} for {}", text.len(), self.language, site.name),
            text,
            // A warning may explain why a sample fails.
            checked: checked.map_err(|error| with_notes(error, &warnings))?,
            warnings: [site.warnings(self.language), warnings].concat(),
            site_crates: bundle.provided.iter().map(ToString::to_string).collect(),
            edition: bundle.edition_on(site).to_string(),
            files: files.into_iter().map(Path::to_owned).collect(),
        })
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
    fn check(&self, text: &str, draft: &Draft, warnings: &mut Vec<String>) -> Result<String> {
        let Request { project, site, language, compiler, .. } = *self;
        if self.check == Check::Nothing {
            return Ok("not checked".to_owned());
        }
        if !check::can_run(language) {
            draft.audit(&[])?;
            return Ok("not checked, because it runs only on x86-64 Linux".to_owned());
        }

        let mut bundle = draft.bundle.clone();
        let mut age = None;
        if language == Language::Rust {
            age = check::Age::ask(&bundle, site, compiler)?;
            if compiler.is_some() {
                let failure = format!("cannot build {}'s crates with that compiler", site.name);
                let externs = load::site_crates::build(project, site, &bundle.provided, compiler);
                bundle.setup.externs = externs.context(failure)?;
            }
        }
        let program = check::compile(text, &bundle, self)?;
        draft.audit(&program.diagnostics)?;
        if let Some(age) = age {
            warnings.extend(age.answer(&bundle, site)?);
        }
        if self.check == Check::Compilation {
            return Ok(format!("compiles with {}; no sample was run", program.compiler));
        }
        check::samples(&program, site, self.problem, warnings)
    }
}
