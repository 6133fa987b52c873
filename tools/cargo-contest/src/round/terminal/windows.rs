//! The console on Windows. It reports keys as events in any mode, so no setting is changed.

use console::{Key, Term};
use std::io;
use std::os::windows::io::AsRawHandle;
use windows_sys::Win32::System::Console::{
    FlushConsoleInputBuffer, INPUT_RECORD, KEY_EVENT, PeekConsoleInputW,
};

/// How many of the console's waiting events are searched for a key.
const EVENTS: usize = 64;

pub fn can_move_cursor() -> bool {
    anstyle_query::windows::enable_ansi_colors() == Some(true)
}

pub fn is_in_foreground() -> bool {
    true
}

pub fn width() -> Option<usize> {
    let (_rows, columns) = Term::stdout().size_checked()?;
    Some(columns.into())
}

#[derive(Default)]
pub struct Input {}

impl Input {
    /// All that was typed since the last call, with arrows as Unix sends them, and a `?` for each
    /// other key that is no character.
    pub fn typed(&mut self) -> String {
        let mut text = String::new();
        while is_key_waiting() {
            match Term::stdout().read_key() {
                Ok(Key::Char(character)) => text.push(character),
                Ok(Key::ArrowLeft | Key::ArrowUp) => text += "\x1b[D",
                Ok(Key::ArrowRight | Key::ArrowDown) => text += "\x1b[C",
                // Without a console, no key is read, and the loop would never end.
                Ok(Key::Unknown) | Err(_) => return text + "?",
                Ok(_) => text.push('?'),
            }
        }
        text
    }

    pub fn release(&mut self) {}
}

/// `Term::read_key` waits for a key, and would then take it from a submit command.
fn is_key_waiting() -> bool {
    let console = io::stdin().as_raw_handle();
    let (mut events, mut count) = ([INPUT_RECORD::default(); EVENTS], 0);
    // SAFETY: the pointers are to live locals, and `events` has the given length. If the call
    // fails, `count` stays 0.
    unsafe { PeekConsoleInputW(console, events.as_mut_ptr(), EVENTS as u32, &mut count) };
    let events = &events[..count as usize];
    let is_press = |event: &INPUT_RECORD| {
        // SAFETY: the event's type says which field of the union is set.
        u32::from(event.EventType) == KEY_EVENT && unsafe { event.Event.KeyEvent.bKeyDown } != 0
    };
    let has_key = events.iter().any(is_press);
    if !has_key && events.len() == EVENTS {
        // Events of the mouse and the window would hide every later key.
        // SAFETY: the call takes no pointer but the handle.
        unsafe { FlushConsoleInputBuffer(console) };
    }
    has_key
}
