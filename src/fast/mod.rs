//! Byte tricks for hot loops. `Input`, `Output` and `Grid` are built on them.

pub mod append;
pub mod digits;
mod masks;
pub mod memo;
pub mod padded;
mod ray;
pub mod scan;
pub mod text;
