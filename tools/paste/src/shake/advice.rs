//! A second cut, with what only a compiler can tell: which imports, methods and rules of macros go
//! unused.

use super::index::{Id, Index, Kind, Program};
use super::items::{is_any, opened};
use super::live::{self, Hints};
use super::removals;
use crate::merge::{Change, Linted};
use crate::rustc;
use crate::text::tokens::for_each_level;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeMap;
use std::ops::Range;

pub const DEAD_CODE: &str = "dead_code";
pub const UNUSED_IMPORTS: &str = "unused_imports";
const UNUSED_RULES: &str = "unused_macro_rules";

pub const LINTS: &[&str] = &[DEAD_CODE, UNUSED_IMPORTS, UNUSED_RULES, super::audit::BINDINGS];

/// The removals that [`LINTS`] allow.
pub fn advice(linted: &Linted) -> Result<Vec<Change>> {
    let program = &Program { source: &linted.joined, places: &linted.places };
    // After an error, there are uses that rustc did not get to.
    if program.places.len() == 1 || linted.first_error().is_some() {
        return Ok(Vec::new());
    }
    let index = Index::build(program)?;
    let all = Vec::from_iter(0..program.places.len());
    let causes =
        live::find(&index, &vec![all; program.places.len()], &hints(&index, &linted.diagnostics));
    removals::of(program.source, &index, |id| causes[id].is_some())
}

fn hints(index: &Index, diagnostics: &[Diagnostic]) -> Hints {
    let [dead, imports, rules] =
        [DEAD_CODE, UNUSED_IMPORTS, UNUSED_RULES].map(|lint| Reports::of(lint, diagnostics));
    let mut hints = Hints::default();
    for id in index.ids().filter(|&id| !index[id].is_conditional) {
        let (node, Some(range)) = (&index[id], &index[id].range) else { continue };
        let is_unused = match node.kind {
            Kind::Import(_) | Kind::Glob(_) => imports.cover(range),
            Kind::Rule => rules.cover(&(range.start..range.start + 1)) || is_refusal(index, id),
            Kind::Value | Kind::Member { .. } if is_judged_alone(index, id, &dead) => {
                let is_dead = dead.start_in(range.clone());
                hints.used.extend((!is_dead).then_some(id));
                is_dead && matches!(node.kind, Kind::Member { .. })
            }
            _ => false,
        };
        hints.unused.extend(is_unused.then_some(id));
    }
    hints
}

/// rustc never reports a rule that only raises an error. Without an error, it was not used.
fn is_refusal(index: &Index, rule: Id) -> bool {
    let body = opened(index[rule].tokens.clone());
    body.group(0).is_some_and(|body| opened(body.stream()).is_word(0, "compile_error"))
}

/// Whether `id` is a function of which a report inside it, or the lack of one, tells if it is used.
/// rustc is silent on a name that starts with `_`, and on the members of a trait's impl or of an
/// unused trait.
fn is_judged_alone(index: &Index, id: Id, dead: &Reports) -> bool {
    let node = &index[id];
    let (mut functions, mut others) = (0, 0);
    for_each_level(node.tokens.clone(), &mut |tokens| {
        functions += (0..tokens.len()).filter(|&at| tokens.is_word(at, "fn")).count();
        let items = ["const", "enum", "static", "struct", "trait", "type", "union"];
        others += (0..tokens.len()).filter(|&at| is_any(tokens, at, &items)).count();
    });
    let is_owner_judged = match node.kind {
        Kind::Member { owner } => {
            let header = opened(index[owner].tokens.clone());
            let has_report =
                || dead.start_in(header.range(0).start..header.range(header.len() - 1).end);
            match index[owner].kind {
                Kind::Trait => !has_report() && !index[owner].name.starts_with('_'),
                _ => !(0..header.len()).any(|at| header.is_word(at, "for")),
            }
        }
        _ => true,
    };
    functions == 1 && others == 0 && !node.name.starts_with('_') && is_owner_judged
}

/// The ends of the spans that a lint points at, by their starts.
struct Reports(BTreeMap<usize, usize>);

impl Reports {
    fn of(lint: &str, diagnostics: &[Diagnostic]) -> Reports {
        let own = diagnostics.iter().filter(|it| rustc::is_from(it, lint));
        let spans = own.flat_map(|each| &each.spans).filter(|span| span.is_primary);
        Reports(spans.map(|span| (span.byte_start as usize, span.byte_end as usize)).collect())
    }

    fn cover(&self, range: &Range<usize>) -> bool {
        self.0.range(..=range.start).next_back().is_some_and(|(_, &end)| range.end <= end)
    }

    fn start_in(&self, range: Range<usize>) -> bool {
        self.0.range(range).next().is_some()
    }
}
