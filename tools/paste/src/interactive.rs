//! Keeping an interactive solution off a proconio that waits for the end of its input.

use crate::load::SiteCrate;
use crate::text::source::Source;
use crate::text::tokens::words;
use anyhow::Result;
use cargo_metadata::semver::Version;
use judge::Problem;
use workspace::Solution;

/// Before 0.6, proconio reads all of stdin in a release build.
pub fn reads_all_input(copy: &SiteCrate) -> bool {
    *copy.ours.name == "proconio" && copy.version < Version::new(0, 6, 0)
}

/// A wrong yes only makes the file larger. So besides the problem's own word, any flush counts,
/// but for one that a solution makes once, at the end of `main`.
pub fn may_be(solution: Solution, problem: &Problem) -> Result<bool> {
    if problem.settings.is_interactive() {
        return Ok(true);
    }
    let mut file = Source::read(solution.target.src_path.as_std_path())?.parse()?;
    for item in &mut file.items {
        if let syn::Item::Fn(function) = item
            && function.sig.ident == "main"
            && let Some(syn::Stmt::Expr(syn::Expr::MethodCall(_) | syn::Expr::Try(_), _)) =
                function.block.stmts.last()
        {
            function.block.stmts.pop();
        }
    }
    let words = words(quote::ToTokens::into_token_stream(file));
    Ok(words.iter().any(|word| word == "flush" || word.ends_with("_interactive")))
}
