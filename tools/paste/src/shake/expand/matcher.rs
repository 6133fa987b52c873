//! Matching a call's arguments against the left side of a rule.

use super::{repetition, token_length};
use crate::text::tokens::Tokens;
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::{ParseStream, Parser};

pub struct Matcher(Vec<Part>);

enum Part {
    Token(Vec<TokenTree>),
    Group(Delimiter, Matcher),
    Variable { name: String, kind: Ident },
    Repetition { inside: Matcher, separator: Vec<TokenTree>, operator: char },
}

/// What a matcher, or one round of a repetition, took.
#[derive(Default)]
pub struct Bindings {
    pub variables: Vec<(String, Vec<TokenTree>)>,
    /// For each repetition, the variables in it and its rounds.
    pub repetitions: Vec<(Vec<String>, Vec<Bindings>)>,
    /// The tokens of a round that could go without disturbing its neighbours.
    pub entry: Option<Vec<TokenTree>>,
}

impl Matcher {
    pub fn new(pattern: TokenStream) -> Matcher {
        let (tokens, mut parts, mut at) = (Tokens::new(pattern), Vec::new(), 0);
        while at < tokens.len() {
            let is_variable = tokens.is(at, "$") && tokens.is(at + 2, ":");
            let (part, length) = match (repetition(&tokens, at), tokens.0.get(at + 3)) {
                (Some((inside, separator, operator, length)), _) => {
                    let (inside, separator) = (Matcher::new(inside), separator.to_vec());
                    (Part::Repetition { inside, separator, operator }, length)
                }
                (_, Some(TokenTree::Ident(kind))) if is_variable => {
                    let name = tokens.word(at + 1).unwrap_or_default();
                    (Part::Variable { name, kind: kind.clone() }, 4)
                }
                _ => match tokens.group(at) {
                    Some(group) => (Part::Group(group.delimiter(), Self::new(group.stream())), 1),
                    None => {
                        let length = token_length(&tokens, at);
                        (Part::Token(tokens.0[at..at + length].to_vec()), length)
                    }
                },
            };
            parts.push(part);
            at += length;
        }
        Matcher(parts)
    }

    pub fn depths(&self) -> HashMap<String, usize> {
        let depths = |part: &Part| match part {
            Part::Token(_) => HashMap::new(),
            Part::Group(_, inside) => inside.depths(),
            Part::Variable { name, .. } => [(name.clone(), 0)].into(),
            Part::Repetition { inside, .. } => {
                inside.depths().into_iter().map(|(name, depth)| (name, depth + 1)).collect()
            }
        };
        self.0.iter().flat_map(depths).collect()
    }

    pub fn bind(&self, tokens: &Tokens) -> Option<Bindings> {
        let mut bindings = Bindings::default();
        (self.take(tokens, 0, &mut bindings)? == tokens.len()).then_some(bindings)
    }

    /// Matches from `at`, and returns where that ended. Being greedy is right, because rustc
    /// rejects a call that could be read in two ways.
    fn take(&self, tokens: &Tokens, mut at: usize, bindings: &mut Bindings) -> Option<usize> {
        for part in &self.0 {
            at = match part {
                Part::Token(token) => after_token(tokens, at, token)?,
                Part::Group(delimiter, inside) => {
                    let group = tokens.group(at).filter(|it| it.delimiter() == *delimiter)?;
                    let group = Tokens::new(group.stream());
                    (inside.take(&group, 0, bindings)? == group.len()).then_some(at + 1)?
                }
                Part::Variable { name, kind } => {
                    let end = at + fragment_length(tokens, at, &kind.to_string())?;
                    bindings.variables.push((name.clone(), sealed(tokens.0.get(at..end)?, kind)));
                    end
                }
                Part::Repetition { inside, separator, operator } => {
                    let rounds = inside.repeat(tokens, &mut at, separator, *operator);
                    if rounds.is_empty() && *operator == '+' {
                        return None;
                    }
                    bindings.repetitions.push((inside.depths().into_keys().collect(), rounds));
                    at
                }
            };
        }
        Some(at)
    }

    fn repeat(
        &self,
        tokens: &Tokens,
        at: &mut usize,
        separator: &[TokenTree],
        operator: char,
    ) -> Vec<Bindings> {
        let mut rounds = Vec::new();
        while *at < tokens.len() && (operator != '?' || rounds.is_empty()) {
            let is_separated = !rounds.is_empty() && !separator.is_empty();
            let start = if is_separated { after_token(tokens, *at, separator) } else { Some(*at) };
            let mut round = Bindings::default();
            let end = start.and_then(|start| self.take(tokens, start, &mut round));
            let Some(end) = end.filter(|end| end > at) else { break };
            let is_closed = tokens.is(end - 1, ";") || tokens.is_group(end - 1, Delimiter::Brace);
            let is_entry = operator == '*' && separator.is_empty() && is_closed;
            round.entry = is_entry.then(|| tokens.0[*at..end].to_vec());
            rounds.push(round);
            *at = end;
        }
        rounds
    }
}

fn after_token(tokens: &Tokens, at: usize, token: &[TokenTree]) -> Option<usize> {
    let end = at + token_length(tokens, at);
    let is_same = |pair: (&TokenTree, &TokenTree)| match pair {
        (TokenTree::Ident(a), TokenTree::Ident(b)) => a == b,
        (TokenTree::Punct(a), TokenTree::Punct(b)) => a.as_char() == b.as_char(),
        (TokenTree::Literal(a), TokenTree::Literal(b)) => a.to_string() == b.to_string(),
        _ => false,
    };
    let found = tokens.0.get(at..end)?;
    (found.len() == token.len() && found.iter().zip(token).all(is_same)).then_some(end)
}

/// The next macro cannot look into most fragments. The span of the invisible brackets around one
/// tells its kind.
fn sealed(fragment: &[TokenTree], kind: &Ident) -> Vec<TokenTree> {
    if kind == "tt" || kind == "ident" || kind == "lifetime" {
        return fragment.to_vec();
    }
    let mut group = Group::new(Delimiter::None, fragment.iter().cloned().collect());
    group.set_span(kind.span());
    vec![group.into()]
}

/// Whether a fragment of `kind` may start with a sealed one of the kind `sealed`.
fn may_start(kind: &str, sealed: &str) -> bool {
    let others: &[&str] = match kind {
        "tt" | "vis" | "stmt" => return true,
        "ty" | "path" | "meta" => &["ty", "path"],
        "expr" | "expr_2021" => &["expr", "expr_2021", "literal", "path", "block"],
        "literal" => &["expr", "expr_2021"],
        "pat" | "pat_param" => &["pat", "pat_param", "expr", "literal", "path", "ty"],
        "item" => &["vis", "path"],
        _ => &[],
    };
    kind == sealed || others.contains(&sealed)
}

fn fragment_length(tokens: &Tokens, at: usize, kind: &str) -> Option<usize> {
    let sealed = tokens.group(at).filter(|group| group.delimiter() == Delimiter::None);
    if let Some(sealed) = sealed.filter(|_| kind != "tt").and_then(|it| it.span().source_text()) {
        let is_alone = at + 1 == tokens.len() || tokens.is(at + 1, ",") || tokens.is(at + 1, ";");
        if kind == "vis" || kind == sealed && (is_alone || kind != "expr" && kind != "pat") {
            return Some(usize::from(kind == sealed));
        } else if !may_start(kind, &sealed) {
            return None;
        }
    }
    let is_word = matches!(tokens.0.get(at), Some(TokenTree::Ident(_)));
    let parse: fn(ParseStream) -> syn::Result<()> = match kind {
        "tt" => return (at < tokens.len()).then(|| token_length(tokens, at)),
        "ident" => return (is_word && !tokens.is_word(at, "_")).then_some(1),
        "lifetime" => return tokens.is(at, "'").then_some(2),
        "block" => return tokens.is_group(at, Delimiter::Brace).then_some(1),
        "expr" | "expr_2021" if tokens.is_word(at, "_") || tokens.is_word(at, "let") => {
            return None;
        }
        "stmt" if tokens.is_word(at, "let") => return Some(tokens.statement_end(at) - at),
        "expr" | "expr_2021" | "stmt" => |input| input.parse::<syn::Expr>().map(drop),
        "item" => |input| input.parse::<syn::Item>().map(drop),
        "literal" => |input| input.parse::<syn::Lit>().map(drop),
        "meta" => |input| input.parse::<syn::Meta>().map(drop),
        "pat" => |input| syn::Pat::parse_multi_with_leading_vert(input).map(drop),
        "pat_param" => |input| syn::Pat::parse_single(input).map(drop),
        "path" => |input| input.parse::<syn::Path>().map(drop),
        "ty" => |input| input.parse::<syn::Type>().map(drop),
        "vis" => |input| input.parse::<syn::Visibility>().map(drop),
        _ => return None,
    };
    parsed_length(tokens, at, parse)
}

/// Shows the parser a window that doubles, so that a long list takes linear time.
fn parsed_length(
    tokens: &Tokens,
    at: usize,
    parse: fn(ParseStream) -> syn::Result<()>,
) -> Option<usize> {
    /// A parser that stops this far from the end has not stopped for lack of tokens.
    const LOOK_AHEAD: usize = 3;
    let count_rest = |input: ParseStream| {
        parse(input)?;
        Ok(input.parse::<TokenStream>()?.into_iter().count())
    };
    let mut window = 2 * LOOK_AHEAD;
    loop {
        let end = tokens.len().min(at + window);
        match count_rest.parse2(tokens.stream(at..end)) {
            Ok(rest) if rest >= LOOK_AHEAD || end == tokens.len() => {
                return (end - at).checked_sub(rest);
            }
            _ if end == tokens.len() => return None,
            _ => window *= 2,
        }
    }
}
