//! Job objects and usage figures on Windows.

use super::{Memory, Usage};
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use win32job::{ExtendedLimitInfo, Job};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// A program and all that it starts. Dropping the group kills what is left of it, and so does the
/// end of this process, however that comes.
pub struct Group(Mutex<State>);

enum State {
    /// Windows kills the programs of this job object when it is closed.
    Open(Job),
    Killed {
        cpu_time: Option<Duration>,
    },
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = in_own_group(command).spawn()?;
        // A program that has ended already can join no job, and needs none.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error.into());
        }
        Ok((child, Group(Mutex::new(State::Open(job)))))
    }

    /// Windows has no signal that asks a program to end, so this kills the programs.
    pub fn ask_to_stop(&self) {
        self.kill();
    }

    pub fn kill(&self) {
        let mut state = self.state();
        *state = State::Killed { cpu_time: state.cpu_time() };
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn cpu_time(&self) -> Option<Duration> {
        match self {
            State::Open(job) => {
                let usage = job.query_basic_and_io_accounting_info().ok()?;
                // Every program has page faults, so a system that counts none measures nothing.
                if usage.total_page_fault_count == 0 {
                    return None;
                }
                Some(usage.total_user_time + usage.total_kernel_time)
            }
            State::Killed { cpu_time } => *cpu_time,
        }
    }
}

/// Keeps the terminal's Ctrl-C from the command.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// Windows fixes a program's stack when the program is linked, so there is nothing to prepare.
pub fn prepare(_command: &mut Command, _stack: u64) {}

/// Reads the memory of a program while another thread waits for it. The probe borrows the handle of
/// the `Child`, so it must not be used after that is dropped.
pub struct MemoryProbe {
    handle: isize,
}

impl MemoryProbe {
    pub fn of(child: &Child) -> MemoryProbe {
        MemoryProbe { handle: child.as_raw_handle() as isize }
    }

    pub fn read(&self, _limit: u64) -> Option<Memory> {
        let counters = win32job::utils::get_process_memory_info(self.handle).ok()?;
        match counters.peak_working_set_size as u64 {
            // No program runs in no memory, so the system did not measure it.
            0 => None,
            peak => Some(Memory { peak, is_mostly_stack: false }),
        }
    }
}

pub fn wait(child: &mut Child, group: &Group, memory_limit: u64) -> io::Result<Usage> {
    let status = child.wait()?;
    let cpu_time = group.state().cpu_time();
    Ok(Usage { status, cpu_time, memory: MemoryProbe::of(child).read(memory_limit) })
}
