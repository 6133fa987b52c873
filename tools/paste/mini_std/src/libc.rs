//! The C library's functions, as on x86-64 Linux.

use core::ffi::c_char;

pub const EINTR: i32 = 4;
pub const EINVAL: i32 = 22;
pub const EPIPE: i32 = 32;
pub const PROT_NONE: i32 = 0;
pub const PROT_READ_WRITE: i32 = 3;
pub const MAP_PRIVATE_ANONYMOUS: i32 = 0x22;
pub const MAP_FIXED: i32 = 0x10;
pub const PAGE: usize = 4096;
pub const S_IFMT: u32 = 0o170000;
pub const S_IFCHR: u32 = 0o020000;

/// `struct stat`, with names for the two fields that are read.
#[derive(Default)]
#[repr(C)]
pub struct Stat {
    _device_inode_and_links: [u64; 3],
    pub mode: u32,
    _owners: [u32; 3],
    /// For a device file, the device's number.
    pub device: u64,
    _sizes_and_times: [u64; 12],
}

unsafe extern "C" {
    pub fn read(descriptor: i32, buffer: *mut u8, length: usize) -> isize;
    pub fn write(descriptor: i32, buffer: *const u8, length: usize) -> isize;
    pub safe fn fstat(descriptor: i32, status: &mut Stat) -> i32;
    pub safe fn exit(status: i32) -> !;
    pub safe fn __errno_location() -> *mut i32;
    pub safe fn strerror(code: i32) -> *const c_char;
    pub fn snprintf(buffer: *mut c_char, size: usize, format: *const c_char, ...) -> i32;
    pub fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32;
    pub safe fn malloc(size: usize) -> *mut u8;
    pub safe fn calloc(count: usize, size: usize) -> *mut u8;
    pub fn memalign(alignment: usize, size: usize) -> *mut u8;
    pub fn realloc(block: *mut u8, size: usize) -> *mut u8;
    pub fn free(block: *mut u8);
    pub fn mmap(at: *mut u8, size: usize, access: i32, flags: i32, file: i32, from: i64)
    -> *mut u8;
    pub fn mprotect(at: *mut u8, size: usize, access: i32) -> i32;
    pub fn munmap(at: *mut u8, size: usize) -> i32;
}
