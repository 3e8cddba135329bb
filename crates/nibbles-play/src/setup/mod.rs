//! What is chosen before a game: the rules, who steers each worm, and how fast.

mod names;

use alloc::{format, string::String, vec, vec::Vec};

use core::cmp::Reverse;

use nibbles_core::{Board, Level, Overrides, Replay, Rules, RulesError, Worm};
use nibbles_pilot::{Outcome, PilotKind};

use crate::{Date, Error, Pace, Run, Seat, occasion::Occasion, text::tidy_name};

const LONGEST_NAME: usize = 40;

/// What is chosen before a game. The default is the classic game.
///
/// Setting the seats, pace, match or speed-up of a daily game or a stage makes it an ordinary game,
/// even if the value is the same.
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
    pub(crate) rules: Rules,
    level: Option<String>,
    seats: Vec<Seat>,
    pace: Pace,
    speeds_up: bool,
    wins_needed: Option<u32>,
    occasion: Option<Occasion>,
}

impl Setup {
    /// These rules at the usual pace, with a person at every worm.
    pub fn new(rules: Rules) -> Self {
        Self {
            seats: vec![Seat::You; rules.worms()],
            rules,
            level: None,
            pace: Pace::default(),
            speeds_up: false,
            wins_needed: None,
            occasion: None,
        }
    }

    /// A game on this level, or in an open [`Arena`](nibbles_core::Arena) made into one, with a
    /// worm for each seat. It has the level's name and settings, except for what is overridden.
    pub(crate) fn on_level(
        level: &Level,
        seats: &[Seat],
        overrides: &Overrides,
    ) -> Result<Self, RulesError> {
        let setup = Self::new(overrides.rules(level, seats.len())?);
        Ok(Self { seats: seats.into(), ..setup.with_level_name(level.name().unwrap_or("")) })
    }

    /// The same, with these seats.
    ///
    /// # Errors
    ///
    /// Unless there is one for each worm.
    pub fn with_seats(self, seats: &[Seat]) -> Result<Self, Error> {
        if seats.len() != self.rules.worms() {
            let (worms, seats) = (self.rules.worms(), seats.len());
            return Err(Error::new(format!(
                "each worm needs one seat, but the worms are {worms} and the seats {seats}"
            )));
        }
        Ok(Self { seats: seats.into(), occasion: None, ..self })
    }

    /// The same, at this pace.
    #[must_use]
    pub fn with_pace(self, pace: Pace) -> Self {
        Self { pace, occasion: None, ..self }
    }

    /// The same, as a match that the first worm with this many wins takes, or as a single game.
    /// With 0, or with one worm, there is no match.
    #[must_use]
    pub fn with_match(self, wins: Option<u32>) -> Self {
        let wins_needed = wins.filter(|&wins| wins > 0 && self.seats.len() > 1);
        Self { wins_needed, occasion: None, ..self }
    }

    /// The same, with a name for the maze. It is made [`printable`](crate::printable) and cut to 40
    /// characters, the last of them dots.
    #[must_use]
    pub(crate) fn with_level_name(self, name: &str) -> Self {
        let is_long = tidy_name(name, LONGEST_NAME) != tidy_name(name, LONGEST_NAME + 2);
        let cut = tidy_name(name, LONGEST_NAME - 3).filter(|_| is_long).map(|cut| cut + "...");
        Self { level: cut.or(tidy_name(name, LONGEST_NAME)), ..self }
    }

    /// The same, speeding up or not. Each piece that the leading worm eats shortens the step by 1%
    /// of the first step, down to 40% of it, and never below 0.01 s.
    #[must_use]
    pub fn with_speed_up(self, speeds_up: bool) -> Self {
        Self { speeds_up, occasion: None, ..self }
    }

    pub(crate) fn on(self, occasion: Occasion) -> Self {
        Self { occasion: Some(occasion), ..self }
    }

    /// The same game, outside any match, day or campaign.
    pub(crate) fn by_itself(&self) -> Self {
        Self { wins_needed: None, occasion: None, ..self.clone() }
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

    /// The time of the first step.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// Whether steps get shorter as worms eat.
    pub fn speeds_up(&self) -> bool {
        self.speeds_up
    }

    /// The time of the next step on this board.
    pub fn pace_on(&self, board: &Board) -> Pace {
        self.pace_after(board.worms().map(Worm::eaten).max().unwrap_or(0))
    }

    pub(crate) fn pace_after(&self, eaten: u32) -> Pace {
        if self.speeds_up { self.pace.sped_up(eaten) } else { self.pace }
    }

    /// Whether it is a game of a match or of a run.
    pub(crate) fn has_several_games(&self) -> bool {
        self.wins_needed.is_some() || self.run().is_some()
    }

    pub(crate) fn occasion(&self) -> Option<&Occasion> {
        self.occasion.as_ref()
    }

    /// The day whose [`Daily`](crate::Daily) game this is, if it is one.
    pub fn date(&self) -> Option<Date> {
        if let Some(Occasion::Daily(date)) = self.occasion { Some(date) } else { None }
    }

    /// The run that this is a stage of, if it is one, as it stands when the game begins.
    pub fn run(&self) -> Option<&Run> {
        if let Some(Occasion::Stage(run)) = &self.occasion { Some(run) } else { None }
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

    /// Whether it has people, and none of them is left. That ends a game, whatever pilots remain.
    pub(crate) fn are_people_out(&self, board: &Board) -> bool {
        self.people().count() > 0 && self.people_alive(board).count() == 0
    }

    /// The one winner by the rules. If the people went out first, it is the first with the best score.
    pub(crate) fn winner(
        &self,
        board: &Board,
        replay: &Replay,
        outcome: Option<Outcome>,
    ) -> Option<usize> {
        if let Some(outcome) = outcome {
            return outcome.winners().first().copied().filter(|_| outcome.winners().len() == 1);
        }
        let left =
            board.worms().filter(|it| it.is_alive() && replay.forfeited_at(it.index()).is_none());
        let leader = left.min_by_key(|worm| Reverse(worm.score()));
        leader.map(Worm::index).filter(|_| self.are_people_out(board))
    }

    pub(crate) fn is_solo(&self) -> bool {
        self.people().count() == 1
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
        (self.pace, self.speeds_up, &self.seats, &self.rules)
            == (other.pace, other.speeds_up, &other.seats, &other.rules)
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Rules::classic())
    }
}
