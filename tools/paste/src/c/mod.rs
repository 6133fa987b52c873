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
use crate::refusal::{Rejected, too_large};
use anyhow::{Error, Result, bail};
use compile::{Compiled, Compiler, Goal, Object};
use link::{Image, Uncarried};
use project::{Project, Site};
use review::Review;
use runtime::Runtime;

const TARGET: &str = "x86_64-unknown-linux-gnu";
const ENTRY: &str = "solution_main";
/// The name under which a program exports `mini_std`'s table of replacements.
const REPLACEMENTS: &str = "solution_replacements";
const RUST_NOTICE: &str = "Rust (MIT OR Apache-2.0): Copyright The Rust Project Contributors";

/// What came of one build.
enum Attempt {
    Fits(String),
    /// The file is over the site's limit, and this is the refusal that says so.
    TooLarge(Error),
}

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
    let mut best = writer.write(fastest)?;

    // A size that the site only advises is worth `Compact`, but not the speed that later goals cost.
    let mut compact_fault = None;
    if !matches!(&best, Attempt::Fits(file) if file.len() <= writer.wanted_size()) {
        match writer.compile_compact() {
            Ok(object) => {
                let compact = writer.write(object)?;
                if matches!(compact, Attempt::Fits(_)) || matches!(best, Attempt::TooLarge(_)) {
                    best = compact;
                }
            }
            Err(error) => compact_fault = Some(format!("the compact build failed: {error:#}")),
        }
    }
    for goal in [Goal::Size, Goal::LeastSize] {
        if matches!(best, Attempt::TooLarge(_)) {
            best = writer.write(writer.compile(goal)?)?;
        }
    }

    match (best, compact_fault) {
        (Attempt::Fits(file), None) => Ok(file),
        (Attempt::Fits(file), Some(fault)) => {
            warnings.push(format!("{fault}; the file may be larger or slower"));
            Ok(file)
        }
        (Attempt::TooLarge(refusal), None) => Err(refusal),
        (Attempt::TooLarge(refusal), Some(fault)) => {
            Err(Rejected(format!("{refusal}\n{fault}")).into())
        }
    }
}

impl Writer<'_> {
    fn wanted_size(&self) -> usize {
        self.site.size_warning.unwrap_or(usize::MAX).min(self.site.size_limit)
    }

    fn compile(&self, goal: Goal) -> Result<Object> {
        match self.compiler.compile(self.review.text(), goal)? {
            Compiled::Object(object) => Ok(object),
            Compiled::Error(error) => {
                self.compiler.ensure_it_works()?;
                Err(self.review.error(&error))
            }
        }
    }

    /// The solution has compiled before. So a failure means that this LLVM lacks one of the options.
    fn compile_compact(&self) -> Result<Object> {
        match self.compiler.compile(self.review.text(), Goal::Compact)? {
            Compiled::Object(object) => Ok(object),
            Compiled::Error(error) => bail!(error.message),
        }
    }

    fn link(&self, object: Object) -> Result<Image> {
        link::link(&object.bytes, &object.outside_data).map_err(|error| {
            match error.downcast_ref::<Uncarried>() {
                Some(part) => self.review.refusal_of(&part.name, &part.to_string()),
                None => error,
            }
        })
    }

    fn write(&self, object: Object) -> Result<Attempt> {
        let Writer { bundle, site, .. } = self;
        let image = self.link(object)?;
        if let Some(refusal) = far_too_large(&image, site) {
            return Ok(Attempt::TooLarge(refusal));
        }
        let mut packages = bundle.packages();
        packages.extend(self.compiler.runtime.packages_in(&image, self.review.text()));
        let notices = licence::notices(&packages, &[RUST_NOTICE]);
        let program = emit::program(&image);

        let with_source =
            emit::head(&bundle.title, &notices, Some(&bundle.solution.text)) + &program;
        if with_source.len() <= self.wanted_size() {
            return Ok(Attempt::Fits(with_source));
        }
        let bare = emit::head(&bundle.title, &notices, None) + &program;
        if bare.len() > site.size_limit {
            let heading = "largest parts, in bytes of machine code";
            return Ok(Attempt::TooLarge(too_large(bare.len(), site, heading, image.sizes)));
        }
        Ok(Attempt::Fits(bare))
    }
}

/// Spelling megabytes would take long, only to find that they do not fit.
fn far_too_large(image: &Image, site: &Site) -> Option<Error> {
    let bytes = image.text.bytes.len() + image.data.bytes.len();
    let (part, size) = image.sizes.iter().max_by_key(|(_, size)| size)?;
    let Site { name, size_limit, .. } = site;
    let message = format!(
        "the program has {bytes} bytes of code and data, far over {name}'s limit of {size_limit}; \
         the largest part is `{part}`, with {size}. A table takes no room if it starts as zeroes"
    );
    (code::least_digits(bytes) > (*size_limit).max(1 << 16)).then(|| Rejected(message).into())
}
