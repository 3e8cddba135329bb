//! What is chosen before a game: the rules, who steers each worm, and how fast.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use nibbles_core::{Arena, Board, Reversal, Rules, Worm};
use nibbles_pilot::PilotKind;

use crate::{
    Pace, Seat,
    text::{joined, printable},
};

const LONGEST_NAME: usize = 40;

/// What is chosen before a game. The default is the classic game.
///
/// ```
/// use nibbles_core::{Arena, Rules};
/// use nibbles_pilot::PilotKind;
/// use nibbles_play::{Seat, Setup};
///
/// let setup = Setup::new(Rules::new(Arena::open(9, 9)?, 2)?)
///     .with_seats(&[Seat::You, Seat::Pilot(PilotKind::Rival)])?
///     .with_pace("0.1".parse()?);
/// assert_eq!(setup.contest_name(), "Open 9x9, 0.1 s, you v rival");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    rules: Rules,
    level: Option<String>,
    seats: Vec<Seat>,
    pace: Pace,
    wins_needed: Option<u32>,
}

impl Setup {
    /// These rules at the usual pace, with a person at every worm.
    pub fn new(rules: Rules) -> Self {
        Self {
            seats: vec![Seat::You; rules.worms()],
            rules,
            level: None,
            pace: Pace::default(),
            wins_needed: None,
        }
    }

    /// The same, with these seats.
    ///
    /// # Errors
    ///
    /// Unless there is one for each worm.
    pub fn with_seats(self, seats: &[Seat]) -> Result<Self, SeatCountError> {
        if seats.len() != self.rules.worms() {
            return Err(SeatCountError { seats: seats.len(), worms: self.rules.worms() });
        }
        Ok(Self { seats: seats.into(), ..self })
    }

    /// The same, at this pace.
    #[must_use]
    pub fn with_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// The same, as a match that the first worm with this many wins takes. With 0, or with one
    /// worm, there is no match.
    #[must_use]
    pub fn with_match(self, wins: u32) -> Self {
        Self { wins_needed: (wins > 0 && self.seats.len() > 1).then_some(wins), ..self }
    }

    /// The same, with a name for the maze. It is made [`printable`] and cut to 40 characters.
    #[must_use]
    pub fn with_level_name(self, name: &str) -> Self {
        let name: String = name.trim().chars().take(LONGEST_NAME).collect();
        Self { level: (!name.is_empty()).then(|| printable(name.trim_end())), ..self }
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The maze's name, if it was given one.
    pub fn level_name(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// Who steers each worm.
    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The time of a step.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// The wins that take the match, if this is one.
    pub fn wins_needed(&self) -> Option<u32> {
        self.wins_needed
    }

    /// The indices of the worms that are people's.
    pub fn people(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.seats.len()).filter(|&worm| self.seats[worm] == Seat::You)
    }

    pub(crate) fn people_alive(&self, board: &Board) -> impl Iterator<Item = usize> {
        self.people().filter(|&worm| board.worm(worm).is_some_and(Worm::is_alive))
    }

    /// The pilot that takes a person's worm when it is handed over.
    pub fn stand_in(&self) -> PilotKind {
        let is_alone_in_the_open = self.rules.worms() == 1
            && self.rules.is_plain()
            && self.rules.arena().walls().next().is_none();
        if is_alone_in_the_open { PilotKind::Perfect } else { PilotKind::Rival }
    }

    /// Whether scores under the two can be compared. A maze is known by its walls, not its name.
    pub(crate) fn is_same_contest(&self, other: &Self) -> bool {
        (self.pace, &self.seats, &self.rules) == (other.pace, &other.seats, &other.rules)
    }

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
        let rules = &self.rules;
        let parts = [
            Some(name),
            arena.wraps().then(|| "wrapping".into()),
            (rules.reversal() == Reversal::Crash).then(|| "reversals crash".into()),
            (rules.foods() > 1).then(|| format!("{} foods", rules.foods())),
            (rules.growth() > 1).then(|| format!("growth {}", rules.growth())),
            rules.has_bonus().then(|| "bonus".into()),
            rules.goal().map(|goal| format!("goal {goal}")),
        ];
        joined(parts.into_iter().flatten(), ", ")
    }

    /// Everything that sets a table of scores apart: the rules, the pace and the seats.
    pub fn contest_name(&self) -> String {
        let seats = if self.seats == [Seat::You] {
            String::new()
        } else {
            format!(", {}", joined(&self.seats, " v "))
        };
        format!("{}, {} s{seats}", self.rules_name(), self.pace)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Rules::classic())
    }
}

/// The seats are not as many as the worms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("each worm needs one seat, but the worms are {worms} and the seats {seats}")]
pub struct SeatCountError {
    seats: usize,
    worms: usize,
}
