//! Makes a test of every `samples/<problem>/<case>.in`, found at run time.

use judge::{Case, Problem, Verdict};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use pretty_assertions::StrComparison;
use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Diffing takes time and memory quadratic in the length.
const LONGEST_DIFF: usize = 8 << 10;

fn program(root: &Path, name: &str) -> Result<PathBuf, Failed> {
    if let Some(path) = env::var_os(format!("CARGO_BIN_EXE_{name}")) {
        return Ok(path.into());
    }
    // Older versions of cargo do not say, and the target folder may hold a deleted problem.
    let sources = [format!("src/bin/{name}.rs"), format!("src/bin/{name}/main.rs")];
    if !sources.iter().any(|source| root.join(source).is_file()) {
        return Err(format!("samples/{name} has no binary: {} is missing", sources[0]).into());
    }
    Ok(env::current_exe()?.with_file_name("..").join(format!("{name}{}", env::consts::EXE_SUFFIX)))
}

fn check(problem: &Problem, program: &Path, case: &Case) -> Result<Completion, Failed> {
    let report = problem.judge(Command::new(program), case).map_err(described)?;
    match report.verdict {
        Verdict::Accepted => return Ok(Completion::Completed),
        Verdict::NoAnswer => {
            let reason = format!("it ran, but there is no {}.out to compare with", case.name);
            return Ok(Completion::ignored_with(reason));
        }
        _ => {}
    }
    let mut message =
        format!("{} on {}\n{}", report.verdict, case.input.display(), report.details());
    if let Some(expected) = report.expected.as_ref().filter(|_| !report.is_side_by_side()) {
        let [expected, actual] =
            [expected, &report.run.stdout].map(|text| String::from_utf8_lossy(text));
        if expected.len().max(actual.len()) <= LONGEST_DIFF {
            message +=
                &format!("\nexpected on the left\n{}", StrComparison::new(&expected, &actual));
        }
    }
    if let Some(hint) = problem.hint(&report).filter(|hint| hint.is_sure) {
        message += &format!("hint: {}\n", hint.text);
    }
    Err(message.into())
}

/// With its causes.
fn described(error: impl Display) -> Failed {
    format!("{error:#}").into()
}

fn trials(root: &Path, name: &str) -> Result<Vec<Trial>, Failed> {
    let program = program(root, name)?;
    let mut problem = Problem::load(root, name).map_err(described)?;
    problem.find_helpers_beside(&program).map_err(described)?;
    let cases = problem.cases().map_err(described)?;
    if cases.is_empty() {
        let trial = Trial::test(format!("{name}::has_samples"), || Err("no samples yet".into()));
        return Ok(vec![trial.with_ignored_flag(true)]);
    }
    let trial = |case: Case| {
        let (problem, program) = (problem.clone(), program.clone());
        Trial::ignorable_test(format!("{name}::{}", case.name), move || {
            check(&problem, &program, &case)
        })
    };
    Ok(cases.into_iter().map(trial).collect())
}

fn main() -> ExitCode {
    let root = env::current_dir().expect("cargo runs tests in the workspace");
    let names = judge::find_problems(&root.join("samples")).expect("samples/ is readable");
    let all = names.iter().flat_map(|name| {
        trials(&root, name).unwrap_or_else(|fault| vec![Trial::test(name, || Err(fault))])
    });
    libtest_mimic::run(&Arguments::from_args(), all.collect()).exit_code()
}
