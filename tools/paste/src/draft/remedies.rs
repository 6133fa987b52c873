//! The recipes to try after a fault. Each costs time or size, so none is used unless it is needed.

use super::recipe::{Recipe, offers_2024};
use super::search::Failure;
use crate::Request;
use crate::load::SiteCrate;
use crate::merge::{Culprit, Library};
use cargo_metadata::Edition;

/// The remedies for `failure`, the likeliest first. Each changes one choice for good, so a search
/// that builds on them ends.
pub fn of<'a>(request: &Request, failure: &Failure<'a>) -> Vec<Recipe<'a>> {
    let mut recipes = Vec::new();
    if failure.fault.culprit != Culprit::WholeFile {
        recipes.extend(choose_edition_2024(request, failure));
        recipes.extend(inline_site_crates(request, failure));
        recipes.extend(trust_this_compiler(request, failure));
    }
    recipes.extend(leave_uncut(failure));
    recipes
}

/// A library of edition 2024 may use syntax that edition 2021 lacks, such as a let chain.
fn choose_edition_2024<'a>(request: &Request, failure: &Failure<'a>) -> Option<Recipe<'a>> {
    let Failure { draft, fault, .. } = failure;
    let is_in_library = matches!(fault.culprit, Culprit::OwnLibrary | Culprit::PublishedCrate(_));
    let is_2024 = |library: &Library| library.target.edition >= Edition::E2024;
    let may_help = is_in_library && draft.bundle.libraries.iter().any(is_2024);
    if may_help && draft.recipe.edition < Edition::E2024 && offers_2024(request) {
        return Some(Recipe { edition: Edition::E2024, ..draft.recipe.clone() });
    }
    None
}

/// Inlines one of the site's crates, or else those of another major version, or else all of them.
fn inline_site_crates<'a>(request: &Request, failure: &Failure<'a>) -> Vec<Recipe<'a>> {
    let Failure { draft, fault, .. } = failure;
    let mut used = draft.bundle.provided.clone();
    if used.is_empty() {
        return Vec::new();
    }
    // The likeliest culprit has another major version, and rustc's message names it.
    used.sort_by_key(|copy| (copy.is_compatible(), !fault.details.contains(&copy.crate_name())));
    let mut incompatible = used.clone();
    incompatible.retain(|copy| !copy.is_compatible());
    let mut choices: Vec<&[SiteCrate]> = used.chunks(1).collect();
    if incompatible.len() > 1 {
        choices.push(&incompatible);
    }
    choices.push(&draft.recipe.loader.provided);

    let mut recipes = Vec::new();
    for dropped in choices {
        let mut recipe = draft.recipe.without(dropped);
        let lost = used.iter().filter(|copy| !recipe.provides(copy));
        let lost = Vec::from_iter(lost.map(ToString::to_string));
        let (site, lost, line) = (&request.site.name, lost.join(" and "), &fault.line);
        recipe.notes.push(if fault.culprit == Culprit::SiteCrates {
            format!("ours is inlined, because {site}'s {lost} cannot be built here: {line}")
        } else {
            format!("ours is inlined, because the file does not build with {site}'s {lost}: {line}")
        });
        recipes.push(recipe);
    }
    recipes
}

/// Lets build scripts describe this compiler, which may be newer than the site's.
fn trust_this_compiler<'a>(request: &Request, failure: &Failure<'a>) -> Option<Recipe<'a>> {
    let lacking = failure.draft.bundle.libraries.iter().filter(|library| library.lacks_answers);
    let lacking = Vec::from_iter(lacking.map(|library| library.package.name.as_str()));
    if lacking.is_empty() {
        return None;
    }
    let mut recipe = failure.draft.recipe.clone();
    recipe.loader.trusts_compiler = true;
    recipe.notes.push(format!(
        "the file needs what the build script of `{}` found out about this compiler, which may not hold for {}'s",
        lacking.join("`, `"),
        request.site.name
    ));
    Some(recipe)
}

/// The last resort, for a fault of the cut itself.
fn leave_uncut<'a>(failure: &Failure<'a>) -> Option<Recipe<'a>> {
    let Failure { draft, fault, .. } = failure;
    if draft.bundle.libraries.is_empty() || fault.culprit == Culprit::SiteCrates {
        return None;
    }
    let cutting_fault = format!(
        "cutting the libraries down broke the file, which is a fault of `cargo paste` and not of your solution ({})",
        fault.line.lines().next().unwrap_or_default()
    );
    Some(Recipe { cutting_fault: Some(cutting_fault), ..draft.recipe.clone() })
}
