//! One state of one game, and what can be asked about it.

use alloc::string::String;
use core::time::Duration;

use super::name::Label;
use crate::Save;

/// A [`Save`], and which game it is a state of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(crate) game_id: u64,
    pub(super) save: Save,
    file_name: Option<String>,
    pub(super) sequence: u64,
}

impl Entry {
    /// A game from outside the archive. `random` must be a fresh random number, which tells it
    /// from all others.
    pub fn new(save: Save, random: u64) -> Self {
        Self { game_id: random, save, file_name: None, sequence: u64::MAX }
    }

    /// The game that has this name in the archive's store. Carrying it on replaces that file.
    pub fn stored(save: Save, name: &str) -> Self {
        let Label { game_id, sequence } = Label::of(name);
        Self { game_id, save, file_name: Some(name.into()), sequence }
    }

    /// The game.
    pub fn save(&self) -> &Save {
        &self.save
    }

    /// The game, to [watch](crate::Viewer).
    pub fn into_save(self) -> Save {
        self.save
    }

    /// Its name in the store, unless it has not been written.
    pub fn file_name(&self) -> Option<&str> {
        self.file_name.as_deref()
    }

    /// Whether it is the same game, at the same point or further on.
    pub(super) fn carries_on(&self, earlier: &Self) -> bool {
        self.game_id == earlier.game_id && self.save.carries_on(&earlier.save)
    }

    /// Whether the two are one game that never forked.
    pub(super) fn is_in_line_with(&self, other: &Self) -> bool {
        self.carries_on(other) || other.carries_on(self)
    }

    pub(super) fn ticks(&self) -> u64 {
        self.save.replay.ticks()
    }

    /// Greater for a file that was written later. The clock counts only where the names say nothing.
    pub(super) fn recency(&self) -> (u64, Option<Duration>, bool, Option<&str>) {
        (self.sequence, self.save.time, self.save.name().is_some(), self.file_name())
    }
}
