//! A game on a terminal: dice that tumble and land, with the standings live below them.

use std::time::{Duration, Instant};
use std::{mem, thread};

use mud_core::{Match, Rules, Throw};

use super::controls::{Controls, Press};
use super::live::Live;
use super::pace::Pace;
use super::standings::Standings;
use super::{History, Narrator, View, dice, result};
use crate::failure::{self, Outcome};
use crate::terminal::Ink;
use crate::text::{self, counted, short_name};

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
    controls: Controls,
    pace: Pace,
    /// As of the last throw that was waited for.
    standings: Standings,
    /// Whether people throw, and are not just watching.
    has_people: bool,
    /// How the throw to come is being made.
    thrower: Thrower,
    /// Throws that were played but not drawn, and not yet owned up to.
    undrawn: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Thrower {
    Program,
    Key,
    RealDice,
}

impl Screen {
    pub fn new(narrator: Narrator, rules: &Rules, pace: Option<Duration>) -> Screen {
        Screen {
            live: Live::new(narrator.look),
            narrator,
            controls: Controls::default(),
            pace: Pace::new(rules, pace),
            standings: Standings::new(Match::new(rules)),
            has_people: false,
            thrower: Thrower::Program,
            undrawn: 0,
        }
    }

    /// Prints `lasting`, and below it `dice` in the air, the standings and the keys.
    fn draw(&mut self, lasting: &str, dice: &[String]) -> Outcome {
        let keys =
            if self.thrower == Thrower::Key { "" } else { self.controls.hint(self.has_people) };
        self.draw_with(lasting, dice, self.narrator.look.paint(Ink::Quiet, keys))
    }

    fn draw_with(&mut self, lasting: &str, dice: &[String], keys: String) -> Outcome {
        let mut live = Vec::new();
        if self.controls.has_screen() && self.shows_standings() {
            live = [dice, &[String::new()], &self.standings.draw(&self.narrator), &[keys]].concat();
        }
        Ok(self.live.draw(lasting, &live)?)
    }

    fn shows_standings(&self) -> bool {
        if self.has_people {
            !self.pace.is_skipping_game()
        } else {
            self.pace.is_on() && !self.pace.is_skipping()
        }
    }

    /// The lines that the standings, the keys and a turn's last words leave for the dice.
    fn dice_height(&self) -> usize {
        let others = self.standings.draw(&self.narrator).len() + 4;
        self.narrator.look.size().1.saturating_sub(others)
    }

    /// Waits for `deadline`, or less for a skip, or more for a pause.
    fn wait(&mut self, deadline: Instant, dice: &[String]) -> Outcome {
        while self.pace.is_on() {
            self.controls.steer(&mut self.pace)?;
            if self.controls.take_change() {
                self.draw("", dice)?;
            }
            let is_paused = self.controls.is_paused();
            let left = deadline.saturating_duration_since(Instant::now());
            if !is_paused && (left.is_zero() || self.pace.is_skipping()) {
                break;
            }
            thread::sleep(if is_paused { KEY_INTERVAL } else { left.min(KEY_INTERVAL) });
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
            let dice = dice::tumbling(throw, self.dice_height(), self.narrator.look);
            self.draw("", &dice)?;
            self.wait(Instant::now() + TUMBLE_FRAME, &dice)?;
        }
        Ok(())
    }

    /// Works the standings out if they will be seen. The chances may take half of a throw's time.
    fn update_standings(&mut self, game: &Match) {
        if self.shows_standings() {
            let least = if self.has_people { PROMPT_BUDGET } else { Duration::ZERO };
            self.standings.update(game, least.max(self.pace.delay(game) / 2));
        }
    }

    fn seat_people(&mut self) {
        self.has_people = true;
        self.pace.hold_steady();
    }

    /// Gets ready for a person's throw, and returns the lines that come before it.
    fn hand_over(&mut self, game: &Match, thrower: Thrower) -> String {
        self.seat_people();
        self.thrower = thrower;
        self.pace.hurry(false);
        self.update_standings(game);
        self.note_of_undrawn() + &self.narrator.next_headings(game)
    }

    fn note_of_undrawn(&mut self) -> String {
        match mem::take(&mut self.undrawn) {
            0 => String::new(),
            count => format!("\n({} not drawn; --pace 0 draws all.)\n", counted(count, "throw")),
        }
    }
}

impl View for Screen {
    fn start(&mut self, game: &Match, has_people: bool) -> Outcome {
        if has_people {
            self.seat_people();
        }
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
        if self.thrower != Thrower::RealDice {
            self.tumble(throw, delay)?;
        }

        // A skip ends with its turn, so that the last throw is seen.
        if throw.ends_turn() {
            self.pace.end_turn();
        }
        self.update_standings(game);
        let landed = dice::landed(throw, self.dice_height(), self.narrator.look).join("\n");
        self.draw(&format!("{landed}\n{}", self.narrator.after(throw)), &[])?;
        // People set their own pace, but one key too many must not throw the next player's dice.
        if self.thrower == Thrower::Program || (self.thrower == Thrower::Key && throw.ends_turn()) {
            self.wait(began + delay, &[])?;
        }
        self.thrower = Thrower::Program;
        // And a skip asked for after the last throw has nothing more to skip.
        if throw.ends_turn() {
            self.pace.end_turn();
        }
        self.pace.count_throw(began.elapsed());
        Ok(())
    }

    fn undo(&mut self, throw: &Throw, game: &Match) -> Outcome {
        self.thrower = Thrower::Program;
        self.update_standings(game);
        self.draw(&self.narrator.undo(throw, game), &[])
    }

    fn hurry(&mut self, is_hurrying: bool) {
        self.pace.hurry(is_hurrying);
    }

    fn wait_for_key(&mut self, game: &Match) -> Outcome<bool> {
        let Some(player) = game.player() else { return Ok(false) };
        let (look, name) = (self.narrator.look, short_name(&self.narrator.names()[player]));
        let call = format!("  {name}, press Space to throw {}.", text::dice(game.free_dice()));
        let call = look.paint(Ink::Player(player), call) + &look.paint(Ink::Quiet, "   q: quit");

        let mut lasting = Some(self.hand_over(game, Thrower::Key));
        let mut size = look.size();
        loop {
            let press = self.controls.read()?;
            let was_resized = mem::replace(&mut size, look.size()) != size;
            if self.controls.take_change() || was_resized || lasting.is_some() {
                self.draw_with(&lasting.take().unwrap_or_default(), &[], call.clone())?;
            }
            if press != Press::Nothing {
                return Ok(press != Press::NoKeyboard);
            }
            thread::sleep(KEY_INTERVAL);
        }
    }

    fn before_prompt(&mut self, game: &Match) -> Outcome {
        self.controls.release();
        let lines = self.hand_over(game, Thrower::RealDice);
        let standings = self.standings.draw(&self.narrator).join("\n");
        self.draw(&format!("{lines}\n{standings}\n\n"), &[])
    }

    fn warn(&mut self, message: &str) -> Outcome {
        self.live.draw("", &[])?;
        failure::warn(message);
        Ok(())
    }

    fn result(&mut self, game: &Match, history: &History, has_people: bool) -> Outcome {
        self.controls.release();
        let result = result::draw(&self.narrator, game, history, has_people);
        let lines = self.note_of_undrawn() + &result;
        self.draw(&lines, &[])
    }

    fn flush(&mut self) -> Outcome {
        Ok(())
    }
}
