//! What the round's other threads tell its loop.

use super::messages::Message;
use crate::scaffold::Arrival;
use std::sync::mpsc::Sender;

pub enum Event {
    Arrived(Box<Arrival>),
    /// The worker with this number has said something.
    Said(u64, Message),
    /// The cph-submit extension asks for a paste. Dropping the sender answers that there is none.
    Polled(Sender<String>),
    /// Something went wrong on another thread.
    Fault(anyhow::Error),
}
