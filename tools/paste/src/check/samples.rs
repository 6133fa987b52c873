//! Judging a compiled paste on the samples.

use super::Compiled;
use crate::refusal::Rejected;
use anyhow::Result;
use judge::process::Scratch;
use judge::{Case, Problem, Program, Report, Site, one_line};
use project::Progress;
use std::fs;
use std::time::Duration;

/// Beyond the first sample, only those that are this quick run again with CRLF.
const QUICK: Duration = Duration::from_millis(100);

/// Judges `compiled` on the samples, and refuses it at the first that fails. Says how many passed.
pub fn samples(
    compiled: &Compiled,
    site: &Site,
    problem: &Problem,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let _progress = Progress::start("running the paste on the samples");
    // The site has none of the user's files.
    let empty = Scratch::new()?;
    let mut program = Program { folder: Some(empty.path().into()), ..Program::new(&compiled.path) };
    program.environment.extend(site.environment.clone());
    let (mut with_stderr, mut hurt_by_crlf, mut is_first) = (None, None, true);
    let tally = problem.judge_all(&program, |case, report| {
        let name = one_line(&case.name);
        if report.verdict.is_failure() {
            let hint = problem.hint(report).map_or(String::new(), |hint| hint.text + "\n");
            return Err(Rejected(format!(
                "the file gets {} on sample {name}\n{}{hint}to compile the file without judging it, add --no-samples",
                report.verdict,
                report.details()
            )).into());
        }
        if !report.run.stderr.is_empty() {
            with_stderr.get_or_insert(name.clone());
        }
        let is_tried = site.crlf && hurt_by_crlf.is_none() && (is_first || report.run.time < QUICK);
        if is_tried && is_changed_by_crlf(problem, &program, case, report)? {
            hurt_by_crlf = Some(name);
        }
        is_first = false;
        Ok(())
    })?;
    tally.ensure_complete()?;

    if let Some(name) = with_stderr {
        warnings.push(format!(
            "the paste writes to stderr on sample {name}; debug output can cost a TLE on large inputs, \
             so remove it or put it under `if cfg!(debug_assertions)`"
        ));
    }
    if let Some(name) = hurt_by_crlf {
        warnings.push(format!(
            "{}'s input may end its lines with CRLF, and then the output for sample {name} changes; \
             after `read_line`, use `trim_end()` in place of `pop()`",
            site.name
        ));
    }
    let compiler = &compiled.compiler;
    let passed = format!("{0} of {0} samples passed with {compiler}", tally.accepted);
    Ok(match (tally.accepted, tally.unanswered) {
        (0, 0) => format!("compiles with {compiler}, but has no samples to run"),
        (0, ran) => {
            format!("compiles with {compiler}, and ran on {ran} inputs, none with an answer")
        }
        (_, 0) => passed,
        (_, ran) => format!("{passed}; ran {ran} more with no answer"),
    })
}

fn is_changed_by_crlf(
    problem: &Problem,
    program: &Program,
    case: &Case,
    report: &Report,
) -> Result<bool> {
    if problem.settings.is_interactive() {
        return Ok(false);
    }
    let scratch = Scratch::new()?;
    let gives_the_same = |line_end: &[u8]| -> Result<bool> {
        let (input, text) = (scratch.path().join("input"), judge::read_lines(&case.input)?);
        fs::write(&input, text.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(line_end))?;
        let run = problem.run(program, &input, problem.settings.limits())?;
        Ok(run.ending.is_success() && problem.matches(&report.run.stdout, &run.stdout))
    };
    // A solution that prints any of many right answers may differ from run to run.
    Ok(!gives_the_same(b"\r\n")? && gives_the_same(b"\n")?)
}
