//! A match with undo.

use alloc::boxed::Box;
use alloc::collections::VecDeque;

use crate::hand::Hand;
use crate::seeded_dice::SeededDice;
use crate::{Action, Change, ChangeError, Event, Match, Throw, ThrowError};

/// Nobody corrects a game that plays itself, and it may have millions of throws.
const MOST_DRAWN_UNDOS: usize = 1_000;

/// A [`Match`] whose latest throws and changes can be taken back.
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
    dice: Option<SeededDice>,
    /// Recent events, oldest first. Each has the match before it, and a drawn throw has the seed's
    /// dice before it too.
    history: VecDeque<(Match, Option<Box<SeededDice>>, Event)>,
    most_undos: usize,
}

impl Scorekeeper {
    /// How many events are remembered, so that memory does not grow with the game. A keeper that
    /// has only ever [drawn](Self::draw) remembers 1,000.
    pub const MAX_UNDO: usize = 100_000;

    /// Keeps the score from where `state` stands.
    pub fn new(state: Match) -> Scorekeeper {
        Scorekeeper { state, dice: None, history: VecDeque::new(), most_undos: MOST_DRAWN_UNDOS }
    }

    /// Gives the keeper dice of its own to [`draw`](Self::draw), for a computer among people.
    /// They begin with the seed's first throw, even in mid-game: to resume one, use `mud-play`.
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
    /// assert_eq!(keeper.draw(), Some(drawn), "the same dice come again");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Scorekeeper {
        Scorekeeper { dice: Some(SeededDice::new(seed)), ..self }
    }

    /// Plays one throw.
    ///
    /// # Errors
    ///
    /// As for [`Match::throw`].
    pub fn throw(&mut self, faces: &[u8]) -> Result<Throw, ThrowError> {
        let before = self.state.clone();
        let throw = self.state.throw(faces)?;
        self.remember(before, None, throw.clone().into());
        Ok(throw)
    }

    /// Plays a whole turn.
    ///
    /// # Errors
    ///
    /// As for [`Match::play_turn`].
    pub fn play_turn(&mut self, points: u64) -> Result<Event, ThrowError> {
        let before = self.state.clone();
        let player = self.state.play_turn(points)?.player;
        Ok(self.report(before, player, Action::Turn(points)))
    }

    /// Changes the line-up.
    ///
    /// # Errors
    ///
    /// As for [`Match::change`].
    pub fn change(&mut self, change: &Change) -> Result<Event, ChangeError> {
        let before = self.state.clone();
        let player = self.state.change(change)?;
        Ok(self.report(before, player, Action::Change(change.clone())))
    }

    /// Plays the seed's next throw, or returns `None` if the game is over or there is no seed.
    ///
    /// A game that is drawn from start to end is the [`Game`](crate::Game) of that seed.
    pub fn draw(&mut self) -> Option<Throw> {
        let dice = self.dice.as_mut().filter(|_| !self.state.is_finished())?;
        let (before, dice_before) = (self.state.clone(), dice.clone());
        let throw = self.state.throw_with(|_| Hand::look_up(dice.roll()));
        self.remember(before, Some(dice_before), throw.clone().into());
        Some(throw)
    }

    /// Takes back the last event, even one that ended the game, and returns it. Returns `None` if
    /// none is remembered. This is what `undo` does in a record.
    pub fn take_back(&mut self) -> Option<Event> {
        let (state, dice, event) = self.history.pop_back()?;
        (self.state, self.dice) = (state, dice.map(|dice| *dice).or(self.dice.take()));
        Some(event)
    }

    /// Takes back the last throw and whatever followed it, and returns the throw. Returns `None` if
    /// no throw is remembered.
    pub fn undo(&mut self) -> Option<Throw> {
        let later = self.undoable().position(|event| event.throw().is_some())?;
        core::iter::from_fn(|| self.take_back()).nth(later)?.throw().cloned()
    }

    /// The events that can be taken back, latest first.
    pub fn undoable(&self) -> impl Iterator<Item = &Event> {
        self.history.iter().rev().map(|(.., event)| event)
    }

    /// The rules, the totals and whose turn it is.
    pub fn state(&self) -> &Match {
        &self.state
    }

    fn report(&mut self, before: Match, player: usize, action: Action) -> Event {
        let event =
            Event { round: before.round(), player, total: self.state.totals[player], action };
        self.remember(before, None, event.clone());
        event
    }

    fn remember(&mut self, state: Match, dice: Option<SeededDice>, event: Event) {
        if dice.is_none() {
            self.most_undos = Scorekeeper::MAX_UNDO;
        }
        if self.history.len() >= self.most_undos {
            self.history.pop_front();
        }
        self.history.push_back((state, dice.map(Box::new), event));
    }
}
