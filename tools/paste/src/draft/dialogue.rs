//! Keeping proconio from waiting for the end of stdin, which would hang an interactive solution.
//!
//! Before version 0.6, the first read decides how proconio reads. In a release build, `read_value!`
//! then takes all of stdin at once, and before version 0.5 so does `input!`. Under `cargo run` they
//! take a line at a time. An empty `input_interactive!` at the start of `main` keeps it that way.

use super::streams::{Kind, Owner, PROCONIO};
use crate::merge::Bundle;
use crate::text::source::Edit;
use crate::text::tokens::Tokens;
use anyhow::Result;
use cargo_metadata::semver::Version;
use judge::Problem;
use proc_macro2::{Delimiter, Group};

/// Older versions may lack `input_interactive!`.
const HAS_INTERACTIVE_INPUT: Version = Version::new(0, 4, 5);
const INPUT_READS_LINES: Version = Version::new(0, 5, 0);
const ALL_READ_LINES: Version = Version::new(0, 6, 0);

/// The proconio that the file is compiled with.
struct Proconio {
    version: Version,
    /// The path by which the solution reaches it.
    path: String,
}

impl Proconio {
    fn of(bundle: &Bundle) -> Option<Proconio> {
        for library in &bundle.libraries {
            if *library.package.name == PROCONIO {
                let path = format!("crate::{}", library.module);
                return Some(Proconio { version: library.package.version.clone(), path });
            }
        }
        for copy in &bundle.provided {
            if *copy.ours.name == PROCONIO {
                let path = format!("::{PROCONIO}");
                return Some(Proconio { version: copy.version.clone(), path });
            }
        }
        None
    }
}

/// Adds the empty read where a dialogue could hang without it. Returns a warning if it cannot.
pub fn keep_reading_lines(bundle: &mut Bundle, problem: &Problem) -> Result<Option<String>> {
    let Some(Proconio { version, path }) = Proconio::of(bundle) else { return Ok(None) };
    let is_interactive = problem.settings.is_interactive();
    if version >= ALL_READ_LINES {
        return Ok(None);
    }
    let greedy_read = if version >= INPUT_READS_LINES {
        first_read(bundle, &["read_value"])?
    } else if is_interactive {
        first_read(bundle, &["input", "read_value"])?
    } else {
        None
    };
    let Some(place) = greedy_read else { return Ok(None) };

    if let Some(body) = body_of_main(&Tokens::new(bundle.solution.tokens()?))
        && version >= HAS_INTERACTIVE_INPUT
    {
        let inside = Tokens::new(body.stream());
        if version < INPUT_READS_LINES || !starts_with_input(&inside) {
            let start = inside.inner_attributes_end().unwrap_or(body.span_open().byte_range().end);
            let line = format!(
                "\n    {path}::input_interactive! {{}} // This makes proconio {version} read line by line.\n"
            );
            bundle.solution.edit(vec![Edit::insert(start, &line)]);
        }
        return Ok(None);
    }
    Ok(Some(format!(
        "{place}: in the paste, proconio {version} may read all of stdin here, which hangs an interactive solution"
    )))
}

/// The place of the first call, in the user's own code, of one of `macros` on stdin.
fn first_read(bundle: &Bundle, macros: &[&str]) -> Result<Option<String>> {
    let own = Vec::from_iter(bundle.units().filter(|&unit| bundle.is_own(unit)));
    let mut uses = Owner::default().uses(bundle, &own, &[])?.into_iter();
    let is_wanted = |kind: &Kind| matches!(kind, Kind::Proconio(name) if macros.contains(&&**name));
    Ok(uses.find(|it| is_wanted(&it.kind)).map(|it| it.place))
}

/// Whether `body` starts with an `input!` that has no `from` to give it another source than stdin.
fn starts_with_input(body: &Tokens) -> bool {
    let name = if body.is(1, "::") { 3 } else { 0 };
    let arguments = body.macro_arguments(name).map(|group| Tokens::new(group.stream()));
    // In `from: usize`, the word is a variable.
    body.is_word(name, "input")
        && arguments.is_some_and(|it| !it.is_word(0, "from") || it.is_colon(1))
}

fn body_of_main(top: &Tokens) -> Option<Group> {
    let name = (0..top.len()).find(|&at| top.is_word(at, "main") && top.follows_word(at, "fn"))?;
    let body = (name..top.len()).find(|&at| top.is_group(at, Delimiter::Brace))?;
    top.group(body).cloned()
}
