//! Rewriting one crate for its new place, where every crate is a module of one file.
//!
//! This file walks the tokens. `scope` tracks what stands around them, and `extern_crates`, `paths`
//! and `macros` each rewrite one kind of thing.

mod extern_crates;
mod macros;
mod paths;
mod scope;

use super::exports;
use super::plan::Plan;
use crate::load::passed_names;
use crate::merge::Unit;
use crate::text::source::{Edit, Source};
use crate::text::tokens::Tokens;
use anyhow::Result;
use proc_macro2::{Group, TokenStream};
use scope::Scope;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A crate as it stands in the file.
pub struct Relocated {
    pub source: Source,
    /// The lines that the crate needs at the top of the file.
    pub glue: BTreeSet<String>,
    /// The modules of the crates that this one exports again as a whole.
    pub reexported: BTreeSet<String>,
    pub macro_uses: BTreeMap<String, String>,
}

pub fn relocate(plan: &Plan, member: Unit) -> Result<Relocated> {
    let source = &plan.crates[member].source;
    let mut relocator = Relocator {
        plan,
        member,
        source,
        externs: BTreeMap::new(),
        macro_uses: BTreeMap::new(),
        macros_in_scope: Vec::new(),
        passed_names: passed_names::find(plan.crates, member)?,
        needs: Needs::default(),
        edits: Vec::new(),
        glue: BTreeSet::new(),
        reexported: BTreeSet::new(),
    };
    for (name, &other) in &plan.crates[member].dependencies {
        relocator.externs.insert(name.clone(), plan.modules[other].clone());
    }
    relocator.restore_standard_macros()?;
    if source.text.contains("extern crate") {
        relocator.extern_crates(source.tokens()?, true);
    }
    let macro_uses = relocator.macro_uses.clone();
    relocator.walk_module(source.tokens()?, Scope::default(), 0..source.text.len());
    let Relocator { mut edits, mut glue, reexported, .. } = relocator;
    // The crate may know a site's crate by another name than the site does.
    for (alias, copy) in &plan.crates[member].provided {
        let name = copy.crate_name();
        if *alias != name && source.path_starts()?.contains(alias) {
            glue.insert(format!("extern crate {name} as {alias};"));
        }
    }
    exports::localise(plan, member, &mut edits)?;
    Ok(Relocated { source: source.edited(edits), glue, reexported, macro_uses })
}

/// What the module that is being walked has to import, because it passes these names to macros.
#[derive(Default)]
struct Needs {
    crates: BTreeSet<String>,
    own_top: bool,
}

struct Relocator<'a> {
    plan: &'a Plan<'a>,
    member: Unit,
    source: &'a Source,
    /// For each name by which the code knows another crate, its path from the top of the file.
    externs: BTreeMap<String, String>,
    /// The module of each macro that `#[macro_use] extern crate` brings in.
    macro_uses: BTreeMap<String, String>,
    /// The crate's macros that are defined above the current token, and are still in scope.
    macros_in_scope: Vec<String>,
    /// The bytes of the words that a macro may use as the start of a path.
    passed_names: BTreeMap<usize, String>,
    needs: Needs,
    edits: Vec<Edit>,
    glue: BTreeSet<String>,
    reexported: BTreeSet<String>,
}

impl<'a> Relocator<'a> {
    /// The module that `member` becomes, or `None` for the solution, which stays at the top.
    fn module_of(&self, member: Unit) -> Option<&'a str> {
        if member == Unit::Solution { None } else { Some(&self.plan.modules[member]) }
    }

    /// Walks the items of a module that has these `bytes`, and adds the imports that it needs.
    fn walk_module(&mut self, items: TokenStream, mut scope: Scope, bytes: Range<usize>) {
        let tokens = Tokens::new(items);
        scope.bare_macros = self.import_macro_uses(&tokens, bytes.start);
        let outer_needs = std::mem::take(&mut self.needs);
        scope.imported_macros = self.imported_macros(&tokens, &scope);
        let may_add_items = scope.exported.is_none();
        self.walk(&tokens, scope);
        let needs = std::mem::replace(&mut self.needs, outer_needs);
        let imports = self.import_of_own_top(&needs) + &self.imports_of_crates(&needs.crates);
        if may_add_items && !imports.is_empty() {
            self.edits.push(Edit::insert(bytes.end, &format!("\n{imports}")));
        }
    }

    fn walk(&mut self, tokens: &Tokens, mut scope: Scope) {
        self.note_definitions(tokens, &mut scope);
        for at in tokens.indices() {
            if let Some(group) = tokens.group(at) {
                self.group(tokens, at, group, &scope);
            } else if let Some(word) = tokens.word(at)
                && !scope.continues_path
            {
                self.word(tokens, at, &word, &scope);
            }
        }
    }

    fn group(&mut self, tokens: &Tokens, at: usize, group: &Group, scope: &Scope) {
        if tokens.is_macro_arguments(at) && tokens.is_word(at - 2, "stringify") {
            return;
        }
        let inner = self.scope_inside(tokens, at, scope);
        if tokens.keyword_of_rules(at).is_some() {
            self.macros_in_scope.extend(tokens.word(at - 1));
        }
        let (macros_before, macro_uses) = (self.macros_in_scope.len(), self.macro_uses.clone());
        // A definition inside a macro may end up anywhere, so it is taken to stay in scope.
        let mut keeps_macros = inner.is_in_macro;
        if tokens.module_with_body_at(at).is_some() {
            keeps_macros |= tokens.attribute_before(at - 2, "macro_use").is_some()
                || Tokens::new(group.stream()).is_attribute(2, "macro_use");
            let Range { start, end } = group.span().byte_range();
            self.walk_module(group.stream(), inner, start + 1..end - 1);
        } else {
            self.walk(&Tokens::new(group.stream()), inner);
        }
        if !keeps_macros {
            self.macros_in_scope.truncate(macros_before);
            self.macro_uses = macro_uses;
        }
    }

    fn word(&mut self, tokens: &Tokens, at: usize, word: &str, scope: &Scope) {
        if word == "crate" {
            self.crate_keyword(tokens, at, scope);
        } else if word == "pub" {
            self.visibility(tokens, at, scope);
        } else if tokens.follows(at, "$") {
            // The word is a macro's variable.
        } else if tokens.macro_arguments(at).is_some() && !tokens.follows(at, "::") {
            self.macro_call(tokens, at, word, scope);
        } else {
            self.path_start(tokens, at, word, scope);
        }
    }
}
