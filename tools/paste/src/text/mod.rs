//! Reading and editing Rust text. Every step uses this folder, and the folder uses no step.
//!
//! - `source` edits text, and remembers which file and line each line came from.
//! - `tokens` answers small questions about tokens, such as "is there a `::` here?".
//! - `imports` reads `use` statements.
//! - `expand` expands a `macro_rules!`, and `seals` cleans up its result.
//! - `privacy` hides a solution's `pub` from rustc's lints.

pub mod expand;
pub mod imports;
pub mod privacy;
pub mod seals;
pub mod source;
pub mod tokens;
