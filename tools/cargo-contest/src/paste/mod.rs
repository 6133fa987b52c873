//! `cargo paste`: its flags and its report. The crate `paste` makes the file.

mod clipboard;
pub mod delivery;

use crate::{announce, warn};
use anstyle::AnsiColor;
use anyhow::{Result, ensure};
use delivery::{deliver, is_replaceable};
use judge::{Language, Site, Sites};
use paste::{Check, Request};
use project::{Profile, Project};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Print a solution as one file that a site can compile
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo paste fly_kaku --copy          for the problem's own site, to the clipboard
  cargo paste poker --judge atcoder    for another site
  cargo paste abc300_a --use-crates    inline only what the site lacks
  cargo paste hangman -o hangman.c     UVa takes no Rust, so this is C")]
pub struct Arguments {
    /// The problem, or the path of its source [default: the solution saved last]
    name: Option<String>,
    /// The site [default: the problem's own, else generic]
    #[arg(long, value_name = "SITE")]
    judge: Option<String>,
    /// The language of the file [default: the site's]
    #[arg(long, value_parser = ["rust", "c"])]
    lang: Option<String>,
    /// Use the site's own crates, and inline only what it lacks
    #[arg(long)]
    use_crates: bool,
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
    /// Compile the file, but do not run it on the samples
    #[arg(long, conflicts_with = "no_check")]
    no_samples: bool,
    /// Check a Rust file with this compiler
    #[arg(long, value_name = "PATH", conflicts_with = "no_check")]
    rustc: Option<PathBuf>,
    /// Check a C file with this compiler [default: gcc]
    #[arg(long, value_name = "PATH", conflicts_with_all = ["no_check", "rustc"])]
    cc: Option<PathBuf>,
    /// List the sites
    #[arg(long, exclusive = true)]
    judges: bool,
}

impl Arguments {
    pub fn run(&self) -> Result<()> {
        if self.judges {
            let project = Project::find(&[]);
            return list(&Sites::load(project.as_ref().map_or(Path::new("."), Project::root))?);
        }
        let result = self.paste();
        if result.is_err() && self.copy {
            warn("nothing was copied: the clipboard still holds its old text");
        }
        result
    }

    fn paste(&self) -> Result<()> {
        let project = paste::project(self.name.as_slice())?;
        let solution = project.named_or_saved_last(self.name.as_deref())?;
        let mut problem = solution.problem_on(self.judge.as_deref())?;
        let sites = Sites::load(project.root())?;
        let site = sites.for_problem(&problem, self.judge.as_deref())?;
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
        ensure!(
            !self.use_crates || language == Language::Rust,
            "this paste is C: --use-crates goes with --lang rust"
        );
        if let Some(file) = &self.output
            && !self.force
        {
            ensure!(
                is_replaceable(file, &project),
                "{} exists and is not a paste; add --force to replace it",
                file.display()
            );
        }
        let check = match (self.no_check, self.no_samples) {
            (true, _) => Check::Nothing,
            (_, true) => Check::Compilation,
            _ => Check::Samples,
        };
        crate::report::remark_on(solution, &problem);
        if check == Check::Samples {
            solution.build_helpers(&mut problem, Profile::Release)?;
        }
        let mut request = Request::new(solution, &problem, site, language);
        request.use_crates |= self.use_crates;
        let paste = paste::paste(&Request { check, compiler: compiler.as_deref(), ..request })?;

        if self.output.is_none() && !self.copy {
            io::stdout().write_all(paste.text.as_bytes())?;
        }
        deliver(&paste.text, self.output.as_deref(), self.copy)?;
        for warning in &paste.warnings {
            warn(warning);
        }
        self.warn_of_flags(site, language);
        let mut summary = format!("{} (limit {})", paste.summary, site.size_limit);
        if !paste.site_crates.is_empty() {
            summary += &format!(", on its {}", paste.site_crates.join(", "));
        }
        announce(solution.id, AnsiColor::Green, &format!("{summary}; {}", paste.checked));
        Ok(())
    }

    /// Warns of each flag that asks for something other than what the user gets.
    fn warn_of_flags(&self, site: &Site, language: Language) {
        if let Some(file) = &self.output {
            let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let (other, its_extensions) = match language {
                Language::C => ("rust", &["rs"][..]),
                Language::Rust => ("c", &["c", "cc", "cpp", "cxx"][..]),
            };
            if its_extensions.contains(&extension.as_str()) {
                let file = file.display();
                warn(&format!(
                    "{file} holds {language:?}; for what its name says, add --lang {other}"
                ));
            }
        }
        if self.use_crates && site.listed_crates().next().is_none() {
            let name = &site.name;
            warn(&format!("no crate of {name} is known with its version, so all are inlined"));
        }
    }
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
            writeln!(out, "    its own crates, for --use-crates: {}", site.crates.join(", "))?;
        }
        writeln!(out, "    source: {source}")?;
    }
    Ok(())
}
