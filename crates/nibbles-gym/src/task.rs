//! What is to be learned.

use nibbles_core::Rules;
use nibbles_pilot::PilotKind;

use crate::{Actions, Observation, Rewards};

/// The rules of a [`Batch`](crate::Batch), and how the learner meets them. It steers the first
/// worm.
///
/// ```
/// use nibbles_core::{Arena, Rules};
/// use nibbles_gym::{Actions, Batch, Observation, Task};
/// use nibbles_pilot::PilotKind;
///
/// let duel = Task::new(&Rules::new(Arena::classic(), 2)?)
///     .with_opponents(&[PilotKind::Greedy])
///     .with_observation(Observation::Window(5))
///     .with_actions(Actions::Relative);
/// assert_eq!(Batch::new(&duel, 64, 7)?.shape(), [5, 11, 11]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    pub(crate) rules: Rules,
    pub(crate) opponents: Vec<PilotKind>,
    pub(crate) observation: Observation,
    pub(crate) actions: Actions,
    pub(crate) rewards: Rewards,
    pub(crate) max_hunger: u64,
    pub(crate) max_ticks: u64,
    pub(crate) is_recorded: bool,
}

impl Task {
    /// These rules, with whole-board planes, absolute actions and the default rewards.
    pub fn new(rules: &Rules) -> Self {
        let points = rules.arena().width() * rules.arena().height();
        Self {
            rules: rules.clone(),
            opponents: Vec::new(),
            observation: Observation::default(),
            actions: Actions::default(),
            rewards: Rewards::default(),
            max_hunger: 4 * points as u64,
            max_ticks: u64::MAX,
            is_recorded: false,
        }
    }

    /// The same, with a pilot for each worm after the first. Pilots allocate as they think.
    #[must_use]
    pub fn with_opponents(self, opponents: &[PilotKind]) -> Self {
        Self { opponents: opponents.into(), ..self }
    }

    /// The same, seen in this way.
    #[must_use]
    pub fn with_observation(self, observation: Observation) -> Self {
        Self { observation, ..self }
    }

    /// The same, steered in this way.
    #[must_use]
    pub fn with_actions(self, actions: Actions) -> Self {
        Self { actions, ..self }
    }

    /// The same, with these rewards.
    #[must_use]
    pub fn with_rewards(self, rewards: Rewards) -> Self {
        Self { rewards, ..self }
    }

    /// The same, truncating an episode once the learner has gone this many ticks without scoring.
    /// The default is four times the arena's width times its height, and `u64::MAX` is no limit.
    #[must_use]
    pub fn with_max_hunger(self, max_hunger: u64) -> Self {
        Self { max_hunger, ..self }
    }

    /// The same, truncating an episode that is still running after this many ticks.
    #[must_use]
    pub fn with_max_ticks(self, max_ticks: u64) -> Self {
        Self { max_ticks, ..self }
    }

    /// The same, keeping a [replay](crate::Batch::replay) of each episode, which allocates, or not.
    #[must_use]
    pub fn with_recording(self, is_recorded: bool) -> Self {
        Self { is_recorded, ..self }
    }

    /// The tick at which an episode is truncated, if the learner last scored at this one.
    pub(crate) fn deadline(&self, scored: u64) -> u64 {
        scored.saturating_add(self.max_hunger).min(self.max_ticks)
    }
}

/// The classic game.
impl Default for Task {
    fn default() -> Self {
        Self::new(&Rules::classic())
    }
}
