//! What is chosen before a game: the rules, who steers each worm, and how fast.

use std::{fmt, str::FromStr};

use nibbles_core::{Arena, Reversal, Rules};
use nibbles_pilot::PilotKind;

use crate::{speed::Speed, text::joined};

/// Who steers a worm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    You,
    Pilot(PilotKind),
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().eq_ignore_ascii_case("you") {
            return Ok(Self::You);
        }
        let choices =
            |_| format!("a worm is steered by one of: you, {}", joined(PilotKind::ALL, ", "));
        text.parse().map(Self::Pilot).map_err(choices)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::You => f.pad("you"),
            Self::Pilot(kind) => kind.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub rules: Rules,
    /// The maze's name, safe to print.
    pub level: Option<String>,
    /// One for each worm.
    pub seats: Vec<Seat>,
    pub speed: Speed,
}

impl Setup {
    /// People at every worm, for a game that comes with rules alone.
    pub fn of_rules(rules: Rules, speed: Speed) -> Self {
        Self { seats: vec![Seat::You; rules.worms()], rules, level: None, speed }
    }

    /// The indices of the worms that people steer.
    pub fn people(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.seats.len()).filter(|&worm| self.seats[worm] == Seat::You)
    }

    pub fn has_people(&self) -> bool {
        self.seats.contains(&Seat::You)
    }

    /// Whether scores under the two can be compared. A maze is known by its walls, not its name.
    pub fn is_same_contest(&self, other: &Self) -> bool {
        (self.speed, &self.seats, &self.rules) == (other.speed, &other.seats, &other.rules)
    }

    pub fn worm_name(&self, worm: usize) -> String {
        match self.seats[worm] {
            Seat::You if self.people().count() == 1 => "You".into(),
            Seat::You => format!("Player {}", self.people().filter(|&other| other <= worm).count()),
            Seat::Pilot(kind) => kind.to_string(),
        }
    }

    /// Such as `Classic` or `Open 9x9, wrapping`.
    pub fn arena_name(&self) -> String {
        let arena = self.rules.arena();
        let size = format!("{}x{}", arena.width(), arena.height());
        let name = match &self.level {
            Some(name) => name.clone(),
            None if arena.starts().len() > 0 => format!("Maze {size}"),
            None if arena.clone().with_wrap(false) == Arena::classic() => "Classic".into(),
            None => format!("Open {size}"),
        };
        let wrap = if arena.wraps() { ", wrapping" } else { "" };
        let reversal =
            if self.rules.reversal() == Reversal::Crash { ", reversals crash" } else { "" };
        format!("{name}{wrap}{reversal}")
    }

    /// Everything that sets a table of scores apart.
    pub fn contest_name(&self) -> String {
        let seats = if self.seats == [Seat::You] {
            String::new()
        } else {
            format!(", {}", joined(&self.seats, " v "))
        };
        format!("{}, {} s{seats}", self.arena_name(), self.speed)
    }
}

/// A seed that is short enough to retype.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}
