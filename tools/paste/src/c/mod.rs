//! The C paste: the solution compiled to x86-64 machine code, inside an `__asm__` block.
//!
//! [`runtime`] builds the stand-in for `std`. [`compile`] makes an object file, [`link`] makes plain
//! bytes of it, [`code`] spells those in few characters, and [`emit`] writes the C file around them.
//! [`review`] tells the user what differs from `std`.

mod code;
mod compile;
mod emit;
mod link;
mod review;
mod runtime;
#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests;

use crate::merge::{Bundle, licence};
use crate::refusal::{Rejected, sent_size, too_large, with_notes};
use anyhow::{Result, bail};
use compile::{Compiler, Goal, Object};
use judge::Site;
use link::Image;
use project::Project;
use review::Review;
use runtime::Runtime;

const TARGET: &str = "x86_64-unknown-linux-gnu";
const ENTRY: &str = "solution_main";
/// The name under which a program exports `mini_std`'s table of replacements.
const REPLACEMENTS: &str = "solution_replacements";
const RUST_NOTICE: &str = "Rust (MIT OR Apache-2.0): Copyright The Rust Project Contributors";

struct Writer<'a> {
    bundle: &'a Bundle<'a>,
    site: &'a Site,
    review: Review<'a>,
    compiler: Compiler<'a>,
}

/// The fastest C file that fits the site.
pub fn render(
    project: &Project,
    bundle: &Bundle,
    site: &Site,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let runtime = Runtime::build(project)?;
    let compiler = Compiler { runtime: &runtime, edition: bundle.edition, site };
    let writer = Writer { bundle, site, review: Review::new(bundle), compiler };

    let fastest = writer.compile(Goal::Speed)?;
    warnings.extend(writer.review.warnings(&fastest.warnings)?);
    let mut best = writer.write(writer.link(fastest)?);

    // A size that the site only advises is worth `Compact`, but not the speed that later goals cost.
    let mut notes = Vec::new();
    if !best.as_ref().is_ok_and(|file| sent_size(file) <= writer.wanted_size()) {
        match writer.compiler.compile(writer.review.text(), Goal::Compact) {
            Ok(object) => {
                let compact = writer.write(writer.link(object)?);
                if compact.is_ok() || best.is_err() {
                    best = compact;
                }
            }
            // The solution has compiled before, so this LLVM lacks one of the options.
            Err(error) => notes.push(judge::one_line(&format!(
                "the compact build failed: {error:#}; the file may be larger or slower"
            ))),
        }
    }
    for goal in [Goal::Size, Goal::LeastSize] {
        if best.is_err() {
            best = writer.write(writer.link(writer.compile(goal)?)?);
        }
    }
    warnings.extend_from_slice(&notes);
    best.map_err(|refusal| with_notes(refusal, &notes))
}

impl Writer<'_> {
    fn wanted_size(&self) -> usize {
        self.site.size_warning.unwrap_or(usize::MAX).min(self.site.size_limit)
    }

    fn compile(&self, goal: Goal) -> Result<Object> {
        self.compiler.compile(self.review.text(), goal).or_else(|error| {
            let diagnostic = error.downcast()?;
            self.compiler.ensure_it_works()?;
            Err(self.review.error(&diagnostic))
        })
    }

    fn link(&self, object: Object) -> Result<Image> {
        let refuse = |name: &str, reason: &str| self.review.refusal_of(name, reason);
        link::link(&object.bytes, &object.outside_data, &refuse)
    }

    /// This fails only if the file is over the site's limit.
    fn write(&self, image: Image) -> Result<String> {
        let Writer { bundle, site, .. } = self;
        refuse_far_too_large(&image, site)?;
        let mut packages = bundle.packages();
        packages.extend(self.compiler.runtime.packages_in(&image, self.review.text()));
        let notices = licence::notices(&packages, &[RUST_NOTICE]);
        let program = emit::program(&image);

        let with_source =
            emit::head(&bundle.title, &notices, Some(&bundle.solution.text)) + &program;
        if sent_size(&with_source) <= self.wanted_size() {
            return Ok(with_source);
        }
        let bare = emit::head(&bundle.title, &notices, None) + &program;
        if sent_size(&bare) > site.size_limit {
            let heading = "largest parts, in bytes of machine code";
            return Err(too_large(sent_size(&bare), site, heading, image.sizes));
        }
        Ok(bare)
    }
}

/// Spelling megabytes would take long, only to find that they do not fit.
fn refuse_far_too_large(image: &Image, site: &Site) -> Result<()> {
    let bytes = image.text.bytes.len() + image.data.bytes.len();
    let Site { name, size_limit, .. } = site;
    if code::least_digits(bytes) > (*size_limit).max(1 << 16)
        && let Some((part, size)) = image.sizes.iter().max_by_key(|(_, size)| size)
    {
        bail!(Rejected(format!(
            "the program has {bytes} bytes of code and data, far over {name}'s limit of {size_limit}; \
             the largest part is `{part}`, with {size}. A table takes no room if it starts as zeroes"
        )));
    }
    Ok(())
}
