//! Single keys from a Windows console, which reports them without any change of mode.

use std::time::Duration;

use crossterm::event::{self, KeyCode};

#[derive(Default)]
pub struct Keys(());

impl Keys {
    /// The last key pressed since the previous call, if any. It never waits.
    pub fn pressed(&mut self) -> Option<char> {
        let mut last = None;
        while event::poll(Duration::ZERO).ok()? {
            match event::read().ok()?.as_key_press_event().map(|key| key.code) {
                Some(KeyCode::Char(key)) => last = Some(key),
                Some(KeyCode::Enter) => last = Some('\n'),
                _ => {}
            }
        }
        last
    }

    /// Whether the screen is ours to redraw.
    pub fn has_screen(&self) -> bool {
        true
    }
}
