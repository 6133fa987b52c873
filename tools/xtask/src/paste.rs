//! `cargo paste`: its options, and handing the file over.

use crate::{announce, clipboard};
use anstyle::AnsiColor;
use anyhow::{Context, Result, ensure};
use paste::Checked;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use workspace::{Language, Site, Sites, Workspace};

/// Print a solution as one file that a judge can compile
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo paste fly_kaku --copy          for the problem's own judge, to the clipboard
  cargo paste poker --judge atcoder    for another judge
  cargo paste hangman -o hangman.c     UVa takes no Rust, so this is C")]
pub struct Arguments {
    /// The problem
    #[arg(required_unless_present = "judges")]
    name: Option<String>,
    /// The judge [default: the one in problem.toml, else generic]
    #[arg(long)]
    judge: Option<String>,
    /// The language of the file [default: the judge's]
    #[arg(long, value_parser = ["rust", "c"])]
    lang: Option<String>,
    /// Write to this file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let -o replace a file that is not an earlier paste
    #[arg(long, requires = "output")]
    force: bool,
    /// Put it on the clipboard in place of stdout
    #[arg(long)]
    copy: bool,
    /// Do not compile the file or run it on the samples
    #[arg(long)]
    no_check: bool,
    /// Check a Rust file with this compiler
    #[arg(long, value_name = "PATH", conflicts_with = "no_check")]
    rustc: Option<PathBuf>,
    /// Check a C file with this compiler [default: gcc]
    #[arg(long, value_name = "PATH", conflicts_with_all = ["no_check", "rustc"])]
    cc: Option<PathBuf>,
    /// List the judges
    #[arg(long, exclusive = true)]
    judges: bool,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        let Some(name) = &self.name else {
            return list(&Sites::load(Workspace::find()?.root())?);
        };
        let workspace = paste::workspace()?;
        let problem = workspace.problem(name)?;
        let sites = Sites::load(workspace.root())?;
        let site = sites.get(
            self.judge.as_deref().or(problem.settings.judge.as_deref()).unwrap_or(Sites::GENERIC),
        )?;
        let language = match self.lang.as_deref() {
            Some("c") => Language::C,
            Some(_) => Language::Rust,
            None => site.language,
        };
        let (compiler, other) =
            if language == Language::C { (&self.cc, &self.rustc) } else { (&self.rustc, &self.cc) };
        ensure!(
            other.is_none(),
            "this paste is {language:?}: --rustc goes with --lang rust, and --cc with --lang c"
        );
        if let Some(file) = self.output.as_ref().filter(|_| !self.force) {
            ensure!(
                is_replaceable(file, &workspace),
                "{} exists and is not a paste; add --force to replace it",
                file.display()
            );
        }

        let paste = paste::paste(&workspace, name, site, language)?;
        let checked =
            (!self.no_check).then(|| paste::check(&paste, site, &problem, compiler.as_deref()));
        let check = match checked.transpose()? {
            None => "not checked".to_owned(),
            Some(Checked::CannotRunHere) => {
                "not checked, because it runs only on x86-64 Linux".to_owned()
            }
            Some(Checked::Passed { compiler, samples: 0 }) => {
                format!("compiles with {compiler}, but has no samples to run")
            }
            Some(Checked::Passed { compiler, samples }) => {
                format!("{samples} of {samples} samples passed with {compiler}")
            }
        };
        self.deliver(&paste.text)?;
        for warning in &paste.warnings {
            announce("warning", AnsiColor::Yellow, warning);
        }
        let (size, limit) = (paste.text.len(), site.size_limit);
        announce(
            name,
            AnsiColor::Green,
            &format!("{size} bytes of {language:?} for {} (limit {limit}); {check}", site.name),
        );
        Ok(())
    }

    fn deliver(&self, text: &str) -> Result<()> {
        if let Some(file) = &self.output {
            fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))?;
        }
        if self.copy {
            clipboard::copy(text)?;
        } else if self.output.is_none() {
            io::stdout().write_all(text.as_bytes())?;
        }
        Ok(())
    }
}

/// A paste that was moved into `src` has become someone's source.
pub fn is_replaceable(file: &Path, workspace: &Workspace) -> bool {
    let sources = workspace.root().join("src").canonicalize().unwrap_or_default();
    let is_source = file.canonicalize().is_ok_and(|file| file.starts_with(sources));
    let is_paste = || {
        fs::read_to_string(file)
            .is_ok_and(|text| text.is_empty() || text.contains(paste::SIGNATURE))
    };
    !file.is_file() || !is_source && is_paste()
}

fn list(sites: &Sites) -> Result<()> {
    let mut out = io::stdout();
    for site in &sites.0 {
        let Site { name, language, rust, edition, size_limit, source, .. } = site;
        writeln!(
            out,
            "{name}: {language:?} by default, up to {size_limit} bytes; Rust: {rust}, edition {edition}"
        )?;
        if !site.crates.is_empty() {
            writeln!(
                out,
                "    its own crates, which a paste does not use: {}",
                site.crates.join(", ")
            )?;
        }
        writeln!(out, "    source: {source}")?;
    }
    Ok(())
}
