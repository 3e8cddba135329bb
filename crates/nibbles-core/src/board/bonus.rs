//! The bonus: when it is earned, what it is worth, and how it goes.

use super::{Board, FoodError, Rules, Worm, grid::Slot, state::BonusState};
use crate::{BonusEvent, Point};

const PIECES_PER_BONUS: u32 = 5;
const MAX_POINTS: u32 = 5;

/// A bonus that is lying. Taking it adds to the score, but it is not a piece: a worm does not grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bonus {
    /// Where it lies.
    pub at: Point,
    /// The ticks in which it can still be taken, the next included.
    pub ticks_left: u32,
    /// The ticks that it had when it fell: the arena's width plus its height.
    pub lifetime: u32,
    /// What it is worth in the next tick, from 5 down to 1.
    pub points: u32,
}

pub(super) fn lifetime(rules: &Rules) -> u32 {
    (rules.arena().width() + rules.arena().height()) as u32
}

impl Board {
    /// The bonus, if one is lying.
    #[inline]
    pub fn bonus(&self) -> Option<Bonus> {
        let BonusState { at, ticks_left, .. } = self.state.progress.bonus;
        (at != Slot::NOWHERE).then(|| {
            let (ticks_left, lifetime) = (u32::from(ticks_left), lifetime(&self.rules));
            let points = (MAX_POINTS * ticks_left).div_ceil(lifetime);
            Bonus { at: at.point(), ticks_left, lifetime, points }
        })
    }

    /// Whether the last tick earned a bonus that has yet to be placed, and there is a place for
    /// it. It falls after the food, and is forgone if the board is stepped without it.
    #[inline]
    pub fn is_bonus_due(&self) -> bool {
        self.state.progress.bonus.is_earned && !self.is_finished() && self.has_place()
    }

    /// Puts the bonus that [is due](Self::is_bonus_due) on one of the
    /// [`food_places`](Self::food_places).
    ///
    /// # Errors
    ///
    /// If none is due, or the point is not such a place.
    pub fn place_bonus(&mut self, point: Point) -> Result<(), FoodError> {
        if !self.is_bonus_due() {
            return Err(FoodError::NoBonusDue);
        }
        self.state.progress.bonus = BonusState::lying(self.place(point)?, lifetime(&self.rules));
        Ok(())
    }

    /// Plays the bonus's part of a tick, once the worms have moved and eaten this many pieces.
    pub(super) fn tick_bonus(&mut self, eaten: u32) -> Option<BonusEvent> {
        let gone = self.bonus().and_then(|Bonus { at, ticks_left, points, .. }| {
            self.state.progress.bonus.ticks_left -= 1;
            let taker = self.worms().position(|worm| worm.is_alive() && worm.head() == at);
            let Some(worm) = taker else {
                return (ticks_left == 1).then_some(BonusEvent::Expired { at });
            };
            self.state.worms[worm].bonus_points += points;
            Some(BonusEvent::Taken { at, worm, points })
        });
        if gone.is_some() || self.bonus().is_none() {
            let total = || self.worms().map(Worm::eaten).sum::<u32>();
            let is_earned = eaten > 0 && total() % PIECES_PER_BONUS < eaten;
            self.state.progress.bonus = BonusState { is_earned, ..BonusState::NONE };
        }
        gone
    }
}
