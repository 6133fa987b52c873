//! `cargo round`: importing, judging and pasting, driven by clicks, saves and keys.
//!
//! One thread takes all events in turn ([`session`]), and looks for saves and [`keys`] between them.
//! Each save is judged and pasted by a [`worker`], which the next save can end.

mod board;
mod browser;
mod editor;
mod events;
mod focus;
mod keys;
mod messages;
mod problems;
mod screen;
mod session;
mod signals;
mod state;
mod submit;
mod submit_command;
mod terminal;
mod worker;
mod workers;

use crate::paste::delivery::{is_among_sources, is_replaceable};
use crate::saves::Saves;
use crate::scaffold::{self, DEFAULT_PORT, Extras};
use anstyle::AnsiColor;
use anyhow::{Context, Result, ensure};
use events::Event;
use judge::Sites;
use project::{ARCHIVE, Project};
use std::path::{self, PathBuf};
use std::sync::mpsc;
use std::{env, process};

/// Take a contest's problems, judge each save, and paste what passes
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo round --copy --open code                 open in VS Code, paste to the clipboard
  cargo round -o submit.rs                       paste to a file
  cargo round --copy --open 'tmux new-window vim'
  cargo round --browser                          submit through the cph-submit extension
  cargo round --submit 'submitter {url} Rust {file}'

Keys, on a terminal; press each one alone:
  arrows  choose the current problem
  c       paste it now, even if its samples do not pass
  v       show the last run in full
  a       add an empty case
  t       stress it, or start its generator
  s       submit its paste, after a question")]
pub struct Arguments {
    /// Put each paste on the clipboard
    #[arg(long)]
    copy: bool,
    /// Write each paste to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Open each new file with this command, which gets its path
    #[arg(long, value_name = "CMD")]
    open: Option<String>,
    /// The command that the key `s` runs; it gets {file}, and {url} and {language} if it has those
    #[arg(long, value_name = "CMD")]
    submit: Option<String>,
    /// Let the key `s` submit through the cph-submit browser extension, or open the submit page
    #[arg(long, conflicts_with = "submit")]
    browser: bool,
    /// The extension asks only this port; the tests need others
    #[arg(long, hide = true, default_value_t = browser::PORT)]
    browser_port: u16,
    /// The site [default: each problem's own, else generic]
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

pub fn is_worker() -> bool {
    env::var_os(messages::TASK_VARIABLE).is_some()
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        if let Ok(task) = env::var(messages::TASK_VARIABLE) {
            return worker::work(serde_json::from_str(&task)?, self.judge.clone());
        }
        self.serve()?;
        process::exit(crate::INTERRUPTED)
    }

    /// Returns when the user stops the round, or on an error.
    fn serve(&self) -> Result<()> {
        let project = Project::find(&[])?;
        if let Some(judge) = &self.judge {
            Sites::load(project.root())?.get(judge)?;
        }
        self.check_output(&project)?;
        self.extras().check(&project)?;
        let (sender, events) = mpsc::channel();
        let mut round = session::Round {
            arguments: self,
            problems: problems::Problems::new(Saves::watch(project, Vec::new())),
            editor: editor::Editor::start(self.open.as_deref(), sender.clone())?,
            submitter: submit::Submitter::new(self.submit.as_deref())?,
            workers: workers::Workers::new(sender.clone())?,
            signals: signals::Signals::catch()?,
            screen: screen::Screen::new(),
        };
        if self.browser {
            browser::serve(self.browser_port, sender.clone())?;
        }
        scaffold::serve(self.port, sender, |arrival| Event::Arrived(Box::new(arrival)))?;
        round.screen.remark(&format!("each save is judged; {}\n", self.where_pastes_go()))?;
        if self.can_submit() && !round.screen.is_terminal {
            let warning = "nothing can be submitted here, because the key `s` needs a terminal";
            round.screen.announce("warning", AnsiColor::Yellow, warning)?;
        }
        round.take_events(&events)
    }

    fn where_pastes_go(&self) -> String {
        let places = match (&self.output, self.copy) {
            (None, false) => return "add --copy or -o FILE to get its paste too".to_owned(),
            (None, true) => "the clipboard".to_owned(),
            (Some(file), false) => file.display().to_string(),
            (Some(file), true) => format!("{} and the clipboard", file.display()),
        };
        format!("the paste of one that passes goes to {places}")
    }

    fn extras(&self) -> Extras {
        Extras { template: self.template.clone(), stress: self.stress, ..Extras::default() }
    }

    fn can_submit(&self) -> bool {
        self.browser || self.submit.is_some()
    }

    /// Whether each save that passes is pasted, without a key.
    fn wants_pastes(&self) -> bool {
        self.copy || self.output.is_some() || self.can_submit()
    }

    fn check_output(&self, project: &Project) -> Result<()> {
        let Some(file) = &self.output else { return Ok(()) };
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
}
