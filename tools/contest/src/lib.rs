//! The contest loop: starting a problem, judging it and stress-testing it.

mod model_program;
mod report;
pub mod scaffold;
mod session;
mod stress;
mod watch;

pub use session::Session;
pub use stress::Stress;
pub use watch::watch;
