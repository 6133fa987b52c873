//! Writing out proconio's two procedural macros, which a judge cannot run.

use crate::text::imports::imports_at;
use crate::text::source::{Edit, Source};
use crate::text::tokens::{Tokens, for_each_level};
use anyhow::Result;
use proc_macro2::Delimiter;
use quote::ToTokens;
use std::collections::BTreeSet;

const FASTOUT: &str = "fastout";
const DERIVE_READABLE: &str = "derive_readable";

pub fn expand(source: Source) -> Result<Source> {
    if !source.text.contains(FASTOUT) && !source.text.contains(DERIVE_READABLE) {
        return Ok(source);
    }
    let (fastout, readable) = (names_of(FASTOUT, &source)?, names_of(DERIVE_READABLE, &source)?);
    let mut edits = Vec::new();
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in (0..tokens.len()).filter(|&at| tokens.is(at, "#")) {
            let Some(inside) = tokens.group(at + 1) else { continue };
            let Some((name, conditions)) = applied(&Tokens::new(inside.stream())) else { continue };
            let expansion = if fastout.contains(&name) {
                buffer_printing(tokens, at, &conditions)
            } else if readable.contains(&name) && conditions.is_empty() {
                implement_readable(&source, tokens, at)
            } else {
                None
            };
            if let Some(expansion) = expansion {
                edits.push(source.removal(tokens.range(at).start..tokens.range(at + 1).end));
                edits.extend(expansion);
            }
        }
    });
    Ok(source.edited(edits))
}

/// The macro's own `name`, and every name that `source` imports it as.
fn names_of(name: &str, source: &Source) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::from([name.to_owned()]);
    for_each_level(source.tokens()?, &mut |tokens| {
        for at in tokens.indices().filter(|&at| tokens.is_word(at, "use")) {
            let leaves = imports_at(tokens, at).into_iter();
            let leaves = leaves.filter(|leaf| leaf.path.last().is_some_and(|last| last == name));
            names.extend(leaves.filter_map(|leaf| leaf.name));
        }
    });
    Ok(names)
}

/// The last word of an attribute, and the conditions around it. Flattening has left one attribute
/// in each `cfg_attr`.
fn applied(attribute: &Tokens) -> Option<(String, Vec<String>)> {
    if !attribute.is_word(0, "cfg_attr") {
        return Some((attribute.word(attribute.len().checked_sub(1)?)?, Vec::new()));
    }
    let parts = Tokens::new(attribute.group(1)?.stream()).split_at_commas();
    let [condition, inner] = parts.as_slice() else { return None };
    let (name, mut conditions) = applied(inner)?;
    conditions.push(condition.whole().to_string());
    Some((name, conditions))
}

/// The index of the `{…}` or `;` that ends the item with an attribute at `at`.
fn item_end(tokens: &Tokens, at: usize) -> Option<usize> {
    (at..tokens.len()).find(|&at| tokens.is_group(at, Delimiter::Brace) || tokens.is(at, ";"))
}

/// As in proconio-derive, the body is a block of its own, so all that it owns is dropped before
/// the buffer is.
fn buffer_printing(tokens: &Tokens, at: usize, conditions: &[String]) -> Option<Vec<Edit>> {
    let body = tokens.group(item_end(tokens, at)?)?;
    let inside = Tokens::new(body.stream());
    let start = inside.inner_attributes_end().unwrap_or(body.span_open().byte_range().end);
    let only_if: String = conditions.iter().map(|each| format!("#[cfg({each})] ")).collect();
    let mut opening = format!(
        "\n    // #[fastout], written out: printing goes through one buffer.\n    \
         {only_if}let mut __fastout = ::std::io::BufWriter::new(::std::io::stdout().lock());\n"
    );
    for (name, writer) in [("print", "write"), ("println", "writeln")] {
        opening += &format!(
            "    {only_if}#[allow(unused_macros)]\n    macro_rules! {name} {{ ($($text:tt)*) => \
             {{{{ use ::std::io::Write as _; ::std::{writer}!(__fastout, $($text)*).unwrap(); }}}} }}\n"
        );
    }
    Some(vec![
        Edit::insert(start, &(opening + "    let __result = {")),
        Edit::insert(body.span_close().byte_range().start, "    };\n    __result\n"),
    ])
}

fn implement_readable(source: &Source, tokens: &Tokens, at: usize) -> Option<Vec<Edit>> {
    let end = item_end(tokens, at)?;
    let item: syn::ItemStruct = syn::parse2(tokens.stream(at..end + 1)).ok()?;
    let (mut edits, mut reads) = (Vec::new(), String::new());
    for (field, member) in item.fields.iter().zip(item.fields.members()) {
        let range = crate::text::tokens::range_of(&field.ty);
        let marker = format!("<{} as ::proconio::source::Readable>", &source.text[range.clone()]);
        edits.push(Edit::replace(range, &format!("{marker}::Output")));
        reads += &format!("            {}: {marker}::read(source),\n", member.to_token_stream());
    }
    let name = &item.ident;
    let implementation = format!(
        "

// #[derive_readable], written out.
impl ::proconio::source::Readable for {name} {{
    type Output = Self;
    fn read<__R: ::std::io::BufRead, __S: ::proconio::source::Source<__R>>(source: &mut __S) -> Self {{
        Self {{
{reads}        }}
    }}
}}"
    );
    edits.push(Edit::insert(tokens.range(end).end, &implementation));
    Some(edits)
}
