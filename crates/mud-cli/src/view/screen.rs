//! A game on a terminal: dice that tumble and land, with the standings live below them.

use std::thread;
use std::time::{Duration, Instant};

use mud_core::odds::Chances;
use mud_core::{Match, Rules, Throw};

use super::forecast::Forecast;
use super::live::Live;
use super::pace::Pace;
use super::{History, Narrator, View, dice, result, standings};
use crate::failure::{Failure, Outcome};
use crate::terminal::{Ink, Keys};
use crate::text::counted;

/// How long each picture of tumbling dice stays.
const TUMBLE_FRAME: Duration = Duration::from_millis(70);
const MOST_TUMBLE_FRAMES: u32 = 8;
/// How often the keyboard is looked at.
const KEY_INTERVAL: Duration = Duration::from_millis(20);
/// The longest that a prompt may wait for the chances.
const PROMPT_BUDGET: Duration = Duration::from_millis(100);

pub struct Screen {
    narrator: Narrator,
    live: Live,
    keys: Option<Keys>,
    pace: Pace,
    forecast: Forecast,
    /// The standings after the last throw that was waited for.
    standings: Vec<String>,
    is_paused: bool,
    /// Throws that were played but not drawn, and not yet owned up to.
    undrawn: u64,
}

impl Screen {
    pub fn new(narrator: Narrator, rules: &Rules, pace: Option<Duration>) -> Screen {
        Screen {
            live: Live::new(narrator.look),
            narrator,
            keys: None,
            pace: Pace::new(rules, pace),
            forecast: Forecast::new(rules),
            standings: Vec::new(),
            is_paused: false,
            undrawn: 0,
        }
    }

    /// Prints `lasting`, and below it `dice` in the air, the standings and the keys.
    fn draw(&mut self, lasting: &str, dice: &[String]) -> Outcome {
        let mut live = Vec::new();
        if self.keys.as_ref().is_some_and(Keys::has_screen) && !self.pace.is_skipping() {
            let keys = if self.is_paused {
                "  Paused. Any key carries on, and q quits."
            } else {
                "  Space: skip the turn   s: skip to the result   p: pause   q: quit"
            };
            let keys = self.narrator.look.paint(Ink::Quiet, keys);
            live = [dice, &[String::new()], &self.standings, &[keys]].concat();
        }
        Ok(self.live.draw(lasting, &live)?)
    }

    /// Waits for `deadline`, or less for a skip, or more for a pause.
    fn wait(&mut self, deadline: Instant, dice: &[String]) -> Outcome {
        while self.pace.is_on() {
            let keys = self.keys.get_or_insert_default();
            let (had_screen, was_paused) = (keys.has_screen(), self.is_paused);
            let key = keys.pressed().map(|key| key.to_ascii_lowercase());
            let gained_screen = keys.has_screen() && !had_screen;
            match key {
                Some('q') => return Err(Failure::Quit),
                Some('s') => self.pace.skip_game(),
                Some(' ' | '\n' | '\r') if !was_paused => self.pace.skip_turn(),
                _ => {}
            }
            if key.is_some() {
                self.is_paused = key == Some('p') && !was_paused && !self.pace.is_skipping();
            }
            if gained_screen || self.is_paused != was_paused {
                self.draw("", dice)?;
            }
            let left = deadline.saturating_duration_since(Instant::now());
            if !self.is_paused && (left.is_zero() || self.pace.is_skipping()) {
                break;
            }
            thread::sleep(if self.is_paused { KEY_INTERVAL } else { left.min(KEY_INTERVAL) });
        }
        Ok(())
    }

    /// Rolls the dice for about two fifths of `delay`.
    fn tumble(&mut self, throw: &Throw, delay: Duration) -> Outcome {
        let frames = (delay.div_duration_f64(TUMBLE_FRAME) * 0.4) as u32;
        for _ in 0..frames.min(MOST_TUMBLE_FRAMES) {
            if self.pace.is_skipping() {
                break;
            }
            let dice = dice::tumbling(throw, self.narrator.look);
            self.draw("", &dice)?;
            self.wait(Instant::now() + TUMBLE_FRAME, &dice)?;
        }
        Ok(())
    }

    /// Works the standings out if they will be seen. The chances may take half of a throw's time.
    fn update_standings(&mut self, game: &Match) {
        if self.pace.is_on() && !self.pace.is_skipping() {
            let chances = self.forecast.chances(game, self.pace.delay(game) / 2);
            self.standings = self.standings_with(game, chances);
        }
    }

    fn standings_with(&self, game: &Match, chances: Option<Chances>) -> Vec<String> {
        standings::draw(&self.narrator, game, chances.as_ref())
    }

    /// Gives the terminal back, and returns a note of any throws that were not drawn.
    fn stop_pacing(&mut self) -> String {
        self.keys = None;
        self.pace.turn_off();
        match std::mem::take(&mut self.undrawn) {
            0 => String::new(),
            count => format!("\n({} not drawn; --pace 0 draws all.)\n", counted(count, "throw")),
        }
    }
}

impl View for Screen {
    fn start(&mut self, game: &Match) -> Outcome {
        self.update_standings(game);
        self.draw(&self.narrator.opening(game), &[])
    }

    fn throw(&mut self, throw: &Throw, game: &Match) -> Outcome {
        if self.pace.is_exhausted() {
            self.undrawn += 1;
            return Ok(());
        }
        let (began, delay) = (Instant::now(), self.pace.delay(game));
        let headings = self.narrator.headings(throw.round(), throw.player());
        if !headings.is_empty() {
            self.draw(&headings, &[])?;
        }
        self.tumble(throw, delay)?;

        // A skip ends with its turn, so that the last throw is seen.
        if throw.ends_turn() {
            self.pace.end_turn();
        }
        self.update_standings(game);
        let landed = dice::landed(throw, self.narrator.look).join("\n");
        self.draw(&format!("{landed}\n{}", self.narrator.after(throw)), &[])?;
        self.wait(began + delay, &[])?;
        // And a skip asked for after the last throw has nothing more to skip.
        if throw.ends_turn() {
            self.pace.end_turn();
        }
        self.pace.count_throw(began.elapsed());
        Ok(())
    }

    fn undo(&mut self, throw: &Throw, game: &Match) -> Outcome {
        self.update_standings(game);
        self.draw(&self.narrator.undo(throw, game), &[])
    }

    fn before_prompt(&mut self, game: &Match) -> Outcome {
        let lines = self.stop_pacing() + &self.narrator.next_headings(game);
        let standings = self.standings_with(game, self.forecast.chances(game, PROMPT_BUDGET));
        self.draw(&format!("{lines}\n{}\n\n", standings.join("\n")), &[])
    }

    fn end(&mut self, game: &Match, history: &History) -> Outcome {
        let lines = self.stop_pacing() + &result::draw(&self.narrator, game, history);
        self.draw(&lines, &[])
    }

    fn flush(&mut self) -> Outcome {
        Ok(())
    }
}
