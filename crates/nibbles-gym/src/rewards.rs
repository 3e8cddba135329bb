//! What a tick is worth to the learner.

use nibbles_core::Worm;

/// The parts of a step's reward, which are added up.
///
/// ```
/// let mut rewards = nibbles_gym::Rewards::default();
/// rewards.step = -0.01;
/// assert_eq!((rewards.point, rewards.crash, rewards.win), (1.0, -1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rewards {
    /// For each point scored: 1 by default.
    pub point: f64,
    /// For crashing: -1 by default.
    pub crash: f64,
    /// For being the game's only [winner](nibbles_core::Board::winners): 0 by default.
    pub win: f64,
    /// For every tick played: 0 by default.
    pub step: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { point: 1.0, crash: -1.0, win: 0.0, step: 0.0 }
    }
}

impl Rewards {
    pub(crate) fn are_finite(&self) -> bool {
        [self.point, self.crash, self.win, self.step].into_iter().all(f64::is_finite)
    }

    /// What the last tick of a worm's game adds.
    pub(crate) fn for_ending(&self, worm: Worm<'_>) -> f64 {
        let has_won = worm.board().winners().eq([worm.index()]);
        self.crash * f64::from(!worm.is_alive()) + self.win * f64::from(has_won)
    }
}
