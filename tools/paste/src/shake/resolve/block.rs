//! Finding all that one item's code uses.
//!
//! A function may have imports of its own, and may call macros, whose code has paths and imports too.
//! All of that is treated as one flat block: each import counts everywhere in the item, whatever its
//! order and nesting. That can only keep too much, never too little.

use super::resolver::{Found, Resolver};
use crate::shake::index::{Id, Index, Kind};
use crate::shake::syntax::Sorts;
use crate::shake::syntax::mentions::{Mentions, UsedPath};
use crate::text::imports::INSIDE;
use crate::text::tokens::is_standard_macro;
use proc_macro2::Span;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// A value, and the place in the source that it comes from.
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// What an item uses. Each span is a place in the item's own code.
#[derive(Default)]
pub struct Uses {
    /// The nodes that its paths pass.
    pub nodes: Vec<Spanned<Id>>,
    /// The names of the methods and associated items that it may use.
    pub members: Vec<Spanned<String>>,
    /// The rules of macros that it may be expanded with.
    pub rules: Vec<Spanned<Id>>,
    /// The modules that the globs inside it lead to. Their traits are in scope.
    pub globbed: BTreeSet<Id>,
    /// Whether a `cfg` outside the item may change what its code means.
    pub depends_on_cfg: bool,
}

/// Finds what `code`, which stands in `module`, uses.
pub fn uses(resolver: &mut Resolver, module: Id, code: &Mentions) -> Uses {
    let index = resolver.index;
    let mut block = Block {
        index,
        resolver,
        module,
        parts: vec![Part { code, call: None }],
        imported: HashMap::new(),
        imported_as_any_name: BTreeSet::new(),
        has_modules: false,
        calls_unknown_macro: false,
        uses: Uses::default(),
    };
    // A macro may hold an import, which may lead to another macro. So go on until no macro is new.
    let mut called = BTreeSet::new();
    loop {
        block.resolve_imports();
        let known = called.len();
        for Spanned { value: id, span } in block.called_macros() {
            if called.insert(id) {
                block.add_macro(id, span);
            }
        }
        if called.len() == known {
            return block.finish();
        }
    }
}

/// The item's own code, or the body of a rule that it may call.
#[derive(Clone)]
struct Part<'a> {
    code: &'a Mentions,
    /// For a rule, where the item calls the macro.
    call: Option<Span>,
}

impl Part<'_> {
    /// The place in the item's own code that is responsible for the place `span` in this part.
    fn blame(&self, span: Span) -> Span {
        self.call.unwrap_or(span)
    }
}

/// A word from which a macro may build a name.
struct LooseWord {
    word: String,
    span: Span,
    /// Where any path that ends with the word may lead.
    found: Found,
}

struct Block<'a, 'b> {
    index: &'a Index,
    resolver: &'b mut Resolver<'a>,
    module: Id,
    parts: Vec<Part<'b>>,
    /// What the imports and modules inside the block define.
    imported: HashMap<String, BTreeSet<Id>>,
    /// After `use $path as $name;`, any name may stand for any of these.
    imported_as_any_name: BTreeSet<Id>,
    /// Whether the block may declare a module, in which `self` and `super` mean something else.
    has_modules: bool,
    /// Whether the block calls a foreign macro that may build names from its arguments.
    calls_unknown_macro: bool,
    uses: Uses,
}

impl Block<'_, '_> {
    fn add_macro(&mut self, id: Id, call: Span) {
        self.uses.depends_on_cfg |= self.index[id].is_conditional;
        for &rule in &self.index[id].children {
            if self.resolver.ignored.contains(&rule) {
                continue;
            }
            let code = self.index[rule].mentions();
            self.uses.depends_on_cfg |= !code.conditional.is_empty();
            self.uses.rules.push(Spanned { value: rule, span: call });
            self.parts.push(Part { code, call: Some(call) });
        }
    }

    /// One import may need another that stands later, so this repeats until it learns nothing new.
    fn resolve_imports(&mut self) {
        loop {
            let known = self.count_imported();
            self.resolve_imports_once();
            if self.count_imported() == known {
                return;
            }
        }
    }

    fn count_imported(&self) -> usize {
        let by_name: usize = self.imported.values().map(BTreeSet::len).sum();
        by_name + self.imported_as_any_name.len() + self.uses.globbed.len()
    }

    fn resolve_imports_once(&mut self) {
        for Part { code, .. } in self.parts.clone() {
            self.has_modules |= !code.modules.is_empty() || code.builds_imports;
            for name in &code.modules {
                self.imported.entry(name.clone()).or_default().insert(Id::BLOCK);
            }
            for import in &code.imports {
                let targets = self.path(&import.path, Sorts::ANY).targets;
                match &import.name {
                    Some(name) => self.imported.entry(name.clone()).or_default().extend(targets),
                    None => self.uses.globbed.extend(targets),
                }
            }
        }
        // An import that a macro builds may be of any loose word, under any name or as a glob.
        if self.parts.iter().any(|part| part.code.builds_imports) {
            for loose in self.loose_words() {
                self.imported_as_any_name.extend(loose.found.targets);
            }
            self.imported_as_any_name.insert(Id::BLOCK);
            self.uses.globbed.extend(&self.imported_as_any_name);
        }
    }

    /// The macros that the block may call, as far as its parts are known.
    fn called_macros(&mut self) -> Vec<Spanned<Id>> {
        let mut called = Vec::new();
        let mut add = |macros: Vec<Id>, span| {
            called.extend(macros.into_iter().map(|value| Spanned { value, span }));
        };
        for part in self.parts.clone() {
            for (UsedPath { path, sorts }, &span) in &part.code.paths {
                if *sorts == Sorts::CALLED_MACRO {
                    add(self.macros_at(path), part.blame(span));
                }
            }
            // After `use name as other;`, the call `other!()` may be of a macro that stands above.
            for import in &part.code.imports {
                if let [name] = import.path.as_slice() {
                    add(self.resolver.textual_macros(self.module, name), part.blame(import.span));
                }
            }
        }
        for LooseWord { word, span, found } in self.loose_words() {
            add(self.only_macros(found.targets), span);
            add(self.resolver.textual_macros(self.module, &word), span);
        }
        called
    }

    /// The macros of the paste that `path!(…)` may call.
    fn macros_at(&mut self, path: &[String]) -> Vec<Id> {
        let targets = self.path(path, Sorts::CALLED_MACRO).targets;
        let mut macros = self.only_macros(targets);
        if let [name] = path {
            macros.extend(self.resolver.textual_macros(self.module, name));
        }
        let name = &path[path.len() - 1];
        let is_local = self.parts.iter().any(|part| part.code.macros.contains(name));
        // The macros of `std` are known to build no name from their arguments.
        let is_plain = is_standard_macro(name) || name == "macro_rules";
        self.calls_unknown_macro |= macros.is_empty() && !is_local && !is_plain;
        macros
    }

    fn only_macros(&self, targets: BTreeSet<Id>) -> Vec<Id> {
        targets.into_iter().filter(|&id| matches!(self.index[id].kind, Kind::Macro)).collect()
    }

    /// Follows every path that can be spelled with the loose words. The list is empty if no macro of
    /// the block builds names.
    fn loose_words(&mut self) -> Vec<LooseWord> {
        let builds = |part: &Part| part.code.builds_names || part.code.builds_imports;
        if !self.calls_unknown_macro && !self.parts.iter().any(builds) {
            return Vec::new();
        }
        let mut spans = BTreeMap::new();
        for part in &self.parts {
            for (word, &span) in &part.code.loose_words {
                spans.entry(word).or_insert(part.blame(span));
            }
        }
        let mut words = Vec::new();
        for (word, span) in spans {
            words.push(LooseWord { word: word.clone(), span, found: Found::default() });
        }
        // Each word is looked up in the block, and in every module that some word leads to.
        let mut scopes = vec![Id::BLOCK];
        let mut seen = BTreeSet::from([Id::BLOCK]);
        while let Some(scope) = scopes.pop() {
            for loose in &mut words {
                let step = self.step(scope, &loose.word, Sorts::ANY);
                for &target in &step.targets {
                    if self.index[target].sorts == Sorts::MODULE && seen.insert(target) {
                        scopes.push(target);
                    }
                }
                loose.found.extend(&step);
            }
        }
        words
    }

    /// Now that all imports and macros are known, follows every path of every part.
    fn finish(mut self) -> Uses {
        for part in self.parts.clone() {
            for import in &part.code.imports {
                let found = self.path(&import.path, Sorts::ANY);
                self.add_passed(found, part.blame(import.span));
            }
            for (UsedPath { path, sorts }, &span) in &part.code.paths {
                let found = self.path(path, *sorts);
                self.add_passed(found, part.blame(span));
            }
            for (name, &span) in &part.code.members {
                self.uses.members.push(Spanned { value: name.clone(), span: part.blame(span) });
            }
        }
        for LooseWord { word, span, found } in self.loose_words() {
            self.add_passed(found, span);
            self.uses.members.push(Spanned { value: word, span });
        }
        self.uses
    }

    fn add_passed(&mut self, found: Found, span: Span) {
        for id in found.passed {
            self.uses.depends_on_cfg |= self.index[id].is_conditional;
            self.uses.nodes.push(Spanned { value: id, span });
        }
    }

    fn path(&mut self, path: &[String], sorts: Sorts) -> Found {
        Found::along(Id::BLOCK, path, sorts, |scope, name, sorts| self.step(scope, name, sorts))
    }

    /// [`Resolver::step`], which here also knows the scope [`Id::BLOCK`]. A name in that scope means
    /// what it means in the module around, and also what the block's own imports make of it.
    fn step(&mut self, scope: Id, name: &str, sorts: Sorts) -> Rc<Found> {
        if scope != Id::BLOCK {
            return self.resolver.step(scope, name, self.module, sorts);
        }
        let outer = self.resolver.step(self.module, name, self.module, sorts);
        if self.imported.is_empty() && self.uses.globbed.is_empty() {
            return outer;
        }
        let mut found = Found::clone(&outer);
        if self.has_modules && ["self", "super", INSIDE].contains(&name) {
            found.targets.insert(Id::BLOCK);
        }
        for &globbed in &self.uses.globbed {
            if globbed != Id::BLOCK {
                found.extend(&self.resolver.step(globbed, name, self.module, sorts));
            }
        }
        let by_name = self.imported.get(name).into_iter().flatten();
        for &target in by_name.chain(&self.imported_as_any_name) {
            if self.index[target].sorts.overlaps(sorts) {
                found.targets.insert(target);
            }
        }
        Rc::new(found)
    }
}
