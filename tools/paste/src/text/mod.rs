//! Spans, edits and tokens, under all of the steps.

pub mod imports;
pub mod source;
pub mod tokens;
