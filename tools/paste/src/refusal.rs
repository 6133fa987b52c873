//! Why a solution cannot be pasted.

use project::Site;
use std::fmt;

/// A fault of the solution or its paste, as opposed to one that keeps the tool from its job.
#[derive(Debug)]
pub struct Rejected(pub String);

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for Rejected {}

/// Adds a line for each of `notes` to a refusal. Any other error stays as it is.
pub fn with_notes(mut error: anyhow::Error, notes: &[String]) -> anyhow::Error {
    if let Some(Rejected(refusal)) = error.downcast_mut() {
        for note in notes {
            *refusal = format!("{}\nnote: {note}", refusal.trim_end());
        }
    }
    error
}

/// The refusal of a file that is too large, with the largest of each list of named sizes.
pub fn too_large<const N: usize>(
    size: usize,
    site: &Site,
    lists: [(&str, Vec<(String, usize)>); N],
) -> anyhow::Error {
    let (name, limit) = (&site.name, site.size_limit);
    let mut message = format!("the file has {size} bytes, over {name}'s limit of {limit}\n");
    for (heading, mut parts) in lists {
        parts.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
        message += &format!("{heading}:\n");
        message.extend(parts.iter().take(10).map(|(part, size)| format!("{size:>9}  {part}\n")));
    }
    Rejected(message).into()
}
