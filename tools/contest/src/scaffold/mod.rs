//! `cargo scaffold`: starting a problem's files. Nothing here ever overwrites a file.

mod companion;
mod http;
mod listen;
mod names;
mod templates;

pub use companion::Imported;
pub use listen::{Arrival, DEFAULT_PORT, listen, serve};

use anyhow::{Context, Result, bail, ensure};
use judge::{Case, Settings};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;
use toml::Table;
use workspace::{ARCHIVE, Workspace, replace_file};

/// With more live problems than this, `cargo test` has become slow.
const MANY_PROBLEMS: usize = 30;
const INTERACTIVE_KEY: &str = "interactive = true\n";
const SETTINGS_HINT: &str = "\
# Every key is optional; docs/judging.md lists them all.
# judge = \"codeforces\"
# time_limit_ms = 2000
# memory_limit_mb = 256
# tolerance = 1e-6
";

/// What the user wants beyond a plain solution.
#[derive(Default)]
pub struct Extras {
    pub template: Option<String>,
    pub stress: bool,
    pub checker: bool,
    pub interactor: bool,
}

impl Extras {
    pub fn check(&self, workspace: &Workspace) -> Result<()> {
        self.template.as_ref().map_or(Ok(()), |name| templates::check(workspace, name))
    }

    /// Each is a key of `problem.toml`, a template and the end of a binary's name.
    fn helpers(&self) -> impl Iterator<Item = &'static str> {
        let wishes = [("checker", self.checker), ("interactor", self.interactor)];
        wishes.into_iter().filter_map(|(role, is_wanted)| is_wanted.then_some(role))
    }
}

/// Starts each problem, or adds what it lacks. One bad name stops them all.
pub fn scaffold(names: &[String], extras: &Extras) -> Result<()> {
    let workspace = Workspace::find()?;
    extras.check(&workspace)?;
    let mut chosen: Vec<&str> = Vec::new();
    for given in names {
        let name = match workspace.solution(given) {
            Ok(solution) => solution.name,
            Err(_) => names::in_path(given).unwrap_or(given),
        };
        if workspace.solution(name).is_err() {
            names::validate(name, &workspace)?;
        }
        match chosen.iter().find(|other| names::folded(other) == names::folded(name)) {
            Some(&other) => ensure!(other == name, "`{name}` and `{other}` are one name to cargo"),
            None => chosen.push(name),
        }
    }

    let is_interactive =
        extras.interactor || extras.template.as_deref() == Some(templates::INTERACTIVE);
    let settings = SETTINGS_HINT.to_owned() + if is_interactive { INTERACTIVE_KEY } else { "" };
    let unasked = if is_interactive { templates::INTERACTIVE } else { templates::DEFAULT };
    let template = extras.template.as_deref().unwrap_or(unasked).to_owned();
    let start = Start { heading: String::new(), settings, template };
    let mut unchanged = Vec::new();
    for &name in &chosen {
        let changes = start.create(&workspace, name, extras)?.changes;
        if changes.is_empty() {
            let is_archived = workspace.solution(name).is_ok_and(|it| it.is_archived);
            let place = if is_archived { " in the archive" } else { "" };
            unchanged.push(format!("the problem `{name}` already exists{place}"));
        }
        for (verb, file) in changes {
            writeln!(io::stdout(), "{verb} {}", workspace.relative(&file).display())?;
        }
    }
    ensure!(unchanged.len() < chosen.len(), "{}; nothing was changed", unchanged.join("; "));
    unchanged.iter().for_each(|note| eprintln!("{note}"));
    let new = chosen.iter().filter(|name| workspace.solution(name).is_err()).count();
    suggest_archive(workspace.live().count() + new);
    Ok(())
}

fn suggest_archive(live: usize) {
    static SAID: Once = Once::new();
    if live > MANY_PROBLEMS {
        let advice = "`cargo archive NAME...` puts finished ones away";
        SAID.call_once(|| eprintln!("note: `cargo test` builds all {live} problems; {advice}"));
    }
}

/// How a new problem begins.
struct Start {
    /// Goes above the solution's template.
    heading: String,
    settings: String,
    template: String,
}

struct Created {
    samples: PathBuf,
    solution: Option<PathBuf>,
    changes: Vec<(&'static str, PathBuf)>,
}

impl Start {
    /// Writes the files that `name` lacks, once it is clear that all of them can be.
    fn create(&self, workspace: &Workspace, name: &str, extras: &Extras) -> Result<Created> {
        let existing = workspace.solution(name).ok();
        let archive = workspace.root().join(ARCHIVE);
        let is_archived = existing.is_some_and(|solution| solution.is_archived);
        let home = if is_archived { &archive } else { workspace.root() };
        let samples = home.join("samples").join(name);
        let settings_file = samples.join(Settings::FILE);
        let fill = |template: &str| templates::fill(workspace, template, name);

        let mut files = Vec::new();
        let solution = existing.is_none().then(|| home.join(format!("src/bin/{name}.rs")));
        if let Some(path) = &solution {
            files.push((path.clone(), self.heading.clone() + &fill(&self.template)?));
        }
        files.push((settings_file.clone(), self.settings.clone()));
        if extras.stress && existing.and_then(|solution| solution.test()).is_none() {
            names::validate_test(name, workspace)?;
            files.push((home.join(format!("tests/{name}.rs")), fill(templates::STRESS)?));
        }
        let mut new_keys = String::new();
        for role in extras.helpers() {
            let binary = format!("{name}_{role}");
            let source = format!("src/bin/{binary}.rs");
            match judge::read_toml::<Table>(&settings_file)?.get(role) {
                Some(value) if value.as_str() == Some(&source) => {}
                Some(value) => bail!(
                    "{} already says `{role} = {value}`; remove that line first",
                    workspace.relative(&settings_file).display()
                ),
                None => {
                    names::validate(&binary, workspace)?;
                    new_keys += &format!("{role} = \"{source}\"\n");
                }
            }
            files.push((home.join(source), fill(role)?));
        }

        let mut changes = Vec::new();
        for (path, text) in files {
            if write_new(&path, text.as_bytes())? {
                changes.push(("created", path));
            }
        }
        if !new_keys.is_empty() {
            let text = fs::read_to_string(&settings_file)?;
            let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            replace_file(&settings_file, &format!("{text}{line_end}{new_keys}"))?;
            if changes.iter().all(|(_, path)| *path != settings_file) {
                changes.push(("added to", settings_file));
            }
        }
        Ok(Created { samples, solution, changes })
    }
}

/// Writes a file unless it exists, and says whether it did.
fn write_new(path: &Path, contents: &[u8]) -> Result<bool> {
    let written =
        fs::create_dir_all(path.with_file_name("")).and_then(|()| match File::create_new(path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
            file => file?.write_all(contents).map(|()| true),
        });
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Adds a case named `prefix` and the first free number.
pub(crate) fn add_sample(folder: &Path, prefix: &str, input: &[u8], output: &[u8]) -> Result<Case> {
    let mut cases = (1..=u32::MAX).map(|number| Case::new(folder, &format!("{prefix}{number}")));
    let case = cases
        .find(|case| !case.input.exists() && !case.expected.exists())
        .context("no free name")?;
    ensure!(
        write_new(&case.input, input)? && write_new(&case.expected, output)?,
        "{} appeared meanwhile",
        case.input.display()
    );
    Ok(case)
}
