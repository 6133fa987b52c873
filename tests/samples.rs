//! Makes a test of every `samples/<problem>/<case>.in`, found at run time.

use judge::{Case, Problem, Verdict};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use pretty_assertions::StrComparison;
use std::env;
use std::fmt::Display;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Diffing takes time and memory quadratic in the length.
const LONGEST_DIFF: usize = 8 << 10;

fn check(problem: &Problem, program: &Path, case: &Case) -> Result<Completion, Failed> {
    let mut command = Command::new(program);
    command.env("RUST_BACKTRACE", "0");
    let report = problem.judge(command, case).map_err(described)?;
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
    message += &problem.finding_under_test(program, case, &report);
    if let (Some(expected), false) = (&report.expected, report.is_side_by_side()) {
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

/// The error with its causes.
fn described(error: impl Display) -> Failed {
    format!("{error:#}").into()
}

fn trials(root: &Path, name: &str) -> Result<Vec<Trial>, Failed> {
    let mut problem = Problem::load(root, name).map_err(described)?;
    let program = problem.program_under_test().map_err(described)?;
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
