//! The C paste: the solution compiled to x86-64 machine code, inside an `__asm__` block.
//!
//! [`compile`] makes an object file, [`link`] makes plain bytes of it, [`code`] spells those in
//! few characters, and [`emit`] writes the C file around them.

mod code;
mod compile;
mod emit;
mod link;

use crate::merge::{Bundle, licence};
use crate::refusal::too_large;
use anyhow::Result;
use compile::{Goal, Runtime};
use workspace::{Site, Workspace};

const ENTRY: &str = "solution_main";
const RUST_NOTICE: &str = "Rust (MIT OR Apache-2.0): Copyright The Rust Project Contributors";

pub fn render(workspace: &Workspace, bundle: Bundle, site: &Site) -> Result<String> {
    let runtime = Runtime::build(workspace)?;
    let wanted = site.size_warning.unwrap_or(site.size_limit).min(site.size_limit);
    let mut largest = Vec::new();
    let mut size = 0;
    for goal in [Goal::Speed, Goal::Compact, Goal::Size, Goal::LeastSize] {
        let image = match runtime.compile(&bundle, goal) {
            // A later LLVM may drop one of that goal's options.
            Err(_) if goal == Goal::Compact => continue,
            object => link::link(&object?)?,
        };
        let mut packages = bundle.packages();
        if image.sizes.iter().any(|(name, _)| name.contains("hashbrown")) {
            packages.extend(runtime.packages(workspace));
        }
        let notices = licence::notices(&packages, &[RUST_NOTICE]);
        let program = emit::program(&image);
        let file = |source: Option<&str>| emit::head(&bundle.name, &notices, source) + &program;
        let (bare, full) = (file(None), file(Some(&bundle.solution.text)));
        // A size that is only advised is worth `Compact`, but not the speed that later goals cost.
        let room = if goal == Goal::Speed { wanted } else { site.size_limit };
        if bare.len() <= room {
            return Ok(if full.len() <= wanted { full } else { bare });
        }
        (size, largest) = (bare.len(), image.sizes);
    }
    Err(too_large(size, site, [("largest parts, in bytes of machine code", largest)]))
}
