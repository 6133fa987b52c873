//! What a search has tried, so that its result says no more than it proves.

use judge::process::Limits;
use judge::{Draw, Report, Verdict};
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

#[derive(Default)]
pub struct Tried {
    sizes: BTreeSet<usize>,
    /// The hash of each input.
    inputs: HashSet<u64>,
    hasher: RandomState,
    most_bytes: usize,
    worst_time: Duration,
    worst_memory: Option<u64>,
    pub has_unchecked_run: bool,
    pub has_unanswered_run: bool,
}

impl Tried {
    pub fn note(&mut self, draw: Draw, input: &[u8], report: &Report) {
        self.has_unanswered_run |= report.verdict == Verdict::NoAnswer;
        self.sizes.insert(draw.size);
        self.inputs.insert(self.hasher.hash_one(input));
        self.most_bytes = self.most_bytes.max(input.len());
        self.worst_time = self.worst_time.max(report.run.time);
        self.worst_memory = self.worst_memory.max(report.run.peak_memory);
    }

    pub fn is_one_input(&self) -> bool {
        self.inputs.len() == 1
    }

    /// The sizes that were asked for, and what the generator made of them.
    pub fn extent(&self) -> String {
        let [least, most] = [self.sizes.first(), self.sizes.last()].map(|it| *it.unwrap_or(&0));
        let sizes =
            if least == most { format!("size {most}") } else { format!("sizes {least} to {most}") };
        match self.inputs.len() {
            1 => format!("({sizes}): 1 input of {} bytes", self.most_bytes),
            count => {
                format!("({sizes}): {count} different inputs of up to {} bytes", self.most_bytes)
            }
        }
    }

    /// The lines that give the worst time and memory, as shares of the limits.
    pub fn costs(&self, limits: Limits) -> String {
        let (time, limit) = (self.worst_time.as_millis(), limits.time.as_millis());
        let mut lines = format!("worst time:   {time} ms, {}% of {limit} ms\n", 100 * time / limit);
        if let Some(bytes) = self.worst_memory {
            let (share, limit) = (100 * bytes / limits.memory, limits.memory >> 20);
            lines += &format!("worst memory: {} MB, {share}% of {limit} MB\n", bytes >> 20);
        }
        lines
    }
}
