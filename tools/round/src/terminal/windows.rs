//! The console on Windows. It reports keys as events in any mode, so no setting is changed.

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use std::time::Duration;

pub fn can_move_cursor() -> bool {
    crossterm::ansi_support::supports_ansi()
}

pub fn is_in_foreground() -> bool {
    true
}

pub fn width() -> Option<usize> {
    Some(crossterm::terminal::size().ok()?.0.into())
}

#[derive(Default)]
pub struct Input {}

impl Input {
    /// All that was typed since the last call, with a `?` for each key that is no plain character.
    pub fn typed(&mut self) -> String {
        let mut text = String::new();
        while event::poll(Duration::ZERO).unwrap_or(false) {
            match event::read() {
                Ok(Event::Key(key)) if key.is_press() => text.push(character(key)),
                Ok(_) => {}
                Err(_) => break,
            }
        }
        text
    }

    pub fn release(&mut self) {}
}

fn character(key: KeyEvent) -> char {
    match key.code {
        KeyCode::Char(character) if key.modifiers == KeyModifiers::NONE => character,
        _ => '?',
    }
}
