//! Compiling a paste alone, as the site would, and running it on the samples.

pub mod differences;
mod too_new;

pub use too_new::Age;

use crate::merge::Bundle;
use crate::refusal::Rejected;
use crate::{rustc, shake};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use judge::process::Scratch;
use judge::{Problem, Verdict, excerpt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use workspace::{Language, Progress, Site};

pub struct Program {
    path: PathBuf,
    /// What built it, for the user.
    pub compiler: String,
    /// What rustc said for the audit of the cut.
    pub diagnostics: Vec<Diagnostic>,
    _folder: Scratch,
}

/// A C paste runs only on x86-64 Linux.
pub fn can_run(language: Language) -> bool {
    language == Language::Rust || cfg!(all(target_os = "linux", target_arch = "x86_64"))
}

/// The program, or else what its compiler says. `compiler` replaces the usual one for `language`.
pub fn compile(
    text: &str,
    bundle: &Bundle,
    site: &Site,
    language: Language,
    compiler: Option<&Path>,
) -> Result<Result<Program, String>> {
    let _progress = Progress::start("compiling the paste");
    let folder = Scratch::new()?;
    let path = folder.path().join(format!("main{}", env::consts::EXE_SUFFIX));
    let (command, name) = match language {
        Language::Rust => {
            let mut command = rustc::command(compiler, text, folder.path())?;
            bundle.setup.apply(&mut command);
            command.args([
                "--edition",
                bundle.edition.as_str(),
                "-Awarnings",
                "--error-format=json",
            ]);
            command.args(shake::AUDIT_LINTS.iter().map(|lint| format!("--force-warn={lint}")));
            let release = rustc::describe(compiler, "release")?;
            (command, format!("rustc {release}, edition {}", bundle.edition))
        }
        Language::C => {
            let (file, compiler) =
                (folder.path().join("main.c"), compiler.unwrap_or(Path::new("gcc")));
            fs::write(&file, text)?;
            let mut command = Command::new(compiler);
            command.arg(file).arg("-o").arg(&path).args(&site.c_flags);
            (command, compiler.display().to_string())
        }
    };
    let output = rustc::output(command)?;
    let diagnostics = rustc::parse_diagnostics(&output.stderr);
    if output.status.success() {
        return Ok(Ok(Program { path, compiler: name, diagnostics, _folder: folder }));
    }
    let error = diagnostics.into_iter().find(rustc::is_error).and_then(|error| error.rendered);
    let said = error.map_or(output.stderr, String::into_bytes);
    // The bundle knows where each line came from, which the file does not.
    let is_as_linted = language == Language::Rust && compiler.is_none();
    let fault = if is_as_linted { bundle.fault(&bundle.lint(&[])?) } else { None };
    Ok(Err(fault.map_or_else(
        || format!("the file does not compile with {name}\n{}", excerpt("it says", &said)),
        |fault| fault.refusal(bundle, site),
    )))
}

/// How many samples passed, and how many more ran but have no answer.
pub fn samples(program: &Program, site: &Site, problem: &Problem) -> Result<(usize, usize)> {
    let _progress = Progress::start("running the paste on the samples");
    let (cases, mut passed) = (problem.cases()?, 0);
    for case in &cases {
        let mut command = Command::new(&program.path);
        command.envs(&site.environment);
        let report = problem.judge(command, case)?;
        if report.verdict.is_failure() {
            let hint = problem.hint(&report).map_or(String::new(), |hint| hint.text + "\n");
            let message = format!(
                "the file gets {} on sample {}\n{}{hint}to compile the file without judging it, add --no-samples",
                report.verdict,
                case.name,
                report.details()
            );
            return Err(Rejected(message).into());
        }
        passed += usize::from(report.verdict == Verdict::Accepted);
    }
    Ok((passed, cases.len() - passed))
}
