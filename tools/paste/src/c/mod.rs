//! The C paste: the solution compiled to x86-64 machine code, inside an `__asm__` block.
//!
//! [`compile`] makes an object file, [`link`] makes plain bytes of it, [`code`] spells those in
//! few characters, and [`emit`] writes the C file around them. [`review`] tells the user what
//! differs from `std`.

mod code;
mod compile;
mod emit;
mod link;
mod review;
#[cfg(all(test, target_os = "linux", target_arch = "x86_64"))]
mod tests;

use crate::merge::{Bundle, licence};
use crate::refusal::{Rejected, too_large};
use anyhow::{Error, Result, anyhow};
use compile::{Goal, Object, Runtime};
use link::{Image, Uncarried};
use review::Review;
use workspace::{Site, Workspace};

const ENTRY: &str = "solution_main";
const RUST_NOTICE: &str = "Rust (MIT OR Apache-2.0): Copyright The Rust Project Contributors";

pub fn render(
    workspace: &Workspace,
    bundle: &Bundle,
    site: &Site,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let (runtime, review) = (Runtime::build(workspace)?, Review::new(bundle));
    let text = &review.joined.text;
    let compile = |goal: Goal| runtime.compile(text, bundle.edition, site, goal);
    let checked = |goal: Goal| compile(goal)?.map_err(|error| review.error(&error));
    let wanted = site.size_warning.unwrap_or(site.size_limit).min(site.size_limit);
    // The file, or else the refusal for its size.
    let write = |object: Object| -> Result<Result<String, Error>> {
        let image = link::link(&object.bytes, &object.outside_data).map_err(|error| {
            let uncarried = error.downcast_ref::<Uncarried>();
            uncarried.map(|part| review.refusal_of(&part.name, &part.to_string())).unwrap_or(error)
        })?;
        if let Some(refusal) = far_too_large(&image, site) {
            return Ok(Err(refusal));
        }
        let packages = [bundle.packages(), runtime.packages(workspace, text, &image)].concat();
        let notices = licence::notices(&packages, &[RUST_NOTICE]);
        let program = emit::program(&image);
        let file = |source: Option<&str>| emit::head(&bundle.name, &notices, source) + &program;
        let (bare, full) = (file(None), file(Some(&bundle.solution.text)));
        if bare.len() > site.size_limit {
            let parts = [("largest parts, in bytes of machine code", image.sizes)];
            return Ok(Err(too_large(bare.len(), site, parts)));
        }
        Ok(Ok(if full.len() <= wanted { full } else { bare }))
    };

    let fastest = checked(Goal::Speed)?;
    warnings.extend(review.warnings(&fastest.warnings)?);
    let mut file = write(fastest)?;
    // A size that is only advised is worth `Compact`, but not the speed that later goals cost.
    let mut compact_fault = None;
    if !file.as_ref().is_ok_and(|file| file.len() <= wanted) {
        // A later LLVM may drop one of that goal's options.
        match compile(Goal::Compact).and_then(|built| built.map_err(|why| anyhow!(why.message))) {
            Ok(object) => file = write(object)?.or_else(|refusal| file.map_err(|_| refusal)),
            Err(error) => compact_fault = Some(format!("the compact build failed: {error:#}")),
        }
    }
    for goal in [Goal::Size, Goal::LeastSize] {
        if file.is_err() {
            file = write(checked(goal)?)?;
        }
    }
    match (file, compact_fault) {
        (Err(refusal), Some(fault)) => Err(Rejected(format!("{refusal}\n{fault}")).into()),
        (file, fault) => {
            warnings
                .extend(fault.map(|fault| format!("{fault}; the file may be larger or slower")));
            file
        }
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
