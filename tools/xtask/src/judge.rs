//! The options of `cargo judge`.

use anyhow::Result;
use std::path::PathBuf;

/// Build problems in release mode and run their samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo judge                       every problem
  cargo judge poker --watch         again on each save
  cargo judge poker --dir ~/cases   other NAME.in and NAME.out files")]
pub struct Arguments {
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
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let options =
            contest::judge::Options { names: self.names, folder: self.dir, is_debug: self.debug };
        if self.watch { contest::watch(&options) } else { options.run() }
    }
}
