//! A setup in words.

use alloc::{format, string::String, vec::Vec};

use nibbles_core::Arena;

use super::Setup;
use crate::{
    HouseRule, Save, Seat,
    occasion::Occasion,
    text::{joined, tidy_name},
};

impl Setup {
    /// What to call each worm, such as `You`, `Player 2`, `Sly` or `bot 2`. The people have these
    /// names, in the order of their worms, as far as they go. An empty one is no name.
    pub fn player_names(&self, people: &[String]) -> Vec<String> {
        let mut people = people.iter();
        let name = |(worm, seat): (usize, &Seat)| {
            let alike = |seats: &[Seat]| seats.iter().filter(|&other| other == seat).count();
            let given = (*seat == Seat::You).then(|| people.next()).flatten();
            match (given, seat, alike(&self.seats), alike(&self.seats[..=worm])) {
                (Some(name), ..) if !name.is_empty() => name.clone(),
                (_, Seat::You, 1, _) => "You".into(),
                (_, Seat::You, _, number) => format!("Player {number}"),
                (_, _, 1, _) => seat.shown(),
                (_, _, _, number) => format!("{} {number}", seat.shown()),
            }
        };
        self.seats.iter().enumerate().map(name).collect()
    }

    /// A name for each person, as it is stored. One that was not given is empty.
    pub(crate) fn given_names(&self, people: &[String]) -> Vec<String> {
        let name = |place| tidy_name(people.get::<usize>(place)?, Save::MAX_NAME);
        (0..self.people().count()).map(|place| name(place).unwrap_or_default()).collect()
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

    /// The title, with the pilots of an ordinary game that one person plays.
    #[cfg(feature = "json")]
    pub(crate) fn heading(&self) -> String {
        let names = self.player_names(&[]).into_iter().zip(&self.seats);
        let pilots = joined(names.filter(|it| *it.1 != Seat::You).map(|it| it.0), ", ");
        match self.is_solo() && self.occasion.is_none() && !pilots.is_empty() {
            true => format!("Against {pilots}: {}", self.title()),
            false => self.title(),
        }
    }

    /// The day or the stage, or else all that sets a table of scores apart: rules, pace and seats.
    pub fn contest_name(&self) -> String {
        self.contest_between(joined(&self.seats, " v "))
    }

    /// The same for a player to read, with the pilots under the names that they have on the screen.
    pub fn contest_name_on_screen(&self) -> String {
        self.contest_between(joined(self.player_names(&[]), " v "))
    }

    fn contest_between(&self, seats: String) -> String {
        let seats = if self.seats == [Seat::You] { String::new() } else { format!(", {seats}") };
        match &self.occasion {
            Some(Occasion::Daily(_)) => self.title(),
            Some(Occasion::Stage(run)) => format!("{}, {}", self.title(), run.difficulty),
            None if self.speeds_up => format!("{}, from {} s{seats}", self.rules_name(), self.pace),
            None => format!("{}, {} s{seats}", self.rules_name(), self.pace),
        }
    }
}
