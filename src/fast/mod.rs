//! Byte tricks for hot loops. A solution needs none of them until a profile says so.

pub mod append;
pub mod digits;
mod masks;
pub mod memo;
pub mod padded;
mod ray;
pub mod scan;
pub mod text;
