//! The first three steps, taken again in another way where their result does not compile.

mod interactive;
mod obstacles;

use crate::Request;
use crate::load::{Graph, Loader, SiteCrate, site_crates};
use crate::merge::{self, Bundle, edition};
use crate::rustc::Setup;
use crate::shake;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use workspace::{Language, Progress, Sites};

/// One way to make a bundle.
#[derive(Clone)]
pub struct Recipe<'a> {
    loader: Loader<'a>,
    edition: Edition,
    is_cut: bool,
}

pub struct Draft<'a> {
    recipe: Recipe<'a>,
    pub bundle: Bundle<'a>,
    pub warnings: Vec<String>,
    /// Why it does not compile.
    pub fault: Option<merge::Fault>,
    /// What went wrong, if it is uncut because cutting broke it.
    pub cutting_fault: Option<String>,
    /// The bundle before it was cut, and what rustc said between the two cuts.
    history: Option<(Bundle<'a>, Vec<Diagnostic>)>,
}

impl<'a> Draft<'a> {
    fn new(recipe: Recipe<'a>, bundle: Bundle<'a>, fault: Option<merge::Fault>) -> Draft<'a> {
        Draft { recipe, bundle, warnings: Vec::new(), fault, cutting_fault: None, history: None }
    }

    /// How cutting changed the program, if it did. `last_word` is rustc's on the finished file.
    pub fn audit(&self, last_word: &[Diagnostic]) -> Result<Option<String>> {
        let Some((uncut, said)) = &self.history else { return Ok(None) };
        let _progress = Progress::start("auditing the cut");
        let fault = shake::audit(uncut, &self.bundle, &[said, last_word].concat())?;
        Ok(fault.map(|fault| format!("the cut file is not the same program: {fault}")))
    }
}

impl<'a> Request<'a> {
    /// The smallest draft that compiles, or else the one whose fault says most.
    pub(crate) fn best_draft(&self, graph: &'a Graph<'a>) -> Result<Draft<'a>> {
        let loader = Loader {
            root: self.workspace.root(),
            graph,
            site: self.site,
            provided: Vec::new(),
            migrated: Vec::new(),
            trusts_compiler: false,
        };
        let is_2024 = self.language == Language::Rust && self.site.edition == "2024"
            || self.solution.target.edition >= Edition::E2024 && self.offers_2024();
        let edition = if is_2024 { Edition::E2024 } else { Edition::E2021 };
        let alone = Recipe { loader, edition, is_cut: true };
        if !self.use_crates {
            return self.mended(self.draft(alone)?);
        }

        let mut notes = Vec::new();
        let mut recipe = alone.clone();
        recipe.loader.provided = SiteCrate::candidates(graph, self.site);
        if let Some(copy) =
            recipe.loader.provided.iter().find(|copy| interactive::reads_all_input(copy)).cloned()
            && interactive::may_be(self.solution, self.problem)?
        {
            notes.push(format!(
                "{}'s {copy} reads all of stdin at once, which would hang an interactive solution, so ours is inlined",
                self.site.name
            ));
            recipe = recipe.without(&[copy]);
        }
        let mut draft = self.with_site_crates(recipe, alone)?;
        draft.warnings.extend(notes);
        Ok(draft)
    }

    /// A C paste is compiled here, and of a generic site nothing is known.
    fn offers_2024(&self) -> bool {
        self.language == Language::C
            || self.site.name == Sites::GENERIC
            || self.site.other_editions.iter().any(|edition| edition == "2024")
    }

    /// Keeps as many of the site's crates as compile.
    fn with_site_crates(&self, recipe: Recipe<'a>, alone: Recipe<'a>) -> Result<Draft<'a>> {
        let first = self.draft(recipe.clone())?;
        let Some(fault) = first.fault.clone() else { return Ok(first) };
        let inlined = self.draft(alone);
        if inlined
            .as_ref()
            .is_ok_and(|inlined| inlined.fault.as_ref().is_some_and(|own| own.line == fault.line))
        {
            // The site's crates are not to blame.
            return self.mended(first);
        }
        let mut used = first.bundle.provided.clone();
        used.sort_by_key(|copy| {
            (copy.is_compatible(), !fault.details.contains(&copy.crate_name()))
        });
        let foreign: Vec<SiteCrate> =
            used.iter().filter(|copy| !copy.is_compatible()).cloned().collect();
        let singles = used.iter().map(std::slice::from_ref);
        let fewer = singles.chain((foreign.len() > 1).then_some(foreign.as_slice()));
        let mut drafts = fewer.filter_map(|dropped| self.draft(recipe.without(dropped)).ok());
        let mut draft = match (drafts.find(|draft| draft.fault.is_none()), inlined) {
            (Some(draft), _) => draft,
            (None, Ok(inlined)) => self.mended(inlined)?,
            // Ours cannot be pasted at all, so the site's are all there is.
            (None, Err(_)) => return Ok(first),
        };
        let is_kept = |copy: &SiteCrate| {
            draft.bundle.provided.iter().any(|kept| kept.ours.id == copy.ours.id)
        };
        let lost: Vec<String> =
            used.iter().filter(|copy| !is_kept(copy)).map(ToString::to_string).collect();
        let (site, lost) = (&self.site.name, lost.join(" and "));
        draft.warnings.push(format!(
            "ours is inlined, because it does not build with {site}'s {lost}: {}",
            fault.line
        ));
        Ok(draft)
    }

    /// Tries the remedies that cost too much, or give too much away, to be used unless needed.
    fn mended(&self, first: Draft<'a>) -> Result<Draft<'a>> {
        let Some(fault) = &first.fault else { return Ok(first) };
        let (libraries, mut recipe) = (&first.bundle.libraries, first.recipe.clone());
        let mut remedies: Vec<(Recipe, Option<String>)> = Vec::new();
        let old = libraries.iter().filter(|library| library.edition < Edition::E2021);
        recipe.loader.migrated = old.map(|library| library.package).collect();
        if fault.library.is_some() && !recipe.loader.migrated.is_empty() {
            remedies.push((recipe.clone(), None));
        } else {
            recipe.loader.migrated.clear();
        }
        let has_2024 = libraries.iter().any(|library| library.edition >= Edition::E2024);
        if fault.library.is_some()
            && has_2024
            && recipe.edition < Edition::E2024
            && self.offers_2024()
        {
            recipe.edition = Edition::E2024;
            remedies.push((recipe.clone(), None));
        }
        let lacking = libraries.iter().filter(|library| library.lacks_answers);
        let lacking: Vec<&str> = lacking.map(|library| library.package.name.as_str()).collect();
        if !lacking.is_empty() {
            recipe.loader.trusts_compiler = true;
            let warning = format!(
                "the file needs what the build script of `{}` found out about this compiler, which may not hold for {}'s",
                lacking.join("`, `"),
                self.site.name
            );
            remedies.push((recipe, Some(warning)));
        }
        for (recipe, warning) in remedies {
            if let Some(mut draft) = self.draft(recipe).ok().filter(|draft| draft.fault.is_none()) {
                draft.warnings.extend(warning);
                return Ok(draft);
            }
        }
        Ok(self.uncut(&first, &fault.line).unwrap_or(first))
    }

    /// The same without cutting, if that compiles where `cut` had `fault`.
    pub(crate) fn uncut(&self, cut: &Draft<'a>, fault: &str) -> Option<Draft<'a>> {
        if !cut.recipe.is_cut || cut.bundle.libraries.is_empty() {
            return None;
        }
        let uncut = self.draft(Recipe { is_cut: false, ..cut.recipe.clone() });
        let mut uncut = uncut.ok().filter(|draft| draft.fault.is_none())?;
        uncut.cutting_fault = Some(format!(
            "cutting the libraries down broke the file, which is a fault of `cargo paste` and not of your solution ({fault})"
        ));
        Some(uncut)
    }

    fn draft(&self, recipe: Recipe<'a>) -> Result<Draft<'a>> {
        let progress = Progress::start(format!("bundling {}", self.solution.name));
        let crates = recipe.loader.load(self.solution)?;
        let mut bundle = merge::merge(recipe.loader.root, crates, recipe.edition)?;
        // It has not been moved to the site's edition.
        let uncut = Bundle { edition: bundle.editions()[0], ..bundle.clone() };
        if recipe.is_cut {
            shake::cut(&mut bundle)?;
            obstacles::shed(&mut bundle)?;
        }
        bundle.forget_unused_site_crates()?;
        drop(progress);

        bundle.setup = Setup::of(self.site, self.language);
        match site_crates::build(self.workspace, self.site, &bundle.provided, None) {
            Ok(externs) => bundle.setup.externs = externs,
            Err(error) => {
                let fault = Some(merge::Fault::plain(format!("{error:#}")));
                return Ok(Draft::new(recipe, bundle, fault));
            }
        }
        if bundle.libraries.is_empty()
            && bundle.provided.is_empty()
            && bundle.editions() == [bundle.edition]
        {
            return Ok(Draft::new(recipe, bundle, None));
        }

        let _progress = Progress::start(format!("linting the bundle of {}", self.solution.name));
        let lints = if recipe.is_cut { shake::LINTS } else { &[] };
        let edition::Move { linted, mut changes, warnings } = edition::plan(&mut bundle, lints)?;
        let mut fault = bundle.fault(&linted);
        let is_moved = !changes.is_empty();
        if recipe.is_cut {
            changes.extend(shake::advice(&linted)?);
        }
        bundle.edit(&linted.places, &changes);
        if recipe.is_cut {
            shake::cut(&mut bundle)?;
        }
        if fault.is_some() && is_moved {
            fault = bundle.fault(&bundle.lint(&[])?);
        }
        let history = recipe.is_cut.then_some((uncut, linted.diagnostics));
        Ok(Draft { warnings, history, ..Draft::new(recipe, bundle, fault) })
    }
}

impl<'a> Recipe<'a> {
    /// With our own copies of `dropped`, and of the crates built on them, whose types must agree.
    fn without(&self, dropped: &[SiteCrate<'a>]) -> Recipe<'a> {
        let mut recipe = self.clone();
        recipe.loader.provided.retain(|copy| {
            let foundations = self.loader.graph.closure(copy.ours);
            !dropped.iter().any(|each| foundations.contains(&each.ours.id))
        });
        recipe
    }
}
