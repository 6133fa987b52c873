//! The options of `cargo scaffold`.

use anyhow::Result;
use std::io::{self, Write};

/// Start a problem from tools/templates; never overwrites a file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo scaffold knapsack            src/bin/knapsack.rs and samples/knapsack/
  cargo scaffold knapsack --stress   also tests/knapsack.rs, for cargo stress
  cargo scaffold --listen            take problems from Competitive Companion")]
pub struct Arguments {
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
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let Some(name) = self.name else {
            return contest::scaffold::listen(self.port, self.stress).map(|()| true);
        };
        for file in contest::scaffold::scaffold(&name, self.stress)? {
            writeln!(io::stdout(), "created {}", file.display())?;
        }
        Ok(true)
    }
}
