//! Bringing a crate of edition 2015 or 2018 to 2021.

use crate::refusal::{MOVE_ON, with_notes};
use crate::text::source::{Edit, Source};
use crate::text::tokens::for_each_token;
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::TokenTree;

/// Respells the tokens that edition 2021 reads otherwise, which is all that most crates need.
pub fn modernise(source: Result<Source>, edition: Edition) -> Result<Source> {
    if edition >= Edition::E2021 {
        return source;
    }
    let source = source.map_err(|error| with_notes(error, &[MOVE_ON.to_owned()]))?;
    let mut edits = Vec::new();
    for_each_token(source.tokens()?, |tokens, at| {
        if tokens.is(at, "$") && tokens.is(at + 2, ":") && tokens.is_word(at + 3, "pat") {
            edits.push(Edit::replace(tokens.range(at + 3), "pat_param"));
        } else if tokens.is(at, "...")
            && matches!(tokens.0.get(at + 3), Some(TokenTree::Literal(_)))
        {
            edits.push(Edit::replace(tokens.range(at + 2), "="));
        }
    });
    Ok(source.edited(edits))
}
