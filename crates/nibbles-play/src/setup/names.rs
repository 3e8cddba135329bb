//! A setup in words.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use nibbles_core::Arena;

use super::Setup;
use crate::{HouseRule, Seat, occasion::Occasion, text::joined};

impl Setup {
    /// Such as `You`, `Player 2`, `rival` or `greedy 2`. It is empty if there is no such worm.
    pub fn worm_name(&self, worm: usize) -> String {
        let Some(seat) = self.seats.get(worm) else { return String::new() };
        let alike = |seats: &[Seat]| seats.iter().filter(|&other| other == seat).count();
        match (seat, alike(&self.seats), alike(&self.seats[..=worm])) {
            (Seat::You, 1, _) => "You".into(),
            (Seat::You, _, number) => format!("Player {number}"),
            (_, 1, _) => seat.to_string(),
            (_, _, number) => format!("{seat} {number}"),
        }
    }

    /// What players call each worm: as [`worm_name`](Self::worm_name), but with the pilots'
    /// [characters](Seat::character). Several people have these names, in order, as far as they go.
    pub fn player_names(&self, people: &[String]) -> Vec<String> {
        let mut people = people.iter().filter(|_| self.people().count() > 1);
        let name = |(worm, seat): (usize, &Seat)| match (seat, seat.character()) {
            (_, Some((name, _))) => self.worm_name(worm).replace(&seat.to_string(), name),
            (Seat::You, _) => {
                people.next().filter(|it| !it.is_empty()).cloned().unwrap_or(self.worm_name(worm))
            }
            _ => self.worm_name(worm),
        };
        self.seats.iter().enumerate().map(name).collect()
    }

    /// The rules in a few words, such as `Classic` or `Open 9x9, wrapping`.
    pub fn rules_name(&self) -> String {
        let arena = self.rules.arena();
        let size = format!("{}x{}", arena.width(), arena.height());
        let name = match &self.level {
            Some(name) => name.clone(),
            None if arena.starts().len() > 0 => format!("Maze {size}"),
            None if arena.clone().with_wrap(false) == Arena::classic() => "Classic".into(),
            None => format!("Open {size}"),
        };
        let twists = HouseRule::ALL.iter().filter_map(|rule| rule.phrase(&self.rules));
        joined([name].into_iter().chain(twists), ", ")
    }

    /// A heading for the game: its stage, its day, or else its [rules](Self::rules_name).
    pub fn title(&self) -> String {
        match &self.occasion {
            Some(Occasion::Stage(run)) => {
                format!("Stage {}: {}", run.stage, self.level_name().unwrap_or(""))
            }
            Some(Occasion::Daily(date)) => format!("Daily game of {date}"),
            None => self.rules_name(),
        }
    }

    /// The day or the stage, or else all that sets a table of scores apart: rules, pace and seats.
    pub fn contest_name(&self) -> String {
        self.contest(self.seats.iter().map(Seat::to_string))
    }

    /// The same, with the pilots' [characters](Seat::character) for their names.
    pub fn contest_title(&self) -> String {
        self.contest(
            self.seats
                .iter()
                .map(|seat| seat.character().map_or(seat.to_string(), |it| it.0.into())),
        )
    }

    fn contest(&self, names: impl Iterator<Item = String>) -> String {
        let seats = if self.seats == [Seat::You] {
            String::new()
        } else {
            format!(", {}", joined(names, " v "))
        };
        match &self.occasion {
            Some(Occasion::Daily(_)) => self.title(),
            Some(Occasion::Stage(run)) => format!("{}, {}", self.title(), run.difficulty),
            None if self.speeds_up => format!("{}, from {} s{seats}", self.rules_name(), self.pace),
            None => format!("{}, {} s{seats}", self.rules_name(), self.pace),
        }
    }
}
