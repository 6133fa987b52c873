//! The options of `cargo scaffold`.

use crate::scaffold::{self, DEFAULT_PORT, Extras};
use anyhow::Result;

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
    /// Start the solution from this template; your own go in templates/NAME.rs [default: solution]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Also start the generator and the brute force
    #[arg(long)]
    stress: bool,
    /// Also start a checker
    #[arg(long, conflicts_with = "listen")]
    checker: bool,
    /// Also start an interactor
    #[arg(long, conflicts_with = "listen")]
    interactor: bool,
    /// Take problems and contests from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The loopback port; the extension posts to this one by default
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments { names, template, stress, checker, interactor, listen, port } = self;
        let extras = Extras { template, stress, checker, interactor };
        if listen { scaffold::listen(port, &extras) } else { scaffold::scaffold(&names, &extras) }
    }
}
