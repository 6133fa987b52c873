//! Recognising a problem that was imported before, under any form of its URL.

use super::place::Place;
use anyhow::Result;
use cargo_metadata::Package;
use judge::Settings;
use project::{Project, Site, Sites, folder_of};
use toml::{Table, Value};

/// What tells one imported problem from another.
pub struct Origin {
    pub url: String,
    /// A problem that was not imported may have none.
    pub title: Option<String>,
}

impl Origin {
    /// The problem, active or archived, that came from here before.
    pub fn find<'a>(&self, project: &'a Project, sites: &Sites) -> Result<Option<Place<'a>>> {
        for package in project.packages() {
            for (name, stored) in stored_origins(package)? {
                if self.is_same(&stored, sites) {
                    return place(project, package, &name).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn is_same(&self, stored: &Origin, sites: &Sites) -> bool {
        if let (Some(site), Some(other_site)) = (sites.of_url(&self.url), sites.of_url(&stored.url))
            && site.name == other_site.name
            && self.names(site).iter().any(|name| stored.names(site).contains(name))
        {
            return true;
        }
        let has_other_title = stored.title.is_some() && stored.title != self.title;
        !stored.url.is_empty() && stored.url == self.url && !has_other_title
    }

    fn names(&self, site: &Site) -> Vec<String> {
        site.problem_names(&self.url, self.title.as_deref().unwrap_or_default())
    }
}

/// Samples that are left in the archive without a solution do not put a new solution there.
fn place<'a>(project: &'a Project, package: &'a Package, name: &str) -> Result<Place<'a>> {
    let place = Place::named(project, package, name);
    let is_archive = project.archive().is_some_and(|archive| archive.id == package.id);
    if is_archive && place.existing.is_none() {
        return Ok(Place::named(project, project.current_package()?, name));
    }
    Ok(place)
}

/// The name and the origin of each problem of `package` that has a URL.
fn stored_origins(package: &Package) -> Result<Vec<(String, Origin)>> {
    let mut origins = Vec::new();
    let samples = folder_of(package).join("samples");
    for name in judge::find_problems(&samples)? {
        // Only these keys count, so that a slip in another does not hide the problem.
        let settings: Table =
            judge::read_toml(&samples.join(&name).join(Settings::FILE)).unwrap_or_default();
        let text = |key: &str| settings.get(key).and_then(Value::as_str).map(str::to_owned);
        if let Some(url) = text("url") {
            origins.push((name, Origin { url, title: text("title") }));
        }
    }
    // cargo-compete keeps each binary's URL in the manifest.
    for target in &package.targets {
        if let Some(url) =
            package.metadata["cargo-compete"]["bin"][&target.name]["problem"].as_str()
        {
            origins.push((target.name.clone(), Origin { url: url.to_owned(), title: None }));
        }
    }
    Ok(origins)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn one_problem_under_two_url_forms_is_one_problem() {
        let sites = Sites::load(Path::new("no such folder")).unwrap();
        let origin = |text: &str| {
            let (url, title) =
                text.split_once(' ').map_or((text, None), |it| (it.0, Some(it.1.into())));
            Origin { url: format!("https://{url}"), title }
        };
        let uva_page =
            "onlinejudge.org/index.php?page=show_problem&problem=430 489 - Hangman Judge";
        for (sent, stored, expected) in [
            (uva_page, "onlinejudge.org/external/4/489.pdf", true),
            ("vjudge.net/problem/UVA-489 Hangman", uva_page, true),
            (uva_page, "onlinejudge.org/index.php?problem=430", true),
            (uva_page, "onlinejudge.org/external/4/430.pdf", false),
            ("example.org/all One", "example.org/all", true),
        ] {
            assert_eq!(origin(sent).is_same(&origin(stored), &sites), expected, "{sent} {stored}");
        }
    }
}
