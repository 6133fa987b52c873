//! The options of `cargo stress`.

use anyhow::Result;
use std::num::{NonZeroU64, NonZeroUsize};

/// Try a solution on generated inputs, against its brute force or its checker
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo stress poker --cases 5000
  cargo stress poker --against poker_slow
  cargo stress poker --against ./friends_solution --save
  cargo stress poker --gen 'python3 gen.py'")]
pub struct Arguments {
    /// The problem, by name or by path [default: the solution saved last]
    name: Option<String>,
    /// The first case's seed; each next case takes the next one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many cases to try
    #[arg(long, value_name = "N", default_value = "1000")]
    cases: NonZeroU64,
    /// Another solution, or a command, to take the brute force's place
    #[arg(long, value_name = "NAME|CMD")]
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
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let Arguments { name, seed, cases, against, generator, max_size, save } = self;
        let (cases, max_size) = (cases.get(), max_size.map(NonZeroUsize::get));
        crate::stress::Options { name, first_seed: seed, cases, against, generator, max_size, save }
            .run()
    }
}
