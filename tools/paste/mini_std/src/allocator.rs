//! The allocator, which is libc's own except where that would call `mremap`.
//!
//! libc resizes a large block with `mremap`, and many judges kill a program for that call.

use crate::libc::{self, PAGE};
use core::alloc::{GlobalAlloc, Layout};

/// What `malloc` guarantees on x86-64.
const MALLOC_ALIGNMENT: usize = 16;
/// libc maps a block by itself only from 128 KiB. A smaller block never meets `mremap`.
const SMALL_BLOCK: usize = 64 << 10;
/// A large block is moved in pieces of this size.
const PIECE: usize = 2 << 20;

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
            return unsafe { resize(block, layout.size(), size) };
        }
        unsafe { move_to(libc::memalign(layout.align(), size), block, size.min(layout.size())) }
    }
}

/// # Safety
/// `block` must come from `malloc`, with `old_size` bytes.
#[inline(never)]
unsafe fn resize(block: *mut u8, old_size: usize, size: usize) -> *mut u8 {
    if old_size < SMALL_BLOCK {
        return unsafe { libc::realloc(block, size) };
    }
    unsafe { move_to(libc::malloc(size), block, size.min(old_size)) }
}

/// Copies `length` bytes from `old` to `new` and frees `old`, unless `new` is null. Returns `new`.
///
/// The pages of each whole piece go back to the system as soon as they are copied. Without that, a
/// growing vector would hold its contents twice, and could break a memory limit that `std` keeps.
///
/// # Safety
/// Both must be blocks of libc's with at least `length` bytes.
unsafe fn move_to(new: *mut u8, old: *mut u8, length: usize) -> *mut u8 {
    if new.is_null() {
        return new;
    }
    let mut done = 0;
    while length - done > PIECE {
        unsafe {
            let piece = old.add(done);
            new.add(done).copy_from_nonoverlapping(piece, PIECE);
            // Fresh pages replace the copied ones. A page that reaches outside the piece stays.
            let first_page = piece.add(piece.addr().wrapping_neg() % PAGE);
            let flags = libc::MAP_PRIVATE_ANONYMOUS | libc::MAP_FIXED;
            libc::mmap(first_page, PIECE - PAGE, libc::PROT_READ_WRITE, flags, -1, 0);
        }
        done += PIECE;
    }
    unsafe {
        new.add(done).copy_from_nonoverlapping(old.add(done), length - done);
        libc::free(old);
    }
    new
}
