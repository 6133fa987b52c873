//! The macros that read files or cargo's variables, neither of which a judge has.

use crate::text::tokens::{Tokens, string_value};
use proc_macro2::{Group, Literal};
use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

/// What cargo and a build script give `env!`.
pub type Environment = BTreeMap<String, String>;

/// The file or the variable that `name!(arguments)` reads, if it is such a macro.
pub fn argument(name: &str, arguments: &Group, environment: &Environment) -> Option<String> {
    if !["include", "include_str", "include_bytes", "env", "option_env"].contains(&name) {
        return None;
    }
    evaluate(&Tokens::new(arguments.stream()), environment)
}

/// What `include_str!` or `include_bytes!`, whichever is the macro `name`, makes of `file`.
pub fn literal_of(file: &Path, name: &str) -> io::Result<String> {
    if name == "include_str" {
        return Ok(Literal::string(&fs::read_to_string(file)?).to_string());
    }
    Ok(Literal::byte_string(&fs::read(file)?).to_string())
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
