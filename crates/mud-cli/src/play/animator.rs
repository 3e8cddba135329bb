//! Time and single keys on a screen: tumbling, waiting, skipping, pausing and throwing.

use std::time::{Duration, Instant};
use std::{io, mem, thread};

use game_os::Result;
use mud_core::{Match, Throw};
use mud_play::{Pace, Session, Step, Thrower};

use super::ask::is_command;
use super::keyboard::Keyboard;
use crate::terminal::Ink;
use crate::view::View;

/// How long each picture of tumbling dice stays.
const TUMBLE_FRAME: Duration = Duration::from_millis(70);
const MOST_TUMBLE_FRAMES: u32 = 8;
/// The longest sleep between looks at the keyboard and the window.
const KEY_INTERVAL: Duration = Duration::from_millis(20);
/// The longest that a prompt may wait for the chances.
const PROMPT_BUDGET: Duration = Duration::from_millis(100);
/// How many throws are still drawn after a skip to the result: more than 1,000 classic rounds.
const DRAWN_AFTER_SKIP: u32 = 20_000;
const TWINKLE: Duration = Duration::from_millis(130);
const CTRL_D: char = '\x04';

pub struct Animator {
    pub has_quit: bool,
    /// It is `None` while the terminal is given back.
    keyboard: Option<Keyboard>,
    /// The rest of the word `undo`, which must not throw once `u` has been obeyed.
    unwanted: &'static str,
    /// The time for a throw that `--pace` gave.
    chosen_pace: Option<Duration>,
    pace: Pace,
    skip: Skip,
    drawn_in_skip: u32,
    is_paused: bool,
    is_thrown_by_key: bool,
    /// Whether the live lines must be drawn again, as after Ctrl-Z.
    is_stale: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Skip {
    Nothing,
    Turn,
    Game,
    /// Throws that people have seen before. The keyboard is not looked at.
    Earlier,
}

impl Animator {
    pub fn new(session: &Session) -> Animator {
        Animator {
            has_quit: false,
            keyboard: None,
            unwanted: "",
            chosen_pace: session.options().pace,
            pace: Pace::new(session.header().rules()),
            skip: Skip::Nothing,
            drawn_in_skip: 0,
            is_paused: false,
            is_thrown_by_key: false,
            is_stale: false,
        }
    }

    /// Starts to show throws that have been seen before, or else ends any skip.
    pub fn hurry(&mut self, is_hurrying: bool) {
        self.skip = if is_hurrying && self.waits() { Skip::Earlier } else { Skip::Nothing };
        self.drawn_in_skip = 0;
    }

    /// Shows a step in its own time. A throw from a file has no `thrower`.
    pub fn show(
        &mut self,
        view: &mut View,
        step: &Step,
        game: &Match,
        thrower: Option<Thrower>,
    ) -> Result {
        let throw = if let Step::Played(event) = step { event.throw() } else { None };
        let Some(throw) = throw.filter(|_| view.is_drawn()) else { return view.step(step) };
        if self.drawn_in_skip >= DRAWN_AFTER_SKIP || self.pace.is_out_of_time() && !view.has_people
        {
            view.undrawn += 1;
            return Ok(());
        }
        let (began, delay) = (Instant::now(), self.delay(view, game));
        self.is_thrown_by_key = thrower == Some(Thrower::Key);
        view.announce(throw.round(), throw.player());
        if thrower != Some(Thrower::RealDice) {
            // For about two fifths of the throw's time.
            let frames = (delay.div_duration_f64(TUMBLE_FRAME) * 0.4) as u32;
            for _ in 0..frames.min(MOST_TUMBLE_FRAMES) {
                if self.skip == Skip::Nothing {
                    self.wait(view, Some(throw), Instant::now() + TUMBLE_FRAME)?;
                }
            }
        }

        // A skip ends with its turn, so that the last throw is seen.
        self.end_skip_of_turn(throw);
        self.update_standings(view, game);
        view.step(step)?;
        // People set their own pace, but one key too many must not throw the next player's dice.
        let lingers = match thrower {
            Some(Thrower::RealDice) => false,
            Some(Thrower::Key) => throw.ends_turn(),
            _ => true,
        };
        if lingers {
            self.wait(view, None, began + delay)?;
        } else {
            view.frame(None, self.hint(view))?;
        }
        self.end_skip_of_turn(throw);
        self.drawn_in_skip += u32::from(self.skip >= Skip::Game);
        if self.chosen_pace.is_none() {
            self.pace.spend(began.elapsed());
        }
        Ok(())
    }

    /// Gets ready for a person's throw. The dice do not change hands while keys are being pressed.
    pub fn hand_over(&mut self, view: &mut View, game: &Match) -> Result {
        view.has_people = true;
        self.hurry(false);
        self.update_standings(view, game);
        if view.announce_next(game) {
            self.wait_for_quiet(view, self.delay(view, game).min(Pace::USUAL))?;
        }
        Ok(())
    }

    /// Shows `call` until something is typed. Returns `None` if there is no screen or no keyboard.
    pub fn wait_for_key(&mut self, view: &mut View, call: &str) -> Result<Option<String>> {
        let mut size = (0, 0);
        while view.is_drawn() {
            let Ok(typed) = self.read_keys() else { break };
            let was_resized = mem::replace(&mut size, view.look.size()) != size;
            if mem::take(&mut self.is_stale) || was_resized {
                view.frame(None, self.has_screen().then(|| call.into()))?;
            }
            if !typed.is_empty() || self.has_quit {
                return Ok(Some(typed));
            }
            self.keyboard.get_or_insert_default().keys.wait(KEY_INTERVAL);
        }
        Ok(None)
    }

    /// Makes the winner's stars twinkle for a second, and gives the terminal back.
    pub fn celebrate(&mut self, view: &mut View, game: &Match) -> Result {
        if view.is_drawn() && view.has_people && self.waits() && self.delay(view, game) > TWINKLE {
            for frame in 0..8 {
                view.twinkle(game, frame)?;
                thread::sleep(TWINKLE);
            }
        }
        // A held Enter would answer the next question.
        self.wait_for_quiet(view, Duration::ZERO)?;
        self.has_quit = false;
        self.release_keys();
        Ok(())
    }

    /// Waits until no key is held, and none has been pressed for `time`.
    fn wait_for_quiet(&mut self, view: &mut View, time: Duration) -> Result {
        self.is_stale = true;
        while self.has_screen() && !self.has_quit && self.read_keys().is_ok() {
            let Some(keyboard) = self.keyboard.as_ref().filter(|keys| keys.is_busy(time)) else {
                break;
            };
            keyboard.keys.wait(KEY_INTERVAL);
            if mem::take(&mut self.is_stale) {
                view.frame(None, Some("  Hands off the keys for a moment...".into()))?;
            }
        }
        Ok(())
    }

    /// Gives the terminal back.
    pub fn release_keys(&mut self) {
        self.keyboard = None;
    }

    /// Draws a frame, and waits for `deadline`: less for a skip, and more for a pause.
    fn wait(&mut self, view: &mut View, in_the_air: Option<&Throw>, deadline: Instant) -> Result {
        self.is_stale = true;
        loop {
            if self.waits() && !self.has_quit {
                self.obey_key();
            }
            if mem::take(&mut self.is_stale) {
                view.frame(in_the_air, self.hint(view))?;
            }
            let left = deadline.saturating_duration_since(Instant::now());
            if !self.is_paused && (left.is_zero() || self.skip != Skip::Nothing) {
                return Ok(());
            }
            let nap = if self.is_paused { KEY_INTERVAL } else { left.min(KEY_INTERVAL) };
            self.keyboard.get_or_insert_default().keys.wait(nap);
        }
    }

    fn obey_key(&mut self) {
        let key = match self.read_keys() {
            Ok(typed) if typed.is_empty() => return,
            typed => typed.unwrap_or_default().to_ascii_lowercase().pop(),
        };
        match key {
            _ if self.has_quit => self.skip = Skip::Game,
            Some('s') => self.skip = Skip::Game,
            Some(' ' | '\n' | '\r') if !self.is_paused && self.skip == Skip::Nothing => {
                self.skip = Skip::Turn;
            }
            _ => {}
        }
        let is_paused = key == Some('p') && !self.is_paused && self.skip == Skip::Nothing;
        self.is_stale |= mem::replace(&mut self.is_paused, is_paused) != is_paused;
    }

    /// What has been typed. It borrows the keyboard if need be.
    fn read_keys(&mut self) -> io::Result<String> {
        let had_screen = self.has_screen();
        let typed = self.keyboard.get_or_insert_default().typed()?;
        self.is_stale |= self.has_screen() && !had_screen;
        if let Some(rest) = self.unwanted.strip_prefix(&typed) {
            self.unwanted = rest;
            return Ok(String::new());
        }
        self.unwanted = "undo\n".strip_prefix(&typed).unwrap_or_default();
        self.has_quit |= !is_command(&typed) && typed.contains(['q', 'Q', CTRL_D]);
        Ok(typed)
    }

    /// The line below the standings, or `None` if they are not shown.
    fn hint(&self, view: &View) -> Option<String> {
        let keys = match view.has_people {
            _ if self.is_paused => "  Paused. Any key carries on, and q quits.",
            _ if self.is_thrown_by_key => "",
            true => "  Space: skip the turn   s: skip to a person   p: pause   q: quit",
            false => "  Space: skip the turn   s: skip to the result   p: pause   q: quit",
        };
        (self.has_screen() && self.shows_standings(view)).then(|| view.look.paint(Ink::Quiet, keys))
    }

    /// The chances may take half of a throw's time to work out.
    pub fn update_standings(&self, view: &mut View, game: &Match) {
        if view.is_drawn() && self.shows_standings(view) {
            let least = if view.has_people { PROMPT_BUDGET } else { Duration::ZERO };
            view.standings.update(game, least.max(self.delay(view, game) / 2));
        }
    }

    fn delay(&self, view: &View, game: &Match) -> Duration {
        let steady = self.chosen_pace.or(view.has_people.then_some(Pace::USUAL));
        steady.unwrap_or_else(|| self.pace.delay(game))
    }

    fn end_skip_of_turn(&mut self, throw: &Throw) {
        if throw.ends_turn() && self.skip == Skip::Turn {
            self.skip = Skip::Nothing;
        }
    }

    fn shows_standings(&self, view: &View) -> bool {
        if view.has_people {
            self.skip < Skip::Game
        } else {
            self.waits() && self.skip == Skip::Nothing
        }
    }

    fn waits(&self) -> bool {
        self.chosen_pace != Some(Duration::ZERO) && self.skip != Skip::Earlier
    }

    fn has_screen(&self) -> bool {
        self.keyboard.as_ref().is_some_and(|keyboard| keyboard.keys.has_screen())
    }
}
