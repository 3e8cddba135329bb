//! Showing a game: as JSON, as plain text, or drawn on a screen.

mod chart;
mod controls;
mod dice;
pub mod figures;
mod history;
mod json;
mod live;
mod narrator;
mod pace;
mod plain;
mod result;
mod screen;
mod sheet;
mod standings;

use std::io::{self, Write};
use std::time::Duration;

use mud_core::record::Header;
use mud_core::{Match, Rules, Scoring, Throw};

pub use history::History;
pub use json::write_line as write_json;

use crate::failure::{self, Outcome};
use crate::terminal::{Ink, Look};
use crate::text::{self, listed};
use narrator::Narrator;

/// Told of everything that happens, with the game as it then stands.
pub trait View {
    fn start(&mut self, game: &Match, has_people: bool) -> Outcome;
    fn throw(&mut self, throw: &Throw, game: &Match) -> Outcome;
    fn undo(&mut self, throw: &Throw, game: &Match) -> Outcome;
    fn flush(&mut self) -> Outcome;

    /// Whether the throws to come have been seen before, and need no time.
    fn hurry(&mut self, _: bool) {}

    /// Waits for a person to throw by pressing a key. Returns false if it has no keyboard.
    fn wait_for_key(&mut self, _: &Match) -> Outcome<bool> {
        Ok(false)
    }

    /// A person is about to be asked for a line.
    fn before_prompt(&mut self, _: &Match) -> Outcome {
        Ok(())
    }

    fn warn(&mut self, message: &str) -> Outcome {
        failure::warn(message);
        Ok(())
    }

    /// The last throw has been made, though it may yet be taken back.
    fn result(&mut self, _: &Match, _: &History, _has_people: bool) -> Outcome {
        Ok(())
    }

    /// The result stands.
    fn end(&mut self, _: &Match) -> Outcome {
        Ok(())
    }
}

pub fn choose(header: &Header, look: Look, pace: Option<Duration>, json: bool) -> Box<dyn View> {
    let narrator = Narrator::new(header, look);
    if json {
        Box::new(json::Json::new(narrator.names().into(), header.seed()))
    } else if look.is_screen {
        Box::new(screen::Screen::new(narrator, header.rules(), pace))
    } else {
        Box::new(plain::Plain::new(narrator))
    }
}

pub fn greet(rules: &Rules, look: Look) -> Outcome {
    let faces = listed(rules.sticking(), "or");
    let scoring = match rules.scoring() {
        Scoring::Free => "Every other die scores its face.",
        _ => "A throw scores its sum if no die sticks, and nothing otherwise.",
    };
    let greeting = format!(
        "{}\n\nA turn starts with {}. Any {faces} sticks in the mud.\n{scoring}\n\
         The turn ends when all are stuck, and the highest total wins.\n\n",
        look.paint(Ink::Strong, "Welcome to Stuck in the Mud!"),
        text::dice(rules.dice()),
    );
    Ok(io::stdout().write_all(greeting.as_bytes())?)
}

/// The dice and scoring in a few words, for the top of a table of figures.
pub fn describe(rules: &Rules) -> String {
    let scoring = if rules.scoring() == Scoring::Free { "free" } else { "clean" };
    let faces = listed(rules.sticking(), "or");
    format!("{}, sticking on {faces}, {scoring} scoring", text::dice(rules.dice()))
}
