//! The contest loop: starting a problem, judging it and stress-testing it.

pub mod judge;
mod report;
pub mod scaffold;
pub mod stress;
mod watch;

pub use watch::watch;
