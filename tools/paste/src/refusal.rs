//! Why a solution cannot be pasted.

use judge::Site;
use std::fmt;

/// The advice for code of an edition before 2021 that a paste cannot take.
pub const MOVE_ON: &str = "if cargo builds it, move it to edition 2021 with `cargo fix --edition`";

/// A fault of the solution, of a crate that it uses or of its paste, which a change of the code
/// mends. Any other error means that the tool could not do its job.
#[derive(Debug)]
pub struct Rejected(pub String);

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for Rejected {}

impl Rejected {
    /// Whether the paste was too slow on a sample, which a busy machine may have caused.
    pub fn is_for_time(&self) -> bool {
        self.0.starts_with("the file gets TLE")
    }
}

/// Adds a line for each of `notes` to a refusal. Any other error stays as it is.
pub fn with_notes(mut error: anyhow::Error, notes: &[String]) -> anyhow::Error {
    if let Some(Rejected(refusal)) = error.downcast_mut() {
        for note in notes {
            *refusal = format!("{}\nnote: {note}", refusal.trim_end());
        }
    }
    error
}

/// The size that counts against a site's limit. A browser's form sends each line end as two bytes.
pub fn sent_size(text: &str) -> usize {
    text.len() + text.matches('\n').count() - text.matches("\r\n").count()
}

/// The refusal of a file that is too large, with its largest `parts` and their sizes.
pub fn too_large(
    size: usize,
    site: &Site,
    heading: &str,
    mut parts: Vec<(String, usize)>,
) -> anyhow::Error {
    let (name, limit) = (&site.name, site.size_limit);
    let mut message = format!(
        "the file has {size} bytes, over {name}'s limit of {limit} (a line end counts as two)\n"
    );
    parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    message += &format!("{heading}:\n");
    message.extend(parts.iter().take(10).map(|(part, size)| format!("{size:>9}  {part}\n")));
    Rejected(message).into()
}
