//! A match that forgives a slip.

use alloc::collections::VecDeque;

use crate::cup::Cup;
use crate::hand::ALL_HANDS;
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
    cup: Option<Cup>,
    /// Each recent throw, oldest first, with the match before it, and the cup if it was drawn.
    history: VecDeque<(Match, Option<Cup>, Throw)>,
}

impl Scorekeeper {
    /// How many throws are remembered, so that memory does not grow with the game.
    pub const MAX_UNDO: usize = 1_000;

    /// Keeps the score from where `state` stands.
    pub fn new(state: Match) -> Scorekeeper {
        Scorekeeper { state, cup: None, history: VecDeque::new() }
    }

    /// Gives the keeper dice of its own to [`draw`](Self::draw), for a computer among people.
    /// They begin with the seed's first throw, so to carry a game on, play it again from its start.
    ///
    /// ```
    /// use mud_core::{Match, Rules, Scorekeeper};
    ///
    /// let mut keeper = Scorekeeper::new(Match::new(&Rules::classic(1)?)).with_seed(7);
    /// keeper.throw(&[2, 2, 5, 5, 5])?;
    /// let drawn = keeper.draw().unwrap();
    /// assert!(drawn.faces().eq([5, 4, 4, 1, 2]));
    ///
    /// keeper.undo();
    /// assert_eq!(keeper.draw(), Some(drawn), "an undo is no second chance");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Scorekeeper {
        Scorekeeper { cup: Some(Cup::new(seed)), ..self }
    }

    /// Plays one throw.
    ///
    /// # Errors
    ///
    /// As for [`Match::throw`].
    pub fn throw(&mut self, faces: &[u8]) -> Result<Throw, ThrowError> {
        let before = self.state.clone();
        let throw = self.state.throw(faces)?;
        Ok(self.remember(before, None, throw))
    }

    /// Plays the seed's next throw, or returns `None` if the game is over or there is no seed.
    ///
    /// A game that is drawn from start to end is the [`Game`](crate::Game) of that seed.
    pub fn draw(&mut self) -> Option<Throw> {
        let cup = self.cup.as_mut().filter(|_| !self.state.is_finished())?;
        let (before, cup_before) = (self.state.clone(), cup.clone());
        let throw = self.state.throw_with(|_| ALL_HANDS[cup.roll()]);
        Some(self.remember(before, Some(cup_before), throw))
    }

    /// Takes back the last throw, even one that ended the game, and returns it.
    /// Returns `None` if no throw is remembered.
    pub fn undo(&mut self) -> Option<Throw> {
        let (state, cup, throw) = self.history.pop_back()?;
        (self.state, self.cup) = (state, cup.or(self.cup.take()));
        Some(throw)
    }

    /// The throws that can be taken back, latest first.
    pub fn undoable(&self) -> impl Iterator<Item = &Throw> {
        self.history.iter().rev().map(|(.., throw)| throw)
    }

    /// The rules, the totals and whose turn it is.
    pub fn state(&self) -> &Match {
        &self.state
    }

    fn remember(&mut self, state: Match, cup: Option<Cup>, throw: Throw) -> Throw {
        if self.history.len() == Scorekeeper::MAX_UNDO {
            self.history.pop_front();
        }
        self.history.push_back((state, cup, throw.clone()));
        throw
    }
}
