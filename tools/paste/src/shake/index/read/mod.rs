//! Making the nodes.
//!
//! One [`Reader`] does it, with its methods in three files. `items` reads ordinary items, `imports`
//! reads `use` statements, and `calls` reads macros and their calls. A call's expansion is read as
//! items again.

mod calls;
mod imports;
mod items;

use super::node::Id;
use super::table::Index;
use crate::merge::Joined;
use crate::refusal::Rejected;
use crate::text::expand::{FUEL, Rule};
use anyhow::{Result, bail};
use proc_macro2::Group;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// A large program gets this much more than [`FUEL`].
const FUEL_PER_BYTE: usize = 4;

pub fn build(program: &Joined) -> Result<Index> {
    let mut reader = Reader {
        index: Index::new(&program.places),
        program,
        macro_use_modules: HashSet::new(),
        rules: HashMap::new(),
        waiting_calls: Vec::new(),
        pieces_by_keyword: HashMap::new(),
        fuel: FUEL + FUEL_PER_BYTE * program.source.text.len(),
        depth: 0,
    };
    if reader.read_items(program.source.tokens()?, Place::default()).is_err() {
        // Most likely it is a syntax error, which the parser can point at.
        program.source.parse()?;
        bail!(Rejected("the code holds an item of a kind that `cargo paste` does not know".into()));
    }
    reader.expand_waiting_calls();
    Ok(reader.index)
}

struct Reader<'a> {
    index: Index,
    program: &'a Joined,
    /// The modules under `#[macro_use]`, whose macros stay in scope after the module's end.
    macro_use_modules: HashSet<Id>,
    /// The rules of each `macro_rules!`.
    rules: HashMap<Id, Rc<[Rule]>>,
    waiting_calls: Vec<WaitingCall>,
    /// The pieces of rules, by the byte at which their keyword starts. A token keeps its span when
    /// a macro is expanded, so the keyword of an item that a macro made leads back to its piece.
    pieces_by_keyword: HashMap<usize, Id>,
    /// How many more tokens expansion may write.
    fuel: usize,
    /// How many calls are being expanded, one inside the other.
    depth: usize,
}

/// Some code is not a list of items, or is a call that cannot be expanded to one.
struct Unreadable;
type Reading = Result<(), Unreadable>;

/// Where the items that are being read stand. The default is the top of the file.
#[derive(Clone, Copy, Default)]
struct Place {
    parent: Id,
    module: Id,
    /// The trait or impl whose members they are.
    owner: Option<Id>,
    is_conditional: bool,
    /// Whether they come from a macro's call, and are not written out.
    is_made: bool,
    /// The entry of a call's list from which they come.
    entry: Option<Id>,
}

/// A written call waits until all written macros are known, because a path may lead to a macro that
/// stands further down.
struct WaitingCall {
    id: Id,
    arguments: Group,
    place: Place,
}
