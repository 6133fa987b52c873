//! Process groups, stack size and usage figures on Linux and macOS.

use super::Usage;
#[cfg(target_os = "linux")]
use super::peak;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

/// Keeps the terminal's Ctrl-C from the command, and lets one signal reach all that it starts.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Gives the program a process group of its own, `stack` bytes of stack and no core dumps.
pub fn prepare(command: &mut Command, stack: u64) {
    in_own_group(command);
    // SAFETY: between fork and exec, this makes only system calls and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            libc::setrlimit(libc::RLIMIT_CORE, &limit);
            if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(stack as libc::rlim_t);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
            }
            // Covers a judge that is itself killed without a chance to clean up.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

pub fn wait(child: Child) -> io::Result<Usage> {
    #[cfg(target_os = "linux")]
    let mut tracer = peak::Tracer::default();
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live locals.
        if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        } else if libc::WIFSTOPPED(status) {
            #[cfg(target_os = "linux")]
            tracer.resume(child.id(), status);
        } else {
            break;
        }
    }
    #[cfg(target_os = "linux")]
    let peak_memory = tracer.peak(usage.ru_maxrss as u64 * 1024);
    #[cfg(not(target_os = "linux"))]
    let peak_memory = Some(usage.ru_maxrss as u64);
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let cpu_time = Some(duration(usage.ru_utime) + duration(usage.ru_stime));
    Ok(Usage { status: ExitStatus::from_raw(status), cpu_time, peak_memory })
}

/// Lets the programs of the group clean up first.
pub fn stop_group(id: u32) {
    signal_group(id, libc::SIGTERM);
}

pub fn kill_group(id: u32) {
    signal_group(id, libc::SIGKILL);
}

fn signal_group(id: u32, signal: libc::c_int) {
    // SAFETY: the call takes no pointers; a group that is gone gives an error, which is fine.
    unsafe { libc::killpg(id as libc::pid_t, signal) };
}
