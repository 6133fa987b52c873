//! Deciding whether the lib may hold output back.
//!
//! The *owner* of the streams is the folder of the function that asks for [`judge::HOLD_OUTPUT`].
//! That function gets a fixed answer, which is yes only if no other code that is left uses them.

mod uses;

pub use uses::{Kind, PROCONIO};

use crate::Request;
use crate::merge::{Bundle, Unit};
use crate::refusal::Rejected;
use crate::text::source::Edit;
use crate::text::tokens::{Tokens, for_each_token, string_value, words};
use anyhow::{Result, bail};
use judge::Language;
use std::ops::Range;
use std::path::PathBuf;
use uses::{Finder, Names, PRINTS};

const PRINT_WITH_LIB: &str = "print only with the `println!` of `#[macro_use] extern crate cplib;`";
const READ_WITH_LIB: &str = "read only with the lib's `input!` and `read_line`";

#[derive(Default)]
pub struct Owner {
    module: String,
    folder: PathBuf,
}

pub struct Use {
    pub kind: Kind,
    pub place: String,
    is_owners: bool,
}

impl Owner {
    /// This comes before the cut, which may remove the question.
    pub fn of(bundle: &Bundle) -> Result<Option<Owner>> {
        for library in &bundle.libraries {
            if library.source.text.contains(judge::HOLD_OUTPUT)
                && let Some(body) = question(library.source.tokens()?)
                && let Some((file, _)) = library.source.origin_at(body.start)
            {
                let (module, folder) = (library.module.clone(), file.with_file_name(""));
                return Ok(Some(Owner { module, folder }));
            }
        }
        Ok(None)
    }

    /// The uses in each of `units`, in order.
    pub fn uses(&self, bundle: &Bundle, units: &[Unit], quiet: &[String]) -> Result<Vec<Use>> {
        let loud = bundle.provided.iter().filter(|copy| !quiet.contains(&copy.ours.name));
        let mut unknown_crates = Vec::from_iter(loud.map(|copy| copy.crate_name()));
        unknown_crates.retain(|name| name != PROCONIO);
        let mut all = Vec::new();
        for &unit in units {
            let macros = match bundle.library(unit) {
                None => bundle.solution_macros.clone(),
                Some(library) if library.module != self.module => Default::default(),
                Some(_) => PRINTS.map(|name| (name.to_owned(), self.module.clone())).into(),
            };
            let paths = macros.into_iter().map(|(name, module)| (name.clone(), vec![module, name]));
            let (source, everywhere) = (bundle.source(unit), Names::from_iter(paths));
            let finder = Finder { everywhere, unknown_crates: &unknown_crates };
            for (at, kind) in finder.find(source)? {
                let is_owners =
                    source.origin_at(at).is_some_and(|it| it.0.starts_with(&self.folder));
                all.push(Use { kind, place: bundle.place(source, at), is_owners });
            }
        }
        Ok(all)
    }

    /// Gives the answer, and returns a warning if the user can make it a better one. Only a bundle
    /// that `is_cut` shows what the solution reaches.
    pub fn settle(
        &self,
        bundle: &mut Bundle,
        request: &Request,
        is_cut: bool,
    ) -> Result<Option<String>> {
        let units = Vec::from_iter(bundle.units());
        let Some(position) = bundle.libraries.iter().position(|it| it.module == self.module) else {
            return Ok(None);
        };
        let uses = self.uses(bundle, &units, &request.site.quiet_crates)?;
        let (own, others): (Vec<Use>, Vec<Use>) = uses.into_iter().partition(|it| it.is_owners);
        let first = |kinds: fn(&Kind) -> bool| others.iter().find(|it| kinds(&it.kind));
        if let Some(Use { place, .. }) = first(|kind| matches!(kind, Kind::Proconio(_)))
            && is_cut
            && own.iter().any(|it| it.kind == Kind::Reads)
        {
            bail!(Rejected(format!(
                "{place}: proconio's reader takes input away from the lib's; {READ_WITH_LIB}"
            )));
        }
        let rival = first(|kind| !matches!(kind, Kind::Spawns | Kind::Exits));
        let exit = first(|kind| *kind == Kind::Spawns).and(first(|kind| *kind == Kind::Exits));
        // The stand-in for `std` in a C paste holds lines back by itself, for all code.
        let may_hold = is_cut && request.language == Language::Rust;
        let answer = match (rival, exit) {
            (None, None) if may_hold => "true",
            (None, Some(_)) if may_hold => "!cfg!(windows)",
            _ => "false",
        };
        let source = &mut bundle.libraries[position].source;
        let body = question(source.tokens()?);
        source.edit(Vec::from_iter(
            body.clone().map(|it| Edit::replace(it, &format!("{{ {answer} }}"))),
        ));

        let has_run = is_cut && words(source.tokens()?).contains("Output");
        let harm = match body {
            _ if has_run => "which goes past the buffers of `cplib::run`",
            Some(_) if may_hold => "so the paste prints at once, which is slower",
            _ => return Ok(None),
        };
        let Some(Use { place, kind, .. }) = rival.or(exit.filter(|_| request.site.windows)) else {
            return Ok(None);
        };
        let (cause, cure) = match kind {
            Kind::Writes => ("writes to stdout by itself", PRINT_WITH_LIB),
            Kind::Reads | Kind::Proconio(_) => ("reads stdin by itself", READ_WITH_LIB),
            Kind::Unknown => ("may use stdin or stdout by itself", "do without it if you can"),
            _ if has_run => return Ok(None),
            _ => ("exits beside a thread, on Windows", "return from `main` in its place"),
        };
        Ok(Some(format!("{place}: this {cause}, {harm}; {cure}")))
    }
}

/// The bytes of the body of the function that names the variable.
fn question(library: proc_macro2::TokenStream) -> Option<Range<usize>> {
    let mut body = None;
    for_each_token(library, |tokens: &Tokens, at| {
        let Some(group) = tokens.group(at).filter(|_| tokens.follows_word(at, "bool")) else {
            return;
        };
        for_each_token(group.stream(), |inside, at| {
            if string_value(&inside.0[at]).is_some_and(|text| text == judge::HOLD_OUTPUT) {
                body = Some(group.span().byte_range());
            }
        });
    });
    body
}
