//! `cargo scaffold`: starting a problem's files. Nothing here ever overwrites a file.

mod companion;
mod known;
mod listen;
mod names;
mod place;
mod samples;
mod start;
mod templates;
mod variables;

pub use companion::Imported;
pub use listen::{Arrival, DEFAULT_PORT, serve};
pub use samples::add_sample;

use anyhow::{Context, Result, ensure};
use place::Place;
use project::{Project, Solution, as_typed};
use start::Start;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;
use variables::Variables;

/// With more active problems than this, `cargo test` has become slow.
const MANY_PROBLEMS: usize = 30;
const INTERACTIVE_KEY: &str = "interactive = true\n";
const SETTINGS_HINT: &str = "\
# Every key is optional; docs/judging.md lists them all.
# judge = \"codeforces\"
# time_limit_ms = 2000
# memory_limit_mb = 256
# tolerance = 1e-6
";

/// Start problems from templates; never overwrites a file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo scaffold knapsack                src/bin/knapsack.rs and samples/knapsack/
  cargo scaffold a b c --template cases  three problems, from the template `cases`
  cargo scaffold knapsack --stress       also tests/knapsack.rs, for cargo stress
  cargo scaffold knapsack --checker      also a checker, for a problem with many right answers
  cargo scaffold --listen                take problems from Competitive Companion")]
pub struct Arguments {
    /// The new problems, or existing ones to add to
    #[arg(value_name = "NAME", required_unless_present = "listen")]
    #[arg(conflicts_with_all = ["listen", "port"])]
    names: Vec<String>,
    #[command(flatten)]
    extras: Extras,
    /// Take problems and contests from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The loopback port; the extension posts to this one by default
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let project = Project::find(&[])?;
        self.extras.check(&project)?;
        if self.listen {
            return listen::listen(self.port, &self.extras);
        }
        scaffold(&project, &self.names, &self.extras)
    }
}

// What the user wants beyond a plain solution. A doc comment would replace the command's help.
#[derive(clap::Args, Default)]
pub struct Extras {
    /// Start the solution from this template; your own go in templates/NAME.rs [default: solution]
    #[arg(long, value_name = "NAME")]
    pub template: Option<String>,
    /// Also start the generator and the brute force
    #[arg(long)]
    pub stress: bool,
    /// Also start a checker
    #[arg(long, conflicts_with = "listen")]
    pub checker: bool,
    /// Also start an interactor
    #[arg(long, conflicts_with = "listen")]
    pub interactor: bool,
}

impl Extras {
    fn has_helper(&self) -> bool {
        self.stress || self.checker || self.interactor
    }

    /// Refuses a wish that the current package could not meet, before any problem comes.
    pub fn check(&self, project: &Project) -> Result<()> {
        let name = self.template.as_deref().unwrap_or(templates::DEFAULT);
        let is_for_solution = !templates::NOT_SOLUTIONS.contains(&name);
        ensure!(is_for_solution, "`{name}` is no template for a solution; use --{name}");
        let package = project.current_package().ok();
        templates::text(project, package, name)?;
        if self.stress {
            templates::text(project, package, templates::STRESS)?;
        }
        Ok(())
    }
}

/// Starts each problem, or adds what it lacks. One bad name stops them all.
fn scaffold(project: &Project, arguments: &[String], extras: &Extras) -> Result<()> {
    let places = choose(project, arguments, extras)?;
    let is_interactive =
        extras.interactor || extras.template.as_deref() == Some(templates::INTERACTIVE);
    let settings = SETTINGS_HINT.to_owned() + if is_interactive { INTERACTIVE_KEY } else { "" };
    let unasked = if is_interactive { templates::INTERACTIVE } else { templates::DEFAULT };
    let template = extras.template.as_deref().unwrap_or(unasked);
    let mut unchanged = Vec::new();
    for place in &places {
        let (heading, settings) = (String::new(), settings.clone());
        let start = Start { heading, settings, template, title: &place.name, url: "" };
        let changes = start.create(project, place, extras)?;
        if changes.is_empty() {
            let is_archived = place.existing.is_some_and(|solution| solution.is_archived);
            let whereabouts = if is_archived { " in the archive" } else { "" };
            unchanged.push(format!("the problem `{}` already exists{whereabouts}", place.name));
        }
        for change in changes {
            writeln!(io::stdout(), "{change}")?;
        }
    }
    ensure!(unchanged.len() < places.len(), "{}; nothing was changed", unchanged.join("; "));
    for note in unchanged {
        eprintln!("{note}");
    }
    suggest_archive(project, places.iter().filter(|place| place.existing.is_none()).count());
    Ok(())
}

fn choose<'a>(
    project: &'a Project,
    arguments: &[String],
    extras: &Extras,
) -> Result<Vec<Place<'a>>> {
    let mut places = Vec::new();
    for given in project.expand(arguments, false)? {
        let place = Place::of_argument(project, &given, extras)?;
        let name = &place.name;
        let is_alike = |other: &&Place| {
            other.package.id == place.package.id
                && names::folded(&other.name) == names::folded(name)
        };
        match places.iter().find(is_alike) {
            Some(Place { name: other, .. }) => {
                ensure!(other == name, "`{name}` and `{other}` are one name to cargo");
            }
            None => places.push(place),
        }
    }
    Ok(places)
}

/// `added` counts the problems that were made after `project` was read.
fn suggest_archive(project: &Project, added: usize) {
    static SAID: Once = Once::new();
    let active = project.active().count() + added;
    if active > MANY_PROBLEMS && project.is_fork() {
        let advice = as_typed("`cargo archive NAME...` puts finished ones away");
        SAID.call_once(|| eprintln!("note: `cargo test` builds all {active} problems; {advice}"));
    }
}

/// The file of the problem's generator, unless the user has written one. A file that is missing is
/// started from the template.
pub fn unwritten_generator(solution: Solution) -> Result<Option<PathBuf>> {
    let Solution { project, package, name, .. } = solution;
    let template = templates::text(project, Some(package), templates::STRESS)?;
    let text = Variables { name, title: name, url: "" }.fill(&template);
    if let Some(test) = solution.test() {
        let is_untouched = judge::read_lines(test.src_path.as_ref())? == text.as_bytes();
        return Ok(if is_untouched { Some(test.src_path.clone().into()) } else { None });
    }
    names::validate_test(name, project, package)?;
    let file = solution.home().join("tests").join(format!("{name}.rs"));
    write_new(&file, text.as_bytes())?;
    Ok(Some(file))
}

/// Writes a file unless it exists, and says whether it did.
fn write_new(path: &Path, contents: &[u8]) -> Result<bool> {
    let cannot_write = || format!("cannot write {}", path.display());
    fs::create_dir_all(path.with_file_name("")).with_context(cannot_write)?;
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        file => file.with_context(cannot_write)?,
    };
    let written = file.write_all(contents);
    if written.is_err() {
        // On a full disk, an empty file would stay and pass for the real one.
        fs::remove_file(path)?;
    }
    written.with_context(cannot_write).map(|()| true)
}
