//! Finding the types and traits without which nothing can use an `impl`.
//!
//! No path leads to an impl, so it stays when all that it is about stays. `impl Add<Small> for Big`
//! needs `Big`. It needs `Small` too, but only if `Big` has another impl of `Add`, a *rival*. Without
//! a rival, rustc infers `Small` in `big + Default::default()`, though no code names that type.

use super::resolver::Resolver;
use crate::shake::index::{Id, Index, Kind};
use crate::shake::syntax::Sorts;
use crate::shake::syntax::impls::{Generics, ImplHeader};
use crate::shake::syntax::paths::{PathAt, full_path_at, head};
use crate::text::seals::unsealed;
use crate::text::tokens::Tokens;
use proc_macro2::Delimiter;
use std::collections::{BTreeSet, HashMap};

/// A type or trait of the paste, as the set of definitions that its name may mean.
pub type Named = BTreeSet<Id>;

/// What one impl is about.
pub struct Subject {
    /// Whether it is the impl of a trait, and no inherent impl.
    pub has_trait: bool,
    /// Every trait of the paste that its trait may be.
    pub candidates: Vec<Id>,
    pub may_be_foreign: bool,
    /// The impl is of no use unless all of these stay. Its bounds are not among them: a trait that
    /// is named only in a bound stays because of the impl, and not the other way round.
    pub needs: Vec<Named>,
}

/// A type or trait as an impl's first line has it, such as `Map<Key, u8>`.
struct Written {
    /// `Map`, if that surely belongs to the paste.
    head: Option<Named>,
    /// The other names that belong to the paste: `Key`.
    arguments: Vec<Named>,
    /// A text that is the same for `Map<Key, u8>` and for `Map<u8, u8>`.
    outline: String,
    text: String,
}

/// The first line of one impl, with its names resolved.
struct Header {
    id: Id,
    implemented: Option<Written>,
    /// See [`Subject::candidates`].
    candidates: Vec<Id>,
    self_type: Written,
}

/// The impls of one trait for one type, or for all the types of one outline.
#[derive(PartialEq, Eq, Hash)]
struct Family<'a> {
    trait_outline: &'a str,
    self_type: &'a str,
}

/// The subject of each impl among `nodes`, which are all those of one unit.
pub fn subjects(resolver: &mut Resolver, nodes: &[Id]) -> HashMap<Id, Subject> {
    let index = resolver.index;
    let mut reader = Reader { index, resolver, open_aliases: Vec::new() };
    let headers: Vec<Header> = nodes.iter().filter_map(|&id| reader.header(id)).collect();

    let mut family_sizes: HashMap<Family, usize> = HashMap::new();
    for Header { id, implemented, self_type, .. } in &headers {
        // Of two impls under a `cfg`, each may be the only one. So they do not count as rivals.
        if let Some(implemented) = implemented
            && !index[*id].is_conditional
        {
            for self_type in BTreeSet::from([&self_type.outline, &self_type.text]) {
                let family = Family { trait_outline: &implemented.outline, self_type };
                *family_sizes.entry(family).or_default() += 1;
            }
        }
    }
    headers.iter().map(|header| (header.id, header.subject(&family_sizes))).collect()
}

impl Header {
    fn subject(&self, family_sizes: &HashMap<Family, usize>) -> Subject {
        let self_type = &self.self_type;
        let candidates = self.candidates.clone();
        let mut needs = Vec::from_iter(self_type.head.clone());
        let Some(implemented) = &self.implemented else {
            // rustc may choose `impl Row<Hidden>` by a method's name, so `Hidden` is not needed.
            return Subject { has_trait: false, candidates, may_be_foreign: false, needs };
        };
        // The trait comes first, so the impl is blamed on the code that uses the trait.
        needs.splice(0..0, implemented.head.clone());

        // `From` has a rival in `std`. And `impl Add<Big> for u8` is about nothing but its arguments.
        let always_needs_arguments = implemented.outline == "From" || needs.is_empty();
        let has_rivals = |self_type: &str| {
            let family = Family { trait_outline: &implemented.outline, self_type };
            family_sizes.get(&family).is_some_and(|&size| size > 1)
        };
        if always_needs_arguments || has_rivals(&self_type.text) {
            needs.extend_from_slice(&implemented.arguments);
        }
        if always_needs_arguments || has_rivals(&self_type.outline) {
            needs.extend_from_slice(&self_type.arguments);
        }
        Subject { has_trait: true, candidates, may_be_foreign: implemented.head.is_none(), needs }
    }
}

struct Reader<'a, 'b> {
    index: &'a Index,
    resolver: &'b mut Resolver<'a>,
    /// The aliases that are being followed, one inside the other.
    open_aliases: Vec<Id>,
}

/// Where a type is written.
#[derive(Clone, Copy)]
struct Scope<'a> {
    module: Id,
    /// The generic parameters of the impl or alias.
    parameters: &'a [String],
}

/// The type is one that rustc works out, such as `<A as B>::C`. The names in it say nothing about
/// the result.
struct Computed;

impl Reader<'_, '_> {
    /// The result is `None` if the node `id` is no impl.
    fn header(&mut self, id: Id) -> Option<Header> {
        let ImplHeader { parameters, implemented, self_type } = self.index.impl_header(id)?;
        let scope = Scope { module: self.index[id].module, parameters: &parameters };
        let mut candidates = Vec::new();
        if let Some(path) = implemented.as_ref().and_then(head) {
            candidates.extend(self.resolver.path(scope.module, &path, Sorts::TYPE).targets);
            candidates.retain(|&each| matches!(self.index[each].kind, Kind::Trait));
        }
        Some(Header {
            id,
            implemented: implemented.map(|tokens| self.written(scope, &tokens)),
            candidates,
            self_type: self.written(scope, &self_type),
        })
    }

    fn written(&mut self, scope: Scope, tokens: &Tokens) -> Written {
        let text = tokens.whole().to_string();
        let mut arguments = self.all_named(scope, tokens).unwrap_or_default();
        let Some(path) = head(tokens) else {
            return Written { head: None, arguments, outline: text.clone(), text };
        };
        let Ok(head) = self.named(scope, &path) else {
            return Written { head: None, arguments: Vec::new(), outline: text.clone(), text };
        };
        arguments.retain(|argument| Some(argument) != head.as_ref());
        let reference = if tokens.is(0, "&") { "&" } else { "" };
        let outline = match &head {
            Some(definitions) => format!("{reference}{definitions:?}"),
            None => format!("{reference}{}", path[path.len() - 1]),
        };
        Written { head, arguments, outline, text }
    }

    /// Every type and trait of the paste that the type `tokens` names.
    fn all_named(&mut self, scope: Scope, tokens: &Tokens) -> Result<Vec<Named>, Computed> {
        let mut found = Vec::new();
        // In `[u8; N]`, a value follows the `;`. Braces hold a value too.
        let end = tokens.statement_end(0);
        let mut at = 0;
        while at < end {
            if tokens.is_word(at, "as") || tokens.is(at, "!") {
                return Err(Computed);
            } else if let Some(group) = tokens.group(at) {
                if group.delimiter() != Delimiter::Brace {
                    found.extend(self.all_named(scope, &unsealed(group.stream()))?);
                }
            } else if let Some(PathAt { path, last }) = full_path_at(tokens, at) {
                let named = self.named(scope, &path)?;
                // The `Item` of `Iterator<Item = u8>` is no type.
                if !tokens.is(last + 1, "=") && !tokens.is_colon(last + 1) {
                    found.extend(named);
                }
                at = last;
            }
            at += 1;
        }
        Ok(found)
    }

    /// What `path` names. That is `None` if it may be a parameter or something foreign.
    fn named(&mut self, scope: Scope, path: &[String]) -> Result<Option<Named>, Computed> {
        if scope.parameters.contains(&path[0]) || path[0] == "Self" {
            // `T::Item` is computed.
            return if path.len() > 1 { Err(Computed) } else { Ok(None) };
        }
        let mut named = Named::new();
        let mut may_be_foreign = false;
        for id in self.resolver.path(scope.module, path, Sorts::TYPE).targets {
            let definitions = match self.index[id].kind {
                Kind::Type { .. } | Kind::Trait => Some(Named::from([id])),
                Kind::Alias if !self.open_aliases.contains(&id) => self.behind_alias(id)?,
                _ => None,
            };
            may_be_foreign |= definitions.is_none();
            named.extend(definitions.unwrap_or_default());
        }
        Ok(if may_be_foreign || named.is_empty() { None } else { Some(named) })
    }

    /// [`named`](Self::named), for the type on the right of the alias `id`.
    fn behind_alias(&mut self, id: Id) -> Result<Option<Named>, Computed> {
        let tokens = unsealed(self.index[id].tokens.clone());
        let generics = Generics::at(&tokens, tokens.find_word("type").unwrap_or(0) + 2);
        let equals = (generics.end..tokens.len()).find(|&at| tokens.is(at, "="));
        let meaning = tokens.part(equals.ok_or(Computed)? + 1..tokens.len());
        let scope = Scope { module: self.index[id].module, parameters: &generics.names };

        self.open_aliases.push(id);
        let is_computed = self.all_named(scope, &meaning).is_err();
        let named = match head(&meaning) {
            _ if is_computed => Err(Computed),
            Some(path) => self.named(scope, &path),
            None => Ok(None),
        };
        self.open_aliases.pop();
        named
    }
}
