//! What a scorekeeper reports, and can take back.

use crate::record::Entry;
use crate::{Change, Throw};

/// One thing that happened in a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    /// The round in which it happened, counted from 1.
    pub round: u32,
    /// Whom it concerns, counted from 0.
    pub player: usize,
    /// Their total afterwards.
    pub total: u64,
    /// What it was.
    pub action: Action,
}

/// The kinds of [`Event`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Dice were thrown.
    Throw(Throw),
    /// A whole turn scored this much, with no word of its throws.
    Turn(u64),
    /// The line-up changed.
    Change(Change),
}

impl Event {
    /// The throw, if it was one.
    pub fn throw(&self) -> Option<&Throw> {
        if let Action::Throw(throw) = &self.action { Some(throw) } else { None }
    }

    /// What it added to its player's total.
    pub fn points(&self) -> u64 {
        match &self.action {
            Action::Throw(throw) => throw.points(),
            Action::Turn(points) | Action::Change(Change::Join { points, .. }) => *points,
            Action::Change(Change::Leave { .. } | Change::Return { .. } | Change::LastRound) => 0,
        }
    }

    /// What the whole turn scored, if this finished one.
    pub fn finished_turn(&self) -> Option<u64> {
        match &self.action {
            Action::Throw(throw) => throw.ends_turn().then(|| throw.turn_score()),
            Action::Turn(points) => Some(*points),
            Action::Change(_) => None,
        }
    }

    /// Its line in a record.
    pub fn entry(&self) -> Entry {
        match &self.action {
            Action::Throw(throw) => Entry::Throw(throw.faces().collect()),
            Action::Turn(points) => Entry::Turn(*points),
            Action::Change(change) => Entry::Change(change.clone()),
        }
    }
}

impl From<Throw> for Event {
    fn from(throw: Throw) -> Event {
        let Throw { round, player, total, .. } = throw;
        Event { round, player, total, action: Action::Throw(throw) }
    }
}
