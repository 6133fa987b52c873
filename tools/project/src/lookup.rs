//! Finding the problem that the user means by a name, a path or a wildcard.

use crate::{Project, Solution};
use anyhow::{Context, Result, anyhow, bail, ensure};
use glob::Pattern;
use judge::one_line;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

impl Project {
    /// The problem that the user means by its name or id, by the name of its source file, or by the
    /// path of any of its files.
    pub fn solution(&self, name: &str) -> Result<Solution<'_>> {
        if is_path(name) {
            return self.solution_at(name);
        }
        if let Some(solution) = self.solutions().find(|it| it.id == name) {
            return Ok(solution);
        }
        let mut meant: Vec<Solution> = self.solutions().filter(|it| it.has_binary(name)).collect();
        if meant.is_empty() {
            meant = self.solutions().filter(|it| it.file_stem() == name).collect();
        }
        let Some(&first) = meant.first() else {
            return Err(unknown("problem", name, self.solutions().map(|solution| solution.id)));
        };
        // Problems that share a checker are all meant by its name, and the first one serves.
        let is_rival =
            |other: &&Solution| other.package.id != first.package.id && !other.is_archived;
        if let Some(rival) = meant.iter().find(is_rival) {
            bail!(
                "`{name}` is both {} and {}; give the path of the one that you mean",
                self.relative(first.source()).display(),
                self.relative(rival.source()).display()
            );
        }
        Ok(first)
    }

    fn solution_at(&self, given: &str) -> Result<Solution<'_>> {
        // An editor gives a path from the current folder or from the root.
        let places = [PathBuf::from(given), self.root().join(given)];
        let path = places.iter().find_map(|path| path.canonicalize().ok());
        let path = path.with_context(|| format!("there is no file {}", one_line(given)))?;
        let holds = |part: &PathBuf| part.canonicalize().is_ok_and(|part| path.starts_with(part));
        let owner = self.solutions().find(|solution| solution.parts().iter().any(holds));
        owner.with_context(|| {
            let folder = Path::new("src").join("bin");
            format!(
                "{} belongs to no problem; solutions are in {}",
                one_line(given),
                folder.display()
            )
        })
    }

    /// The named problem, or else the one whose source was saved last, which this says on stderr.
    pub fn named_or_saved_last(&self, name: Option<&str>) -> Result<Solution<'_>> {
        if let Some(name) = name {
            return self.solution(name);
        }
        let last = self.solutions().max_by_key(Solution::saved_at);
        let last = last.context("there is no problem yet; start one with `cargo scaffold NAME`")?;
        eprintln!("taking {}, the solution saved last", last.id);
        Ok(last)
    }

    /// Replaces each argument that has a `*` or `?` by the paths or the names that it matches. The
    /// shells of Windows leave that to the program.
    pub fn expand(&self, arguments: &[String]) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        for argument in arguments {
            if !argument.contains(['*', '?']) || Path::new(argument).exists() {
                expanded.push(argument.clone());
                continue;
            }
            let shown = one_line(argument);
            let matches = self.matches(argument).with_context(|| format!("in `{shown}`"))?;
            ensure!(!matches.is_empty(), "nothing matches `{shown}`");
            expanded.extend(matches);
        }
        Ok(expanded)
    }

    /// A name matches archived problems only if it matches no active one.
    fn matches(&self, wildcard: &str) -> Result<Vec<String>> {
        if is_path(wildcard) {
            let paths = glob::glob(wildcard)?.flatten();
            return Ok(paths.map(|path| path.display().to_string()).collect());
        }
        let pattern = Pattern::new(wildcard)?;
        let mut found: Vec<Solution> =
            self.solutions().filter(|it| pattern.matches(it.name)).collect();
        if found.iter().any(|solution| !solution.is_archived) {
            found.retain(|solution| !solution.is_archived);
        }
        Ok(found.iter().map(|solution| solution.id.to_owned()).collect())
    }
}

/// No problem's name has a dot or a slash.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', MAIN_SEPARATOR])
}

/// The error for a mistyped name, with the nearest known one or else all of them.
pub fn unknown<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    const LONGEST_LIST: usize = 30;
    let known: Vec<&str> = known.collect();
    let likeness = |other: &&str| strsim::jaro_winkler(&name.to_lowercase(), other);
    let nearest = known.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = match nearest.filter(|nearest| likeness(nearest) > 0.75) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None if known.is_empty() => "there is none yet".to_owned(),
        None if known.len() > LONGEST_LIST => {
            format!("there are: {}, and more", known[..LONGEST_LIST].join(", "))
        }
        None => format!("there are: {}", known.join(", ")),
    };
    anyhow!("no {kind} named `{}`; {hint}", one_line(name))
}
