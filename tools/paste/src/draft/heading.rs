//! The title and the URL in a paste's first lines.
//!
//! They come from `problem.toml`, because a solution may be a copy of another problem's.

use crate::Request;
use crate::merge::Bundle;
use crate::text::source::Edit;
use anyhow::Result;
use judge::{Sites, one_line};

/// The two lines that an import writes first, without their `// `.
struct Imported<'a> {
    title: &'a str,
    url: &'a str,
}

/// Puts the problem's heading above the solution, in place of one that an import wrote.
pub fn renew(bundle: &mut Bundle, request: &Request) -> Result<()> {
    let settings = &request.problem.settings;
    let [mut title, url] =
        [&settings.title, &settings.url].map(|line| one_line(line.as_deref().unwrap_or_default()));
    let text = &bundle.solution.text;
    let mut replaced = 0;
    if let Some(old) = imported(text)
        && (old.url == url || is_a_problems_page(&old, &url, request)?)
    {
        replaced = text.split_inclusive('\n').take(2).map(str::len).sum();
        // An older import stored no title.
        if title.is_empty() && old.url == url {
            title = one_line(old.title);
        }
    }
    let lines: Vec<String> = [title, url].into_iter().filter(|line| !line.is_empty()).collect();
    if lines.is_empty() {
        return Ok(());
    }
    bundle.title += &format!(" ({})", lines.join(", "));
    let mut heading: String = lines.iter().map(|line| format!("// {line}\n")).collect();
    if text.starts_with(&heading) {
        return Ok(());
    }
    if replaced == 0 {
        heading.push('\n');
    }
    bundle.solution.edit(vec![Edit::replace(0..replaced, &heading)]);
    Ok(())
}

/// The start of `text`, if it has an import's shape: a title, a URL, remarks and an empty line.
fn imported(text: &str) -> Option<Imported<'_>> {
    let (comments, _) = text.split_once("\n\n")?;
    let lines: Option<Vec<&str>> = comments.lines().map(|line| line.strip_prefix("// ")).collect();
    let &[title, url, ..] = lines?.as_slice() else { return None };
    (url.contains("://") && !url.contains(' ')).then_some(Imported { title, url })
}

/// A comment of the user's may have that shape too, with the URL of a blog or of an editorial.
fn is_a_problems_page(old: &Imported, own_url: &str, request: &Request) -> Result<bool> {
    Ok(match Sites::load(request.project.root())?.of_url(old.url) {
        Some(site) => !site.problem_names(old.url, old.title).is_empty(),
        None => old.url.split('/').nth(2) == own_url.split('/').nth(2),
    })
}
