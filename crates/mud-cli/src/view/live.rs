//! Lines that stay in the scrollback, with lines below them that are redrawn in place.
//!
//! The cursor always rests at the top of the live lines. Erasing from there down is all that any
//! way out has to do, and a resize or a suspend cannot make the next frame erase too much.

use std::io::{self, Write};

use crate::terminal::{ERASE_BELOW, Look};

const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";
const ERASE_LINE: &str = "\x1b[2K";

pub struct Live {
    look: Look,
    has_live_lines: bool,
}

impl Live {
    pub fn new(look: Look) -> Live {
        Live { look, has_live_lines: false }
    }

    /// Adds whole lines for good, and replaces the live ones, in one write so as not to flicker.
    pub fn draw(&mut self, lasting: &str, live: &[String]) -> io::Result<()> {
        // Lines that scrolled off the top could never be erased.
        let live = &live[live.len().saturating_sub(self.look.size().1 - 1)..];
        let mut frame = String::new();
        if self.has_live_lines && (!lasting.is_empty() || live.is_empty()) {
            frame += ERASE_BELOW;
        }
        frame += lasting;
        if !live.is_empty() {
            let lines: String = live.iter().map(|line| format!("{ERASE_LINE}{line}\n")).collect();
            frame += &format!("{WRAP_OFF}{lines}{ERASE_BELOW}\x1b[{}A{WRAP_ON}", live.len());
        }
        self.has_live_lines = !live.is_empty();

        let mut screen = io::stdout().lock();
        screen.write_all(frame.as_bytes())?;
        screen.flush()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.draw("", &[]);
    }
}
