//! The peak memory of a program alone, on Linux.
//!
//! The figure that `wait4` gives starts from what the parent held at the fork. `/proc` has the true
//! one, but only while the program exists, so `ptrace` holds it for a moment as it exits.

use super::Memory;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, mem, ptr};

/// What a child may touch between the fork and the start of its program.
const FORK_SLACK: u64 = 1 << 20;
/// The guard below a thread's stack is one page, and no page is larger than this.
const LARGEST_GUARD: u64 = 64 << 10;

/// Makes the program stop for the thread that starts it, which must then use a [`Tracer`].
pub fn trace(command: &mut Command) {
    // SAFETY: between fork and exec, this makes one system call, which takes no memory.
    unsafe {
        command.pre_exec(|| {
            // Where tracing is forbidden, the program just never stops.
            let null = ptr::null_mut::<libc::c_void>();
            libc::ptrace(libc::PTRACE_TRACEME, 0, null, null);
            Ok(())
        });
    }
}

/// The memory of a running process. Finding its stacks is slow, so that is done only over `limit`.
pub fn so_far(id: u32, limit: u64) -> Option<Memory> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let peak = status.lines().find_map(|line| bytes_in(line, "VmHWM:"))?;
    let mappings = || fs::read_to_string(format!("/proc/{id}/smaps")).unwrap_or_default();
    Some(Memory { peak, is_mostly_stack: peak > limit && bytes_on_stacks(&mappings()) > peak / 2 })
}

/// Reads a line such as `Rss:   12 kB`.
fn bytes_in(line: &str, label: &str) -> Option<u64> {
    Some(line.strip_prefix(label)?.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

/// The main stack has a name in `smaps`. A thread's stack is the mapping that follows a guard page.
fn bytes_on_stacks(smaps: &str) -> u64 {
    let (mut total, mut is_stack, mut follows_guard) = (0, false, false);
    for line in smaps.lines() {
        if let Some(size) = size_of_mapping(line) {
            is_stack = follows_guard || line.ends_with("[stack]");
            follows_guard = line.contains(" ---p ") && size <= LARGEST_GUARD;
        } else if is_stack {
            total += bytes_in(line, "Rss:").unwrap_or(0);
        }
    }
    total
}

/// Reads the line that opens a mapping, which starts with `START-END`.
fn size_of_mapping(line: &str) -> Option<u64> {
    let (start, end) = line.split(' ').next()?.split_once('-')?;
    Some(u64::from_str_radix(end, 16).ok()? - u64::from_str_radix(start, 16).ok()?)
}

#[derive(Default)]
pub struct Tracer {
    has_started: bool,
    at_exit: Option<Memory>,
}

impl Tracer {
    /// Lets a program go on that has stopped with the wait status `status`.
    pub fn resume(&mut self, id: u32, status: i32, memory_limit: u64) {
        let request = |request, data: i32| {
            // SAFETY: both requests take their data as a number, and touch no memory of ours.
            unsafe { libc::ptrace(request, id, ptr::null_mut::<libc::c_void>(), data as usize) };
        };
        let mut signal = 0;
        match status >> 16 {
            _ if !mem::replace(&mut self.has_started, true) => request(
                libc::PTRACE_SETOPTIONS,
                libc::PTRACE_O_TRACEEXIT | libc::PTRACE_O_TRACEEXEC,
            ),
            0 => signal = libc::WSTOPSIG(status),
            libc::PTRACE_EVENT_EXIT => self.at_exit = so_far(id, memory_limit),
            _ => {}
        }
        request(libc::PTRACE_CONT, signal);
    }

    /// `reported` is the figure of `wait4`, which is the program's own if this process never held
    /// as much.
    pub fn peak(&self, reported: u64) -> Option<Memory> {
        // SAFETY: `rusage` is plain integers, for which zero is valid, and the pointer is to it.
        let own = unsafe {
            let mut usage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage.ru_maxrss as u64 * 1024
        };
        if reported <= own + FORK_SLACK {
            return self.at_exit;
        }
        let at_exit = self.at_exit.unwrap_or_default();
        Some(Memory { peak: reported.max(at_exit.peak), ..at_exit })
    }
}
