//! Deciding the `cfg` conditions that do not depend on the judge's machine.

use crate::text::tokens::{Tokens, string_value};
use proc_macro2::{Group, TokenStream};
use quote::{TokenStreamExt, quote};
use std::collections::BTreeSet;

/// Names that the judge's compiler sets, by prefix.
const JUDGES_OWN: [&str; 6] =
    ["target_", "unix", "windows", "debug_assertions", "panic", "overflow_checks"];
const NEVER_SET: [&str; 7] = ["feature", "test", "doc", "doctest", "docsrs", "miri", "clippy"];

pub struct Cfg {
    /// The crate's own settings, such as `feature="std"` and `has_i128`.
    pub set: BTreeSet<String>,
    /// The names that the site sets.
    pub open: BTreeSet<String>,
    /// In the user's own code, an unknown name such as `ONLINE_JUDGE` may be one that a judge sets.
    pub is_users_own: bool,
}

#[derive(Debug, PartialEq)]
pub enum Condition {
    Known(bool),
    /// What is left for the judge's compiler to decide.
    Open(String),
}

impl Condition {
    pub fn text(&self) -> &str {
        match self {
            Condition::Known(true) => "all()",
            Condition::Known(false) => "any()",
            Condition::Open(text) => text,
        }
    }
}

impl Cfg {
    /// If one of the crate's own settings starts at `at`, such as `feature = "std"`, its length in
    /// tokens. No site has these settings, so the file must not test them.
    pub fn setting_at(&self, tokens: &Tokens, at: usize) -> Option<usize> {
        if self.set.is_empty() || tokens.follows(at, "$") {
            return None;
        }
        let name = tokens.word(at)?;
        if tokens.is(at + 1, "=") {
            let value = string_value(tokens.0.get(at + 2)?)?;
            self.set.contains(&format!("{name}={value:?}")).then_some(3)
        } else {
            self.set.contains(&name).then_some(1)
        }
    }

    /// A condition that has a macro's variables, with `all()` for each of the crate's own settings.
    fn with_settings_true(&self, condition: &Tokens) -> TokenStream {
        let (mut settled, mut at) = (TokenStream::new(), 0);
        while at < condition.len() {
            let setting = self.setting_at(condition, at);
            match condition.group(at) {
                Some(group) => {
                    let inside = self.with_settings_true(&Tokens::new(group.stream()));
                    settled.append(Group::new(group.delimiter(), inside));
                }
                None if setting.is_some() => settled.extend(quote!(all())),
                None => settled.append(condition.0[at].clone()),
            }
            at += setting.unwrap_or(1);
        }
        settled
    }

    pub fn evaluate(&self, predicate: &Tokens) -> Condition {
        let as_written = || Condition::Open(predicate.whole().to_string());
        let Some(name) = predicate.word(0) else { return as_written() };
        if let Some(operands) = predicate.group(1) {
            let operands = Tokens::new(operands.stream());
            if operands.indices().any(|at| operands.is(at, "$")) {
                return Condition::Open(self.with_settings_true(predicate).to_string());
            }
            let operands = operands.split_at_commas();
            return combine(&name, operands.iter().map(|part| self.evaluate(part)));
        }
        let setting = match predicate.0.get(2).map(string_value) {
            Some(Some(value)) => format!("{name}={value:?}"),
            Some(None) => return as_written(),
            None => name.clone(),
        };
        if self.set.contains(&setting) || name == "true" {
            Condition::Known(true)
        } else if JUDGES_OWN.iter().any(|prefix| name.starts_with(prefix))
            || self.open.contains(&name)
            || self.is_users_own && !NEVER_SET.contains(&&*name) && name != "false"
        {
            as_written()
        } else {
            Condition::Known(false)
        }
    }
}

fn combine(operator: &str, operands: impl Iterator<Item = Condition>) -> Condition {
    let mut open = Vec::new();
    for operand in operands {
        match (operator, operand) {
            ("not", Condition::Known(value)) => return Condition::Known(!value),
            ("all", decisive @ Condition::Known(false))
            | ("any", decisive @ Condition::Known(true)) => return decisive,
            (_, Condition::Known(_)) => {}
            (_, Condition::Open(text)) => open.push(text),
        }
    }
    match open.len() {
        0 => Condition::Known(operator == "all"),
        1 if operator != "not" => Condition::Open(open.remove(0)),
        _ => Condition::Open(format!("{operator}({})", open.join(", "))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_judges_conditions_stay_open() {
        let evaluate = |is_users_own, text: &str| {
            let (set, open) = ([r#"feature="std""#.into()].into(), ["atcoder".into()].into());
            let cfg = Cfg { set, open, is_users_own };
            cfg.evaluate(&Tokens::new(text.parse().unwrap())).text().to_owned()
        };
        assert_eq!(evaluate(false, r#"any(test, feature = "std")"#), "all()");
        assert_eq!(evaluate(true, r#"all(unix, feature = "serde")"#), "any()");
        assert_eq!(evaluate(false, r#"all(not(test), not(windows))"#), "not(windows)");
        assert_eq!(evaluate(false, r#"all(feature = "std", $more)"#), "all (all () , $ more)");
        assert_eq!(evaluate(false, "ONLINE_JUDGE"), "any()");
        assert_eq!(evaluate(false, "atcoder"), "atcoder");
        assert_eq!(evaluate(true, "ONLINE_JUDGE"), "ONLINE_JUDGE");
    }
}
