//! The Rust paste: the solution, then the libraries in the roomiest layout that fits.

mod layout;

use crate::SIGNATURE;
use crate::merge::{Bundle, Library, licence};
use crate::refusal::{sent_size, too_large, with_notes};
use anyhow::Result;
use judge::Site;
use layout::Layout;

/// The crates behind `StdRng`, in different versions of rand.
const CIPHERS: [&str; 2] = ["rand_chacha", "chacha20"];

pub fn render(bundle: &Bundle, site: &Site) -> Result<String> {
    let mut head = format!("{}\n\n// {SIGNATURE}.", bundle.solution.text.trim_end());
    if !bundle.libraries.is_empty() {
        head += " Below is the library code that the solution uses.\n";
    }
    head += "\n";
    head += &bundle.glue();
    let notices = licence::notices(&bundle.packages(), &[]);
    let notices: String =
        notices.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect();

    let spacious = bundle.libraries.iter().map(|library| print(library, Layout::Spacious));
    let mut parts: Vec<String> = spacious.collect::<Result<_>>()?;
    let assembled = |parts: &[String]| format!("{head}{}{notices}", parts.concat());
    // The user's own lib comes first, so it is packed last.
    for index in (0..parts.len()).rev() {
        if sent_size(&assembled(&parts)) > site.size_limit {
            parts[index] = print(&bundle.libraries[index], Layout::Packed)?;
        }
    }
    let text = assembled(&parts);
    if sent_size(&text) <= site.size_limit {
        return Ok(text);
    }
    let titles = bundle.libraries.iter().map(|library| licence::title(library.package));
    let mut crates: Vec<(String, usize)> = titles.zip(parts.iter().map(String::len)).collect();
    crates.push(("the solution".to_owned(), head.len()));
    crates.push(("licence notices".to_owned(), notices.len()));
    let mut refusal = too_large(sent_size(&text), site, "by crate", crates);
    if bundle.packages().iter().any(|package| CIPHERS.contains(&package.name.as_str())) {
        let advice = "`StdRng` is a whole cipher; `rand::rngs::SmallRng` takes a small part of that room (before rand 0.9 it needs the feature `small_rng`)";
        refusal = with_notes(refusal, &[advice.to_owned()]);
    }
    Err(refusal)
}

pub fn is_paste(text: &str) -> bool {
    let Some((solution, _)) = text.split_once(&format!("\n\n// {SIGNATURE}.")) else {
        return false;
    };
    // Where the line is quoted, in a string or in prose, what comes before it is not whole.
    syn::parse_file(solution).is_ok()
}

fn print(library: &Library, layout: Layout) -> Result<String> {
    let (title, code) = (licence::title(library.package), layout::print(&library.source, layout)?);
    Ok(format!("// ---- {title} ----\n{}\n{code}}}\n\n", library.opening(true)))
}
