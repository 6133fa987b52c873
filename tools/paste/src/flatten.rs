//! One text for one crate: its modules inlined, its `cfg`s settled and its tests gone.

use crate::cfg::Cfg;
use crate::includes::{self, Environment};
use crate::source::{Edit, Source};
use crate::tokens::{Tokens, name, range_of, string_value};
use anyhow::{Result, ensure};
use proc_macro2::{Delimiter, TokenStream};
use quote::ToTokens;
use std::ops::Range;
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

/// Deeper than this, a file is surely including itself.
const MAX_DEPTH: usize = 32;

#[derive(Default)]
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
        ensure!(depth < MAX_DEPTH, "{} includes itself", path.display());
        let source = Source::read(path)?;
        let mut pass = Pass {
            flattener: self,
            source: &source,
            path,
            depth,
            modules,
            path_base: folder_of(path),
            edits: Vec::new(),
            removed: Vec::new(),
            error: None,
        };
        match source.parse() {
            Ok(file) => pass.visit_file(&file),
            // `include!` also takes an expression.
            Err(_) if depth > 0 && syn::parse2::<syn::Expr>(source.tokens()?).is_ok() => {}
            Err(error) => return Err(error),
        }
        if let Some(error) = pass.error.take() {
            return Err(error);
        }
        pass.rewrite_tokens(source.tokens()?)?;
        Ok(source.edited(pass.edits))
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
    removed: Vec<Range<usize>>,
    error: Option<anyhow::Error>,
}

impl Pass<'_> {
    fn settle(&self, inside: TokenStream) -> Option<Vec<String>> {
        crate::attributes::settle(inside, &self.flattener.cfg, self.flattener.is_library)
    }

    /// The outer attributes of `syntax`, once settled.
    fn attributes(&self, syntax: &impl ToTokens) -> Vec<String> {
        let tokens = Tokens::new(syntax.to_token_stream());
        let insides =
            (0..).step_by(2).map_while(|at| tokens.group(at + 1).filter(|_| tokens.is(at, "#")));
        insides
            .flat_map(|inside| {
                self.settle(inside.stream()).unwrap_or(vec![inside.stream().to_string()])
            })
            .collect()
    }

    /// Removes `syntax` if it is a test or is configured out, and says whether it stays.
    fn keeps(&mut self, syntax: &impl ToTokens) -> bool {
        if !self
            .attributes(syntax)
            .iter()
            .any(|attribute| attribute == "cfg(any())" || attribute == "test")
        {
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
        self.removed.push(removal.range.clone());
        self.edits.push(removal);
        false
    }

    fn path_attribute(&self, module: &syn::ItemMod) -> Option<PathBuf> {
        self.attributes(module).iter().find_map(|attribute| {
            let tokens = Tokens::new(attribute.parse().ok()?);
            Some(
                self.path_base
                    .join(string_value(tokens.0.get(2).filter(|_| tokens.is_word(0, "path"))?)?),
            )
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
            return Err(self
                .source
                .error_at(module.ident.span(), format!("{} is missing", file.display())));
        }
        let body = self.flattener.file(&file, modules, self.depth + 1)?;
        self.edits
            .push(Edit { range: range_of(&module.semi), replacement: body.wrapped(" {", "}") });
        let paths = module.attrs.iter().filter(|attribute| attribute.path().is_ident("path"));
        self.edits.extend(paths.map(|attribute| self.source.removal(range_of(attribute))));
        Ok(())
    }

    fn rewrite_tokens(&mut self, stream: TokenStream) -> Result<()> {
        let tokens = Tokens::new(stream);
        let mut at = 0;
        while at < tokens.len() {
            let is_removed = |range: &Range<usize>| range.contains(&tokens.range(at).start);
            let matters = || {
                tokens.group(at).is_some()
                    || tokens.is(at, "#")
                    || tokens.is(at + 1, "!")
                    || tokens.is(at + 1, "::")
            };
            if !matters() || self.removed.iter().any(is_removed) {
                at += 1;
            } else if let Some(length) = self.rewrite_attribute(&tokens, at) {
                at += length;
            } else if let Some(length) = self.rewrite_macro(&tokens, at)? {
                at += length;
            } else {
                if let Some(group) = tokens.group(at) {
                    self.rewrite_tokens(group.stream())?;
                }
                at += 1;
            }
        }
        Ok(())
    }

    /// If an attribute at `at` changes, its length in tokens.
    fn rewrite_attribute(&mut self, tokens: &Tokens, at: usize) -> Option<usize> {
        let opening = if tokens.is(at + 1, "!") { "#!" } else { "#" };
        let last = at + opening.len();
        let inside = tokens
            .group(last)
            .filter(|_| tokens.is(at, "#") && tokens.is_group(last, Delimiter::Bracket))?;
        let settled: Vec<String> =
            self.settle(inside.stream())?.iter().map(|each| format!("{opening}[{each}]")).collect();
        let range = tokens.range(at).start..tokens.range(last).end;
        self.edits.push(if settled.is_empty() {
            self.source.removal(range)
        } else {
            Edit::replace(range, &settled.join(" "))
        });
        Some(opening.len() + 1)
    }

    /// If a macro call at `at` changes, its length in tokens.
    fn rewrite_macro(&mut self, tokens: &Tokens, at: usize) -> Result<Option<usize>> {
        let is_qualified =
            (tokens.is_word(at, "std") || tokens.is_word(at, "core")) && tokens.is(at + 1, "::");
        let name_at = if is_qualified { at + 3 } else { at };
        let Some(arguments) = tokens.macro_arguments(name_at) else { return Ok(None) };
        let name = tokens.word(name_at).unwrap_or_default();
        if name == "cfg" {
            let condition = self.flattener.cfg.evaluate(&Tokens::new(arguments.stream()));
            self.edits.push(Edit::replace(
                arguments.span().byte_range(),
                &format!("({})", condition.text()),
            ));
            return Ok(Some(name_at + 3 - at));
        }
        let expansion =
            includes::expand(&name, arguments.stream(), self.path, &self.flattener.environment);
        let mut last = name_at + 2;
        let replacement = match expansion
            .map_err(|error| self.source.error_at(arguments.span(), format!("{error:#}")))?
        {
            None => return Ok(None),
            Some(includes::Expansion::Literal(text)) => text.as_str().into(),
            Some(includes::Expansion::File(file)) => {
                let included = self.flattener.file(&file, folder_of(&file), self.depth + 1)?;
                if included.parse().is_ok() {
                    last += usize::from(tokens.is(last + 1, ";"));
                    included.wrapped("", "")
                } else {
                    included.wrapped("(", ")")
                }
            }
        };
        let first = if tokens.follows(at, "::") { at - 2 } else { at };
        self.edits
            .push(Edit { range: tokens.range(first).start..tokens.range(last).end, replacement });
        Ok(Some(last + 1 - at))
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
        let outer = (
            std::mem::replace(&mut self.modules, inner.clone()),
            std::mem::replace(&mut self.path_base, inner),
        );
        visit::visit_item_mod(self, module);
        (self.modules, self.path_base) = outer;
    }
}
