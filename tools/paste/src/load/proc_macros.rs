//! Procedural macros cannot run on a judge. proconio's two are written out; others are refused.

use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, range_of};
use anyhow::{Result, bail};
use quote::ToTokens;
use syn::visit::{self, Visit};

const EXPANDED_CRATE: &str = "proconio-derive";

/// Dropping the writer flushes it, on every way out of the function.
const FASTOUT: &str = "
    // #[fastout], written out: printing goes through one buffer.
    let mut __fastout = std::io::BufWriter::new(std::io::stdout().lock());
    #[allow(unused_macros)]
    macro_rules! print {
        ($($text:tt)*) => {{ use std::io::Write as _; write!(__fastout, $($text)*).unwrap(); }};
    }
    #[allow(unused_macros)]
    macro_rules! println {
        ($($text:tt)*) => {{ use std::io::Write as _; writeln!(__fastout, $($text)*).unwrap(); }};
    }
";

/// An empty module for each macro of a procedural crate. Imports of the macros then still
/// resolve, and shaking shows which are used.
pub fn placeholders(root: &Source) -> Result<Source> {
    let mut text = String::new();
    for item in root.parse()?.items {
        let syn::Item::Fn(function) = item else { continue };
        for attribute in &function.attrs {
            let tokens = Tokens::new(attribute.meta.to_token_stream());
            if tokens.word(0).is_some_and(|word| word.starts_with("proc_macro")) {
                let derived = tokens.group(1).and_then(|group| Tokens::new(group.stream()).word(0));
                text += &format!(
                    "pub mod {} {{}}\n",
                    derived.unwrap_or(function.sig.ident.to_string())
                );
            }
        }
    }
    Ok(text.as_str().into())
}

/// Refuses the crate `name` if its placeholders are still there after shaking.
pub fn refuse_if_used(name: &str, shaken: &Source) -> Result<()> {
    if name == EXPANDED_CRATE {
        return Ok(());
    }
    let used: Vec<&str> = shaken.text.lines().filter_map(|line| line.split(' ').nth(2)).collect();
    let used = if used.is_empty() {
        "macros".to_owned()
    } else {
        format!("macro `{}`", used.join("`, `"))
    };
    bail!("cannot paste the procedural {used} of `{name}`: a judge cannot run it")
}

/// Writes out `#[fastout]` and `#[derive_readable]`.
pub fn expand(source: &Source) -> Result<Source> {
    if !source.text.contains("fastout]") && !source.text.contains("derive_readable]") {
        return Ok(source.clone());
    }
    let mut expander = Expander { source, edits: Vec::new() };
    expander.visit_file(&source.parse()?);
    Ok(source.edited(expander.edits))
}

struct Expander<'a> {
    source: &'a Source,
    edits: Vec<Edit>,
}

impl Expander<'_> {
    /// Removes the attribute `name`, and says whether it was there.
    fn take(&mut self, attributes: &[syn::Attribute], name: &str) -> bool {
        let is_named = |attribute: &&syn::Attribute| {
            attribute.path().segments.last().is_some_and(|last| last.ident == name)
        };
        let found = attributes.iter().find(is_named);
        self.edits.extend(found.map(|attribute| self.source.removal(range_of(attribute))));
        found.is_some()
    }

    fn fastout(&mut self, attributes: &[syn::Attribute], body: &syn::Block) {
        if self.take(attributes, "fastout") {
            self.edits.push(Edit::insert(body.brace_token.span.open().byte_range().end, FASTOUT));
        }
    }
}

impl Visit<'_> for Expander<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.fastout(&function.attrs, &function.block);
        visit::visit_item_fn(self, function);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.fastout(&function.attrs, &function.block);
        visit::visit_impl_item_fn(self, function);
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        if !self.take(&item.attrs, "derive_readable") {
            return;
        }
        let mut reads = String::new();
        for (field, member) in item.fields.iter().zip(item.fields.members()) {
            let range = range_of(&field.ty);
            let marker =
                format!("<{} as proconio::source::Readable>", &self.source.text[range.clone()]);
            self.edits.push(Edit::replace(range, &format!("{marker}::Output")));
            reads +=
                &format!("            {}: {marker}::read(source),\n", member.to_token_stream());
        }
        let name = &item.ident;
        let implementation = format!(
            "

// #[derive_readable], written out.
impl proconio::source::Readable for {name} {{
    type Output = Self;
    fn read<__R: std::io::BufRead, __S: proconio::source::Source<__R>>(source: &mut __S) -> Self {{
        Self {{
{reads}        }}
    }}
}}"
        );
        self.edits.push(Edit::insert(range_of(item).end, &implementation));
    }
}
