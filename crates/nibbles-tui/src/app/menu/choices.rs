//! What the menu offers, and the game that its choices add up to.

use nibbles_core::{Arena, Level, Rules};
use nibbles_pilot::PilotKind::{Greedy, Perfect, Rival};
use nibbles_play::{
    Pace,
    Seat::{self, Pilot, You},
    Setup,
};

/// Slowest first.
pub fn paces() -> [Pace; 10] {
    [1.0, 0.5, 0.35, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05, 0.01]
        .map(|seconds| Pace::from_seconds(seconds).expect("the paces on offer are in range"))
}

/// The classic size first. Each fits a standard terminal.
const SIZES: [(usize, usize); 5] = [(19, 19), (9, 9), (14, 14), (28, 19), (38, 19)];

const COMPANY: [(&str, &[Seat]); 7] = [
    ("Just you", &[You]),
    ("Two people", &[You, You]),
    ("You v greedy", &[You, Pilot(Greedy)]),
    ("You v rival", &[You, Pilot(Rival)]),
    ("You v 3 pilots", &[You, Pilot(Rival), Pilot(Greedy), Pilot(Greedy)]),
    ("Watch perfect", &[Pilot(Perfect)]),
    ("Watch 4 pilots", &[Pilot(Rival), Pilot(Greedy), Pilot(Rival), Pilot(Greedy)]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Speed,
    Size,
    Maze,
    Edges,
    Worms,
}

#[derive(Default)]
pub struct Choices {
    pub pace: Pace,
    size: usize,
    /// 0 for none, then each built-in maze.
    maze: usize,
    wraps: bool,
    company: usize,
}

impl Choices {
    pub fn at(pace: Pace) -> Self {
        Self { pace, ..Self::default() }
    }

    fn level(&self) -> Option<Level> {
        Level::built_in(Level::built_in_names().nth(self.maze.checked_sub(1)?)?)
    }

    /// Moves a choice on to its next value, or back to the one before.
    pub fn change(&mut self, choice: Choice, forward: bool) {
        let cycle =
            |index: usize, count: usize| (index + if forward { 1 } else { count - 1 }) % count;
        match choice {
            Choice::Speed => {
                let mut presets = paces().into_iter();
                let next = if forward {
                    presets.find(|&next| next < self.pace)
                } else {
                    presets.rfind(|&next| next > self.pace)
                };
                self.pace = next.unwrap_or(self.pace);
            }
            // A maze has a size of its own.
            Choice::Size => (self.size, self.maze) = (cycle(self.size, SIZES.len()), 0),
            Choice::Maze => {
                self.maze = cycle(self.maze, 1 + Level::built_in_names().len());
                self.wraps = self.level().is_some_and(|level| level.arena().wraps());
            }
            Choice::Edges => self.wraps ^= true,
            Choice::Worms => self.company = cycle(self.company, COMPANY.len()),
        }
    }

    /// A choice's name, and its value in the setup that these choices make.
    pub fn describe(&self, choice: Choice, setup: &Setup) -> (&'static str, String) {
        let arena = setup.rules().arena();
        match choice {
            Choice::Speed => ("Speed", format!("{} s a step", self.pace)),
            Choice::Size => ("Size", format!("{}x{}", arena.width(), arena.height())),
            Choice::Maze => ("Maze", setup.level_name().unwrap_or("None").into()),
            Choice::Edges => ("Edges", if self.wraps { "Wrap round" } else { "Walls" }.into()),
            Choice::Worms => ("Worms", COMPANY[self.company].0.into()),
        }
    }

    pub fn setup(&self) -> Setup {
        let ((width, height), level) = (SIZES[self.size], self.level());
        let name = level.as_ref().and_then(Level::name).map(String::from);
        let open = || Arena::open(width, height).expect("the sizes on offer are in range");
        let (arena, seats) = (level.map_or_else(open, Level::into_arena), COMPANY[self.company].1);
        let rules = Rules::new(arena.with_wrap(self.wraps), seats.len())
            .expect("every arena on offer seats four");
        let setup = Setup::new(rules).with_level_name(&name.unwrap_or_default());
        setup.with_pace(self.pace).with_seats(seats).expect("a worm a seat")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::needed_size;

    #[test]
    fn every_combination_is_playable_in_80_by_23() {
        let arenas = (0..SIZES.len())
            .map(|size| (size, 0))
            .chain((1..=Level::built_in_names().len()).map(|maze| (0, maze)));
        for (size, maze) in arenas {
            for (company, wraps) in
                (0..COMPANY.len()).flat_map(|company| [(company, false), (company, true)])
            {
                let setup = Choices { size, maze, wraps, company, ..Choices::default() }.setup();
                let needed = needed_size(setup.rules().arena());
                assert!(needed.width <= 80 && needed.height <= 23, "{}", setup.contest_name());
            }
        }
    }
}
