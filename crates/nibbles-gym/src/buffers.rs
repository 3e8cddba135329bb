//! The caller's memory.

use nibbles_core::Board;

use crate::{Actions, BatchError, episode::Episode, error::check_length, painter::Painter};

/// The slices that a [`Batch`](crate::Batch) writes its results into, game after game. An output
/// that is given no slice is not computed.
///
/// ```
/// use nibbles_gym::{Batch, Buffers, Task};
///
/// let (mut rewards, mut ended) = ([0.0; 2], [false; 2]);
/// let buffers = Buffers::default().rewards(&mut rewards).terminated(&mut ended);
/// Batch::new(&Task::default(), 2, 7)?.step(&[0, 1], buffers)?;
/// # Ok::<(), nibbles_gym::BatchError>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Buffers<'a> {
    observations: Option<&'a mut [u8]>,
    masks: Option<&'a mut [bool]>,
    rewards: Option<&'a mut [f64]>,
    terminated: Option<&'a mut [bool]>,
    truncated: Option<&'a mut [bool]>,
    scores: Option<&'a mut [u32]>,
}

impl<'a> Buffers<'a> {
    /// For each game, [`Batch::observation_len`](crate::Batch::observation_len) bytes.
    pub fn observations(self, buffer: &'a mut [u8]) -> Self {
        Self { observations: Some(buffer), ..self }
    }

    /// For each game and action, whether it is a [safe move](nibbles_core::Worm::safe_moves). All
    /// are false if the worm is trapped or its episode has terminated.
    pub fn masks(self, buffer: &'a mut [bool]) -> Self {
        Self { masks: Some(buffer), ..self }
    }

    /// For each game, the reward of the step.
    pub fn rewards(self, buffer: &'a mut [f64]) -> Self {
        Self { rewards: Some(buffer), ..self }
    }

    /// For each game, whether it has ended or the learner has crashed.
    pub fn terminated(self, buffer: &'a mut [bool]) -> Self {
        Self { terminated: Some(buffer), ..self }
    }

    /// For each game, whether a limit has cut it short though it could have gone on.
    pub fn truncated(self, buffer: &'a mut [bool]) -> Self {
        Self { truncated: Some(buffer), ..self }
    }

    /// For each game, the learner's score.
    pub fn scores(self, buffer: &'a mut [u32]) -> Self {
        Self { scores: Some(buffer), ..self }
    }

    pub(crate) fn check(&self, games: usize, layout: &Layout) -> Result<(), BatchError> {
        fn fits<T>(name: &'static str, part: &Part<T>, needed: usize) -> Result<(), BatchError> {
            part.as_ref().map_or(Ok(()), |part| check_length(name, part.len(), needed))
        }
        fits("observations", &self.observations, games * layout.painter.observation_len())?;
        fits("masks", &self.masks, games * layout.actions.count())?;
        fits("rewards", &self.rewards, games)?;
        fits("terminated flags", &self.terminated, games)?;
        fits("truncated flags", &self.truncated, games)?;
        fits("scores", &self.scores, games)
    }

    /// Takes away the places of the first games.
    pub(crate) fn split_off(&mut self, games: usize, layout: &Layout) -> Self {
        fn front<'a, T>(part: &mut Part<'a, T>, length: usize) -> Part<'a, T> {
            part.as_mut()?.split_off_mut(..length)
        }
        Self {
            observations: front(&mut self.observations, games * layout.painter.observation_len()),
            masks: front(&mut self.masks, games * layout.actions.count()),
            rewards: front(&mut self.rewards, games),
            terminated: front(&mut self.terminated, games),
            truncated: front(&mut self.truncated, games),
            scores: front(&mut self.scores, games),
        }
    }

    /// Fills buffers that have a place for just these games.
    pub(crate) fn write(self, episodes: &[Episode], layout: &Layout) {
        fn fill<T>(part: Part<T>, episodes: &[Episode], value: impl Fn(&Episode) -> T) {
            part.unwrap_or_default()
                .iter_mut()
                .zip(episodes)
                .for_each(|(out, it)| *out = value(it));
        }
        fill(self.rewards, episodes, |episode| episode.reward);
        fill(self.terminated, episodes, |episode| episode.is_terminated);
        fill(self.truncated, episodes, |episode| episode.is_truncated);
        fill(self.scores, episodes, |episode| episode.score);
        let boards = episodes.iter().map(|episode| episode.game.board());
        let worms = boards.clone().map(Board::first_worm);
        layout.actions.write_masks(worms, self.masks.unwrap_or_default());
        layout.painter.paint(boards, self.observations.unwrap_or_default());
    }
}

type Part<'a, T> = Option<&'a mut [T]>;

/// How a game is laid out in the buffers.
pub(crate) struct Layout {
    pub(crate) painter: Painter,
    pub(crate) actions: Actions,
}
