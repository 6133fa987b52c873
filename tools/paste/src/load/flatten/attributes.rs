//! Settling attributes: `cfg`, `cfg_attr`, and those that only serve a library's documentation.

use super::cfg::{Cfg, Condition};
use crate::text::tokens::{Tokens, has_token, words};
use proc_macro2::TokenStream;

/// These change neither what a library does nor whether it compiles.
const DECORATION: [&str; 12] = [
    "clippy",
    "doc",
    "must_use",
    "deprecated",
    "warn",
    "deny",
    "forbid",
    "no_std",
    "crate_name",
    "crate_type",
    "recursion_limit",
    "rustfmt",
];

/// The attributes that the inside of `#[…]` comes to.
pub fn settled(inside: TokenStream, cfg: &Cfg, is_library: bool) -> Vec<String> {
    settle(inside.clone(), cfg, is_library).unwrap_or_else(|| vec![inside.to_string()])
}

/// Like [`settled`], but the result is `None` if the attribute stays as written.
pub fn settle(inside: TokenStream, cfg: &Cfg, is_library: bool) -> Option<Vec<String>> {
    let tokens = Tokens::new(inside.clone());
    let name = tokens.word(0)?;
    let arguments =
        tokens.group(1).map_or(Vec::new(), |group| Tokens::new(group.stream()).split_at_commas());
    match (name.as_str(), arguments.as_slice()) {
        ("cfg", [predicate]) => match cfg.evaluate(predicate) {
            Condition::Known(true) => Some(Vec::new()),
            Condition::Open(_) if !mentions_settled_name(&inside) && !is_library => None,
            condition => Some(vec![format!("cfg({})", condition.text())]),
        },
        // A repetition in a macro needs its variables, even in an attribute that does nothing.
        ("cfg_attr", [predicate, attributes @ ..])
            if has_macro_variable(inside.clone())
                && cfg.evaluate(predicate) == Condition::Known(false) =>
        {
            let attributes = attributes.iter().map(|each| each.whole().to_string());
            Some(vec![format!("cfg_attr(any(), {})", Vec::from_iter(attributes).join(", "))])
        }
        ("cfg_attr", [predicate, attributes @ ..]) => {
            let attributes = attributes.iter().flat_map(|it| settled(it.whole(), cfg, is_library));
            Some(match cfg.evaluate(predicate) {
                Condition::Known(true) => attributes.collect(),
                Condition::Known(false) => Vec::new(),
                Condition::Open(open) => {
                    attributes.map(|each| format!("cfg_attr({open}, {each})")).collect()
                }
            })
        }
        // They would reach the libraries below, and another compiler finds other things to deny.
        ("deny" | "forbid", _) if !is_library => Some(vec![format!("warn{}", tokens.group(1)?)]),
        _ if !is_library || has_macro_variable(inside) => None,
        ("allow" | "expect", lints) if lints.iter().all(|lint| lint.is(1, "::")) => {
            Some(Vec::new())
        }
        // Rust 1.75 has no `expect`.
        ("expect", lints) => {
            let lints = lints.iter().filter(|lint| lint.len() == 1).filter_map(|lint| lint.word(0));
            Some(lints.map(|lint| format!("allow({lint})")).collect())
        }
        _ => DECORATION.contains(&name.as_str()).then(Vec::new),
    }
}

fn mentions_settled_name(inside: &TokenStream) -> bool {
    words(inside.clone()).iter().any(|word| word == "feature" || word == "test")
}

fn has_macro_variable(stream: TokenStream) -> bool {
    has_token(stream, |tokens, at| tokens.is(at, "$"))
}
