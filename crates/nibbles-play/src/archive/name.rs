//! The names of stored files: `SEED-GAME-SEQUENCE-HASH.nibbles`.
//!
//! A name ends in a hash of the contents, so it never comes to mean another state. Removing a file
//! by name then removes the state that was read, whatever another program has done since.

use alloc::{format, string::String};
use core::hash::Hasher;

use fnv::FnvHasher;

const EXTENSION: &str = ".nibbles";

/// What a file's name says.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub game_id: u64,
    /// One more than any on its shelf when it was written. This orders files, as no clock can.
    pub sequence: u64,
}

impl Label {
    /// A file that is named in any other way is a game of its own, and older than all of ours.
    pub fn of(name: &str) -> Self {
        Self::parse(name).unwrap_or_else(|| Self { game_id: hash(name), sequence: 0 })
    }

    fn parse(name: &str) -> Option<Self> {
        let mut parts = name.strip_suffix(EXTENSION)?.split('-');
        let [Some(_seed), Some(game), Some(sequence), Some(_hash), None] =
            [(); 5].map(|()| parts.next())
        else {
            return None;
        };
        let game_id = u64::from_str_radix(game, 16).ok().filter(|_| game.len() == 16)?;
        Some(Self { game_id, sequence: sequence.parse().ok()? })
    }

    pub fn name(self, seed: u64, contents: &str) -> String {
        let Self { game_id, sequence } = self;
        format!("{seed}-{game_id:016x}-{sequence}-{:08x}{EXTENSION}", hash(contents) >> 32)
    }
}

pub(super) fn is_game(name: &str) -> bool {
    name.ends_with(EXTENSION)
}

pub(crate) fn hash(text: &str) -> u64 {
    let mut hasher = FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}
