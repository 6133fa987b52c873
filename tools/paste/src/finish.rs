//! The last two steps: writing a draft as a file, and checking that.

use crate::draft::Draft;
use crate::refusal::Rejected;
use crate::{Check, Paste, Request, c, check, load, rust};
use anyhow::Result;
use workspace::{Language, Progress};

impl Request<'_> {
    /// The inner error says that the file does not compile, or is another program.
    pub(crate) fn finish(&self, draft: &Draft) -> Result<Result<Paste, String>> {
        let (site, bundle) = (self.site, &draft.bundle);
        let mut warnings = draft.warnings.clone();
        match &draft.fault {
            Some(fault) if self.check == Check::Nothing && self.language == Language::Rust => {
                warnings.push(format!("the file will not compile: {}", fault.line));
            }
            Some(fault) => return Ok(Err(fault.refusal(bundle, site))),
            None => {}
        }
        warnings.extend(check::differences::find(bundle, site)?);
        let written = match self.language {
            Language::Rust => rust::render(bundle, site),
            Language::C => {
                let _progress = Progress::start("compiling to machine code");
                c::render(self.workspace, bundle, site, &mut warnings)
            }
        };
        let text = match &draft.cutting_fault {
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
        let checked = self.checked(&text, draft, &mut warnings);
        // One of them may be why a sample fails.
        let notes: String = warnings.iter().map(|warning| format!("\nnote: {warning}")).collect();
        let checked = checked.map_err(|error| match error.downcast() {
            Ok(Rejected(refusal)) => Rejected(refusal + &notes).into(),
            Err(error) => error,
        })?;
        let warnings = [site.warnings(self.language), warnings].concat();
        Ok(checked.map(|checked| Paste { text, warnings, site_crates, checked }))
    }

    fn checked(
        &self,
        text: &str,
        draft: &Draft,
        warnings: &mut Vec<String>,
    ) -> Result<Result<String, String>> {
        let Request { site, language, compiler, .. } = *self;
        let bundle = &draft.bundle;
        if self.check == Check::Nothing {
            return Ok(Ok("not checked".to_owned()));
        } else if !check::can_run(language) {
            let unchecked = "not checked, because it runs only on x86-64 Linux".to_owned();
            return Ok(draft.audit(&[])?.map_or(Ok(unchecked), Err));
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
        if let Some(fault) = draft.audit(&program.diagnostics)? {
            return Ok(Err(fault));
        }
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
