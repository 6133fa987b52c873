//! The command line behind the aliases in `.cargo/config.toml`.

mod clipboard;
mod judge;
mod paste;
mod scaffold;
mod stress;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::Parser;
use std::io;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Task {
    Paste(paste::Arguments),
    Judge(judge::Arguments),
    Scaffold(scaffold::Arguments),
    Stress(stress::Arguments),
}

/// Whether every verdict and check passed.
fn run(task: Task) -> Result<bool> {
    match task {
        Task::Paste(arguments) => arguments.run().map(|()| true),
        Task::Judge(arguments) => arguments.run(),
        Task::Scaffold(arguments) => arguments.run(),
        Task::Stress(arguments) => arguments.run(),
    }
}

fn announce(label: &str, colour: AnsiColor, message: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    anstream::eprintln!("{style}{label}:{style:#} {message}");
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(is_well) => ExitCode::from(u8::from(!is_well)),
        Err(error) => {
            let is_closed_pipe = error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
            if !is_closed_pipe {
                announce("error", AnsiColor::Red, &format!("{error:#}"));
            }
            ExitCode::from(if error.is::<::paste::Rejected>() { 1 } else { 2 })
        }
    }
}
