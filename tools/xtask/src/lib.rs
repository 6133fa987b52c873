//! The command line behind the aliases in `.cargo/config.toml`.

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
use clap::Parser;
use contest::announce;
use std::io;
use std::process::ExitCode;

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
    let error = match run(Task::parse()) {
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
