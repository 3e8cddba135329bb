//! What has been stored, in the order in which it is shown.

use std::{cmp::Reverse, path::PathBuf, time::Duration};

use super::Save;
use crate::setup::Setup;

#[derive(Clone, Debug)]
pub struct Filed {
    pub path: PathBuf,
    pub save: Save,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    /// When it was read, since 1970.
    pub time: Duration,
    /// Newest first.
    pub unfinished: Vec<Filed>,
    /// One for each set of rules and speed, the one with the newest score first. None is empty.
    pub tables: Vec<Vec<Filed>>,
}

impl Library {
    /// The high scores for this setup, best first.
    pub fn table(&self, setup: &Setup) -> &[Filed] {
        self.tables
            .iter()
            .find(|table| table[0].save.setup.is_same_contest(setup))
            .map_or(&[], Vec::as_slice)
    }

    pub fn age(&self, filed: &Filed) -> Duration {
        self.time.saturating_sub(filed.save.time)
    }
}

/// Groups scores that come newest first. Of equal scores, the one that was set first is ahead.
pub(super) fn tables(scores: Vec<Filed>) -> Vec<Vec<Filed>> {
    let mut tables: Vec<Vec<Filed>> = Vec::new();
    for filed in scores {
        match tables.iter_mut().find(|table| table[0].save.setup.is_same_contest(&filed.save.setup))
        {
            Some(table) => table.push(filed),
            None => tables.push(vec![filed]),
        }
    }
    for table in &mut tables {
        table.sort_by_cached_key(|filed| {
            (Reverse(filed.save.score()), filed.save.time, filed.path.clone())
        });
    }
    tables
}
