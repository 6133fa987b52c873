//! Cutting the libraries down to what the solution can reach.
//!
//! The cut has names to go by, but no types. So wherever it is in doubt, it keeps the code.
//!
//! # An example
//!
//! ```text
//! use lib::Stack;
//! fn main() { println!("{}", Stack::new().top() + "ab".len()); }
//!
//! mod lib {
//!     pub use self::{queue::Queue, stack::Stack};
//!     mod queue { pub struct Queue; }
//!     mod stack {
//!         pub struct Stack;
//!         impl Stack {
//!             pub fn new() -> Stack { Stack }
//!             pub fn top(&self) -> usize { 1 }
//!             pub fn len(&self) -> usize { 0 }
//!             pub fn clear(&mut self) {}
//!         }
//!         impl Drop for Stack { fn drop(&mut self) {} }
//!     }
//! }
//! ```
//!
//! Each step is a folder or a file, and uses only `syntax` and the steps before it.
//!
//! 1. `index` makes a *node* of every part that can stay or go: each module, import, type, impl and
//!    method above.
//! 2. `resolve` follows paths. `lib::Stack` passes the module `lib` and the import of `Stack` in it.
//!    That import leads on through the module `stack` to the struct.
//! 3. `mark` starts at the solution, and keeps all that its paths pass. No path leads to a method or
//!    an impl, so these have rules. `new`, `top` and `len` stay because `Stack` stays and `main` calls
//!    methods of those names. The impl of `Drop` stays because `Stack` does.
//! 4. `remove` deletes the rest: `clear`, the module `queue`, and the import of `Queue`.
//! 5. `advice` cuts again with rustc's help. rustc knows that `main` calls the `len` of a string, and
//!    reports `Stack::len` as dead code. So that goes too.
//! 6. `audit` looks for a wrong cut that still compiles. It would notice if `Drop` were gone.

mod advice;
mod audit;
mod index;
mod mark;
mod remove;
mod resolve;
mod syntax;
#[cfg(test)]
mod tests;

pub use advice::{LINTS, advice};
pub use audit::AUDIT_LINTS;

use crate::merge::{Bundle, Joined, Unit};
use crate::text::source::Edit;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use index::Index;
use mark::{Hints, Reach};

/// A bundle as it was before its first cut. The audit compares the final cut with it.
pub struct Uncut<'a> {
    bundle: Bundle<'a>,
    program: Joined,
    index: Index,
}

/// Steps 1 to 4: cuts from `bundle` what its solution cannot reach. Returns the bundle as it was,
/// unless it had no library to cut.
pub fn cut<'a>(bundle: &mut Bundle<'a>) -> Result<Option<Uncut<'a>>> {
    if bundle.libraries.is_empty() {
        return Ok(None);
    }
    let program = bundle.join();
    let index = index::build(&program)?;
    let marks = mark::mark(&index, &reach(bundle), &Hints::default());
    let uncut = bundle.clone();
    bundle.change(&program, &remove::changes(&program.source, &index, &marks)?);
    for (position, &root) in index.unit_roots.libraries.iter().enumerate().rev() {
        if !marks.stays(root) {
            bundle.libraries.remove(position);
        }
    }
    Ok(Some(Uncut { bundle: uncut, program, index }))
}

impl Uncut<'_> {
    /// Step 6: describes how `cut` differs in meaning from this bundle, if it is found to.
    /// `diagnostics` are rustc's on the cut code.
    pub fn audit(&self, cut: &Bundle, diagnostics: &[Diagnostic]) -> Result<Option<String>> {
        if cut.libraries.is_empty() {
            return Ok(None);
        }
        let lint_uncut = |changes: &[Edit], lints: &[&str]| {
            let mut changed = self.bundle.clone();
            changed.setup = cut.setup.clone();
            changed.change(&self.program, changes);
            // The first cut comes before the move to the site's edition.
            changed.lint_as(changed.edition_of(Unit::Solution), lints)
        };
        let after = index::build(&cut.join())?;
        audit::find_difference(&self.index, &after, &reach(cut), diagnostics, lint_uncut)
    }
}

/// The byte of the solution from which a chain of uses leads to the library `module`.
pub fn kept_by(bundle: &Bundle, module: &str) -> Result<Option<usize>> {
    let index = index::build(&bundle.join())?;
    let marks = mark::mark(&index, &reach(bundle), &Hints::default());
    let root = index.unit_roots.libraries.iter().find(|&&root| index[root].is_named(module));
    Ok(root.and_then(|&root| marks.kept_by(root)))
}

fn reach(bundle: &Bundle) -> Reach {
    let mut reach = Reach::new(bundle.reach(Unit::Solution));
    for library in bundle.units().filter(|unit| unit.is_library()) {
        reach.push(bundle.reach(library));
    }
    reach
}
