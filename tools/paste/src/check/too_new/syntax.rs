//! Finding the syntax that is newer than Rust 1.56, the first with edition 2021. Clippy does not look
//! at syntax, so this file has a list of what solutions and libraries commonly use.

use crate::text::source::Source;
use crate::text::tokens::{Tokens, for_each_token, is_outside_name, range_of, string_value};
use anyhow::Result;
use proc_macro2::Group;
use quote::{ToTokens, quote};
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, RangeLimits};

/// The macros of `std` whose first string is a format string.
#[rustfmt::skip]
const FORMATTING_MACROS: &[&str] = &[
    "eprint", "eprintln", "format", "format_args", "panic", "print", "println", "todo",
    "unimplemented", "unreachable", "write", "writeln",
];

/// One use of something that an older Rust lacks.
pub struct Novelty {
    /// The byte at which it starts.
    pub at: usize,
    pub what: String,
    /// The minor version that brought it: 65 for Rust 1.65.
    pub since: u32,
}

/// Every piece of recent syntax in `source`.
pub fn novelties(source: &Source) -> Result<Vec<Novelty>> {
    let mut finder = Finder { found: Vec::new() };
    finder.visit_file(&source.parse()?);
    // These are looked for among tokens, since many stand in the bodies of macros.
    for_each_token(source.tokens()?, |tokens, at| {
        if tokens.is_any_word(at, FORMATTING_MACROS)
            && let Some(name) = tokens.macro_arguments(at).and_then(captured_name)
        {
            let what = format!("`{{{name}}}` in a format string");
            finder.found.push(Novelty { at: tokens.range(at).start, what, since: 58 });
        }
    });
    Ok(finder.found)
}

/// The first variable that a format string takes from its surroundings: `x` in `("{x}")`, but not in
/// `("{x}", x = 1)`.
fn captured_name(arguments: &Group) -> Option<String> {
    let tokens = Tokens::new(arguments.stream());
    let text = tokens.0.iter().find_map(string_value)?.replace("{{", "");
    let is_given =
        |name: &str| tokens.indices().any(|at| tokens.is_word(at, name) && tokens.is(at + 1, "="));
    for after_brace in text.split('{').skip(1) {
        let inside = after_brace.split('}').next()?;
        let (value, format) = inside.split_once(':').unwrap_or((inside, ""));
        let mut names = vec![value.trim()];
        // A width or a precision is a name before `$`, as in `{:>0width$.digits$}`.
        for before_dollar in format.rsplit('$').skip(1) {
            names.push(before_dollar.rsplit(is_outside_name).next()?.trim_start_matches('0'));
        }
        for name in names {
            if name.starts_with(|first: char| first.is_alphabetic() || first == '_')
                && !is_given(name)
            {
                return Some(name.to_owned());
            }
        }
    }
    None
}

struct Finder {
    found: Vec<Novelty>,
}

impl Finder {
    fn note(&mut self, syntax: &impl ToTokens, what: &str, since: u32) {
        self.found.push(Novelty { at: range_of(syntax).start, what: what.to_owned(), since });
    }
}

/// Whether `condition` is a `let`, or is joined from conditions of which one is.
fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => has_let(&both.left) || has_let(&both.right),
        other => matches!(other, Expr::Let(_)),
    }
}

/// Whether the left side of an assignment is a pattern, as in `(a, b) = (b, a)`.
fn is_destructuring(left: &Expr) -> bool {
    matches!(
        left,
        Expr::Tuple(_) | Expr::Array(_) | Expr::Struct(_) | Expr::Call(_) | Expr::Infer(_)
    )
}

fn takes_mutable_reference(signature: &syn::Signature) -> bool {
    let parameters = Tokens::new(signature.inputs.to_token_stream());
    parameters.indices().any(|at| parameters.is(at, "&") && parameters.is_word(at + 1, "mut"))
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Assign(assignment) if is_destructuring(&assignment.left) => {
                self.note(expression, "an assignment to a pattern", 59);
            }
            Expr::Block(block) if block.label.is_some() => {
                self.note(expression, "a block with a label", 65);
            }
            Expr::Const(_) => self.note(expression, "a `const {}` block", 79),
            Expr::RawAddr(_) => self.note(expression, "`&raw`", 82),
            Expr::Closure(closure) if closure.asyncness.is_some() => {
                self.note(expression, "an `async` closure", 85);
            }
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) && has_let(expression) => {
                self.note(expression, "a let chain", 88);
            }
            Expr::Repeat(array) if matches!(*array.len, Expr::Infer(_)) => {
                self.note(expression, "`_` as a length", 89);
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }

    fn visit_local(&mut self, statement: &syn::Local) {
        if statement.init.as_ref().is_some_and(|init| init.diverge.is_some()) {
            self.note(statement, "`let … else`", 65);
        }
        visit::visit_local(self, statement);
    }

    fn visit_pat(&mut self, pattern: &syn::Pat) {
        match pattern {
            syn::Pat::Range(range) if range.end.is_some() => match range.limits {
                RangeLimits::HalfOpen(_) => self.note(pattern, "a pattern `a..b`", 80),
                _ if range.start.is_none() => self.note(pattern, "a pattern `..=b`", 66),
                _ => {}
            },
            syn::Pat::Guard(guarded) if has_let(&guarded.guard) => {
                self.note(pattern, "an `if let` guard", 95);
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        // What another macro makes of its arguments is not known. Those of `std` take plain code.
        let is_standard = |name: &&str| call.path.is_ident(name);
        if FORMATTING_MACROS.iter().chain(&["assert", "assert_eq", "vec"]).any(is_standard) {
            // They are a list of expressions, or `value; length` as in an array.
            let arguments = &call.tokens;
            if let Ok(array) = syn::parse2(quote!([#arguments])) {
                self.visit_expr(&array);
            }
        }
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        if signature.constness.is_some() && takes_mutable_reference(signature) {
            self.note(signature, "`&mut` in a `const fn`", 83);
        }
        visit::visit_signature(self, signature);
    }

    fn visit_const_param(&mut self, parameter: &syn::ConstParam) {
        if parameter.default.is_some() {
            self.note(parameter, "a default for a const parameter", 59);
        }
        visit::visit_const_param(self, parameter);
    }

    fn visit_trait_item_type(&mut self, item: &syn::TraitItemType) {
        if !item.generics.params.is_empty() {
            self.note(item, "a generic associated type", 65);
        }
        visit::visit_trait_item_type(self, item);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        if Tokens::new(item.sig.output.to_token_stream()).find_word("impl").is_some() {
            self.note(&item.sig, "`-> impl` in a trait", 75);
        }
        visit::visit_trait_item_fn(self, item);
    }

    fn visit_constraint(&mut self, bound: &syn::Constraint) {
        self.note(bound, "a bound such as `Iterator<Item: Ord>`", 79);
    }

    fn visit_type_array(&mut self, array: &syn::TypeArray) {
        if matches!(array.len, Expr::Infer(_)) {
            self.note(array, "`_` as a length", 89);
        }
        visit::visit_type_array(self, array);
    }

    fn visit_lit_cstr(&mut self, text: &syn::LitCStr) {
        self.note(text, "a C string", 77);
    }

    fn visit_precise_capture(&mut self, bound: &syn::PreciseCapture) {
        self.note(bound, "`use<>`", 82);
    }

    fn visit_item_foreign_mod(&mut self, block: &syn::ItemForeignMod) {
        if block.unsafety.is_some() {
            self.note(block, "`unsafe extern`", 82);
        }
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if attribute.path().is_ident("default") {
            self.note(attribute, "`#[default]`", 62);
        } else if attribute.path().is_ident("expect") {
            self.note(attribute, "`#[expect]`", 81);
        } else if attribute.path().is_ident("unsafe") {
            self.note(attribute, "`#[unsafe(…)]`", 82);
        }
    }
}
