//! Reading, printing and errors: what any solution may use.

mod decode;
pub mod error;
pub mod expect;
pub mod input;
pub mod output;
pub mod print;
pub mod read;
pub mod run;
pub mod stdin;
pub mod stdout;
