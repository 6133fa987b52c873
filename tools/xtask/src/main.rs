//! The command line behind the aliases in `.cargo/config.toml`.

mod clipboard;
mod paste_command;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::Parser;
use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Task {
    Paste(paste_command::Arguments),

    /// Build problems in release mode and run their samples
    #[command(after_help = "Examples:
  cargo judge                       every problem
  cargo judge poker --watch         again on each save
  cargo judge poker --dir ~/cases   other NAME.in and NAME.out files")]
    Judge {
        /// The problems; all if none is named
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Run the cases in this folder in place of the samples
        #[arg(long, value_name = "FOLDER")]
        dir: Option<PathBuf>,
        /// Run again on each save
        #[arg(long)]
        watch: bool,
        /// Add overflow checks and backtraces
        #[arg(long)]
        debug: bool,
    },

    /// Start a problem from tools/templates; never overwrites a file
    #[command(after_help = "Examples:
  cargo scaffold knapsack            src/bin/knapsack.rs and samples/knapsack/
  cargo scaffold knapsack --stress   also tests/knapsack.rs, for cargo stress
  cargo scaffold --listen            take problems from Competitive Companion")]
    Scaffold {
        /// The new problem
        #[arg(required_unless_present = "listen", conflicts_with_all = ["listen", "port"])]
        name: Option<String>,
        /// Also start the generator and the brute force
        #[arg(long)]
        stress: bool,
        /// Take problems and contests from the Competitive Companion browser extension
        #[arg(long)]
        listen: bool,
        /// The loopback port; the extension posts to this one by default
        #[arg(long, default_value_t = 10043)]
        port: u16,
    },

    /// Compare a solution with its brute force on generated inputs
    #[command(after_help = "Examples:
  cargo stress poker --cases 5000
  cargo stress poker --against ./friends_solution --save
  cargo stress poker --gen 'python3 gen.py'")]
    Stress {
        /// The problem
        name: String,
        /// The first case's seed; each next case takes the next one
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// How many cases to try
        #[arg(long, value_name = "N", default_value = "1000")]
        cases: NonZeroU64,
        /// A program to take the brute force's place
        #[arg(long, value_name = "CMD")]
        against: Option<String>,
        /// Another generator; it gets a seed and a size as its last arguments
        #[arg(long = "gen", value_name = "CMD")]
        generator: Option<String>,
        /// The largest size to generate [default: the problem's own, or 20 with --gen]
        #[arg(long, value_name = "N")]
        max_size: Option<NonZeroUsize>,
        /// Keep the failing input as a new sample
        #[arg(long)]
        save: bool,
    },
}

/// Whether every verdict and check passed.
fn run(task: Task) -> Result<bool> {
    match task {
        Task::Paste(arguments) => arguments.run().map(|()| true),
        Task::Judge { names, dir, watch, debug } => {
            let session = contest::Session { names, folder: dir, is_debug: debug };
            if watch { contest::watch(&session) } else { session.run() }
        }
        Task::Scaffold { name: None, stress, port, .. } => {
            contest::scaffold::listen(port, stress).map(|()| true)
        }
        Task::Scaffold { name: Some(name), stress, .. } => {
            for file in contest::scaffold::scaffold(&name, stress)? {
                writeln!(io::stdout(), "created {}", file.display())?;
            }
            Ok(true)
        }
        Task::Stress { name, seed, cases, against, generator, max_size, save } => {
            let (cases, max_size) = (cases.get(), max_size.map(NonZeroUsize::get));
            contest::Stress { name, first_seed: seed, cases, against, generator, max_size, save }
                .run()
        }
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
            ExitCode::from(if error.is::<paste::Rejected>() { 1 } else { 2 })
        }
    }
}
