//! The options of `cargo round`.

use crate::delivery::{self, is_among_sources, is_replaceable};
use anyhow::{Context, Result, ensure};
use contest::round::{self, Destination};
use contest::scaffold::{DEFAULT_PORT, Extras};
use std::path::{self, Path, PathBuf};
use workspace::{ARCHIVE, Sites, Workspace};

/// Take a contest's problems, judge each save, and paste what passes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo round --copy --open code                 open in VS Code, paste to the clipboard
  cargo round -o submit.rs                       paste to a file
  cargo round --copy --open 'tmux new-window vim'")]
pub struct Arguments {
    /// Put each paste on the clipboard
    #[arg(long)]
    copy: bool,
    /// Write each paste to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Open each new solution with this command, which gets its path
    #[arg(long, value_name = "CMD")]
    open: Option<String>,
    /// The judge [default: the one in each problem.toml, else generic]
    #[arg(long)]
    judge: Option<String>,
    /// Start solutions from tools/templates/NAME.rs [default: solution]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Also start a generator and a brute force for each problem
    #[arg(long)]
    stress: bool,
    /// The loopback port for Competitive Companion, which posts to this one by default
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let Arguments { copy, output, open, judge, template, stress, port } = self;
        let workspace = Workspace::find()?;
        if let Some(judge) = &judge {
            Sites::load(workspace.root())?.get(judge)?;
        }
        if let Some(file) = &output {
            check_place(file, &workspace)?;
        }
        let deliver = |text: &str| -> Result<()> {
            if let Some(file) = &output {
                check_place(file, &workspace)?;
            }
            delivery::deliver(text, output.as_deref(), copy)
        };
        let places = output.iter().map(|file| file.display().to_string());
        let places: Vec<String> = places.chain(copy.then(|| "the clipboard".to_owned())).collect();
        let destination = (!places.is_empty())
            .then(|| Destination { title: places.join(" and "), deliver: &deliver });
        let extras = Extras { template, stress, ..Extras::default() };
        round::Options { port, extras, open, site: judge, destination }.run()
    }
}

fn check_place(file: &Path, workspace: &Workspace) -> Result<()> {
    let shown = file.display();
    let folder = path::absolute(file)?.with_file_name("").canonicalize();
    let folder = folder.with_context(|| format!("cannot write {shown}"))?;
    // There it would count as a save, or as a source that the next paste must not replace.
    let archive = workspace.root().canonicalize()?.join(ARCHIVE);
    ensure!(
        !is_among_sources(&folder, workspace) && !folder.starts_with(archive),
        "{shown} would be among the workspace's sources; put it beside Cargo.toml, or outside"
    );
    ensure!(
        !file.is_dir() && is_replaceable(file, workspace),
        "{shown} exists and is not a paste; give -o another name"
    );
    Ok(())
}
