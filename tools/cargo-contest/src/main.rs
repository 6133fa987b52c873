//! The command line behind the aliases in `.cargo/config.toml`, and behind `cargo contest`.
//!
//! Each command is a folder, with its flags at the top of its `mod.rs`.

// Some of what the commands share is used only by the round.
#![cfg_attr(not(feature = "paste"), allow(dead_code, unused_imports))]

mod archive;
mod checks;
mod http;
mod judge;
#[cfg(feature = "paste")]
mod paste;
mod report;
#[cfg(feature = "paste")]
mod round;
mod saves;
mod scaffold;
mod stress;

use anstyle::AnsiColor;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use project::{as_typed, is_installed};
use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, io, panic, thread};

/// Parsing deeply nested code needs a large stack.
const STACK_BYTES: usize = 256 << 20;

/// The exit code of a program that Ctrl-C has stopped.
const INTERRUPTED: i32 = 130;

/// Start, judge, stress and paste the solutions of a cargo project
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo", args_override_self = true)]
enum Task {
    #[cfg(feature = "paste")]
    Round(round::Arguments),
    #[cfg(feature = "paste")]
    Paste(paste::Arguments),
    Judge(judge::Arguments),
    Scaffold(scaffold::Arguments),
    Stress(stress::Arguments),
    Archive(archive::Arguments),
    /// Print the path of this program, for the launcher
    #[command(hide = true)]
    OwnPath,
}

fn parse() -> Task {
    let mut arguments: Vec<OsString> = env::args_os().collect();
    // Cargo runs `cargo contest judge` as `cargo-contest contest judge`.
    if arguments.get(1).is_some_and(|first| first == "contest") {
        arguments.remove(1);
    }
    let mut command = Task::command();
    if is_installed() {
        command = command.bin_name("cargo contest").mut_subcommands(|subcommand| {
            let examples = subcommand.get_after_help().map(ToString::to_string);
            subcommand.after_help(as_typed(&examples.unwrap_or_default()))
        });
    }
    Task::from_arg_matches(&command.get_matches_from(arguments))
        .unwrap_or_else(|error| error.exit())
}

/// Returns whether every verdict and check passed.
fn run(task: Task) -> Result<bool> {
    match task {
        Task::Judge(arguments) => return arguments.run(),
        Task::Stress(arguments) => return arguments.run(),
        Task::Archive(arguments) => return arguments.run(),
        #[cfg(feature = "paste")]
        Task::Round(arguments) => arguments.run()?,
        #[cfg(feature = "paste")]
        Task::Paste(arguments) => arguments.run()?,
        Task::Scaffold(arguments) => arguments.run()?,
        Task::OwnPath => print!("{}", env::current_exe()?.display()),
    }
    Ok(true)
}

fn exit_code() -> ExitCode {
    let error = match run(parse()) {
        Ok(is_well) => return ExitCode::from(u8::from(!is_well)),
        Err(error) => error,
    };
    if !is_closed_pipe(&error) {
        complain(&error);
    }
    if let Some(advice) = project::advice_on_toolchain(&format!("{error:#}")) {
        announce("note", AnsiColor::Cyan, &advice);
    }
    #[cfg(feature = "paste")]
    if error.is::<::paste::Rejected>() {
        return ExitCode::from(1);
    }
    ExitCode::from(2)
}

/// Whether nobody reads the output any more, as after `| head -1`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
}

/// One line on stderr, such as a warning.
fn announce(label: &str, colour: AnsiColor, message: &str) {
    anstream::eprintln!("{} {}", report::coloured(format!("{label}:"), colour), as_typed(message));
}

fn complain(error: &anyhow::Error) {
    announce("error", AnsiColor::Red, &format!("{error:#}"));
}

fn warn(message: &str) {
    announce("warning", AnsiColor::Yellow, message);
}

fn main() -> ExitCode {
    if let Some(status) = project::stand_in_for_rustc() {
        return ExitCode::from(u8::from(!status.is_ok_and(|status| status.success())));
    }
    #[cfg(feature = "paste")]
    if is_installed()
        && (round::is_worker() || matches!(parse(), Task::Paste(_)))
        && let Some(version) = project::old_rust()
        && let Some(cargo) = project::stable_cargo()
    {
        let note = format!(
            "no site uses this project's pin to Rust {version}, so the installed stable Rust is used"
        );
        announce("note", AnsiColor::Cyan, &note);
        // SAFETY: this program has started no other thread yet.
        unsafe {
            env::set_var("RUSTUP_TOOLCHAIN", "stable");
            env::set_var(
                "RUSTC",
                cargo.with_file_name(format!("rustc{}", env::consts::EXE_SUFFIX)),
            );
            env::set_var("CARGO", cargo);
        }
    }
    let command = thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
    match command.spawn(exit_code) {
        Ok(running) => running.join().unwrap_or_else(|fault| panic::resume_unwind(fault)),
        // The system limits the address space, so the usual stack has to do.
        Err(_) => exit_code(),
    }
}
