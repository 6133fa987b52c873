//! The peak memory of a program alone, on Linux.
//!
//! The figure that `wait4` gives starts from what the parent held at the fork. `/proc` has the true
//! one, but only while the program exists, so `ptrace` holds it for a moment as it exits.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, mem, ptr};

/// What a child may touch between the fork and the start of its program.
const FORK_SLACK: u64 = 1 << 20;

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

/// The most bytes that a running process has held.
pub fn so_far(id: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

#[derive(Default)]
pub struct Tracer {
    has_started: bool,
    at_exit: Option<u64>,
}

impl Tracer {
    /// Lets a program go on that has stopped with the wait status `status`.
    pub fn resume(&mut self, id: u32, status: i32) {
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
            libc::PTRACE_EVENT_EXIT => self.at_exit = so_far(id),
            _ => {}
        }
        request(libc::PTRACE_CONT, signal);
    }

    /// `reported` is the figure of `wait4`, which is the program's own if we never held as much.
    pub fn peak(&self, reported: u64) -> Option<u64> {
        // SAFETY: `rusage` is plain integers, for which zero is valid, and the pointer is to it.
        let own = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage.ru_maxrss as u64 * 1024
        };
        self.at_exit.max((reported > own + FORK_SLACK).then_some(reported))
    }
}
