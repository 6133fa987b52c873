//! Reading the first line of an `impl`.

use crate::text::seals::unsealed;
use crate::text::tokens::Tokens;
use proc_macro2::TokenStream;

/// The parts of `impl<T> Add<u8> for Row<T> where …`.
pub struct ImplHeader {
    /// The names of the generic parameters: `T`.
    pub parameters: Vec<String>,
    /// `Add<u8>`. An inherent impl has no trait.
    pub implemented: Option<Tokens>,
    /// `Row<T>`.
    pub self_type: Tokens,
}

impl ImplHeader {
    /// `code` is the impl without its braces.
    pub fn read(code: TokenStream) -> ImplHeader {
        let tokens = unsealed(code);
        let generics = Generics::at(&tokens, tokens.find_word("impl").unwrap_or(0) + 1);
        let start = generics.end;
        let end = tokens.find_word("where").unwrap_or(tokens.len()).max(start);
        // The `for` of `for<'a> fn(&'a u8)` belongs to a type.
        let is_binder = |at| tokens.is(at + 1, "<") && tokens.is(at + 2, "'");
        let middle = (start..end).find(|&at| tokens.is_word(at, "for") && !is_binder(at));
        let (implemented, self_type) = match middle {
            Some(at) => (Some(tokens.part(start..at)), tokens.part(at + 1..end)),
            None => (None, tokens.part(start..end)),
        };
        ImplHeader { parameters: generics.names, implemented, self_type }
    }
}

/// A list of generic parameters, such as `<T: Ord, const N: usize>`.
pub struct Generics {
    pub names: Vec<String>,
    /// The index after the `>`.
    pub end: usize,
}

impl Generics {
    /// Reads the list that starts at `start`. If none does, the result is empty and ends there.
    pub fn at(tokens: &Tokens, start: usize) -> Generics {
        let mut names = Vec::new();
        if !tokens.is(start, "<") {
            return Generics { names, end: start };
        }
        let mut depth = 1;
        let mut at = start + 1;
        while at < tokens.len() && depth > 0 {
            // A group before a name is the name's attribute.
            let is_name = tokens.follows(at, "<")
                || tokens.follows(at, ",")
                || tokens.follows_word(at, "const")
                || tokens.group(at - 1).is_some();
            if depth == 1 && is_name {
                names.extend(tokens.word(at));
            }
            if tokens.is(at, "<") {
                depth += 1;
            } else if tokens.is(at, ">") && !tokens.follows(at, "-") {
                depth -= 1;
            }
            at += 1;
        }
        Generics { names, end: at }
    }
}
