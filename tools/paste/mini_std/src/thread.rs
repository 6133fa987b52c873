//! The thread that a solution starts for its larger stack.
//!
//! `spawn` runs it to its end on that stack. This is what `std` does if the thread is joined at
//! once, and `cargo paste` refuses any other use.

pub use crate::local::LocalKey;

use crate::libc::{self, PAGE};
use crate::{io, local};
use core::{any::Any, arch::asm, ptr};
use heap::{boxed::Box, string::String};

const DEFAULT_STACK: usize = 2 << 20;
/// The least that glibc gives a thread.
const LEAST_STACK: usize = 16 << 10;

pub type Result<T> = core::result::Result<T, Box<dyn Any + Send>>;

pub struct Builder {
    stack_size: usize,
}

impl Builder {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Builder {
        Builder { stack_size: DEFAULT_STACK }
    }

    /// Nothing here can ask for a thread's name.
    pub fn name(self, _name: String) -> Builder {
        self
    }

    pub fn stack_size(self, stack_size: usize) -> Builder {
        Builder { stack_size }
    }

    #[deprecated = "in a C paste, a thread must be joined as soon as it is spawned"]
    pub fn spawn<F, T>(self, job: F) -> io::Result<JoinHandle<T>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        let (mut job, mut result) = (Some(job), None);
        let mut run = || local::as_new_thread(|| result = job.take().map(|job| job()));
        on_new_stack(self.stack_size, &mut run)?;
        Ok(JoinHandle(result.expect("the job has run")))
    }
}

pub struct JoinHandle<T>(T);

impl<T> JoinHandle<T> {
    #[deprecated = "in a C paste, a panic in the thread ends the program: `join` never gives `Err`"]
    pub fn join(self) -> Result<T> {
        Ok(self.0)
    }
}

fn on_new_stack(size: usize, mut job: &mut dyn FnMut()) -> io::Result<()> {
    extern "sysv64" fn enter(job: &mut &mut dyn FnMut()) {
        job();
    }
    // Whole pages, and one more at the bottom that turns an overflow into a fault.
    let size = size.max(LEAST_STACK).saturating_add(2 * PAGE - 1) / PAGE * PAGE;
    let (access, flags) = (libc::PROT_READ_WRITE, libc::MAP_PRIVATE_ANONYMOUS);
    // SAFETY: the mapping is new and has no other user. `enter` keeps `r12`, and cannot unwind.
    unsafe {
        let bottom = libc::mmap(ptr::null_mut(), size, access, flags, -1, 0);
        if bottom.addr() == usize::MAX {
            return Err(io::Error::last_os_error());
        }
        libc::mprotect(bottom, PAGE, libc::PROT_NONE);
        asm!(
            "xchg rsp, r12",
            "call {enter}",
            "mov rsp, r12",
            enter = sym enter,
            in("rdi") &raw mut job,
            inout("r12") bottom.add(size) => _,
            clobber_abi("sysv64"),
        );
        libc::munmap(bottom, size);
    }
    Ok(())
}
