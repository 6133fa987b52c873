//! Finding the one test that failed, among the many of one input.
//!
//! The solution runs on the first lines of the input only. What it prints before it runs out of
//! input tells which lines of output those lines give.

use crate::compare::lines;
use crate::process::{Limits, Outcome, Scratch};
use crate::{Case, Panic, Problem, Program, Report, Verdict, excerpt};
use std::fs;
use std::time::{Duration, Instant};

const TIME_TO_SEARCH: Duration = Duration::from_secs(3);
/// A run on a part of the input that takes this much longer than the whole has hung at its end.
const SLACK: Duration = Duration::from_millis(500);

/// Each method gives `None` where the result is unclear, or the time is over.
struct Search<'a> {
    problem: &'a Problem,
    program: Program,
    input: Vec<&'a [u8]>,
    /// What the solution prints for the whole input.
    output: Vec<u8>,
    run_time: Duration,
    deadline: Instant,
    scratch: Scratch,
}

impl Problem {
    /// The lines that show the failing test of `case`, or that say that most of it is never read.
    pub fn isolate(&self, program: &Program, case: &Case, report: &Report) -> Option<String> {
        let panic = report.panic();
        if self.settings.is_interactive()
            || report.verdict != Verdict::WrongAnswer && panic.is_none()
        {
            return None;
        }
        let input = case.read_input().ok()?;
        let search = Search {
            problem: self,
            program: program.holding(false),
            input: lines(&input).collect(),
            output: report.run.stdout.clone(),
            run_time: 2 * report.run.time + SLACK,
            deadline: Instant::now() + TIME_TO_SEARCH,
            scratch: Scratch::new().ok()?,
        };
        match panic {
            Some(panic) => search.test_of_panic(&panic),
            None => search.unread_input().or_else(|| search.test_of_line(report.wrong_line?)),
        }
    }
}

impl Search<'_> {
    fn unread_input(&self) -> Option<String> {
        let is_whole = |run: &Outcome| run.ending.is_success() && run.stdout == self.output;
        let (total, half) = (self.input.len(), self.input.len().div_ceil(2));
        if !is_whole(&self.run(half)?) {
            return None;
        }
        let read = self.fewest_lines(half, is_whole)?;
        // A solution that runs without these lines too may read on and just print nothing more.
        let needs_them = !self.run(read.checked_sub(1)?)?.ending.is_success();
        (needs_them && read < total).then(|| format!(
            "it never reads past line {read} of the {total} lines of input; is a count of tests forgotten?\n"
        ))
    }

    /// `line` counts from 0.
    fn test_of_line(&self, line: usize) -> Option<String> {
        let end = self.fewest_lines(self.input.len(), |run| printed(run) > line)?;
        self.show(end, &format!("line {} of the output answers", line + 1))
    }

    fn test_of_panic(&self, panic: &Panic) -> Option<String> {
        let is_same = |run: &Outcome| {
            let own = Panic::parse(&String::from_utf8_lossy(&run.stderr));
            own.as_ref() == Some(panic) && run.stdout == self.output
        };
        // A panic that more input changes is about the end of the input, and not about a test.
        if !is_same(&self.run_on(&self.input.concat().repeat(2))?) {
            return None;
        }
        self.show(self.fewest_lines(self.input.len(), is_same)?, "the panic comes with")
    }

    /// The test that ends with line `end`. It starts where the output before it is complete.
    fn show(&self, end: usize, words: &str) -> Option<String> {
        let before = self.run(end.checked_sub(1)?)?;
        let start = self.fewest_lines(end - 1, |run| printed(run) >= printed(&before))?;
        // A solution that prints nothing before its last output may have read all tests first.
        if start == 0 && self.run(end)?.stdout == self.output && !self.output.is_empty() {
            return None;
        }
        let place = match end - start {
            1 => format!("line {end}"),
            _ => format!("lines {} to {end}", start + 1),
        };
        let test =
            excerpt(&format!("{words} {place} of the input"), &self.input[start..end].concat());
        (end - start < self.input.len()).then_some(test)
    }

    /// The fewest lines of input, of at most `most`, whose run is enough.
    fn fewest_lines(&self, most: usize, is_enough: impl Fn(&Outcome) -> bool) -> Option<usize> {
        let (mut low, mut high) = (0, most);
        while low < high {
            let middle = (low + high) / 2;
            if is_enough(&self.run(middle)?) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Some(low)
    }

    fn run(&self, line_count: usize) -> Option<Outcome> {
        let run = self.run_on(&self.input[..line_count].concat())?;
        // Any other output is made up from the missing input, or varies from run to run.
        self.output.starts_with(&run.stdout).then_some(run)
    }

    fn run_on(&self, input: &[u8]) -> Option<Outcome> {
        let file = self.scratch.path().join("input");
        fs::write(&file, input).ok()?;
        let time = self.run_time.min(self.deadline.checked_duration_since(Instant::now())?);
        let limits = Limits { time, ..self.problem.settings.limits() };
        let run = self.problem.run(&self.program, &file, limits).ok()?;
        (run.time < time).then_some(run)
    }
}

/// How many whole lines the run has printed.
fn printed(run: &Outcome) -> usize {
    run.stdout.iter().filter(|&&byte| byte == b'\n').count()
}
