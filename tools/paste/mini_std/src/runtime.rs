//! What the language itself needs: a start, an allocator and a panic handler.

use crate::io::{self, Write};
use crate::libc;
use crate::process::{self, Termination};
use core::alloc::{GlobalAlloc, Layout};

/// What `malloc` guarantees on x86-64.
const MALLOC_ALIGNMENT: usize = 16;

pub fn start<T: Termination>(main: fn() -> T) -> ! {
    process::exit(main().report().0.into())
}

// Ignoring the message lets the optimiser drop all the formatting behind it.
#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    let _ = io::stderr().write_all(b"panicked\n");
    io::flush_abandoned();
    process::exit_without_destructors(101)
}

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

// SAFETY: each method hands out or takes back a block of libc's, aligned as the layout asks.
unsafe impl GlobalAlloc for Malloc {
    #[inline(always)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGNMENT {
            return libc::malloc(layout.size());
        }
        unsafe { libc::memalign(layout.align(), layout.size()) }
    }

    #[inline(always)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGNMENT {
            return libc::calloc(1, layout.size());
        }
        let block = unsafe { self.alloc(layout) };
        if !block.is_null() {
            unsafe { block.write_bytes(0, layout.size()) };
        }
        block
    }

    #[inline(always)]
    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe { libc::free(block) }
    }

    #[inline(always)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGNMENT {
            return unsafe { libc::realloc(block, size) };
        }
        let moved = unsafe { libc::memalign(layout.align(), size) };
        if !moved.is_null() {
            unsafe { moved.copy_from_nonoverlapping(block, size.min(layout.size())) };
            unsafe { libc::free(block) };
        }
        moved
    }
}
