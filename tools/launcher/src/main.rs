//! What the aliases in `.cargo/config.toml` run: it builds as much of `cargo-contest` as the command
//! needs, and becomes it.
//!
//! An alias alone cannot do this well. With `--quiet` the first build is silent, and without it
//! every command starts with two lines of cargo's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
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
    let launcher = env::current_exe()?;
    // Asking cargo whether anything changed would add a third to a warm `cargo judge`. So a record
    // beside each program holds the state of the sources at its build.
    let state = state_of_sources(&launcher);
    let record_of = |program: &Path| program.with_extension("built-from");
    let is_current = |program: &Path| {
        program.is_file() && fs::read_to_string(record_of(program)).is_ok_and(|old| old == state)
    };
    let beside =
        |name: &str| launcher.with_file_name(name).with_extension(env::consts::EXE_EXTENSION);

    let full = beside("contest-with-paste");
    let is_core_command =
        arguments.first().is_some_and(|it| CORE_COMMANDS.iter().any(|core| it == core));
    let is_core = is_core_command && !is_current(&full);
    let program = if is_core { beside("contest-without-paste") } else { full };
    if !is_current(&program) {
        build(&program, is_core)?;
        fs::write(record_of(&program), &state)?;
    }
    // With this variable, messages name the commands by their aliases.
    run(Command::new(program).args(arguments).env("CARGO_CONTEST_ALIAS", "1"))
}

/// A text that changes with any file that goes into the tools. A new compiler shows as a new launcher.
fn state_of_sources(launcher: &Path) -> String {
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let tools = package.join("..");
    let mut files = vec![launcher.to_owned()];
    files.extend(["Cargo.toml", "Cargo.lock"].map(|file| tools.join("..").join(file)));
    list_files(&tools, &mut files);
    files.sort();
    let saved_at = |file: &PathBuf| file.metadata().ok()?.modified().ok();
    files.iter().map(|file| format!("{file:?} {:?}\n", saved_at(file))).collect()
}

fn list_files(path: &Path, files: &mut Vec<PathBuf>) {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().for_each(|entry| list_files(&entry.path(), files)),
        Err(_) => files.push(path.to_owned()),
    }
}

/// Builds the tools, and copies them to `program`. Cargo gives both builds one path, and one must
/// not replace the other while that is running.
fn build(program: &Path, is_core: bool) -> io::Result<()> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["run", "--profile=tools", "--package=cargo-contest"]);
    if is_core {
        cargo.arg("--no-default-features");
    }
    if env::var_os("CARGO_TERM_PROGRESS_WHEN").is_some_and(|when| when == "never") {
        cargo.arg("--quiet");
    }
    let output = cargo.args(["--", "own-path"]).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(io::Error::other("they do not build"));
    }
    let draft = program.with_extension(std::process::id().to_string());
    fs::copy(&*String::from_utf8_lossy(&output.stdout), &draft)?;
    fs::rename(draft, program)
}

#[cfg(unix)]
fn run(program: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(program))
}

#[cfg(not(unix))]
fn run(program: &mut Command) -> io::Result<ExitCode> {
    std::process::exit(program.status()?.code().unwrap_or(2))
}
