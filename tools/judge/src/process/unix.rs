//! Process groups, stack size and memory figures on Linux and macOS.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::{fs, io, mem};

/// Gives the program a process group of its own, `stack` bytes of stack and no core dumps.
pub fn prepare(command: &mut Command, stack: u64) {
    command.process_group(0);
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

/// Waits for `child`, and gives its peak memory in bytes.
pub fn wait(child: Child) -> io::Result<(ExitStatus, Option<u64>)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: both pointers are to live locals.
    while unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    Ok((ExitStatus::from_raw(status), Some(usage.ru_maxrss as u64 * unit)))
}

/// The bytes that a running process holds, where `/proc` tells.
pub fn resident_memory(id: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

pub fn kill_group(id: u32) {
    // SAFETY: the call takes no pointers; a group that is gone gives an error, which is fine.
    unsafe { libc::killpg(id as libc::pid_t, libc::SIGKILL) };
}
