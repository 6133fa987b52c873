//! What the aliases in `.cargo/config.toml` run: it builds as much of `xtask` as the command needs,
//! and becomes it.
//!
//! An alias alone cannot do this well. With `--quiet` the first build is silent, and without it
//! every command starts with two lines of cargo's.

mod message;

use progress::Progress;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::SystemTime;
use std::{env, fs, io};

/// The commands that run without the bundler, which is the slowest part to build.
const CORE_COMMANDS: [&str; 4] = ["archive", "judge", "scaffold", "stress"];

fn main() -> ExitCode {
    launch(env::args_os().skip(1).collect()).unwrap_or_else(|error| {
        eprintln!("error: cannot start the tools: {error}");
        ExitCode::from(2)
    })
}

fn launch(arguments: Vec<OsString>) -> io::Result<ExitCode> {
    let is_core = CORE_COMMANDS.iter().any(|core| arguments.first().is_some_and(|it| it == core));
    let name = if is_core { "xtask-core" } else { "xtask" };
    let launcher = env::current_exe()?;

    // Asking cargo whether anything changed would add a third to a warm `cargo judge`. So a record
    // holds the state of the sources at the last build, and then the place of what was built.
    let record = launcher.with_file_name(format!("{name}.built-from"));
    let state = state_of_sources(&launcher);
    let recorded = fs::read_to_string(&record).unwrap_or_default();
    let program = match recorded.strip_prefix(&state).map(Path::new) {
        Some(program) if program.is_file() => program.to_owned(),
        _ => {
            let program = build(name, is_core)?;
            fs::write(record, format!("{state}{}", program.display()))?;
            program
        }
    };
    run(Command::new(program).args(arguments))
}

/// A text that changes with any file that goes into the tools. A new compiler shows as a new launcher.
fn state_of_sources(launcher: &Path) -> String {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let tools = package.join("..");
    let mut files = vec![launcher.to_owned()];
    files.extend(["Cargo.toml", "Cargo.lock"].map(|file| tools.join("..").join(file)));
    list_files(&tools, &mut files);
    files.sort();
    let saved_at = |file: &PathBuf| -> Option<SystemTime> { file.metadata().ok()?.modified().ok() };
    files.iter().map(|file| format!("{file:?} {:?}\n", saved_at(file))).collect()
}

fn list_files(path: &Path, files: &mut Vec<PathBuf>) {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().for_each(|entry| list_files(&entry.path(), files)),
        Err(_) => files.push(path.to_owned()),
    }
}

/// Builds the program `name`, and returns the place that cargo reports for it.
fn build(name: &str, is_core: bool) -> io::Result<PathBuf> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["build", "--quiet", "--message-format=json-render-diagnostics"]);
    cargo.args(["--profile=tools", "--package=xtask", "--bin", name]);
    if is_core {
        cargo.arg("--no-default-features");
    }
    let (status, messages) = Progress::start("building the tools").cargo(&mut cargo)?;
    match messages.iter().find_map(|line| message::executable(line)) {
        Some(program) if status.success() => Ok(program),
        _ => Err(io::Error::other("they do not build")),
    }
}

#[cfg(unix)]
fn run(program: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(program))
}

#[cfg(not(unix))]
fn run(program: &mut Command) -> io::Result<ExitCode> {
    std::process::exit(program.status()?.code().unwrap_or(2))
}
