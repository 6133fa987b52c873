//! Finding out why a solution failed, from the panic of a build that has the checks on.

use crate::{Case, Problem, Program, Report, Verdict, both_ends, one_line};
use anyhow::Result;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

const PANICKED_AT: &str = " panicked at ";
const BACKTRACE: &str = "stack backtrace:";
/// `assert_eq!` needs three lines to show both values.
const MESSAGE_LINES: usize = 3;
const MESSAGE_CHARACTERS: usize = 200;
/// A case that went over a limit runs again only to show what it prints.
const GLIMPSE: Duration = Duration::from_millis(500);

/// Each operation as rustc's message names it, and as a noun.
const OPERATIONS: [(&str, &str); 8] = [
    ("add", "an addition"),
    ("subtract", "a subtraction"),
    ("multiply", "a multiplication"),
    ("divide", "a division"),
    ("calculate the remainder", "a remainder"),
    ("negate", "a negation"),
    ("shift left", "a shift"),
    ("shift right", "a shift"),
];

/// A solution that was built with overflow checks, debug assertions and line numbers.
#[derive(Clone, Debug)]
pub struct Checked {
    pub program: PathBuf,
    /// The root of the workspace, where the paths in a panic's message start.
    pub root: PathBuf,
    /// The solution's own file, or the folder of its modules.
    pub source: PathBuf,
}

/// What a run with the checks on adds to a verdict. The default stands for a run that was not made.
#[derive(Default)]
pub struct Finding {
    pub panic: Option<Panic>,
    /// Without this, the rest of the run may hide an overflow.
    pub is_complete: bool,
    stdout: Vec<u8>,
    /// What it wrote before any panic, such as the lines of `dbg!`.
    stderr: String,
}

/// The first panic of a run. It shows as one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    message: String,
    place: Place,
    /// The solution's own line that led there, if `place` is in other code.
    caller: Option<Place>,
}

#[derive(Clone, Debug, PartialEq)]
struct Place {
    file: PathBuf,
    line: u32,
}

impl Problem {
    /// Runs `case` on the checked build. Its output decides nothing. `verdict` is that of the case.
    pub fn check(&self, checked: &Checked, case: &Case, verdict: Verdict) -> Result<Finding> {
        // Only the full backtrace has absolute paths.
        let program = Program::with_backtrace(&checked.program, "full");
        let mut limits = self.settings.limits();
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) {
            limits.time = GLIMPSE;
        } else {
            // The checks and the backtrace cost time and memory that the solution is not to blame for.
            limits.time = 10 * limits.time + Duration::from_secs(2);
            limits.memory += 512 << 20;
        }
        let run = self.judge_within(&program, case, limits)?.run;
        let panic = Panic::traced(&String::from_utf8_lossy(&run.stderr), checked);
        let stderr = own_part(&run.stderr);
        Ok(Finding { panic, is_complete: run.ending.is_success(), stdout: run.stdout, stderr })
    }
}

impl Report {
    /// The panic that this run printed, if the run failed.
    pub fn panic(&self) -> Option<Panic> {
        if !self.verdict.is_failure() {
            return None;
        }
        Panic::parse(&String::from_utf8_lossy(&self.run.stderr))
    }

    /// The lines that tell what [`Problem::check`] found, as far as this run did not show it.
    pub fn finding(&self, found: &Finding) -> String {
        let mut lines = String::new();
        // A solution that is stopped loses the output that it holds back.
        if self.verdict == Verdict::TimeLimit
            && self.run.stdout.is_empty()
            && !found.stdout.is_empty()
        {
            lines += &both_ends("with checks on, output so far", &found.stdout);
        }
        if found.stderr.lines().count() > own_part(&self.run.stderr).lines().count() {
            lines += &both_ends("with checks on, stderr", found.stderr.as_bytes());
        }
        if let Some(panic) = found.panic.as_ref().filter(|_| self.panic() != found.panic) {
            lines += &format!("with checks on: {panic}\n");
        }
        lines
    }
}

impl Panic {
    pub fn is_overflow(&self) -> bool {
        self.overflowed_operation().is_some()
    }

    fn overflowed_operation(&self) -> Option<&str> {
        let verb = self.message.strip_prefix("attempt to ")?.strip_suffix(" with overflow")?;
        Some(OPERATIONS.iter().find(|(known, _)| *known == verb).map_or("an operation", |it| it.1))
    }

    pub(crate) fn parse(stderr: &str) -> Option<Panic> {
        let mut lines = stderr[start_of_panic(stderr)?..].lines();
        let (_, place) = lines.next()?.split_once(PANICKED_AT)?;
        let is_message = |line: &&str| !line.is_empty() && !is_advice(line) && *line != BACKTRACE;
        let lines = lines.take_while(is_message).take(MESSAGE_LINES).map(str::trim);
        let message = one_line(&lines.collect::<Vec<_>>().join(", "));
        let message: String = message.chars().take(MESSAGE_CHARACTERS).collect();
        Some(Panic { message, place: Place::parse(place)?, caller: None })
    }

    /// The panic in `stderr`, with the innermost line of its backtrace that is the solution's own.
    fn traced(stderr: &str, checked: &Checked) -> Option<Panic> {
        let mut panic = Panic::parse(stderr)?;
        let is_own = |place: &Place| checked.root.join(&place.file).starts_with(&checked.source);
        if is_own(&panic.place) {
            return Some(panic);
        }
        let frames = stderr.lines().skip_while(|line| *line != BACKTRACE);
        let places = frames.filter_map(|line| line.trim_start().strip_prefix("at "));
        // Line 0 stands for code that the optimiser made from several lines.
        let caller = places.filter_map(Place::parse).find(|place| is_own(place) && place.line > 0);
        if let Some(Place { file, line }) = caller {
            let file = file.strip_prefix(&checked.root).unwrap_or(&file).to_owned();
            panic.caller = Some(Place { file, line });
        }
        Some(panic)
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let place = match &self.caller {
            // A path from the root is in the workspace, so the user may want to look there too.
            Some(caller)
                if !self.place.file.has_root() && !self.place.file.starts_with("library") =>
            {
                format!("{caller} (inside {})", self.place)
            }
            Some(caller) => caller.to_string(),
            None => self.place.to_string(),
        };
        let Some(operation) = self.overflowed_operation() else {
            return write!(formatter, "panic at {place}: {}", self.message);
        };
        write!(formatter, "overflow in {operation} at {place}")
    }
}

impl Place {
    /// Reads `FILE:LINE`, which a column and a colon may follow.
    fn parse(text: &str) -> Option<Place> {
        let without_number = |text: &'_ str| -> Option<(usize, u32)> {
            let (start, number) = text.rsplit_once(':')?;
            Some((start.len(), number.parse().ok()?))
        };
        let (end, last) = without_number(text.trim_end_matches(':'))?;
        let (end, line) = without_number(&text[..end]).unwrap_or((end, last));
        Some(Place { file: Path::new(&text[..end]).components().collect(), line })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", one_line(&self.file.to_string_lossy()), self.line)
    }
}

/// What the solution itself wrote, before Rust told of a panic or a full stack.
fn own_part(stderr: &[u8]) -> String {
    let text = format!("\n{}", String::from_utf8_lossy(stderr));
    text.split("\nthread '").next().unwrap_or_default().trim_matches(['\r', '\n']).to_owned()
}

/// Where the first line of the first panic starts in `stderr`.
pub fn start_of_panic(stderr: &str) -> Option<usize> {
    let mut start = 0;
    for line in stderr.split_inclusive('\n') {
        if line.starts_with("thread '") && line.contains(PANICKED_AT) {
            return Some(start);
        }
        start += line.len();
    }
    None
}

/// Whether `line` is the advice to set `RUST_BACKTRACE`, which these tools do by themselves.
pub fn is_advice(line: &str) -> bool {
    line.starts_with("note: ") && line.contains("RUST_BACKTRACE")
}
