//! Keeping an interactive solution off a proconio that waits for the end of its input.

use crate::load::SiteCrate;
use crate::text::source::Source;
use crate::text::tokens::{for_each_level, string_value, words};
use anyhow::Result;
use cargo_metadata::semver::Version;
use judge::Problem;
use quote::ToTokens;
use syn::{Expr, Item, Stmt};
use workspace::Solution;

/// Before 0.6, proconio reads all of stdin in a release build.
pub fn reads_all_input(copy: &SiteCrate) -> bool {
    *copy.ours.name == "proconio" && copy.version < Version::new(0, 6, 0)
}

/// A wrong yes only makes the file larger, so any sign counts.
pub fn may_be(solution: Solution, problem: &Problem) -> Result<bool> {
    if problem.settings.is_interactive() {
        return Ok(true);
    }
    let middle = without_ends(Source::read(solution.target.src_path.as_std_path())?.parse()?);
    let (mut reads, mut asks) = (false, false);
    for_each_level(middle.to_token_stream(), &mut |tokens| {
        let calls = (0..tokens.len()).filter(|&at| tokens.macro_arguments(at).is_some());
        reads |= calls.filter_map(|at| tokens.word(at)).any(|name| is_read(&name));
        asks |= tokens.0.iter().filter_map(string_value).any(|text| text.starts_with("? "));
    });
    let flushes = words(middle.to_token_stream()).contains("flush");
    Ok(reads && (asks || flushes || problem.cases()?.is_empty()))
}

fn is_read(name: &str) -> bool {
    name.starts_with("input") || name.starts_with("read_value")
}

/// Any solution may start `main` by reading, and end it with a flush.
fn without_ends(mut file: syn::File) -> syn::File {
    for item in &mut file.items {
        let Item::Fn(function) = item else { continue };
        if function.sig.ident == "main" {
            let statements = &mut function.block.stmts;
            statements
                .pop_if(|last| matches!(last, Stmt::Expr(Expr::MethodCall(_) | Expr::Try(_), _)));
            let is_reading = |statement: &&Stmt| match statement {
                Stmt::Macro(call) => call
                    .mac
                    .path
                    .segments
                    .last()
                    .is_some_and(|name| is_read(&name.ident.to_string())),
                _ => false,
            };
            let leading = statements.iter().take_while(is_reading).count();
            statements.drain(..leading);
        }
    }
    file
}
