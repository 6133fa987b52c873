//! Crates whose code cannot go to a judge. A few names stand in for each, so that cutting shows
//! whether the solution needs it.

use crate::text::source::Source;
use crate::text::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::{Package, Target};
use quote::ToTokens;

const ENTROPY: &str = "getrandom";
const SYSTEM_BINDINGS: [&str; 3] = ["libc", "windows-sys", "winapi"];
/// This crate's macros are written out, and only their imports are left.
const EXPANDED: &str = "proconio-derive";

/// The text that stands in for a crate, if its own cannot be pasted.
pub fn stand_in(package: &Package, target: &Target) -> Result<Option<Source>> {
    Ok(if target.is_proc_macro() {
        Some(macro_names(&Source::read(target.src_path.as_std_path())?)?)
    } else if *package.name == ENTROPY || SYSTEM_BINDINGS.contains(&package.name.as_str()) {
        // With the type known, the cut can remove the conversions from it.
        Some("pub struct Error;\n".into())
    } else {
        None
    })
}

/// An empty module for each macro of a procedural crate.
fn macro_names(root: &Source) -> Result<Source> {
    let mut text = String::new();
    for item in root.parse()?.items {
        let syn::Item::Fn(function) = item else { continue };
        for attribute in &function.attrs {
            let tokens = Tokens::new(attribute.meta.to_token_stream());
            if tokens.word(0).is_some_and(|word| word.starts_with("proc_macro")) {
                let derived = tokens.group(1).and_then(|group| Tokens::new(group.stream()).word(0));
                let name = derived.unwrap_or(function.sig.ident.to_string());
                text += &format!("pub mod {name} {{}}\n");
            }
        }
    }
    Ok(text.as_str().into())
}

/// Why a solution cannot be pasted. Of several obstacles, the least is the one to report.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Obstacle {
    kind: Kind,
    pub reason: String,
}

/// Each kind tends to bring in the later ones, as `getrandom` brings in `libc`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Entropy,
    SystemBindings,
    ProceduralMacro,
}

/// The obstacle, if there is one, for a solution that keeps `kept` of the stand-in for `package`.
pub fn obstacle(package: &Package, kept: &Source) -> Option<Obstacle> {
    let name = package.name.as_str();
    if name == ENTROPY {
        let reason = "cannot paste the system's entropy (`getrandom`); seed a generator instead: \
            `rand::rngs::SmallRng::seed_from_u64(seed)`, with `use rand::SeedableRng`, and for a new \
            seed each run `std::hash::BuildHasher::hash_one(&std::collections::hash_map::RandomState::new(), 0)`";
        return Some(Obstacle { kind: Kind::Entropy, reason: reason.to_owned() });
    }
    if SYSTEM_BINDINGS.contains(&name) {
        let reason =
            format!("cannot paste `{name}`, which binds this system's own libraries; use `std`");
        return Some(Obstacle { kind: Kind::SystemBindings, reason });
    }
    if name == EXPANDED {
        return None;
    }
    let used: Vec<&str> = kept.text.lines().filter_map(|line| line.split(' ').nth(2)).collect();
    let used = match used.as_slice() {
        [] => "macros".to_owned(),
        used => format!("macro `{}`", used.join("`, `")),
    };
    let reason = format!("cannot paste the procedural {used} of `{name}`: a judge cannot run it");
    Some(Obstacle { kind: Kind::ProceduralMacro, reason })
}
