//! The best game of each day, of each stage and of each campaign.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Reverse;

use super::Entry;
use crate::{Date, Difficulty, Save, occasion::Occasion};

/// What a record is the best of.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Title<'a> {
    Day(Date),
    Stage(&'a str, Difficulty, usize),
    WholeRun(&'a str, Difficulty),
}

/// Each title that a finished game contends for, with how good it is there.
pub(super) fn claims(save: &Save) -> impl Iterator<Item = (Title<'_>, (bool, u32, Reverse<u64>))> {
    let merit = (!save.was_assisted, save.merit().0, save.merit().1);
    let claims = match save.setup.occasion() {
        Some(&Occasion::Daily(date)) if !save.was_assisted => {
            [Some((Title::Day(date), merit)), None]
        }
        Some(Occasion::Stage(run)) => {
            let end = save.run_after().filter(|end| end.is_over() && end.score > 0);
            [
                save.is_won()
                    .then_some((Title::Stage(&run.source, run.difficulty, run.stage), merit)),
                end.map(|end| {
                    (Title::WholeRun(&run.source, run.difficulty), (true, end.score, Reverse(0)))
                }),
            ]
        }
        _ => [None, None],
    };
    claims.into_iter().flatten().filter(|_| !save.is_unfinished())
}

pub(super) fn may_be_a_record(save: &Save) -> bool {
    claims(save).next().is_some()
}

/// Parts games that come newest first into those that hold a title, and those that are beaten.
pub(super) fn holders(games: Vec<Entry>) -> (Vec<Entry>, Vec<Entry>) {
    let mut best = BTreeMap::new();
    for (place, entry) in games.iter().enumerate() {
        for (title, merit) in claims(&entry.save) {
            let holder = best.entry(title).or_insert((merit, place));
            *holder = (merit, place).max(*holder);
        }
    }
    let mut places: Vec<usize> = best.into_values().map(|(_, place)| place).collect();
    places.sort_unstable();
    let mut place = 0..;
    games.into_iter().partition(|_| places.binary_search(&place.next().unwrap_or(0)).is_ok())
}
