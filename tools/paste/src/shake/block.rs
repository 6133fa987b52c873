//! What one item's code leads to, with the macros that it calls and the imports that any of them
//! holds. The order and nesting of those is ignored: each counts everywhere in the item.

use super::index::{ANY, Id, Index, Kind, MODULE, Sorts};
use super::mentions::{CALLED, Mentions};
use super::resolve::{Found, Resolver, follow};
use crate::text::imports::INSIDE;
use proc_macro2::Span;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// The foreign macros that are known to build no name from their arguments.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args line \
    macro_rules matches option_env panic print println stringify thread_local todo unimplemented \
    unreachable vec write writeln";

/// Something that the code refers to, and where.
pub struct Reference {
    pub span: Span,
    pub passed: Vec<Id>,
}

#[derive(Default)]
pub struct Reach {
    pub references: Vec<Reference>,
    /// The names of the methods and associated items that it may use.
    pub members: Vec<(String, Span)>,
    /// The modules whose traits its own globs bring into scope.
    pub globbed: BTreeSet<Id>,
    /// The rules of macros that it may be expanded with.
    pub rules: Vec<(Id, Span)>,
    /// Whether a `cfg` may change what the whole of it means.
    pub depends_on_cfg: bool,
}

struct Block<'a, 'b> {
    index: &'a Index,
    resolver: &'b mut Resolver<'a>,
    module: Id,
    /// The item's own code and then that of macros, each with where the item calls it.
    parts: Vec<(Rc<Mentions>, Option<Span>)>,
    imported: HashMap<String, BTreeSet<Id>>,
    /// What any name at all may have been imported as.
    renamed: BTreeSet<Id>,
    has_modules: bool,
    calls_unknown_macro: bool,
    reach: Reach,
}

/// `rules_of` gives the rules of a macro that may match, with their code.
pub fn reach<'a>(
    resolver: &mut Resolver<'a>,
    module: Id,
    own: Rc<Mentions>,
    mut rules_of: impl FnMut(Id) -> Vec<(Id, Rc<Mentions>)>,
) -> Reach {
    let index = resolver.index;
    let mut block = Block {
        index,
        resolver,
        module,
        parts: vec![(own, None)],
        imported: HashMap::new(),
        renamed: BTreeSet::new(),
        has_modules: false,
        calls_unknown_macro: false,
        reach: Reach::default(),
    };
    // A macro may hold an import, which may lead to another macro.
    let mut called = BTreeSet::new();
    loop {
        while block.resolve_imports() {}
        let known = called.len();
        for (id, span) in block.macros().into_iter().filter(|&(id, _)| called.insert(id)) {
            block.reach.depends_on_cfg |= index[id].is_conditional;
            for (rule, code) in rules_of(id) {
                block.reach.depends_on_cfg |= !code.conditional.is_empty();
                block.reach.rules.push((rule, span));
                block.parts.push((code, Some(span)));
            }
        }
        if called.len() == known {
            return block.finish();
        }
    }
}

impl Block<'_, '_> {
    /// Says whether it learned anything.
    fn resolve_imports(&mut self) -> bool {
        let size = |block: &Block| {
            let imported: usize = block.imported.values().map(BTreeSet::len).sum();
            imported + block.renamed.len() + block.reach.globbed.len()
        };
        let before = size(self);
        for (part, _) in self.parts.clone() {
            self.has_modules |= !part.modules.is_empty() || part.builds_imports;
            for name in &part.modules {
                self.imported.entry(name.clone()).or_default().insert(Index::BLOCK);
            }
            for (import, _) in &part.imports {
                let targets = self.path(&import.path, ANY).targets;
                match &import.name {
                    Some(name) => self.imported.entry(name.clone()).or_default().extend(targets),
                    None => self.reach.globbed.extend(targets),
                }
            }
        }
        if self.parts.iter().any(|(part, _)| part.builds_imports) {
            let targets = self.built().into_iter().flat_map(|(.., found)| found.targets);
            self.renamed.extend(targets.chain([Index::BLOCK]));
            self.reach.globbed.extend(&self.renamed);
        }
        size(self) > before
    }

    /// The macros that may be called.
    fn macros(&mut self) -> Vec<(Id, Span)> {
        let mut called = Vec::new();
        for (part, call) in self.parts.clone() {
            for ((path, _), &span) in part.paths.iter().filter(|((_, sorts), _)| *sorts == CALLED) {
                let (targets, name) = (self.path(path, CALLED).targets, &path[path.len() - 1]);
                let textual = self.resolver.textual_macros(self.module, name);
                let mut macros = self.only_macros(targets);
                macros.extend(textual.filter(|_| path.len() == 1));
                self.calls_unknown_macro |= macros.is_empty()
                    && !PLAIN_MACROS.split(' ').any(|plain| plain == name)
                    && !self.parts.iter().any(|(part, _)| part.macros.contains(name));
                called.extend(macros.into_iter().map(|id| (id, call.unwrap_or(span))));
            }
            for (import, span) in part.imports.iter().filter(|it| it.0.path.len() == 1) {
                let textual = self.resolver.textual_macros(self.module, &import.path[0]);
                called.extend(textual.map(|id| (id, call.unwrap_or(*span))));
            }
        }
        for (name, span, found) in self.built() {
            let textual = self.resolver.textual_macros(self.module, &name);
            called.extend(
                self.only_macros(found.targets).into_iter().chain(textual).map(|id| (id, span)),
            );
        }
        called
    }

    fn only_macros(&self, targets: BTreeSet<Id>) -> Vec<Id> {
        targets.into_iter().filter(|&id| matches!(self.index[id].kind, Kind::Macro)).collect()
    }

    /// If a macro builds names, every path that can be made of the loose words, by its last word.
    fn built(&mut self) -> Vec<(String, Span, Found)> {
        let builds = |(part, _): &(Rc<Mentions>, _)| part.builds_names || part.builds_imports;
        if !self.calls_unknown_macro && !self.parts.iter().any(builds) {
            return Vec::new();
        }
        let mut words = BTreeMap::new();
        for (part, call) in self.parts.iter().rev() {
            words.extend(part.loose.iter().map(|(word, &span)| (word, call.unwrap_or(span))));
        }
        let word = |(word, span): (&String, Span)| (word.clone(), span, Found::default());
        let mut built: Vec<(String, Span, Found)> = words.into_iter().map(word).collect();
        let (mut scopes, mut seen) = (vec![Index::BLOCK], BTreeSet::from([Index::BLOCK]));
        while let Some(scope) = scopes.pop() {
            for (word, _, found) in &mut built {
                let step = self.step(scope, word, ANY);
                let modules = step.targets.iter().filter(|&&id| self.index[id].sorts == MODULE);
                scopes.extend(modules.filter(|&&id| seen.insert(id)));
                found.extend(&step);
            }
        }
        built
    }

    fn finish(mut self) -> Reach {
        for (part, call) in self.parts.clone() {
            let imports = part.imports.iter().map(|(import, span)| (&import.path, ANY, span));
            let paths = part.paths.iter().map(|((path, sorts), span)| (path, *sorts, span));
            for (path, sorts, &span) in imports.chain(paths) {
                let passed = self.path(path, sorts).passed;
                self.refer(call.unwrap_or(span), passed);
            }
            let members = part.members.iter();
            self.reach
                .members
                .extend(members.map(|(it, &span)| (it.clone(), call.unwrap_or(span))));
        }
        for (word, span, found) in self.built() {
            self.refer(span, found.passed);
            self.reach.members.push((word, span));
        }
        self.reach
    }

    fn refer(&mut self, span: Span, passed: Vec<Id>) {
        if !passed.is_empty() {
            self.reach.depends_on_cfg |= passed.iter().any(|&id| self.index[id].is_conditional);
            self.reach.references.push(Reference { span, passed });
        }
    }

    fn path(&mut self, path: &[String], sorts: Sorts) -> Found {
        follow(Index::BLOCK, path, sorts, |scope, name, sorts| self.step(scope, name, sorts))
    }

    fn step(&mut self, scope: Id, name: &str, sorts: Sorts) -> Rc<Found> {
        if scope != Index::BLOCK {
            return self.resolver.step(scope, name, self.module, sorts);
        }
        let outer = self.resolver.step(self.module, name, self.module, sorts);
        if self.imported.is_empty() && self.reach.globbed.is_empty() {
            return outer;
        }
        let mut found = Found::clone(&outer);
        if self.has_modules && ["self", "super", INSIDE].contains(&name) {
            found.targets.insert(Index::BLOCK);
        }
        for &target in self.reach.globbed.iter().filter(|&&target| target != Index::BLOCK) {
            found.extend(&self.resolver.step(target, name, self.module, sorts));
        }
        let imported = self.imported.get(name).into_iter().flatten().chain(&self.renamed);
        found.targets.extend(imported.filter(|&&id| self.index[id].sorts & sorts != 0));
        Rc::new(found)
    }
}
