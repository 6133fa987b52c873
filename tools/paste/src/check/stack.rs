//! Warning about a thread whose stack takes all of the problem's memory.
//!
//! Most of a large stack is never touched, so it costs nothing here. But some sites count memory that
//! is only reserved, and there the thread cannot start.

use crate::merge::Bundle;
use crate::text::source::Source;
use crate::text::tokens::{Tokens, for_each_level, name};
use anyhow::Result;
use proc_macro2::{Delimiter, TokenStream};
use std::collections::HashMap;
use syn::{BinOp, Expr, Lit};

/// A constant may be defined by another. After this many steps, they surely form a circle.
const MAX_STEPS: usize = 8;

/// A warning for each `stack_size` in the user's own code that is at least `memory_limit` bytes.
pub fn warnings(bundle: &Bundle, memory_limit: u64) -> Result<Vec<String>> {
    let sources: Vec<&Source> = bundle.own_sources().collect();
    let mut warnings = Vec::new();
    for Stack { source, at, bytes } in stacks(&sources)? {
        if bytes >= memory_limit {
            warnings.push(format!(
                "{}: a stack of {} MB reaches the memory limit of {} MB, which fails on sites that count reserved memory, such as DMOJ; ask for a smaller one",
                bundle.place(source, at),
                bytes >> 20,
                memory_limit >> 20
            ));
        }
    }
    Ok(warnings)
}

/// A call of `stack_size` whose argument is plain arithmetic.
struct Stack<'a> {
    source: &'a Source,
    /// A byte of `source`.
    at: usize,
    bytes: u64,
}

/// For each name, the value of every definition that it may mean.
type Definitions = HashMap<String, Vec<TokenStream>>;

fn stacks<'a>(sources: &[&'a Source]) -> Result<Vec<Stack<'a>>> {
    let mut constants = Definitions::new();
    for source in sources {
        for_each_level(source.tokens()?, &mut |tokens: &Tokens| {
            for at in tokens.indices() {
                if tokens.is_any_word(at, &["const", "static"])
                    && let Some((name, value)) = definition_after(tokens, at)
                {
                    constants.entry(name).or_default().push(value);
                }
            }
        });
    }
    let mut stacks = Vec::new();
    for &source in sources {
        for_each_level(source.tokens()?, &mut |tokens: &Tokens| {
            for at in tokens.indices() {
                if let Some(bytes) = size_asked_at(tokens, at, &constants) {
                    stacks.push(Stack { source, at: tokens.range(at).start, bytes });
                }
            }
        });
    }
    Ok(stacks)
}

/// The size, if the name in `.stack_size(…)` stands at `at` and the size can be worked out.
fn size_asked_at(tokens: &Tokens, at: usize, constants: &Definitions) -> Option<u64> {
    let is_call = tokens.follows(at, ".")
        && tokens.is_word(at, "stack_size")
        && tokens.is_group(at + 1, Delimiter::Parenthesis);
    if !is_call {
        return None;
    }
    let mut known = constants.clone();
    for before in 0..at {
        if tokens.is_word(before, "let")
            && let Some((name, value)) = definition_after(tokens, before)
        {
            known.insert(name, vec![value]);
        }
    }
    let arguments = Tokens::new(tokens.group(at + 1)?.stream()).split_at_commas();
    let size = syn::parse2(arguments.first()?.whole()).ok()?;
    evaluate(&size, &known, MAX_STEPS)
}

/// The name and the value, if `name = value;` or `name: Type = value;` follows the keyword at `at`.
fn definition_after(tokens: &Tokens, at: usize) -> Option<(String, TokenStream)> {
    if !tokens.is(at + 2, "=") && !tokens.is_colon(at + 2) {
        return None;
    }
    let end = tokens.statement_end(at);
    let equals = (at..end).find(|&index| tokens.is(index, "="))?;
    Some((tokens.word(at + 1)?, tokens.stream(equals + 1..end)))
}

/// The value of `expression`, if it is arithmetic on literals and on names with one definition.
fn evaluate(expression: &Expr, known: &Definitions, steps_left: usize) -> Option<u64> {
    let value_of = |part: &Expr| evaluate(part, known, steps_left);
    match expression {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(number) => number.base10_parse().ok(),
            Lit::Float(number) => Some(number.base10_parse::<f64>().ok()? as u64),
            _ => None,
        },
        Expr::Paren(inner) => value_of(&inner.expr),
        Expr::Cast(cast) => value_of(&cast.expr),
        Expr::Binary(binary) => {
            let (left, right) = (value_of(&binary.left)?, value_of(&binary.right)?);
            match binary.op {
                BinOp::Add(_) => left.checked_add(right),
                BinOp::Sub(_) => left.checked_sub(right),
                BinOp::Mul(_) => left.checked_mul(right),
                BinOp::Div(_) => left.checked_div(right),
                BinOp::Shl(_) => left.checked_shl(right.try_into().ok()?),
                _ => None,
            }
        }
        Expr::MethodCall(call) if call.method == "pow" => {
            value_of(&call.receiver)?.checked_pow(value_of(call.args.first()?)?.try_into().ok()?)
        }
        Expr::Path(path) => {
            let name = name(&path.path.segments.last()?.ident);
            let [value] = known.get(&name)?.as_slice() else { return None };
            evaluate(&syn::parse2(value.clone()).ok()?, known, steps_left.checked_sub(1)?)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn megabytes(statements: &str, argument: &str) -> Option<u64> {
        let solution =
            format!("fn main() {{ {statements} Builder::new().stack_size({argument}).spawn(f); }}");
        let library = "pub const MB: usize = 1 << 20; pub const LARGE: usize = 256 * MB;";
        let (solution, library) = (Source::from(solution.as_str()), Source::from(library));
        stacks(&[&solution, &library]).unwrap().first().map(|stack| stack.bytes >> 20)
    }

    #[test]
    fn the_usual_spellings_of_a_size_are_worked_out() {
        for (statements, argument) in [
            ("", "256 << 20"),
            ("", "256 * 1024 * 1024,"),
            ("", "1 << 28"),
            ("", "268_435_456usize"),
            ("", "0x1000_0000"),
            ("", "2usize.pow(28)"),
            ("", "(1 << 30) / 4"),
            ("", "2.69e8 as usize"),
            ("", "cplib::LARGE"),
            ("const STACK: usize = (255 + 1) * MB;", "STACK"),
            ("let size = 1; let size: usize = 1 << 28;", "size"),
        ] {
            assert_eq!(megabytes(statements, argument), Some(256), "{argument}");
        }
    }

    #[test]
    fn a_size_that_is_not_plain_is_not_guessed() {
        for (statements, argument) in [
            ("", "n * 1024"),
            ("let mut size = 1 << 30; size /= 16;", "size"),
            ("#[cfg(a)] const S: usize = 1 << 30; #[cfg(not(a))] const S: usize = 1 << 20;", "S"),
            ("const S: usize = S + 1;", "S"),
            ("", "1 << 64"),
            ("", ""),
        ] {
            assert_eq!(megabytes(statements, argument), None, "{argument}");
        }
    }
}
