//! The keys that skip, pause and quit, and the one that throws.

use super::pace::Pace;
use crate::failure::{Failure, Outcome};
use crate::terminal::Keys;

const CTRL_D: char = '\x04';

#[derive(Clone, Copy, PartialEq)]
pub enum Press {
    Nothing,
    /// In lower case, and never the one that quits.
    Key(char),
    NoKeyboard,
}

#[derive(Default)]
pub struct Controls {
    keys: Option<Keys>,
    is_paused: bool,
    needs_redrawing: bool,
}

impl Controls {
    /// Looks at the keyboard, and borrows it if need be. It never waits.
    pub fn read(&mut self) -> Outcome<Press> {
        let had_screen = self.has_screen();
        let pressed = self.keys.get_or_insert_default().pressed();
        self.needs_redrawing |= self.has_screen() && !had_screen;
        match pressed {
            Ok(Some('q' | 'Q' | CTRL_D)) => Err(Failure::Quit),
            Ok(Some(key)) => Ok(Press::Key(key.to_ascii_lowercase())),
            Ok(None) => Ok(Press::Nothing),
            Err(_) => Ok(Press::NoKeyboard),
        }
    }

    /// Lets a key skip, pause or carry on.
    pub fn steer(&mut self, pace: &mut Pace) -> Outcome {
        let (press, was_paused) = (self.read()?, self.is_paused);
        match press {
            Press::Nothing => return Ok(()),
            Press::Key('s') => pace.skip_game(),
            Press::Key(' ' | '\n' | '\r') if !was_paused => pace.skip_turn(),
            _ => {}
        }
        self.is_paused = press == Press::Key('p') && !was_paused && !pace.is_skipping();
        self.needs_redrawing |= self.is_paused != was_paused;
        Ok(())
    }

    /// What the keys do while the program throws.
    pub fn hint(&self, has_people: bool) -> &'static str {
        match (self.is_paused, has_people) {
            (true, _) => "  Paused. Any key carries on, and q quits.",
            (_, true) => "  Space: skip the turn   s: skip to a person   p: pause   q: quit",
            (_, false) => "  Space: skip the turn   s: skip to the result   p: pause   q: quit",
        }
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn has_screen(&self) -> bool {
        self.keys.as_ref().is_some_and(Keys::has_screen)
    }

    /// Whether the screen has become ours, or the hint has changed, since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.needs_redrawing)
    }

    /// Gives the terminal back.
    pub fn release(&mut self) {
        self.keys = None;
    }
}
