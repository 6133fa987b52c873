//! Running a solution against an interactor, and recording what they say.
//!
//! Whatever one side writes after the other has ended is read and dropped. A broken pipe would kill
//! it before it could give a verdict.

use crate::Program;
use crate::helper::Helper;
use crate::process::{Ending, Limits, Outcome, Run};
use anyhow::{Context, Result};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// Of a longer dialogue, only the end is kept.
const LONGEST_TRANSCRIPT: usize = 16 << 20;
/// Recording a dialogue of fewer turns than this takes too little time to matter.
const MANY_TURNS: usize = 200;
/// How long the last words may take. Only a child that left its process group holds them up.
const LAST_WORDS: Duration = Duration::from_secs(1);

const BOTH_READ: &str = "each side waits to read: is a flush or a line end missing? \
                         A BufWriter and #[fastout] hold output back\n";
const BOTH_WRITE: &str = "each side waits to write, because the other does not read: \
                          read the replies before you print more\n";

pub struct Dialogue {
    pub solution: Outcome,
    pub interactor: Outcome,
    /// Each line starts with its speaker.
    pub transcript: Vec<u8>,
    /// The line that says why both sides were idle when the time ran out. It is empty otherwise.
    pub deadlock: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    Solution,
    Interactor,
}

#[derive(Default)]
struct Transcript {
    text: Vec<u8>,
    speaker: Option<Speaker>,
    turns: usize,
    /// For each speaker, the longest time that its words waited for room in a full pipe.
    longest_wait: [Duration; 2],
}

impl Transcript {
    fn add(&mut self, speaker: Speaker, words: &[u8]) {
        if self.speaker.replace(speaker) != Some(speaker) {
            self.turns += 1;
            if self.text.last().is_some_and(|&byte| byte != b'\n') {
                self.text.push(b'\n');
            }
        }
        let label = if speaker == Speaker::Solution { "solution:   " } else { "interactor: " };
        for line in crate::compare::lines(words) {
            if self.text.last().is_none_or(|&byte| byte == b'\n') {
                self.text.extend(label.as_bytes());
            }
            self.text.extend(line);
        }
        if self.text.len() > 2 * LONGEST_TRANSCRIPT {
            self.text.splice(..LONGEST_TRANSCRIPT, "…".bytes());
        }
    }
}

#[derive(Clone, Default)]
struct Recorder(Arc<Mutex<Transcript>>);

impl Recorder {
    fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A pipe whose contents are recorded. `alive` is dropped once all has passed.
    fn pipe(&self, speaker: Speaker, alive: Sender<()>) -> io::Result<(PipeReader, PipeWriter)> {
        let ((mut source, writer), (reader, mut sink)) = (io::pipe()?, io::pipe()?);
        let recorder = self.clone();
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = source.read(&mut buffer) {
                recorder.transcript().add(speaker, &buffer[..length]);
                let started_at = Instant::now();
                // This fails only when the listener has ended.
                let _ = sink.write_all(&buffer[..length]);
                let longest = &mut recorder.transcript().longest_wait[speaker as usize];
                *longest = started_at.elapsed().max(*longest);
            }
            drop(alive);
        });
        Ok((reader, writer))
    }
}

/// Runs `solution` and `interactor`, with each one's stdout as the other's stdin.
pub fn hold(solution: &Program, interactor: &Helper, limits: Limits) -> Result<Dialogue> {
    let (recorder, (alive, silence)) = (Recorder::default(), mpsc::channel());
    let pipes = [
        recorder.pipe(Speaker::Solution, alive.clone())?,
        recorder.pipe(Speaker::Interactor, alive)?,
    ];
    let (mut run, mut referee) = connect(solution, interactor, pipes, limits)?;
    let _ = silence.recv_timeout(LAST_WORDS);
    let Transcript { text: transcript, turns, longest_wait, .. } =
        mem::take(&mut *recorder.transcript());
    let is_late = |run: &Outcome| matches!(run.ending, Ending::OutOfTime);
    // Recording slows each turn, and that must not cost the solution its verdict.
    if is_late(&run) && turns >= MANY_TURNS {
        (run, referee) = connect(solution, interactor, [io::pipe()?, io::pipe()?], limits)?;
    }
    let is_held_up = |wait: &Duration| *wait > limits.time / 2;
    let is_stuck =
        is_late(&run) && run.was_idle() && run.was_asleep != Some(false) && referee.was_idle();
    let deadlock = match longest_wait.iter().filter(|it| is_held_up(it)).count() {
        0 if is_stuck => BOTH_READ,
        2 if is_stuck => BOTH_WRITE,
        _ => "",
    };
    Ok(Dialogue { solution: run, interactor: referee, transcript, deadlock })
}

fn connect(
    solution: &Program,
    interactor: &Helper,
    [(questions, asking), (answers, answering)]: [(PipeReader, PipeWriter); 2],
    limits: Limits,
) -> Result<(Outcome, Outcome)> {
    let talk = |mut run: Run, mut hearing: PipeReader, speaking: PipeWriter| {
        run.command.stdin(hearing.try_clone()?).stdout(speaking);
        let outcome = run.supervise(None);
        thread::spawn(move || io::copy(&mut hearing, &mut io::sink()));
        outcome
    };
    let patience = Limits { time: limits.time + Limits::GENEROUS.time, ..Limits::GENEROUS };
    let (referee, open) = (Run::trusted(interactor.command()?, patience), answering.try_clone()?);
    let is_decided = AtomicBool::new(false);
    thread::scope(|scope| {
        let referee = scope.spawn(|| {
            let outcome = talk(referee, questions, answering);
            if outcome.as_ref().is_ok_and(|outcome| interactor.is_content(outcome)) {
                drop(open);
                return (outcome, None);
            }
            // A rejected solution is stopped before its input ends, or it would crash or babble.
            is_decided.store(true, Ordering::Relaxed);
            (outcome, Some(open))
        });
        let run = Run { stop: Some(&is_decided), ..Run::on_trial(solution.command(), limits) };
        let run = talk(run, answers, asking);
        let (referee, _open) = referee.join().expect("running cannot panic");
        Ok((run?, referee.context("the interactor")?))
    })
}
