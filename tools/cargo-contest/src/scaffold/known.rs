//! Recognising a problem that was imported before, under any form of its URL.

use super::place::Place;
use anyhow::Result;
use cargo_metadata::Package;
use judge::{Settings, Site, Sites};
use project::Project;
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
            for (name, stored) in stored_origins(project, package)? {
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
fn stored_origins(project: &Project, package: &Package) -> Result<Vec<(String, Origin)>> {
    let mut origins = Vec::new();
    let samples = project.home_of(package).join("samples");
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
    for solution in project.solutions().filter(|solution| solution.package.id == package.id) {
        if let Some(entry) = solution.compete_entry() {
            origins.push((
                solution.name.to_owned(),
                Origin { url: entry.url.to_owned(), title: None },
            ));
        }
    }
    Ok(origins)
}
