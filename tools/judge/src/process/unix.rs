//! Process groups, stack size and usage figures on Linux and macOS.

#[cfg(target_os = "linux")]
use super::peak;
use super::{Memory, Usage};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem};

/// A program and all that it starts. Dropping the group kills what is left of it.
pub struct Group {
    id: u32,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let child = in_own_group(command).spawn()?;
        let id = child.id();
        Ok((child, Group { id }))
    }

    /// Asks the programs to end, which lets them clean up first.
    pub fn ask_to_stop(&self) {
        self.signal(libc::SIGTERM);
    }

    pub fn kill(&self) {
        self.signal(libc::SIGKILL);
    }

    fn signal(&self, signal: libc::c_int) {
        // SAFETY: the call takes no pointers; a group that is gone gives an error, which is fine.
        unsafe { libc::killpg(self.id as libc::pid_t, signal) };
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Keeps the terminal's Ctrl-C from the command.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// Gives the program `stack` bytes of stack and no core dumps.
pub fn prepare(command: &mut Command, stack: u64) {
    // SAFETY: between fork and exec, this makes only system calls and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            libc::setrlimit(libc::RLIMIT_CORE, &limit);
            if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                limit.rlim_cur = limit.rlim_max.min(stack as libc::rlim_t);
                libc::setrlimit(libc::RLIMIT_STACK, &limit);
            }
            // The program then dies even if this process is killed before it can clean up.
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
}

/// Reads the memory of a program while another thread waits for it.
pub struct MemoryProbe {
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    id: u32,
}

impl MemoryProbe {
    pub fn of(child: &Child) -> MemoryProbe {
        MemoryProbe { id: child.id() }
    }

    #[cfg(target_os = "linux")]
    pub fn read(&self, limit: u64) -> Option<Memory> {
        peak::so_far(self.id, limit)
    }

    /// On macOS the peak is known only at the end.
    #[cfg(not(target_os = "linux"))]
    pub fn read(&self, _limit: u64) -> Option<Memory> {
        None
    }
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub fn wait(child: &mut Child, _group: &Group, memory_limit: u64) -> io::Result<Usage> {
    #[cfg(target_os = "linux")]
    let mut tracer = peak::Tracer::default();
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage = unsafe { mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live locals.
        if unsafe { libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        } else if libc::WIFSTOPPED(status) {
            #[cfg(target_os = "linux")]
            tracer.resume(child.id(), status, memory_limit);
        } else {
            break;
        }
    }
    #[cfg(target_os = "linux")]
    let memory = tracer.peak(usage.ru_maxrss as u64 * 1024);
    #[cfg(not(target_os = "linux"))]
    let memory = Some(Memory { peak: usage.ru_maxrss as u64, is_mostly_stack: false });
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let cpu_time = Some(duration(usage.ru_utime) + duration(usage.ru_stime));
    Ok(Usage { status: ExitStatus::from_raw(status), cpu_time, memory })
}
