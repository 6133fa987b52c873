//! The options of `cargo round`.

use crate::paste::delivery::{self, is_among_sources, is_replaceable};
use crate::round::Role;
use crate::scaffold::{DEFAULT_PORT, Extras};
use anyhow::{Context, Result, ensure};
use project::{ARCHIVE, Project, Sites};
use std::path::{self, Path, PathBuf};
use std::process;

/// Take a contest's problems, judge each save, and paste what passes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo round --copy --open code                 open in VS Code, paste to the clipboard
  cargo round -o submit.rs                       paste to a file
  cargo round --copy --open 'tmux new-window vim'
  cargo round --submit 'oj submit -y {url} {file}'

Keys, on a terminal:
  c    paste the current problem now, even if its samples do not pass
  v    show the last run in full
  s    submit the current paste with the command of --submit")]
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
    /// The command that the key `s` runs; it gets {file}, and {url} if it has that
    #[arg(long, value_name = "CMD")]
    submit: Option<String>,
    /// The site [default: the one in each problem.toml, else generic]
    #[arg(long)]
    judge: Option<String>,
    /// Start solutions from this template [default: solution]
    #[arg(long, value_name = "NAME")]
    template: Option<String>,
    /// Also start a generator and a brute force for each problem
    #[arg(long)]
    stress: bool,
    /// The loopback port for Competitive Companion, which posts to this one by default
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,
}

/// The exit code of a program that Ctrl-C has stopped.
const INTERRUPTED: i32 = 130;

impl Arguments {
    pub fn run(self) -> Result<()> {
        if let Some(role) = Role::own() {
            return role.work();
        }
        let Arguments { copy, output, open, submit, judge, template, stress, port } = self;
        let project = Project::find()?;
        if let Some(judge) = &judge {
            Sites::load(project.root())?.get(judge)?;
        }
        if let Some(file) = &output {
            check_place(file, &project)?;
        }
        let deliver = |project: &Project, text: &str, is_copied: bool| -> Result<()> {
            if let Some(file) = &output {
                check_place(file, project)?;
            }
            delivery::deliver(text, output.as_deref(), is_copied)
        };
        let options = crate::round::Options {
            port,
            extras: Extras { template, stress, ..Extras::default() },
            open,
            submit,
            site: judge,
            output: output.as_deref(),
            is_copied: copy,
            deliver: &deliver,
        };
        options.run(project)?;
        process::exit(INTERRUPTED)
    }
}

fn check_place(file: &Path, project: &Project) -> Result<()> {
    let shown = file.display();
    let folder = path::absolute(file)?.with_file_name("").canonicalize();
    let folder = folder.with_context(|| format!("cannot write {shown}"))?;
    // There the paste would count as a save, or as a source that the next paste must not replace.
    let archive = project.root().canonicalize()?.join(ARCHIVE);
    ensure!(
        !is_among_sources(&folder, project) && !folder.starts_with(archive),
        "{shown} would be among the workspace's sources; put it beside Cargo.toml, or outside"
    );
    ensure!(
        !file.is_dir() && is_replaceable(file, project),
        "{shown} exists and is not a paste; give -o another name"
    );
    Ok(())
}
