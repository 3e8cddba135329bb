//! Why a batch refuses.

use crate::Observation;

/// Why a [`Batch`](crate::Batch) was not made, or refused a call. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// There are no games, or too many.
    #[error("a batch of this task has 1 to {most} games, not {given}")]
    Games {
        /// The games asked for.
        given: usize,
        /// The most that there can be with this arena and observation.
        most: usize,
    },
    /// The opponents are not one for each worm that is not a learner.
    #[error(
        "unless it is self-play, the task needs an opponent for each worm after the first: \
         {needed}, not {given}"
    )]
    Opponents {
        /// The opponents in the task.
        given: usize,
        /// The worms that are not learners.
        needed: usize,
    },
    /// A window has this radius, which is out of range.
    #[error("the radius of a window is 1 to {most}, not {0}", most = Observation::MAX_RADIUS)]
    Radius(usize),
    /// A reward is infinite or not a number.
    #[error("every reward must be a finite number")]
    Reward,
    /// A slice is too long or too short.
    #[error("the {name} must have a length of {needed}, not {given}")]
    Length {
        /// Which slice, in words that may change.
        name: &'static str,
        /// Its length.
        given: usize,
        /// The length that it must have.
        needed: usize,
    },
    /// An action is out of range.
    #[error("an action is 0 to {last}, not {given} (in game {game})")]
    Action {
        /// The index of the first game with such an action.
        game: usize,
        /// Its action.
        given: i64,
        /// The highest action.
        last: i64,
    },
    /// No game has this index.
    #[error("the batch has no game {0}")]
    NoSuchGame(usize),
}

pub(crate) fn check_length(
    name: &'static str,
    given: usize,
    needed: usize,
) -> Result<(), BatchError> {
    if given == needed { Ok(()) } else { Err(BatchError::Length { name, given, needed }) }
}
