//! Finding the problem that the user means by a name, a path or a wildcard.

use crate::{Project, Solution, folder_of};
use anyhow::{Context, Result, bail, ensure};
use glob::Pattern;
use judge::{one_line, unknown};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The end of a name stands for a problem that was saved within this time.
const RECENT: Duration = Duration::from_secs(24 * 60 * 60);

impl Project {
    /// The problem with exactly this id. The result does not depend on the current folder.
    pub fn by_id(&self, id: &str) -> Result<Solution<'_>> {
        let found = self.solutions().find(|solution| solution.id == id);
        found.ok_or_else(|| unknown("problem", id, self.solutions().map(|solution| solution.id)))
    }

    /// The problem that the user means by its name or id, by the name of its source file, or by the
    /// path of any of its files. A loose file in the current folder comes first, and then the package around it.
    pub fn solution(&self, name: &str) -> Result<Solution<'_>> {
        if is_path(name) {
            return self.solution_at(name);
        }
        let (here, folder) = (self.current_package().ok(), std::env::current_dir().ok());
        let mut meant: Vec<_> = self.solutions().filter(|it| it.is_called(name)).collect();
        narrow(&mut meant, |it| it.is_loose && it.source().parent() == folder.as_deref());
        narrow(&mut meant, |it| !it.is_archived);
        narrow(&mut meant, |it| here.is_some_and(|here| here.id == it.package.id));
        narrow(&mut meant, |it| it.has_binary(name));
        match meant[..] {
            [] => self.by_id(name),
            // Problems that share a checker are all meant by its name, and the first one serves.
            [first, second, ..]
                if first.package.id != second.package.id || first.file_stem() == name =>
            {
                bail!(
                    "`{name}` is both {} and {}; give the path of the one that you mean",
                    self.relative(first.source()).display(),
                    self.relative(second.source()).display()
                )
            }
            [first, ..] => Ok(first),
        }
    }

    pub fn solution_or_ending(&self, name: &str) -> Result<Solution<'_>> {
        self.by_ending(name)?.map_or_else(|| self.solution(name), Ok)
    }

    /// The recent problem whose name ends with `name`, as `cf_954_e2` does with `e2`, unless a
    /// problem is called so. This says on stderr which problem that is.
    pub fn by_ending(&self, name: &str) -> Result<Option<Solution<'_>>> {
        let namesakes: Vec<Solution> = self.solutions().filter(|it| it.is_called(name)).collect();
        let packages = self.active_packages();
        if namesakes.iter().any(|it| it.is_archived || packages.contains(&it.package)) {
            return Ok(None);
        }
        let endings = ["_", "-"].map(|separator| format!("{separator}{}", name.to_lowercase()));
        let has_ending =
            |it: &Solution| endings.iter().any(|end| it.name.to_lowercase().ends_with(end));
        let mut meant: Vec<Solution> = self.active().filter(has_ending).collect();
        // Even an old problem of this package comes before another package's.
        if namesakes.is_empty() {
            meant.retain(|it| it.saved_at() > SystemTime::now().checked_sub(RECENT));
        }
        match meant[..] {
            [] => Ok(None),
            [solution] => {
                eprintln!("taking {}", solution.id);
                Ok(Some(solution))
            }
            [Solution { id: first, .. }, Solution { id: second, .. }, ..] => {
                bail!("`{name}` is the end of both {first} and {second}; give more of the name")
            }
        }
    }

    fn solution_at(&self, given: &str) -> Result<Solution<'_>> {
        // An editor gives a path from the current folder or from the root.
        let places = [PathBuf::from(given), self.root().join(given)];
        let path = places.iter().find(|path| path.exists());
        let path = path.with_context(|| format!("there is no file {}", one_line(given)))?;
        self.owner_of(path).with_context(|| {
            format!("{} belongs to no problem, and has no `fn main`", one_line(given))
        })
    }

    /// The problem that has the file `path`, or the only problem of the package in that folder.
    pub(crate) fn owner_of(&self, path: &Path) -> Option<Solution<'_>> {
        let path = path.canonicalize().ok()?;
        let holds = |part: &PathBuf| part.canonicalize().is_ok_and(|part| path.starts_with(part));
        if let Some(owner) = self.solutions().find(|solution| solution.parts().iter().any(holds)) {
            return Some(owner);
        }
        let is_inside =
            |it: &Solution| folder_of(it.package).canonicalize().is_ok_and(|it| it == path);
        match self.solutions().filter(is_inside).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// The named problem, or else the one whose source was saved last, which this says on stderr.
    pub fn named_or_saved_last(&self, name: Option<&str>) -> Result<Solution<'_>> {
        if let Some(name) = name {
            return self.solution_or_ending(name);
        }
        let advice = "there is no problem yet; start one with `cargo scaffold NAME`";
        let last = self.saved_last().context(advice)?;
        eprintln!("taking {}, the solution saved last", last.id);
        Ok(last)
    }

    pub fn saved_last(&self) -> Option<Solution<'_>> {
        let mut solutions: Vec<Solution> = self.active().collect();
        solutions.extend(self.solutions().filter(|it| it.is_archived || it.is_loose));
        solutions.sort_by_cached_key(|solution| std::cmp::Reverse(solution.saved_at()));
        // A new problem has no samples yet either. But it has their folder, and a name of its own.
        let is_brute_force = |it: &&Solution| {
            let lacks_folder = it.home().join("samples").exists() && !it.samples().exists();
            lacks_folder && it.is_bare() || solutions.iter().any(|&other| it.serves(other))
        };
        solutions.iter().find(|it| !is_brute_force(it)).or(solutions.first()).copied()
    }

    /// Replaces each argument that has a `*` or `?` by the paths or the names that it matches. The
    /// shells of Windows leave that to the program. A name matches archived problems only if it
    /// matches no active one, or the other way round if `prefers_archived`.
    pub fn expand(&self, arguments: &[String], prefers_archived: bool) -> Result<Vec<String>> {
        let mut expanded = Vec::new();
        for argument in arguments {
            let shown = one_line(argument);
            let matches =
                self.matches(argument, prefers_archived).context(format!("in `{shown}`"))?;
            ensure!(!matches.is_empty(), "nothing matches `{shown}`");
            expanded.extend(matches);
        }
        Ok(expanded)
    }

    fn matches(&self, wildcard: &str, prefers_archived: bool) -> Result<Vec<String>> {
        if !wildcard.contains(['*', '?']) || Path::new(wildcard).exists() {
            return Ok(vec![wildcard.to_owned()]);
        } else if is_path(wildcard) {
            let paths = glob::glob(wildcard)?.flatten();
            return Ok(paths.map(|path| path.display().to_string()).collect());
        }
        let pattern = Pattern::new(wildcard)?;
        let mut found: Vec<Solution> =
            self.solutions().filter(|it| pattern.matches(it.name)).collect();
        narrow(&mut found, |solution| solution.is_archived == prefers_archived);
        Ok(found.iter().map(|solution| solution.id.to_owned()).collect())
    }
}

/// Keeps only the preferred solutions, if there are any.
fn narrow(solutions: &mut Vec<Solution>, is_preferred: impl Fn(&Solution) -> bool) {
    if solutions.iter().any(&is_preferred) {
        solutions.retain(is_preferred);
    }
}

/// No problem's name has a dot or a slash.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', MAIN_SEPARATOR])
}
