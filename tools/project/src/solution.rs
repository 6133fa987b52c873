//! A problem's files, active or archived.

use crate::side_package::digest;
use crate::{Project, files_in};
use anyhow::Result;
use cargo_metadata::{Package, Target};
use judge::{Problem, Settings};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A binary or an example of one of [`Project::packages`], or a loose file.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    pub project: &'a Project,
    /// The binary's name, which is also the name of its samples' folder and of its test.
    pub name: &'a str,
    /// What tells the problem from every other: its name, or `package:name` if that is shared.
    pub id: &'a str,
    pub package: &'a Package,
    pub target: &'a Target,
    pub is_archived: bool,
    /// Whether cargo does not know the target, which was made for a file that a command names.
    pub is_loose: bool,
    /// The binaries of the same package that are the problem's checker and interactor.
    pub helpers: &'a [String],
}

impl<'a> Solution<'a> {
    /// The folder of the problem's package, which holds `src/bin`, `samples` and `tests`. For a
    /// loose file, its own folder takes that part, unless it lies where cargo has binaries.
    pub fn home(&self) -> &'a Path {
        let folder = self.target.src_path.parent().filter(|_| self.is_loose);
        let Some(folder) = folder else { return folder_of(self.package) };
        let is_main = self.target.src_path == self.project.root().join("src").join("main.rs");
        let steps_up = if folder.ends_with("src/bin") {
            2
        } else if is_main && !folder.join("samples").exists() {
            1
        } else {
            0
        };
        folder.ancestors().nth(steps_up).unwrap_or(folder).as_std_path()
    }

    /// The solution's one file, or the folder of its modules.
    pub fn source(&self) -> &'a Path {
        file_or_folder(self.target)
    }

    /// The folder of the problem's samples, which need not exist.
    pub fn samples(&self) -> PathBuf {
        self.home().join("samples").join(self.name)
    }

    /// The test of the same name, which holds the generator and the brute force.
    pub fn test(&self) -> Option<&'a Target> {
        self.package.targets.iter().find(|target| target.is_test() && target.name == self.name)
    }

    pub fn problem(&self) -> Result<Problem> {
        self.problem_on(None)
    }

    /// `site` is that of `--judge`.
    pub fn problem_on(&self, site: Option<&str>) -> Result<Problem> {
        let mut problem = Problem::load(self.home(), self.name)?;
        if problem.folder.symlink_metadata().is_err() {
            self.take_other_samples(&mut problem)?;
        }
        if problem.settings.url.is_none() {
            problem.settings.url = self.compete_entry().map(|entry| entry.url.to_owned());
        }
        problem.follow_site(self.project.root(), site)?;
        Ok(problem)
    }

    /// Whether nothing shows that this is a problem: it has no samples and no URL. A brute force
    /// looks so.
    pub fn is_bare(&self) -> bool {
        let Ok(problem) = self.problem() else { return false };
        problem.settings.url.is_none() && problem.cases().is_ok_and(|cases| cases.is_empty())
    }

    /// Whether this looks like a brute force of `other`, as a bare `a_slow` does for `a`.
    pub fn serves(&self, other: Solution) -> bool {
        let ending = self.name.strip_prefix(other.name).filter(|_| self.home() == other.home());
        ending.is_some_and(|ending| ending.starts_with('_')) && self.is_bare()
    }

    /// A folder of this problem's own under the target folder, which need not exist.
    pub(crate) fn private_folder(&self, purpose: &str) -> PathBuf {
        let name = format!("{}-{}", self.name, digest(&self.target.src_path));
        self.project.metadata.target_directory.join("contest").join(purpose).join(name).into()
    }

    /// The problem's files and folders, as far as they exist. Each is found through a later one, so
    /// they can be moved in this order.
    pub fn parts(&self) -> Vec<PathBuf> {
        let code = self.helper_sources().chain(self.test().map(file_or_folder));
        let parts = code.map(Path::to_owned).chain([self.samples(), self.source().to_owned()]);
        parts.filter(|part| part.exists()).collect()
    }

    fn helper_sources(&self) -> impl Iterator<Item = &'a Path> {
        let binary = |name: &String| {
            self.package.targets.iter().find(|target| target.is_bin() && target.name == *name)
        };
        self.helpers.iter().filter_map(binary).map(file_or_folder)
    }

    pub(crate) fn saved_at(&self) -> Option<SystemTime> {
        let files = self.helper_sources().chain([self.source()]).flat_map(files_in);
        let code = files.filter(|file| file.extension().is_some_and(|it| it == "rs"));
        code.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
    }

    /// Whether `name` is the binary of the solution, of its checker or of its interactor.
    pub(crate) fn has_binary(&self, name: &str) -> bool {
        self.name == name || self.helpers.iter().any(|helper| helper == name)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.has_binary(name) || self.file_stem() == name
    }

    /// The `a` of `src/bin/a.rs`, which a `[[bin]]` may give another name.
    pub fn file_stem(&self) -> &'a str {
        self.source().file_stem().and_then(|stem| stem.to_str()).unwrap_or(self.name)
    }
}

/// The folder of a package's `Cargo.toml`.
pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().expect("a manifest is in a folder")
}

/// What a [`Project`] stores of each binary, and lends as a [`Solution`].
pub(crate) struct Binary {
    pub package_index: usize,
    pub target: Target,
    pub id: String,
    pub is_archived: bool,
    pub is_loose: bool,
    pub helpers: Vec<String>,
}

impl Binary {
    pub fn new(project: &Project, package: &Package, target: Target) -> Binary {
        let index = project.metadata.packages.iter().position(|other| other.id == package.id);
        Binary {
            package_index: index.expect("a member is among the packages"),
            id: target.name.clone(),
            is_archived: project.archive().is_some_and(|archive| archive.id == package.id),
            is_loose: false,
            helpers: named_helpers(package, &target.name),
            target,
        }
    }

    pub fn list(project: &Project) -> Vec<Binary> {
        let packages = project.packages().into_iter();
        let mut binaries: Vec<_> =
            packages.flat_map(|it| Binary::of_package(project, it)).collect();
        let mut active_with_name: HashMap<String, usize> = HashMap::new();
        for binary in binaries.iter().filter(|binary| !binary.is_archived) {
            *active_with_name.entry(binary.id.clone()).or_default() += 1;
        }
        // An active problem keeps a name that it shares only with an archived one.
        for binary in &mut binaries {
            let itself = usize::from(!binary.is_archived);
            if active_with_name.get(&binary.id).is_some_and(|&count| count > itself) {
                let package = &project.metadata.packages[binary.package_index];
                binary.id = format!("{}:{}", package.name, binary.id);
            }
        }
        binaries
    }

    fn of_package(project: &Project, package: &Package) -> Vec<Binary> {
        // An example gives way to a binary of its name.
        let is_taken = |name: &str| package.targets.iter().any(|it| it.is_bin() && it.name == name);
        let is_program = |it: &&Target| it.is_bin() || it.is_example() && !is_taken(&it.name);
        let programs = package.targets.iter().filter(is_program).cloned();
        let mut binaries: Vec<_> = programs.map(|it| Binary::new(project, package, it)).collect();
        // A checker or an interactor is no problem.
        let helpers: HashSet<String> = binaries.iter().flat_map(|it| it.helpers.clone()).collect();
        binaries.retain(|binary| !helpers.contains(&binary.id));
        binaries
    }

    pub fn solution<'a>(&'a self, project: &'a Project) -> Solution<'a> {
        Solution {
            project,
            name: &self.target.name,
            id: &self.id,
            package: &project.metadata.packages[self.package_index],
            target: &self.target,
            is_archived: self.is_archived,
            is_loose: self.is_loose,
            helpers: &self.helpers,
        }
    }
}

/// The binaries that the settings of `problem` name. Whoever judges the problem reports a fault in
/// them.
fn named_helpers(package: &Package, problem: &str) -> Vec<String> {
    let folder = folder_of(package).join("samples").join(problem);
    let settings = Settings::load(&folder).unwrap_or_default();
    let names = settings.helper_binaries().into_iter().filter(|name| *name != problem);
    names.map(str::to_owned).collect()
}

fn file_or_folder(target: &Target) -> &Path {
    let file = target.src_path.as_std_path();
    let is_own = |folder: &&Path| file.ends_with("main.rs") && folder.ends_with(&target.name);
    file.parent().filter(is_own).unwrap_or(file)
}
