//! Remembering the text of published crates for as long as the process runs.
//!
//! Flattening itertools takes as long as all of the cut. With this memory, a further recipe does not
//! repeat that work, and [`prepare`](crate::prepare) can do it before the user saves.

use super::flatten::Flattener;
use crate::text::source::Source;
use anyhow::Result;
use cargo_metadata::{Package, PackageId};
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// All that the text of a published crate depends on. Its id names a version or a commit, whose files
/// never change.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    package: PackageId,
    cfgs_that_are_set: BTreeSet<String>,
    cfgs_of_the_site: BTreeSet<String>,
    environment: BTreeMap<String, String>,
}

thread_local! {
    /// A token's span has a meaning only on the thread that made it.
    static TEXTS: RefCell<HashMap<Key, Source>> = RefCell::default();
}

/// The result of `make`, which flattens the library of `package` with `flattener`.
pub fn remembered(
    package: &Package,
    flattener: &Flattener,
    make: impl FnOnce() -> Result<Source>,
) -> Result<Source> {
    // The user's own files may have changed, and so may the files that a build script writes.
    if package.source.is_none() || flattener.environment.contains_key("OUT_DIR") {
        return make();
    }
    let key = Key {
        package: package.id.clone(),
        cfgs_that_are_set: flattener.cfg.set.clone(),
        cfgs_of_the_site: flattener.cfg.open.clone(),
        environment: flattener.environment.clone(),
    };
    if let Some(known) = TEXTS.with_borrow(|texts| texts.get(&key).cloned()) {
        return Ok(known);
    }
    let source = make()?;
    // A source keeps its tokens, so every copy gets them for free.
    source.tokens()?;
    TEXTS.with_borrow_mut(|texts| texts.insert(key, source.clone()));
    Ok(source)
}
