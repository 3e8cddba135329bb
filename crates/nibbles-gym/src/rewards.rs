//! What a tick is worth to the learner.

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
    /// For crashing, even in a game that it wins on score: -1 by default.
    pub crash: f64,
    /// For being the game's only [winner](nibbles_core::Board::winners): 0 by default.
    pub win: f64,
    /// For ending the game as no winner, which a lone worm does by crashing: 0 by default.
    pub loss: f64,
    /// For being one of several winners: 0 by default.
    pub draw: f64,
    /// For every tick played: 0 by default.
    pub step: f64,
}

impl Default for Rewards {
    fn default() -> Self {
        Self { point: 1.0, crash: -1.0, win: 0.0, loss: 0.0, draw: 0.0, step: 0.0 }
    }
}

impl Rewards {
    pub(crate) fn are_finite(&self) -> bool {
        [self.point, self.crash, self.win, self.loss, self.draw, self.step]
            .into_iter()
            .all(f64::is_finite)
    }

    /// What the last tick of a worm's game adds.
    pub(crate) fn for_ending(&self, outcome: i8, has_crashed: bool) -> f64 {
        self.crash * f64::from(has_crashed)
            + [self.loss, self.draw, self.win][(outcome + 1) as usize]
    }
}
