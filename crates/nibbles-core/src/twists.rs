//! The twists that are not part of the arena, and their ranges.

use core::num::NonZeroU32;

use crate::{
    RulesError,
    limits::{MAX_FOODS, MAX_GROWTH},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Twists {
    pub(crate) foods: u8,
    pub(crate) growth: u8,
    pub(crate) bonus: bool,
    pub(crate) goal: Option<NonZeroU32>,
}

impl Twists {
    pub(crate) const NONE: Self = Self { foods: 1, growth: 1, bonus: false, goal: None };

    pub(crate) fn with_foods(self, foods: usize) -> Result<Self, RulesError> {
        let is_in_range = (1..=MAX_FOODS).contains(&foods);
        is_in_range.then_some(Self { foods: foods as u8, ..self }).ok_or(RulesError::Foods(foods))
    }

    pub(crate) fn with_growth(self, growth: u32) -> Result<Self, RulesError> {
        let is_in_range = (1..=MAX_GROWTH).contains(&growth);
        is_in_range
            .then_some(Self { growth: growth as u8, ..self })
            .ok_or(RulesError::Growth(growth))
    }

    pub(crate) fn with_goal(self, goal: Option<u32>) -> Result<Self, RulesError> {
        let checked = |pieces| NonZeroU32::new(pieces).ok_or(RulesError::Goal);
        Ok(Self { goal: goal.map(checked).transpose()?, ..self })
    }
}
