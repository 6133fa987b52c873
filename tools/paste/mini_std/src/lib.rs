//! Stands in for `std` when a solution is compiled for a C paste.
//!
//! The real `std` is over 200 KB of code. This is `core` and `alloc` under its names, plus the
//! standard streams, hash tables and float functions, on a few calls to libc. What is missing here
//! fails to compile, which is how a paste is refused. What is here does as `std` does, or else is
//! deprecated with a note that starts "in a C paste,", which becomes a warning at the user's line.
//!
//! Only one thread ever runs, and the system knows of no other. Every system call must be one that
//! judges' sandboxes allow; docs/internals/c-file.md lists them.

#![no_std]
#![cfg(target_arch = "x86_64")]
#![allow(deprecated)]

extern crate alloc as heap;

pub use core::*;
pub use heap::{alloc, borrow, boxed, fmt, format, rc, slice, str, string, vec};

mod allocator;
pub mod collections;
mod float;
pub mod io;
mod libc;
mod local;
mod macros;
pub mod process;
pub mod runtime;
pub mod strtod;
pub mod sync;
pub mod thread;
pub mod time;

// Crates such as `either` implement traits for `Path` and `OsStr`. Those impls compile against
// these two types, though no program can make a value of them.
pub mod path {
    pub struct Path(#[allow(dead_code)] [u8]);
}

pub mod ffi {
    pub use core::ffi::*;

    pub struct OsStr(#[allow(dead_code)] [u8]);
}

pub mod hash {
    pub use crate::collections::hash_map::{DefaultHasher, RandomState};
    pub use core::hash::*;
}

pub mod prelude {
    pub mod v1 {
        pub use crate::collections::hash_map::NewRandomState as _;
        pub use crate::float::Float as _;
        pub use crate::{dbg, eprint, eprintln, print, println, thread_local};
        pub use core::prelude::v1::*;
        pub use heap::borrow::ToOwned;
        pub use heap::boxed::Box;
        pub use heap::string::{String, ToString};
        pub use heap::vec::Vec;
        pub use heap::{format, vec};
    }

    pub mod rust_2021 {
        pub use super::v1::*;
        pub use core::prelude::rust_2021::*;
    }

    pub mod rust_2024 {
        pub use super::v1::*;
        pub use core::prelude::rust_2024::*;
    }
}
