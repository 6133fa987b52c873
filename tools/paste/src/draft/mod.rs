//! Loading, merging and cutting by one recipe, and trying other recipes when the result is faulty.
//!
//! `search` is the loop. `recipe` holds the choices, and `remedies` picks the next ones from a fault.

mod dialogue;
mod heading;
mod obstacles;
mod recipe;
mod remedies;
mod search;
mod streams;

pub use recipe::Recipe;
pub use search::search;

use crate::Request;
use crate::load::site_crates;
use crate::merge::{self, Bundle, Culprit, Fault, edition};
use crate::rustc::Setup;
use crate::shake;
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::Diagnostic;
use project::Progress;

/// A bundle that is ready to be written as a file.
pub struct Draft<'a> {
    pub recipe: Recipe<'a>,
    pub bundle: Bundle<'a>,
    /// The bundle before it was cut, if it was.
    uncut: Option<shake::Uncut<'a>>,
    /// The warnings about lines that may do something else in the file.
    pub warnings: Vec<String>,
    /// Why the bundle does not compile, if it does not.
    pub fault: Option<Fault>,
    /// What rustc said between the two cuts.
    diagnostics: Vec<Diagnostic>,
    owner: Option<streams::Owner>,
}

impl<'a> Draft<'a> {
    fn make(request: &Request<'a>, recipe: Recipe<'a>) -> Result<Draft<'a>> {
        let mut draft = Draft::bundle(request, recipe)?;
        let bundle = &mut draft.bundle;
        bundle.setup = Setup::of(request.site, request.language);
        match site_crates::build(request.project, request.site, &bundle.provided, None) {
            Ok(externs) => bundle.setup.externs = externs,
            Err(error) => draft.fault = Some(Fault::new(Culprit::SiteCrates, format!("{error:#}"))),
        }
        // A solution that stands alone and keeps its edition has nothing to learn from rustc.
        let stands_alone = bundle.libraries.is_empty() && bundle.provided.is_empty();
        if draft.fault.is_none() && !(stands_alone && bundle.solution_edition == bundle.edition) {
            draft.follow_lints()?;
        }
        if let Some(owner) = &draft.owner {
            let is_cut = draft.recipe.is_cut() && draft.fault.is_none();
            draft.warnings.extend(owner.settle(&mut draft.bundle, request, is_cut)?);
        }
        Ok(draft)
    }

    /// Loads and merges the crates, and makes the first cut.
    fn bundle(request: &Request<'a>, recipe: Recipe<'a>) -> Result<Draft<'a>> {
        let _progress = Progress::start(format!("bundling {}", request.solution.name));
        let crates = recipe.loader.load()?;
        let mut bundle = merge::merge(recipe.loader.root, crates, recipe.edition)?;
        heading::renew(&mut bundle, request)?;
        let warnings = Vec::from_iter(dialogue::keep_reading_lines(&mut bundle, request.problem)?);
        let (mut uncut, owner) = (None, streams::Owner::of(&bundle)?);
        if recipe.is_cut() {
            uncut = shake::cut(&mut bundle)?;
            obstacles::shed(&mut bundle)?;
        }
        bundle.forget_unused_site_crates()?;
        Ok(Draft { recipe, bundle, uncut, warnings, fault: None, diagnostics: Vec::new(), owner })
    }

    /// Moves the bundle to the site's edition and cuts it again. One call of rustc serves both.
    fn follow_lints(&mut self) -> Result<()> {
        let (bundle, is_cut) = (&mut self.bundle, self.recipe.is_cut());
        let _progress = Progress::start(format!("linting the bundle of {}", bundle.name));
        let lints = if is_cut { shake::LINTS } else { &[] };
        let edition::Move { linted, mut changes, warnings } = edition::plan(bundle, lints)?;
        self.warnings.extend(warnings);
        self.fault = bundle.fault(&linted);
        let is_rewritten = !changes.is_empty();
        if is_cut {
            changes.extend(shake::advice(&linted)?);
        }
        bundle.change(&linted.joined, &changes);
        if is_cut {
            shake::cut(bundle)?;
        }
        // A rewrite for the new edition may have mended the fault.
        if self.fault.is_some() && is_rewritten {
            self.fault = bundle.fault(&bundle.lint(&[])?);
        }
        self.diagnostics = linted.diagnostics;
        Ok(())
    }

    /// Fails with a [`Fault`] if cutting changed the program. `last_word` is what rustc said of the
    /// finished file.
    pub fn audit(&self, last_word: &[Diagnostic]) -> Result<()> {
        let Some(uncut) = &self.uncut else { return Ok(()) };
        let _progress = Progress::start("auditing the cut");
        if let Some(change) = uncut.audit(&self.bundle, &[&self.diagnostics, last_word].concat())? {
            let line = format!("the cut file is not the same program: {change}");
            bail!(Fault::new(Culprit::WholeFile, line));
        }
        Ok(())
    }
}
