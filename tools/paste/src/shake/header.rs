//! The types and traits without which nothing can use an `impl`.

use super::index::{Id, Index, Kind, OUTSIDE, TYPE};
use super::items::{is_any, opened};
use super::mentions::path_at;
use super::resolve::Resolver;
use crate::text::imports::Path;
use crate::text::tokens::Tokens;
use proc_macro2::Delimiter;
use std::collections::{BTreeSet, HashMap};

/// A type or trait of the paste, as the definitions that it may be.
pub type Named = BTreeSet<Id>;

#[derive(Default)]
pub struct Header {
    /// The trait, if it is surely one of the paste's.
    pub own_trait: Option<Named>,
    /// Every trait of the paste that it may be.
    pub traits: Vec<Id>,
    pub is_inherent: bool,
    /// The impl is of no use unless all of these are. Bounds are left out: a trait that is named
    /// only there is needed by the impl, not the other way round.
    pub needs: Vec<Named>,
}

/// A type or trait as written, such as `Map<Key, u8>`.
#[derive(Default)]
struct Written {
    head: Option<Named>,
    arguments: Vec<Named>,
    /// The same for all that look alike but for their arguments.
    outline: String,
    text: String,
}

/// The header of each of `impls`, which are all those of one library.
pub fn all(index: &Index, resolver: &mut Resolver, impls: &[Id]) -> HashMap<Id, Header> {
    let mut reader = Reader { index, resolver, aliases: Vec::new() };
    let parts: Vec<_> = impls.iter().map(|&id| reader.parts(id)).collect();
    let mut counts: HashMap<(&str, &str), usize> = HashMap::new();
    // Of two impls under a `cfg`, each may be the only one.
    let certain = impls.iter().zip(&parts).filter(|(id, _)| !index[**id].is_conditional);
    for (_, (implemented, _, of)) in certain {
        for key in BTreeSet::from([&of.outline, &of.text]) {
            *counts.entry((&implemented.outline, key)).or_default() += 1;
        }
    }
    let header = |(implemented, traits, of): &(Written, Vec<Id>, Written)| {
        let is_inherent = implemented.text.is_empty();
        // From an impl without rivals, rustc infers arguments that no code names. It may also
        // choose among inherent impls by the method's name. `From` has a rival in `std`.
        let has_rivals = |key: &str| {
            !is_inherent
                && (counts
                    .get(&(implemented.outline.as_str(), key))
                    .is_some_and(|&count| count > 1)
                    || implemented.outline == "From"
                    || implemented.head.is_none() && of.head.is_none())
        };
        let mut needs = Vec::from_iter(implemented.head.iter().chain(&of.head).cloned());
        needs.extend(implemented.arguments.iter().filter(|_| has_rivals(&of.text)).cloned());
        needs.extend(of.arguments.iter().filter(|_| has_rivals(&of.outline)).cloned());
        Header { own_trait: implemented.head.clone(), traits: traits.clone(), is_inherent, needs }
    };
    impls.iter().copied().zip(parts.iter().map(header)).collect()
}

struct Reader<'a, 'b> {
    index: &'a Index,
    resolver: &'a mut Resolver<'b>,
    /// The aliases that are being followed.
    aliases: Vec<Id>,
}

/// A type that rustc works out, such as `<A as B>::C`. The names in it say nothing of the result.
struct Computed;

impl Reader<'_, '_> {
    /// The trait, the definitions that it may be, and the type.
    fn parts(&mut self, id: Id) -> (Written, Vec<Id>, Written) {
        let (module, (parameters, implemented, of)) =
            (self.index[id].module, split(self.index, id));
        let of = self.written(module, &of, &parameters);
        let Some(implemented) = implemented else { return (Written::default(), Vec::new(), of) };
        let path = head(&implemented).unwrap_or_default();
        let mut traits = Vec::from_iter(self.resolver.path(module, &path, TYPE).targets);
        traits.retain(|&each| matches!(self.index[each].kind, Kind::Trait));
        (self.written(module, &implemented, &parameters), traits, of)
    }

    fn written(&mut self, module: Id, tokens: &Tokens, parameters: &[String]) -> Written {
        let text = tokens.stream(0..tokens.len()).to_string();
        let Some(path) = head(tokens) else {
            let arguments = self.named_in(module, tokens, parameters).unwrap_or_default();
            return Written { head: None, arguments, outline: text.clone(), text };
        };
        let Ok(head) = self.named(module, &path, parameters) else {
            return Written { outline: text.clone(), text, ..Written::default() };
        };
        let mut arguments = self.named_in(module, tokens, parameters).unwrap_or_default();
        arguments.retain(|argument| Some(argument) != head.as_ref());
        let name = head.as_ref().map_or(path[path.len() - 1].clone(), |ids| format!("{ids:?}"));
        Written {
            head,
            arguments,
            outline: "&".repeat(usize::from(tokens.is(0, "&"))) + &name,
            text,
        }
    }

    fn named_in(
        &mut self,
        module: Id,
        tokens: &Tokens,
        parameters: &[String],
    ) -> Result<Vec<Named>, Computed> {
        let (mut found, mut at) = (Vec::new(), 0);
        // Braces and the length of an array hold values.
        while at < tokens.statement_end(0) {
            if tokens.is_word(at, "as") || tokens.is(at, "!") {
                return Err(Computed);
            } else if let Some(group) =
                tokens.group(at).filter(|it| it.delimiter() != Delimiter::Brace)
            {
                found.extend(self.named_in(module, &opened(group.stream()), parameters)?);
            } else if let Some((path, last)) = full_path_at(tokens, at) {
                let is_label = tokens.is(last + 1, "=")
                    || tokens.is(last + 1, ":") && !tokens.is(last + 1, "::");
                found.extend(self.named(module, &path, parameters)?.filter(|_| !is_label));
                at = last;
            }
            at += 1;
        }
        Ok(found)
    }

    /// `None` if `path` may be a parameter or something from outside the paste.
    fn named(
        &mut self,
        module: Id,
        path: &[String],
        parameters: &[String],
    ) -> Result<Option<Named>, Computed> {
        if parameters.contains(&path[0]) || path[0] == "Self" {
            return if path.len() > 1 { Err(Computed) } else { Ok(None) };
        }
        let mut named = Some(Named::new());
        for id in self.resolver.path(module, path, TYPE).targets {
            let definitions = match self.index[id].kind {
                Kind::Type { .. } | Kind::Trait => Some([id].into()),
                Kind::Alias if !self.aliases.contains(&id) => self.alias(id)?,
                _ => None,
            };
            named = named.zip(definitions).map(|(known, more): (Named, Named)| &known | &more);
        }
        Ok(named.filter(|named| !named.is_empty()))
    }

    fn alias(&mut self, id: Id) -> Result<Option<Named>, Computed> {
        let (tokens, module) = (opened(self.index[id].tokens.clone()), self.index[id].module);
        let keyword = (0..tokens.len()).find(|&at| tokens.is_word(at, "type")).unwrap_or(0);
        let (parameters, after) = generics(&tokens, keyword + 2);
        let equals = (after..tokens.len()).find(|&at| tokens.is(at, "=")).ok_or(Computed)?;
        let meaning = Tokens(tokens.0[equals + 1..].to_vec());
        self.aliases.push(id);
        let named =
            self.named_in(module, &meaning, &parameters).and_then(|_| match head(&meaning) {
                Some(path) => self.named(module, &path, &parameters),
                None => Ok(None),
            });
        self.aliases.pop();
        named
    }
}

/// The parameters of an impl, its trait and its type.
pub fn split(index: &Index, id: Id) -> (Vec<String>, Option<Tokens>, Tokens) {
    let tokens = opened(index[id].tokens.clone());
    let find = |word: &str| (0..tokens.len()).find(|&at| tokens.is_word(at, word));
    let (parameters, start) = generics(&tokens, find("impl").unwrap_or(0) + 1);
    let end = find("where").unwrap_or(tokens.len()).max(start);
    let is_binder = |at: usize| tokens.is(at + 1, "<") && tokens.is(at + 2, "'");
    let middle = (start..end).find(|&at| tokens.is_word(at, "for") && !is_binder(at));
    let part = |from: usize, to: usize| Tokens(tokens.0[from..to].to_vec());
    (parameters, middle.map(|at| part(start, at)), part(middle.map_or(start, |at| at + 1), end))
}

/// The name of a trait, or the type of an impl.
pub fn title(index: &Index, owner: Id) -> String {
    match index[owner].kind {
        Kind::Impl => split(index, owner).2.0.iter().map(ToString::to_string).collect(),
        _ => index[owner].name.clone(),
    }
}

/// The names in the `<…>` at `at`, if there is one, and the index after it.
fn generics(tokens: &Tokens, mut at: usize) -> (Vec<String>, usize) {
    let (mut names, mut depth) = (Vec::new(), 0);
    while at < tokens.len() && (depth > 0 || tokens.is(at, "<")) {
        let is_first = tokens.follows(at, "<") || tokens.follows(at, ",");
        if depth == 1
            && (is_first || tokens.follows_word(at, "const") || tokens.group(at - 1).is_some())
        {
            names.extend(tokens.word(at));
        }
        depth += i32::from(tokens.is(at, "<"))
            - i32::from(tokens.is(at, ">") && !tokens.follows(at, "-"));
        at += 1;
        if depth == 0 {
            break;
        }
    }
    (names, at)
}

/// The path that a type or trait starts with, after any `&` or `dyn`.
fn head(tokens: &Tokens) -> Option<Path> {
    let is_prefix = |&at: &usize| {
        tokens.is(at, "&")
            || tokens.is(at, "'")
            || tokens.follows(at, "'")
            || is_any(tokens, at, &["dyn", "mut"])
    };
    let (path, last) = full_path_at(tokens, (0..tokens.len()).find(|at| !is_prefix(at))?)?;
    (!tokens.is(last + 1, "!")).then_some(path)
}

fn full_path_at(tokens: &Tokens, at: usize) -> Option<(Path, usize)> {
    let is_rooted = tokens.is(at, "::");
    let (mut path, last) = path_at(tokens, if is_rooted { at + 2 } else { at });
    if path.is_empty() || tokens.follows(at, "'") {
        return None;
    } else if is_rooted {
        path.insert(0, OUTSIDE.to_owned());
    }
    Some((path, last))
}
