//! One walk over a crate, which notes what the other crates' texts may depend on.

use crate::text::imports::{Import, imports_at};
use crate::text::source::Source;
use crate::text::tokens::Tokens;
use anyhow::Result;
use proc_macro2::{Group, TokenStream};

/// The names of the modules that lead from a crate's top to one of its modules.
pub type ModulePath = Vec<String>;

#[derive(Default)]
pub struct Survey {
    /// Every `macro_rules!` whose name is written out, at any depth.
    pub macros: Vec<Macro>,
    pub uses: Vec<Use>,
    pub modules: Vec<Module>,
    /// The crates that stand in a `#[macro_use] extern crate`.
    pub macro_uses: Vec<String>,
    /// Whether `#[macro_export]` stands inside a macro's rules or arguments.
    pub exports_through_macro: bool,
}

#[derive(Clone)]
pub struct Macro {
    pub name: String,
    pub rules: Group,
    pub is_exported: bool,
}

/// One `use` statement.
pub struct Use {
    pub module: ModulePath,
    pub is_public: bool,
    pub leaves: Vec<Import>,
}

pub struct Module {
    pub path: ModulePath,
    pub is_public: bool,
}

impl Survey {
    pub fn of(source: &Source) -> Result<Survey> {
        let mut survey = Survey::default();
        survey.walk(source.tokens()?, &mut ModulePath::new(), false);
        Ok(survey)
    }

    fn walk(&mut self, stream: TokenStream, module: &mut ModulePath, is_in_macro: bool) {
        let tokens = Tokens::new(stream);
        for at in tokens.indices() {
            let Some(group) = tokens.group(at) else {
                self.note_keyword(&tokens, at, module);
                continue;
            };
            if let Some(name) = tokens.module_with_body_at(at) {
                module.push(name);
                let is_public = tokens.follows_word(at - 2, "pub");
                self.modules.push(Module { path: module.clone(), is_public });
                self.walk(group.stream(), module, is_in_macro);
                module.pop();
            } else if is_in_macro && tokens.follows(at, "#") {
                self.exports_through_macro |= tokens.is_attribute(at, "macro_export");
            } else {
                let is_macro =
                    tokens.is_macro_arguments(at) || tokens.keyword_of_rules(at).is_some();
                self.walk(group.stream(), module, is_in_macro || is_macro);
            }
        }
    }

    fn note_keyword(&mut self, tokens: &Tokens, at: usize, module: &ModulePath) {
        if tokens.is_word(at, "use") {
            let is_public = tokens.follows_word(at, "pub");
            let leaves = imports_at(tokens, at);
            self.uses.push(Use { module: module.clone(), is_public, leaves });
        } else if tokens.is_word(at, "macro_rules") {
            if let (Some(name), Some(rules)) = (tokens.word(at + 2), tokens.group(at + 3)) {
                let is_exported = tokens.attribute_before(at, "macro_export").is_some();
                self.macros.push(Macro { name, rules: rules.clone(), is_exported });
            }
        } else if tokens.is_word(at, "extern") && tokens.attribute_before(at, "macro_use").is_some()
        {
            self.macro_uses.extend(tokens.word(at + 2));
        }
    }

    pub fn defines_module(&self, name: &str) -> bool {
        self.modules.iter().any(|module| module.path.last().is_some_and(|last| last == name))
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.macros.iter().any(|each| each.name == name)
    }
}
