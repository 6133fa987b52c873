//! Compiling a paste alone, as the judge would, and running it on the samples.

use crate::refusal::Rejected;
use crate::{Paste, rustc};
use anyhow::Result;
use judge::process::Scratch;
use judge::{Problem, Verdict, excerpt};
use std::path::Path;
use std::process::Command;
use std::{env, fs};
use workspace::{Language, Site};

pub enum Checked {
    Passed {
        compiler: String,
        samples: usize,
    },
    /// A C paste runs only on x86-64 Linux.
    CannotRunHere,
}

/// `compiler` replaces the usual one for the paste's language.
pub fn check(
    paste: &Paste,
    site: &Site,
    problem: &Problem,
    compiler: Option<&Path>,
) -> Result<Checked> {
    let scratch = Scratch::new()?;
    let program = scratch.path().join(format!("main{}", env::consts::EXE_SUFFIX));
    let (command, compiler) = match paste.language {
        Language::Rust => {
            let mut command = rustc::command(compiler, &paste.text, scratch.path())?;
            command.args(["--edition", &site.edition, "-Awarnings"]).args(&site.rustc_flags);
            (
                command,
                format!(
                    "rustc {}, edition {}",
                    rustc::describe(compiler, "release")?,
                    site.edition
                ),
            )
        }
        Language::C if !cfg!(all(target_os = "linux", target_arch = "x86_64")) => {
            return Ok(Checked::CannotRunHere);
        }
        Language::C => {
            let (file, compiler) =
                (scratch.path().join("main.c"), compiler.unwrap_or(Path::new("gcc")));
            fs::write(&file, &paste.text)?;
            let mut command = Command::new(compiler);
            command.arg(file).arg("-o").arg(&program).args(&site.c_flags);
            (command, compiler.display().to_string())
        }
    };
    let output = rustc::output(command)?;
    if !output.status.success() {
        let message = format!(
            "the file does not compile with {compiler}\n{}",
            excerpt("it says", &output.stderr)
        );
        return Err(Rejected(message).into());
    }
    let cases = problem.cases()?;
    for case in &cases {
        let report = problem.judge(Command::new(&program), case)?;
        if report.verdict != Verdict::Accepted {
            let message = format!(
                "the file gets {} on sample {}\n{}",
                report.verdict, case.name, report.reason
            );
            return Err(Rejected(message).into());
        }
    }
    Ok(Checked::Passed { compiler, samples: cases.len() })
}
