//! The options of `cargo judge`.

use anyhow::Result;
use std::path::PathBuf;

/// Build problems in release mode and run their samples
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo judge                       every problem
  cargo judge poker --watch         again on each save
  cargo judge poker --case 2 -v     all that one case reads and prints
  cargo judge poker --dir ~/data    a site's test data, as it comes")]
pub struct Arguments {
    /// The problems, by name or by path; all active ones if none is named
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Run the cases in and under this folder in place of the samples
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Run only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Show each case's whole input, output and stderr
    #[arg(short, long)]
    verbose: bool,
    /// Run again on each save
    #[arg(long)]
    watch: bool,
    /// Judge the build that has overflow checks, and show backtraces
    #[arg(long)]
    debug: bool,
}

impl Arguments {
    pub fn run(self) -> Result<bool> {
        let options = crate::judge::Options {
            names: self.names,
            folder: self.dir,
            case: self.case,
            is_debug: self.debug,
            is_verbose: self.verbose,
        };
        if self.watch { super::watch::watch(&options) } else { options.run() }
    }
}
