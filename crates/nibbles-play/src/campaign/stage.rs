//! One stage: a level file, and the settings in it that only a campaign reads.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::fmt::Display;

use nibbles_core::{
    Level, Rules,
    text::{numbered_lines, setting},
};

use crate::{Pace, Save, Seat, Setup, printable, text::counted};

const LONGEST_INTRO: usize = 200;

/// One stage of a [`Campaign`](crate::Campaign).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    file_name: String,
    intro: String,
    level: Level,
    setup: Setup,
    par: u64,
}

impl Stage {
    /// `place` counts from 0, and sets the pace of a file that gives none.
    pub(super) fn read(
        file_name: &str,
        text: &str,
        place: usize,
        par: Option<u64>,
    ) -> Result<Self, String> {
        let level = text.parse::<Level>().map_err(|error| error.to_string())?;
        let setting = |key: &str| {
            let value = |line| setting(line).filter(|found| found.0 == key).map(|found| found.1);
            numbered_lines(text).filter_map(|(number, line)| Some((number, value(line)?))).last()
        };
        let at = |line: usize, reason: &dyn Display| format!("line {line}: {reason}");

        let pace = match setting("speed") {
            Some((line, seconds)) => seconds.parse().map_err(|error| at(line, &error))?,
            None => Pace::default().scaled(120_usize.saturating_sub(3 * place).max(60) as u32),
        };
        let (line, seats) = setting("worms").unwrap_or((1, "you"));
        let seats = seats.split(',').map(|seat| seat.parse().map_err(|error| at(line, &error)));
        let seats: Vec<Seat> = seats.collect::<Result<_, _>>()?;
        let is_pilot = |seat: &&Seat| matches!(seat, Seat::Pilot(_));
        if seats.iter().filter(|seat| !is_pilot(seat)).ne(&vec![Seat::You]) {
            return Err(at(line, &"the worms of a stage are one `you` and up to three pilots"));
        }

        let rules = level.rules(seats.len()).map_err(|error| at(line, &error))?;
        let goal = rules.goal().unwrap_or_else(|| sensible_goal(&rules));
        let setup = Setup::new(rules.with_goal(Some(goal)).map_err(|error| error.to_string())?);
        let setup = setup.with_pace(pace).with_level_name(level.name().unwrap_or(stem(file_name)));
        let intro = setting("intro")
            .map_or(format!("Eat {}.", counted(goal.into(), "piece")), |it| it.1.into());
        // Each piece is allowed half the way across the arena and half the way down.
        let estimate =
            u64::from(goal) * (level.arena().width() + level.arena().height()) as u64 / 2;
        Ok(Self {
            par: par.unwrap_or(estimate),
            file_name: file_name.into(),
            intro: printable(&intro).chars().take(LONGEST_INTRO).collect(),
            setup: setup.with_seats(&seats).map_err(|error| error.to_string())?,
            level,
        })
    }

    /// The name of its file, as it was given.
    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    /// The line that introduces it.
    pub fn intro(&self) -> &str {
        &self.intro
    }

    /// Its maze and twists, to play outside the campaign.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Its rules, which always have a goal, its seats and its usual pace.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The most ticks in which a win earns three stars. Half as many again earn two.
    pub fn par(&self) -> u64 {
        self.par
    }

    /// The stars that a game of this stage earns: none for a loss, and one for a slow win or one
    /// that a pilot helped with.
    pub fn stars(&self, game: &Save) -> u8 {
        let is_within =
            |ticks: u64| u8::from(!game.was_assisted() && game.replay().ticks() <= ticks);
        if game.is_won() { 1 + is_within(self.par + self.par / 2) + is_within(self.par) } else { 0 }
    }
}

pub(super) fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

/// Enough pieces to cover a twelfth of the points for food, from 1 to 20.
fn sensible_goal(rules: &Rules) -> u32 {
    let points = rules.arena().points().filter(|&point| rules.allows_food(point)).count() as u32;
    (points / 12 / rules.growth()).clamp(1, 20)
}
