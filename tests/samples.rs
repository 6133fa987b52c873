//! Makes a test of every `samples/<problem>/<case>.in`, found at run time.

use judge::{Case, Problem, Verdict};
use libtest_mimic::{Arguments, Failed, Trial};
use pretty_assertions::StrComparison;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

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

fn check(problem: &Problem, program: &Path, case: &Case) -> Result<(), Failed> {
    let report =
        problem.judge(Command::new(program), case).map_err(|error| format!("{error:#}"))?;
    if report.verdict == Verdict::Accepted {
        return Ok(());
    }
    let mut message = format!("{} on {}\n{}", report.verdict, case.input.display(), report.reason);
    let (expected, actual) = (fs::read(&case.expected).unwrap_or_default(), report.run.stdout);
    if report.verdict == Verdict::WrongAnswer && expected.len().max(actual.len()) <= LONGEST_DIFF {
        let [expected, actual] = [&expected, &actual].map(|text| String::from_utf8_lossy(text));
        message += &format!("\nexpected on the left\n{}", StrComparison::new(&expected, &actual));
    }
    Err(message.into())
}

fn trials(root: &Path, name: &str) -> Result<Vec<Trial>, Failed> {
    let program = program(root, name)?;
    let problem = Problem::load(root, name).map_err(|error| format!("{error:#}"))?;
    let cases = problem.cases().map_err(|error| format!("{error:#}"))?;
    if cases.is_empty() {
        let trial = Trial::test(format!("{name}::has_samples"), || Err("no samples yet".into()));
        return Ok(vec![trial.with_ignored_flag(true)]);
    }
    let trial = |case: Case| {
        let (problem, program) = (problem.clone(), program.clone());
        Trial::test(format!("{name}::{}", case.name), move || check(&problem, &program, &case))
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
