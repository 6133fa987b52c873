//! The command line behind the aliases in `.cargo/config.toml`, and behind `cargo contest`.

mod archive;
#[cfg(feature = "paste")]
mod clipboard;
#[cfg(feature = "paste")]
mod delivery;
mod judge;
#[cfg(feature = "paste")]
mod paste;
#[cfg(feature = "paste")]
mod round;
mod scaffold;
mod stress;

use anstyle::AnsiColor;
use anyhow::Result;
use clap::{Command, CommandFactory, FromArgMatches, Parser};
use contest::announce;
use std::ffi::OsString;
use std::process::ExitCode;
use std::{env, io};
use workspace::{as_typed, is_installed};

/// Start, judge, stress and paste the solutions of a cargo project
#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Task {
    #[cfg(feature = "paste")]
    Round(round::Arguments),
    #[cfg(feature = "paste")]
    Paste(paste::Arguments),
    Judge(judge::Arguments),
    Scaffold(scaffold::Arguments),
    Stress(stress::Arguments),
    Archive(archive::Arguments),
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

/// Whether every verdict and check passed.
fn run(task: Task) -> Result<bool> {
    match task {
        #[cfg(feature = "paste")]
        Task::Round(arguments) => arguments.run().map(|()| true),
        #[cfg(feature = "paste")]
        Task::Paste(arguments) => arguments.run().map(|()| true),
        Task::Judge(arguments) => arguments.run(),
        Task::Scaffold(arguments) => arguments.run().map(|()| true),
        Task::Stress(arguments) => arguments.run(),
        Task::Archive(arguments) => arguments.run(),
    }
}

pub fn main() -> ExitCode {
    let error = match run(parse()) {
        Ok(is_well) => return ExitCode::from(u8::from(!is_well)),
        Err(error) => error,
    };
    let is_closed_pipe = error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
    if !is_closed_pipe {
        announce("error", AnsiColor::Red, &format!("{error:#}"));
    }
    #[cfg(feature = "paste")]
    if error.is::<::paste::Rejected>() {
        return ExitCode::from(1);
    }
    ExitCode::from(2)
}
