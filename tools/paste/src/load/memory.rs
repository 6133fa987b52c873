//! Remembering the text of published crates for as long as the process runs.
//!
//! Flattening itertools takes as long as all of the cut. With this memory, a further recipe does not
//! repeat that work, and [`prepare`](crate::prepare) can do it before the user saves.

use super::flatten::Flattener;
use crate::text::source::Source;
use anyhow::Result;
use cargo_metadata::{Package, PackageId};
use std::cell::RefCell;
use std::collections::HashMap;

thread_local! {
    /// A package's id names a version or a commit, whose files never change. A token's span has a
    /// meaning only on the thread that made it.
    static TEXTS: RefCell<HashMap<(PackageId, Flattener), Source>> = RefCell::default();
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
    let key = (package.id.clone(), flattener.clone());
    if let Some(known) = TEXTS.with_borrow(|texts| texts.get(&key).cloned()) {
        return Ok(known);
    }
    let source = make()?;
    // A source keeps its tokens, so every copy gets them for free.
    source.tokens()?;
    TEXTS.with_borrow_mut(|texts| texts.insert(key, source.clone()));
    Ok(source)
}
