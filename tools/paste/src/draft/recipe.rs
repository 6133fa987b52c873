//! The choices that go into a draft, and the ones that are tried first.

use crate::Request;
use crate::load::{Graph, Loader, SiteCrate};
use cargo_metadata::Edition;
use judge::{Language, Sites};

/// One way to make a bundle.
#[derive(Clone)]
pub struct Recipe<'a> {
    pub loader: Loader<'a>,
    pub edition: Edition,
    /// Why the libraries stay whole, or `None` if they are cut as usual.
    pub cutting_fault: Option<String>,
    /// The warnings that explain why this recipe differs from what the user asked for.
    pub notes: Vec<String>,
}

impl<'a> Recipe<'a> {
    /// The recipe that gives the smallest file, and that nearly always works.
    pub fn first(request: &Request<'a>, graph: &'a Graph<'a>) -> Recipe<'a> {
        let mut loader = Loader {
            root: request.project.root(),
            graph,
            site: request.site,
            provided: Vec::new(),
            trusts_compiler: false,
        };
        if request.use_crates {
            loader.provided = SiteCrate::candidates(graph, request.site);
        }
        let site_is_2024 = request.language == Language::Rust && request.site.edition == "2024";
        let solution_is_2024 = request.solution.target.edition >= Edition::E2024;
        let is_2024 = site_is_2024 || solution_is_2024 && offers_2024(request);
        let edition = if is_2024 { Edition::E2024 } else { Edition::E2021 };
        Recipe { loader, edition, cutting_fault: None, notes: Vec::new() }
    }

    pub fn is_cut(&self) -> bool {
        self.cutting_fault.is_none()
    }

    /// Whether the site's `copy` is used in place of ours.
    pub fn provides(&self, copy: &SiteCrate) -> bool {
        self.loader.provided.iter().any(|each| each.ours.id == copy.ours.id)
    }

    /// This recipe with our own copies of `dropped`. The crates that are built on them are inlined
    /// too, so that their types agree.
    pub fn without(&self, dropped: &[SiteCrate<'a>]) -> Recipe<'a> {
        let mut recipe = self.clone();
        recipe.loader.provided.retain(|copy| {
            let foundations = self.loader.graph.closure(copy.ours);
            !dropped.iter().any(|each| foundations.contains(&each.ours.id))
        });
        recipe
    }
}

/// Whether the file may be of edition 2024. A C paste is compiled here, and a generic site is
/// given the benefit of the doubt.
pub fn offers_2024(request: &Request) -> bool {
    request.language == Language::C
        || request.site.name == Sites::GENERIC
        || request.site.other_editions.iter().any(|edition| edition == "2024")
}
