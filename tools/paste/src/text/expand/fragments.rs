//! How many tokens a variable such as `$value:expr` takes. What it takes is a *fragment*, and `expr`
//! is the fragment's *kind*.

use super::side::token_length;
use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

/// Reads one fragment from the start of its input.
type Parse = fn(ParseStream) -> syn::Result<()>;

/// `fragment` as the macro hands it on, which for most kinds is in a [seal](crate::text::seals).
/// The seal gets the span of the word `kind`, from which [`kind_of_seal`] reads the kind again.
pub fn sealed(fragment: &[TokenTree], kind: &Ident) -> Vec<TokenTree> {
    if kind == "tt" || kind == "ident" || kind == "lifetime" {
        return fragment.to_vec();
    }
    let mut seal = Group::new(Delimiter::None, fragment.iter().cloned().collect());
    seal.set_span(kind.span());
    vec![seal.into()]
}

fn kind_of_seal(tokens: &Tokens, at: usize) -> Option<String> {
    if !tokens.is_group(at, Delimiter::None) {
        return None;
    }
    tokens.0[at].span().source_text()
}

/// The number of tokens in the fragment of `kind` that starts at `at`, if one does.
pub fn length(tokens: &Tokens, at: usize, kind: &str) -> Option<usize> {
    if kind != "tt"
        && let Some(sealed_kind) = kind_of_seal(tokens, at)
    {
        if kind == "vis" {
            // A visibility may be empty.
            return Some(if sealed_kind == "vis" { 1 } else { 0 });
        }
        // `$a + 1` and `$a | 1` go on after the seal.
        let may_go_on = kind == "expr" || kind == "pat";
        let is_alone = at + 1 == tokens.len() || tokens.is(at + 1, ",") || tokens.is(at + 1, ";");
        if kind == sealed_kind && (is_alone || !may_go_on) {
            return Some(1);
        }
        if !may_start_with(kind, &sealed_kind) {
            return None;
        }
    }
    match kind {
        "tt" if at < tokens.len() => Some(token_length(tokens, at)),
        "ident" if tokens.is_identifier(at) && !tokens.is_word(at, "_") => Some(1),
        "lifetime" if tokens.is(at, "'") => Some(2),
        "block" if tokens.is_group(at, Delimiter::Brace) => Some(1),
        // `syn` reads these two words as expressions, and a macro does not.
        "expr" | "expr_2021" if tokens.is_any_word(at, &["_", "let"]) => None,
        "stmt" if tokens.is_word(at, "let") => Some(tokens.statement_end(at) - at),
        _ => parsed_length(tokens, at, parser_of(kind)?),
    }
}

/// Whether a fragment of `kind` may start with a sealed fragment of `sealed_kind`.
fn may_start_with(kind: &str, sealed_kind: &str) -> bool {
    let others: &[&str] = match kind {
        "stmt" => return true,
        "ty" | "path" | "meta" => &["ty", "path"],
        "expr" | "expr_2021" => &["expr", "expr_2021", "literal", "path", "block"],
        "literal" => &["expr", "expr_2021"],
        "pat" | "pat_param" => &["pat", "pat_param", "expr", "literal", "path", "ty"],
        "item" => &["vis", "path"],
        _ => &[],
    };
    kind == sealed_kind || others.contains(&sealed_kind)
}

fn parser_of(kind: &str) -> Option<Parse> {
    fn skip<T: syn::parse::Parse>(input: ParseStream) -> syn::Result<()> {
        input.parse::<T>().map(drop)
    }
    let parse = match kind {
        "expr" | "expr_2021" | "stmt" => skip::<syn::Expr>,
        "item" => skip::<syn::Item>,
        "literal" => skip::<syn::Lit>,
        "meta" => skip::<syn::Meta>,
        "pat" => |input: ParseStream| syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat_param" => |input: ParseStream| syn::Pat::parse_single(input).map(drop),
        "path" => skip::<syn::Path>,
        "ty" => skip::<syn::Type>,
        "vis" => skip::<syn::Visibility>,
        _ => return None,
    };
    Some(parse)
}

/// How many tokens `parse` takes from `at` on.
///
/// `syn` copies all the tokens that it is given. So it gets only a window of them, which doubles
/// until it is wide enough. A call with a long list then takes linear time.
fn parsed_length(tokens: &Tokens, at: usize, parse: Parse) -> Option<usize> {
    /// A parser that leaves this many tokens unread has not stopped for lack of tokens.
    const LOOK_AHEAD: usize = 3;
    let count_unread = |input: ParseStream| {
        parse(input)?;
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    let mut window = 2 * LOOK_AHEAD;
    loop {
        let end = tokens.len().min(at + window);
        let has_all_tokens = end == tokens.len();
        match count_unread.parse2(tokens.stream(at..end)) {
            Ok(unread) if unread >= LOOK_AHEAD || has_all_tokens => {
                return (end - at).checked_sub(unread);
            }
            Err(_) if has_all_tokens => return None,
            _ => window *= 2,
        }
    }
}
