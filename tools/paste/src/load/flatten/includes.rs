//! The macros that read files or cargo's variables, neither of which a judge has.

use crate::text::tokens::{Tokens, string_value};
use anyhow::{Context, Result};
use proc_macro2::{Literal, TokenStream};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// What cargo and a build script give `env!`.
pub type Environment = BTreeMap<String, String>;

pub enum Expansion {
    Literal(String),
    /// Rust source to put in the macro's place.
    File(PathBuf),
}

/// What `name!(arguments)` in the file `caller` comes to, or `None` if it can stay.
pub fn expand(
    name: &str,
    arguments: TokenStream,
    caller: &Path,
    environment: &Environment,
) -> Result<Option<Expansion>> {
    if !["include", "include_str", "include_bytes", "env", "option_env"].contains(&name) {
        return Ok(None);
    }
    let arguments = Tokens::new(arguments).split_at_commas();
    let Some(argument) = arguments.first().and_then(|first| evaluate(first, environment)) else {
        return Ok(None);
    };
    let file = caller.with_file_name("").join(&argument);
    let unreadable = || format!("cannot read {}", file.display());
    let variable = environment.get(&argument).map(|value| Literal::string(value));
    Ok(match name {
        "include" => return Ok(Some(Expansion::File(file))),
        "include_str" => {
            Some(Literal::string(&fs::read_to_string(&file).with_context(unreadable)?).to_string())
        }
        "include_bytes" => {
            Some(Literal::byte_string(&fs::read(&file).with_context(unreadable)?).to_string())
        }
        "env" => variable.map(|value| value.to_string()),
        _ => variable.map(|value| format!("Some({value})")),
    }
    .map(Expansion::Literal))
}

/// The value of a string made of literals, `concat!` and `env!`.
fn evaluate(tokens: &Tokens, environment: &Environment) -> Option<String> {
    let Some(arguments) = tokens.macro_arguments(0) else {
        return string_value(tokens.0.first()?);
    };
    let arguments = Tokens::new(arguments.stream()).split_at_commas();
    let mut values = arguments.iter().map(|argument| evaluate(argument, environment));
    match tokens.word(0)?.as_str() {
        "concat" => values.collect(),
        "env" => environment.get(&values.next()??).cloned(),
        _ => None,
    }
}
