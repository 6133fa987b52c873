//! `cargo judge`: building problems and running their cases.

use crate::report::{badge, cost, indented};
use anyhow::{Result, bail, ensure};
use judge::{Problem, Verdict, excerpt, one_line};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use workspace::Workspace;

pub struct Options {
    /// All problems if empty.
    pub names: Vec<String>,
    /// Cases to run in place of the samples.
    pub folder: Option<PathBuf>,
    pub is_debug: bool,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Options {
    /// Whether every case was accepted.
    pub fn run(&self) -> Result<bool> {
        let workspace = Workspace::find()?;
        if let Some(folder) = &self.folder {
            ensure!(self.names.len() == 1, "--dir needs exactly one problem");
            ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        }
        let names: Vec<&str> = if self.names.is_empty() {
            workspace.binaries().map(|target| target.name.as_str()).collect()
        } else {
            self.names
                .iter()
                .map(|name| Ok(workspace.binary(name)?.name.as_str()))
                .collect::<Result<_>>()?
        };
        let programs = workspace.build(&names, if self.is_debug { "dev" } else { "release" })?;

        let mut out = anstream::stdout();
        let mut tally = Tally::default();
        let mut faults = Vec::new();
        for name in names {
            match (workspace.problem(name), programs.get(name)) {
                (Err(fault), _) => faults.push(fault),
                (Ok(problem), Some(program)) => {
                    self.problem(&problem, program, &mut tally, &mut faults)?
                }
                (Ok(_), None) => {
                    writeln!(out, "{name}\n  {} it does not compile", badge("CE", false))?;
                    tally.failed += 1;
                }
            }
        }
        if self.names.is_empty() {
            let folders = judge::find_problems(&workspace.root().join("samples"))?;
            for orphan in folders.iter().filter(|folder| workspace.binary(folder).is_err()) {
                writeln!(
                    out,
                    "{}\n  {} its samples have no binary",
                    one_line(orphan),
                    badge("--", false)
                )?;
                tally.failed += 1;
            }
        }
        if tally.passed + tally.failed > 0 {
            writeln!(out, "{} accepted, {} not", tally.passed, tally.failed)?;
        }
        if !faults.is_empty() {
            let mut faults: Vec<String> = faults.iter().map(|fault| format!("{fault:#}")).collect();
            faults.dedup();
            bail!(faults.join("\n"));
        }
        Ok(tally.failed == 0 && tally.passed > 0)
    }

    /// A case without a verdict goes to `faults`, and does not stop the others.
    fn problem(
        &self,
        problem: &Problem,
        program: &Path,
        tally: &mut Tally,
        faults: &mut Vec<anyhow::Error>,
    ) -> Result<()> {
        let mut out = anstream::stdout();
        writeln!(out, "{}", problem.name)?;
        let folder = self.folder.as_ref().unwrap_or(&problem.folder);
        let cases = judge::find_cases(folder)?;
        if cases.is_empty() {
            writeln!(
                out,
                "  {} no samples: put NAME.in and NAME.out in {}",
                badge("--", false),
                folder.display()
            )?;
            tally.failed += 1;
        }
        for case in cases {
            let mut command = Command::new(program);
            command.env("RUST_BACKTRACE", if self.is_debug { "1" } else { "0" });
            let report = match problem.judge(command, &case) {
                Ok(report) => report,
                Err(fault) => {
                    faults.push(fault);
                    continue;
                }
            };
            let is_accepted = report.verdict == Verdict::Accepted;
            writeln!(
                out,
                "  {} {}  {}",
                badge(report.verdict, is_accepted),
                cost(&report),
                one_line(&case.name)
            )?;
            if report.verdict == Verdict::WrongAnswer {
                write!(out, "{}", indented(&excerpt("input", &fs::read(&case.input)?)))?;
            }
            write!(out, "{}", indented(&report.reason))?;
            *(if is_accepted { &mut tally.passed } else { &mut tally.failed }) += 1;
        }
        Ok(())
    }
}
