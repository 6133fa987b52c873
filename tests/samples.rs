//! Makes a test of every `samples/<problem>/<case>.in`, found at run time.

use judge::{Case, UnderTest, Verdict};
use libtest_mimic::{Arguments, Completion, Failed, Trial};
use pretty_assertions::StrComparison;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

/// Diffing takes time and memory quadratic in the length.
const LONGEST_DIFF: usize = 8 << 10;

fn check(under_test: &UnderTest, case: &Case) -> Result<Completion, Failed> {
    let report = under_test.judge(case).map_err(described)?;
    match report.verdict {
        Verdict::Accepted => {
            eprint!("{}", report.reason);
            return Ok(Completion::Completed);
        }
        Verdict::NoAnswer => {
            let reason = format!("it ran, but there is no {}.out to compare with", case.name);
            return Ok(Completion::ignored_with(reason));
        }
        _ => {}
    }
    let mut message =
        format!("{} on {}\n{}", report.verdict, case.input.display(), report.details());
    if let (Some(expected), false) = (&report.expected, report.is_side_by_side()) {
        let [expected, actual] =
            [expected, &report.run.stdout].map(|text| String::from_utf8_lossy(text));
        if expected.len().max(actual.len()) <= LONGEST_DIFF {
            message +=
                &format!("\nexpected on the left\n{}", StrComparison::new(&expected, &actual));
        }
    }
    if let Some(hint) = under_test.problem.hint(&report).filter(|hint| hint.is_sure) {
        message += &format!("hint: {}\n", hint.text);
    }
    Err(message.into())
}

/// The error with its causes.
fn described(error: impl Display) -> Failed {
    format!("{error:#}").into()
}

fn trials(name: &str) -> Result<Vec<Trial>, Failed> {
    let under_test = UnderTest::load(name).map_err(described)?;
    let cases = under_test.problem.cases().map_err(described)?;
    if cases.is_empty() {
        let trial = Trial::test(format!("{name}::has_samples"), || Err("no samples yet".into()));
        return Ok(vec![trial.with_ignored_flag(true)]);
    }
    let trial = |case: Case| {
        let under_test = under_test.clone();
        Trial::ignorable_test(format!("{name}::{}", case.name), move || check(&under_test, &case))
    };
    Ok(cases.into_iter().map(trial).collect())
}

fn main() -> ExitCode {
    let names = judge::find_problems(Path::new("samples")).expect("samples/ is readable");
    let all = names.iter().flat_map(|name| {
        trials(name).unwrap_or_else(|fault| vec![Trial::test(name, || Err(fault))])
    });
    libtest_mimic::run(&Arguments::from_args(), all.collect()).exit_code()
}
