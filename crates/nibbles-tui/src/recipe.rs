//! A game as flags or the menu describe it: a level, and what is to differ from it.

use nibbles_core::{Arena, Level, Reversal, Rules, RulesError};
use nibbles_play::{Seat, Setup};

pub enum Place {
    Open(Arena),
    /// With the name to use if it has none of its own.
    Maze(Level, String),
}

/// What is `None` is left as the level has it.
#[derive(Default)]
pub struct Recipe {
    pub wrap: Option<bool>,
    pub reversal: Reversal,
    pub foods: Option<usize>,
    pub growth: Option<u32>,
    pub bonus: Option<bool>,
    pub goal: Option<Option<u32>>,
}

impl Recipe {
    pub fn setup(&self, place: Place, seats: &[Seat]) -> Result<Setup, RulesError> {
        let (rules, name) = match place {
            Place::Open(arena) => {
                (Rules::new(arena.with_wrap(self.wrap == Some(true)), seats.len())?, String::new())
            }
            Place::Maze(level, file_name) => {
                let name = level.name().map_or(file_name, String::from);
                let wrap = self.wrap.unwrap_or(level.arena().wraps());
                (level.with_wrap(wrap).rules(seats.len())?, name)
            }
        };
        let foods = self.foods.unwrap_or(rules.foods());
        let growth = self.growth.unwrap_or(rules.growth());
        let (bonus, goal) =
            (self.bonus.unwrap_or(rules.has_bonus()), self.goal.unwrap_or(rules.goal()));
        let rules =
            rules.with_foods(foods)?.with_growth(growth)?.with_bonus(bonus).with_goal(goal)?;
        let setup = Setup::new(rules.with_reversal(self.reversal)).with_level_name(&name);
        Ok(setup.with_seats(seats).expect("the rules were made for these seats"))
    }
}
