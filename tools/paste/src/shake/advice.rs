//! Step 5: a second cut, with what only a compiler can tell.
//!
//! The first cut keeps every method whose name is called, and every rule of a macro that is called
//! inside a function. rustc knows which of them are really used. Its lints become [`Hints`], and the
//! marking runs again with them. They are only hints, because the judge may set other `cfg`s.

use super::index::{self, Index, Kind, Node};
use super::mark::{self, Hints};
use super::remove;
use crate::merge::Linted;
use crate::rustc;
use crate::text::seals::unsealed;
use crate::text::source::Edit;
use crate::text::tokens::{for_each_token, has_token};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeMap;
use std::ops::Range;

/// What rustc is to report on the first cut. The last lint is for the audit.
pub const LINTS: &[&str] = &["dead_code", "unused_imports", "unused_macro_rules", "non_snake_case"];

/// The removals that rustc's reports of [`LINTS`] allow.
pub fn advice(linted: &Linted) -> Result<Vec<Edit>> {
    let program = &linted.joined;
    // After an error, there are uses that rustc did not get to.
    if program.places.libraries.is_empty() || linted.first_error().is_some() {
        return Ok(Vec::new());
    }
    let index = index::build(program)?;
    // Every unit may reach every other here. A plain cut follows, which knows the dependencies.
    let reach = program.places.map(|_, _| program.places.units().collect());
    let marks = mark::mark(&index, &reach, &hints(&index, &linted.diagnostics));
    remove::changes(&program.source, &index, &marks)
}

fn hints(index: &Index, diagnostics: &[Diagnostic]) -> Hints {
    let dead_code = Reports::of("dead_code", diagnostics);
    let unused_imports = Reports::of("unused_imports", diagnostics);
    let unused_rules = Reports::of("unused_macro_rules", diagnostics);
    let mut hints = Hints::default();
    for id in index.ids() {
        let node = &index[id];
        let Some(range) = &node.range else { continue };
        if node.is_conditional {
            continue;
        }
        let mut is_unused = false;
        if node.is_import_or_glob() {
            is_unused = unused_imports.cover(range);
        } else if let Kind::Rule = node.kind {
            // rustc underlines only the rule's pattern, so it is enough to ask for the first byte.
            is_unused = unused_rules.cover(&(range.start..range.start + 1)) || is_refusal(node);
        } else if has_own_verdict(index, node, &dead_code) {
            if dead_code.start_in(range.clone()) {
                // A free function needs no hint: it goes once no path leads to it.
                is_unused = matches!(node.kind, Kind::Member { .. });
            } else {
                hints.used.insert(id);
            }
        }
        if is_unused {
            hints.unused.insert(id);
        }
    }
    hints
}

/// Whether `rule` is `… => { compile_error!(…) }`. rustc never reports such a rule as unused. But
/// the program has compiled, so it is.
fn is_refusal(rule: &Node) -> bool {
    let tokens = unsealed(rule.tokens.clone());
    tokens.group(0).is_some_and(|body| unsealed(body.stream()).is_word(0, "compile_error"))
}

/// Whether `node` is a function that is unused exactly if rustc reports dead code inside its bytes.
fn has_own_verdict(index: &Index, node: &Node, dead_code: &Reports) -> bool {
    let is_reportable = match node.kind {
        Kind::Value => true,
        Kind::Member { owner } => are_members_reported(&index[owner], dead_code),
        _ => false,
    };
    is_reportable && !is_silenced(node) && is_one_function(node)
}

/// rustc reports no member of a trait's impl, and no member of a trait that is itself unused.
fn are_members_reported(owner: &Node, dead_code: &Reports) -> bool {
    let header = unsealed(owner.tokens.clone());
    match owner.kind {
        Kind::Trait => {
            !is_silenced(owner) && !dead_code.start_in(header.range_between(0, header.len() - 1))
        }
        _ => header.find_word("for").is_none(),
    }
}

/// rustc does not report a name that starts with `_`.
fn is_silenced(node: &Node) -> bool {
    node.name.as_ref().is_some_and(|name| name.starts_with('_'))
}

/// Whether `node` is a function with no item inside it, which a report could be about instead.
fn is_one_function(node: &Node) -> bool {
    const OTHER_ITEMS: [&str; 7] = ["const", "enum", "static", "struct", "trait", "type", "union"];
    let mut functions = 0;
    for_each_token(node.tokens.clone(), |tokens, at| {
        functions += usize::from(tokens.is_word(at, "fn"))
    });
    functions == 1
        && !has_token(node.tokens.clone(), |tokens, at| tokens.is_any_word(at, &OTHER_ITEMS))
}

/// The bytes that one lint underlines.
struct Reports {
    ends_by_start: BTreeMap<usize, usize>,
}

impl Reports {
    fn of(lint: &str, diagnostics: &[Diagnostic]) -> Reports {
        let mut ends_by_start = BTreeMap::new();
        for diagnostic in diagnostics.iter().filter(|each| rustc::is_from(each, lint)) {
            for span in diagnostic.spans.iter().filter(|span| span.is_primary) {
                ends_by_start.insert(span.byte_start as usize, span.byte_end as usize);
            }
        }
        Reports { ends_by_start }
    }

    /// Whether one report underlines all of `range`.
    fn cover(&self, range: &Range<usize>) -> bool {
        let last = self.ends_by_start.range(..=range.start).next_back();
        last.is_some_and(|(_, &end)| range.end <= end)
    }

    /// Whether any report starts within `range`.
    fn start_in(&self, range: Range<usize>) -> bool {
        self.ends_by_start.range(range).next().is_some()
    }
}
