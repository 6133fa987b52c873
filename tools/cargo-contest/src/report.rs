//! How verdicts look on a terminal.

use crate::announce;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use judge::{Case, Problem, Report, Tally, Verdict, both_ends, excerpt, in_full, one_line};
use project::Solution;
use std::fmt::Display;
use std::path::PathBuf;

pub fn badge(text: impl Display, is_good: bool) -> String {
    coloured(text, if is_good { AnsiColor::Green } else { AnsiColor::Red })
}

pub fn coloured(text: impl Display, colour: AnsiColor) -> String {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    format!("{style}{text:3}{style:#}")
}

/// A line with the verdict and the cost, and under it what the user needs to see of the run.
pub fn case(problem: &Problem, case: &Case, report: &Report, is_verbose: bool) -> Result<String> {
    let Report { verdict, run, reason, dialogue, .. } = report;
    let mut details = String::new();
    if is_verbose {
        details += &in_full("input", &case.read_input()?);
        details += &match problem.settings.interactor {
            Some(_) => in_full("dialogue", dialogue),
            None => in_full("output", &run.stdout),
        };
        if let (Verdict::WrongAnswer, Some(expected)) = (verdict, &report.expected) {
            details += &in_full("expected", expected);
        }
        if !run.stderr.is_empty() {
            details += &in_full("stderr", &run.stderr);
        }
    } else if verdict.is_failure() {
        details += &excerpt("input", &case.read_input()?);
        // The reason shows an output that was compared with an answer.
        if report.expected.is_none() && !run.stdout.is_empty() {
            details += &match verdict {
                Verdict::WrongAnswer | Verdict::Points => excerpt("output", &run.stdout),
                _ => both_ends("output so far", &run.stdout),
            };
        }
    } else if *verdict == Verdict::NoAnswer {
        details += &excerpt("output", &run.stdout);
    }
    details += &if is_verbose { reason.clone() } else { report.details() };
    details = details.replace(judge::WRITES_AT_ONCE, &project::as_typed(judge::WRITES_AT_ONCE));
    details += &hint(problem, report);

    let badge = match verdict {
        Verdict::NoAnswer | Verdict::Points => coloured(verdict, AnsiColor::Yellow),
        _ => badge(verdict, !verdict.is_failure()),
    };
    Ok(format!("  {badge} {}  {}\n{}", cost(report), one_line(&case.name), indented(&details)))
}

/// The lines that name what a user may have meant as an answer, where a case has none.
pub fn unused_files(problem: &Problem, tally: &Tally) -> Result<String> {
    if tally.unanswered == 0 && !tally.is_empty() {
        return Ok(String::new());
    }
    let files = problem.unused_files()?;
    if files.is_empty() {
        return Ok(String::new());
    }
    Ok(format!("  not used: {}; a case is NAME.in with NAME.out\n", few_of(&files)))
}

/// The first few of `files`, and how many more there are.
pub fn few_of(files: &[PathBuf]) -> String {
    const FEW: usize = 5;
    let names: Vec<_> =
        files.iter().take(FEW).map(|file| one_line(&file.to_string_lossy())).collect();
    match files.len() - names.len() {
        0 => names.join(", "),
        more => format!("{}, and {more} more", names.join(", ")),
    }
}

/// The line about a problem that fails as a whole.
pub fn no_verdict(label: &str, why: &str) -> String {
    format!("  {} {}\n", badge(label, false), project::as_typed(why))
}

/// Says on stderr what is taken in another way than cargo or `samples/` would suggest.
pub fn remark_on(solution: Solution, problem: &Problem) {
    let features = Vec::from_iter(project::default_features(solution.package));
    if !features.is_empty() && !solution.is_loose {
        let (id, features) = (solution.id, features.join(", "));
        let note =
            format!("{id} is built as on a site, with these features turned off: {features}");
        announce("note", AnsiColor::Cyan, &note);
    }
    for remark in solution.remark_on_crates().iter().chain(&problem.remark) {
        announce("note", AnsiColor::Cyan, remark);
    }
}

pub fn indented(details: &str) -> String {
    details.lines().map(|line| format!("      {line}\n")).collect()
}

/// The line that names a key of `problem.toml`, where there is little doubt.
pub fn hint(problem: &Problem, report: &Report) -> String {
    let hint = problem.hint(report).filter(|hint| hint.is_sure);
    hint.map_or(String::new(), |hint| format!("hint: {}\n", project::as_typed(&hint.text)))
}

fn cost(Report { run, .. }: &Report) -> String {
    let megabytes = |bytes: u64| format!("{:.1}", bytes as f64 / f64::from(1 << 20));
    let memory = run.peak_memory.map_or("?".to_owned(), megabytes);
    let cpu_time = run.cpu_time.map_or("?".to_owned(), |time| time.as_millis().to_string());
    format!("{:5} ms {cpu_time:>5} ms cpu {memory:>6} MB", run.time.as_millis())
}
