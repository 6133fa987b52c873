//! The one loop of `cargo paste`: try a recipe, and choose the next ones from its fault.

use super::{Draft, Recipe, remedies};
use crate::load::{Graph, SiteCrate};
use crate::merge::{Culprit, Fault};
use crate::refusal::{Rejected, with_notes};
use crate::{Check, Paste, Request, check};
use anyhow::{Result, anyhow};
use judge::Language;
use std::collections::VecDeque;

/// A draft that gave no paste, and the reason.
pub struct Failure<'a> {
    pub draft: Draft<'a>,
    pub fault: Fault,
    /// The site's crates that may be to blame. One is cleared once the fault shows without it.
    suspects: Vec<SiteCrate<'a>>,
}

/// The paste of the first recipe that works.
pub fn search<'a>(request: &Request<'a>, graph: &'a Graph<'a>) -> Result<Paste> {
    let mut recipes = VecDeque::from([Recipe::first(request, graph)]);
    let mut last = None;
    while let Some(recipe) = recipes.pop_front() {
        let draft = match Draft::make(request, recipe) {
            Ok(draft) => draft,
            Err(error) if last.is_none() => return Err(error),
            // A remedy may bring in code that cannot be pasted at all, such as `getrandom`.
            Err(_) => continue,
        };
        let is_cut = draft.recipe.is_cut();
        if !is_cut && !uncut_file_does_better(request, &draft, last.as_ref()) {
            continue;
        }
        let fault = match request.finish(&draft) {
            Ok(paste) => return Ok(paste),
            Err(error) => error.downcast::<Fault>()?,
        };
        if let Some(last) = &mut last
            && last.fault.identity == fault.identity
        {
            last.suspects.retain(|copy| draft.recipe.provides(copy));
        } else if is_cut && !is_side_effect(&draft, &fault, last.as_ref()) {
            // Another fault means that this recipe got further, so the next ones build on it.
            let failure = Failure { suspects: draft.bundle.provided.clone(), draft, fault };
            recipes = remedies::of(request, &failure).into();
            last = Some(failure);
        }
    }
    give_up(request, last.expect("the first recipe has failed"))
}

/// When edition 2024 is tried for a library's sake, a new fault in the solution comes of that edition.
/// The library's fault is then still the one to report.
fn is_side_effect(draft: &Draft, fault: &Fault, last: Option<&Failure>) -> bool {
    fault.culprit == Culprit::Solution
        && last.is_some_and(|last| last.draft.recipe.edition != draft.recipe.edition)
}

/// The cut is to blame only if the uncut file compiles, whether or not that file fits.
fn uncut_file_does_better(request: &Request, uncut: &Draft, cut: Option<&Failure>) -> bool {
    if uncut.fault.is_some() {
        return false;
    }
    if cut.is_some_and(|cut| cut.draft.fault.is_some()) {
        return true;
    }
    // The cut draft failed only as a finished file, so the uncut one has to pass that test too.
    let mut roomy = request.site.clone();
    roomy.size_limit = usize::MAX;
    let trial = Request { site: &roomy, check: Check::Compilation, ..*request };
    trial.finish(uncut).is_ok()
}

/// Ends a search in which no recipe worked.
fn give_up(request: &Request, failure: Failure) -> Result<Paste> {
    let Failure { mut draft, fault, suspects } = failure;
    check::ensure_compiler_works(&draft.bundle, request)?;
    if request.check == Check::Nothing && request.language == Language::Rust {
        draft.fault = None;
        draft.warnings.push(match fault.culprit {
            Culprit::SiteCrates => fault.refusal(&draft.bundle, request.site),
            _ => format!("the file will not compile: {}", fault.line),
        });
        return request.finish(&draft);
    }
    let mut refusal = fault.refusal(&draft.bundle, request.site);
    if fault.culprit == Culprit::SiteCrates {
        return Err(anyhow!(refusal));
    }
    for copy in suspects {
        let (site, ours) = (&request.site.name, &copy.ours.version);
        if fault.culprit != Culprit::WholeFile && copy.version != *ours {
            refusal += &format!("; {site} has {copy}, and you have {ours}");
        }
    }
    Err(with_notes(Rejected(refusal).into(), &draft.recipe.notes))
}
