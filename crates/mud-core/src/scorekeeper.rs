//! A match that forgives a slip.

use alloc::collections::VecDeque;

use crate::{Match, Throw, ThrowError};

/// A [`Match`] whose latest throws can be taken back.
///
/// ```
/// use mud_core::{Match, Rules, Scorekeeper};
///
/// let mut keeper = Scorekeeper::new(Match::new(&Rules::classic(1)?));
/// keeper.throw(&[6, 6, 6, 6, 6])?;
/// assert_eq!(keeper.undo().unwrap().points(), 30);
/// assert_eq!(keeper.state().totals(), [0, 0]);
/// assert_eq!(keeper.undo(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scorekeeper {
    state: Match,
    /// Each recent throw with the match before it, oldest first.
    history: VecDeque<(Match, Throw)>,
}

impl Scorekeeper {
    /// How many throws are remembered, so that memory does not grow with the game.
    pub const MAX_UNDO: usize = 1_000;

    /// Keeps the score from where `state` stands.
    pub fn new(state: Match) -> Scorekeeper {
        Scorekeeper { state, history: VecDeque::new() }
    }

    /// Plays one throw.
    ///
    /// # Errors
    ///
    /// As for [`Match::throw`].
    pub fn throw(&mut self, faces: &[u8]) -> Result<Throw, ThrowError> {
        let before = self.state.clone();
        let throw = self.state.throw(faces)?;
        if self.history.len() == Scorekeeper::MAX_UNDO {
            self.history.pop_front();
        }
        self.history.push_back((before, throw.clone()));
        Ok(throw)
    }

    /// Takes back the last throw, even one that ended the game, and returns it.
    /// Returns `None` if no throw is remembered.
    pub fn undo(&mut self) -> Option<Throw> {
        let (before, throw) = self.history.pop_back()?;
        self.state = before;
        Some(throw)
    }

    /// The rules, the totals and whose turn it is.
    pub fn state(&self) -> &Match {
        &self.state
    }
}
