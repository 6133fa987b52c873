//! One text for one crate: its modules inlined, its `cfg`s settled and its tests gone.

mod attributed;
mod attributes;
mod cfg;
mod includes;
mod token_pass;

pub use cfg::Cfg;

use crate::refusal::Rejected;
use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, name, range_of, string_value};
use anyhow::{Result, ensure};
use attributed::Attributed;
use includes::Environment;
use proc_macro2::Group;
use quote::ToTokens;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use token_pass::Inside;

/// Deeper than this, a file is surely including itself.
const MAX_DEPTH: usize = 32;

pub struct Flattener {
    pub cfg: Cfg,
    pub environment: Environment,
    pub is_library: bool,
}

impl Flattener {
    pub fn flatten(&self, root: &Path) -> Result<Source> {
        self.file(root, folder_of(root), 0)
    }

    /// `modules` is the folder in which `mod x;` looks.
    fn file(&self, path: &Path, modules: PathBuf, depth: usize) -> Result<Source> {
        ensure!(depth < MAX_DEPTH, Rejected(format!("{} includes itself", path.display())));
        let source = Source::read(path)?;
        let mut pass = Pass { depth, modules, ..self.pass(&source, path) };
        match source.parse() {
            Ok(file) => pass.visit_file(&file),
            // `include!` also takes an expression.
            Err(_) if depth > 0 && syn::parse2::<syn::Expr>(source.tokens()?).is_ok() => {}
            Err(error) => return Err(error),
        }
        if let Some(error) = pass.error.take() {
            return Err(error);
        }
        pass.rewrite_tokens(source.tokens()?, Inside::default())?;
        Ok(source.edited(pass.edits))
    }

    /// The edits that settle the `rules` of another crate's macro for calls from this one.
    pub fn settle_macro(&self, source: &Source, rules: &Group) -> Result<Vec<Edit>> {
        let mut pass = self.pass(source, Path::new(""));
        pass.rewrite_tokens(rules.stream(), Inside::default())?;
        Ok(pass.edits)
    }

    fn pass<'a>(&'a self, source: &'a Source, path: &'a Path) -> Pass<'a> {
        let (modules, path_base) = (folder_of(path), folder_of(path));
        let (edits, removed, error) = Default::default();
        Pass { flattener: self, source, path, depth: 0, modules, path_base, edits, removed, error }
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}

struct Pass<'a> {
    flattener: &'a Flattener,
    source: &'a Source,
    path: &'a Path,
    depth: usize,
    modules: PathBuf,
    /// What `#[path]` is relative to.
    path_base: PathBuf,
    edits: Vec<Edit>,
    /// The start and the end of each piece that is gone.
    removed: BTreeMap<usize, usize>,
    error: Option<anyhow::Error>,
}

impl Pass<'_> {
    /// What `attributes` come to, once settled.
    fn settled(&self, attributes: &[syn::Attribute]) -> Vec<String> {
        let matters = |attribute: &&syn::Attribute| {
            ["cfg", "cfg_attr", "path", "test"].iter().any(|name| attribute.path().is_ident(name))
        };
        let insides = attributes.iter().filter(matters).map(|each| each.meta.to_token_stream());
        let Flattener { cfg, is_library, .. } = self.flattener;
        insides.flat_map(|inside| attributes::settled(inside, cfg, *is_library)).collect()
    }

    /// Removes `syntax` if it is a test or is configured out, and says whether it stays.
    fn keeps(&mut self, syntax: &(impl Attributed + ToTokens)) -> bool {
        let settled = self.settled(syntax.attributes());
        if !settled.iter().any(|attribute| attribute == "cfg(any())" || attribute == "test") {
            return true;
        }
        let mut removal = self.source.removal(range_of(syntax));
        // The comment above it goes too, and one of the blank lines around it.
        let text = &self.source.text;
        if removal.replacement.text.is_empty() {
            let is_comment =
                |line: &&str| line.trim_start().starts_with("// ") && !line.contains(['"', '*']);
            let above = text[..removal.range.start].split_inclusive('\n').rev();
            removal.range.start -= above.take_while(is_comment).map(str::len).sum::<usize>();
            removal.range.start -= usize::from(text[..removal.range.start].ends_with("\n\n"));
        }
        self.removed.insert(removal.range.start, removal.range.end);
        self.edits.push(removal);
        false
    }

    fn path_attribute(&self, module: &syn::ItemMod) -> Option<PathBuf> {
        self.settled(&module.attrs).iter().find_map(|attribute| {
            let tokens = Tokens::new(attribute.parse().ok()?);
            if !tokens.is_word(0, "path") {
                return None;
            }
            Some(self.path_base.join(string_value(tokens.0.get(2)?)?))
        })
    }

    fn inline(&mut self, module: &syn::ItemMod) -> Result<()> {
        let folder = self.modules.join(name(&module.ident));
        let (file, modules) = match self.path_attribute(module) {
            Some(file) => (file.clone(), folder_of(&file)),
            None if folder.join("mod.rs").is_file() => (folder.join("mod.rs"), folder),
            None => (folder.with_extension("rs"), folder),
        };
        if !file.is_file() {
            let message = format!("{} is missing", file.display());
            return Err(self.source.error_at(module.ident.span(), message));
        }
        let replacement = self.flattener.file(&file, modules, self.depth + 1)?.wrapped(" {", "}");
        self.edits.push(Edit { range: range_of(&module.semi), replacement });
        let paths = module.attrs.iter().filter(|attribute| attribute.path().is_ident("path"));
        self.edits.extend(paths.map(|attribute| self.source.removal(range_of(attribute))));
        Ok(())
    }
}

impl Visit<'_> for Pass<'_> {
    fn visit_item(&mut self, item: &syn::Item) {
        if self.keeps(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if self.keeps(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        if self.keeps(item) {
            visit::visit_trait_item(self, item);
        }
    }

    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if self.keeps(statement) {
            visit::visit_stmt(self, statement);
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.content.is_none() {
            self.error = self.error.take().or_else(|| self.inline(module).err());
            return;
        }
        let inner = self.path_attribute(module).unwrap_or(self.modules.join(name(&module.ident)));
        let outer = (self.modules.clone(), self.path_base.clone());
        (self.modules, self.path_base) = (inner.clone(), inner);
        visit::visit_item_mod(self, module);
        (self.modules, self.path_base) = outer;
    }
}
