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
use crate::text::expand::Rule;
use anyhow::{Result, bail};
use proc_macro2::Group;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Expansion stops after this many tokens, plus [`FUEL_PER_BYTE`] for each byte of the program.
/// A macro that grows without end then costs bounded time.
const BASE_FUEL: usize = 1 << 20;
const FUEL_PER_BYTE: usize = 4;

pub fn build(program: &Joined) -> Result<Index> {
    let mut reader = Reader {
        index: Index::new(&program.places),
        program,
        macro_use_modules: HashSet::new(),
        macro_bodies: HashMap::new(),
        parsed_rules: HashMap::new(),
        ranks: HashMap::new(),
        waiting_calls: Vec::new(),
        rules_with_pieces: HashSet::new(),
        pieces_by_keyword: HashMap::new(),
        fuel: BASE_FUEL + FUEL_PER_BYTE * program.source.text.len(),
        depth: 0,
    };
    if reader.read_items(program.source.tokens()?, Place::TOP).is_err() {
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
    /// The braces of each `macro_rules!`.
    macro_bodies: HashMap<Id, Group>,
    /// The rules of each macro that has been called.
    parsed_rules: HashMap<Id, Rc<[Rule]>>,
    /// The rank of each macro and of each call.
    ranks: HashMap<Id, Rank>,
    waiting_calls: Vec<WaitingCall>,
    /// The rules whose pieces have their nodes.
    rules_with_pieces: HashSet<Id>,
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

/// Where the items that are being read stand.
#[derive(Clone, Copy)]
struct Place {
    parent: Id,
    module: Id,
    /// The trait or impl whose members they are.
    owner: Option<Id>,
    is_conditional: bool,
    /// The written call from which they come. Items that are written out have none.
    made_by: Option<Id>,
    /// The entry of a call's list from which they come.
    entry: Option<Id>,
}

impl Place {
    const TOP: Place = Place {
        parent: Id::ROOT,
        module: Id::ROOT,
        owner: None,
        is_conditional: false,
        made_by: None,
        entry: None,
    };
}

/// Orders macros and calls as they would stand in the text if every call were expanded.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The node itself if it is written out, and else the written call from which it comes.
    written: Id,
    own: Id,
}

/// A written call waits until all written macros are known, because a path may lead to a macro that
/// stands further down.
struct WaitingCall {
    id: Id,
    arguments: Group,
    place: Place,
}
