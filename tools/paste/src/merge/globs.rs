//! The modules that a glob import brings in, where they have the name of a crate.
//!
//! After `use cplib::*`, the path `num::gcd` leads to the lib's module `num` if there is one, and
//! not to the crate `num`.

use super::Unit;
use super::plan::Plan;
use super::survey::ModulePath;
use crate::text::imports::INSIDE;
use std::collections::BTreeSet;

/// A module of one of the crates.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub member: Unit,
    pub module: ModulePath,
}

impl Plan<'_> {
    /// The dependencies of the crate at `viewer` that a glob hides, if `path` is written there.
    pub fn hidden_crates(&self, viewer: &Place, path: &[String]) -> BTreeSet<String> {
        let mut hidden = BTreeSet::new();
        let mut queue = Vec::from_iter(self.target(viewer, path));
        let mut seen = BTreeSet::new();
        while let Some(place) = queue.pop() {
            if !seen.insert(place.clone()) {
                continue;
            }
            let sees_private =
                place.member == viewer.member && viewer.module.starts_with(&place.module);
            let survey = &self.surveys[place.member];
            for module in &survey.modules {
                if let Some((name, parent)) = module.path.split_last()
                    && parent == place.module
                    && (module.is_public || sees_private)
                    && self.crates[viewer.member].dependencies.contains_key(name)
                {
                    hidden.insert(name.clone());
                }
            }
            for statement in &survey.uses {
                if statement.module == place.module && (statement.is_public || sees_private) {
                    for leaf in &statement.leaves {
                        queue.extend(self.target(&place, &leaf.path));
                    }
                }
            }
        }
        hidden
    }

    /// The module whose names `path` imports from `start`, if `path` is a glob.
    fn target(&self, start: &Place, path: &[String]) -> Option<Place> {
        let (last, steps) = path.split_last()?;
        if last != INSIDE {
            return None;
        }
        let mut place = start.clone();
        for (position, step) in steps.iter().enumerate() {
            let dependency = self.crates[place.member].dependencies.get(step);
            match (step.as_str(), dependency) {
                ("crate", _) => place.module.clear(),
                ("super", _) => _ = place.module.pop(),
                ("self", _) => {}
                (_, Some(&member)) if position == 0 => place = Place { member, module: Vec::new() },
                _ => place.module.push(step.clone()),
            }
        }
        Some(place)
    }
}
