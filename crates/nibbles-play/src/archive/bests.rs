//! The best game of each day, of each stage and of each campaign.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};
use core::cmp::Reverse;

use super::Entry;
use crate::{Daily, Date, Difficulty, Save, occasion::Occasion};

/// What a game can be the best of.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Title<'a> {
    Day(Date),
    /// Of those games of a day that count toward a streak.
    OnTheDay(Date),
    Stage(StageKey<'a>),
    /// The quickest win, which has the most stars.
    StageTime(StageKey<'a>),
    WholeRun(&'a str, Difficulty),
}

/// A campaign's source, a difficulty, and a stage's number and name. A number alone can come to
/// mean another level.
type StageKey<'a> = (&'a str, Difficulty, usize, Option<&'a str>);

/// Whether it was unaided, its score, and its ticks if it reached a goal. Greater is better.
type Merit = (bool, u32, Reverse<u64>);

pub(super) fn merit_of(save: &Save) -> Merit {
    (!save.was_assisted, save.merit().0, save.merit().1)
}

/// What a finished game earns, in an archive or in a room: each title that it contends for, with how
/// good it is there.
pub(crate) fn claims(save: &Save) -> impl Iterator<Item = (Title<'_>, Merit)> {
    let (merit, mut claims) = (merit_of(save), Vec::new());
    match save.setup.occasion() {
        _ if save.is_unfinished() => {}
        Some(&Occasion::Daily(date)) if !save.was_assisted => {
            claims.push((Title::Day(date), merit));
            let is_on_the_day = save.score() > 0
                && save.time.is_none_or(|time| Daily::on(date).is_somewhere_at(time));
            claims.extend(is_on_the_day.then_some((Title::OnTheDay(date), merit)));
        }
        Some(Occasion::Stage(run)) => {
            let (key, end) = (
                (&*run.source, run.difficulty, run.stage, save.setup.level_name()),
                save.count_in(run),
            );
            if save.is_won() {
                let time = (merit.0, 0, Reverse(save.replay.ticks()));
                claims.extend([(Title::Stage(key), merit), (Title::StageTime(key), time)]);
            }
            if end.is_over() && end.score > 0 {
                claims.push((
                    Title::WholeRun(&run.source, run.difficulty),
                    (true, end.score, Reverse(0)),
                ));
            }
        }
        _ => {}
    }
    claims.into_iter()
}

pub(super) fn may_be_a_best(save: &Save) -> bool {
    claims(save).next().is_some()
}

/// Splits games, which come newest first, into those that are the best of something and the rest.
/// Of two that are equal, the older is the best.
pub(super) fn holders(games: Vec<Entry>) -> (Vec<Entry>, Vec<Entry>) {
    let mut best = BTreeMap::new();
    for (place, entry) in games.iter().enumerate() {
        for (title, merit) in claims(&entry.save) {
            let holder = best.entry(title).or_insert((merit, place));
            *holder = (merit, place).max(*holder);
        }
    }
    let places: BTreeSet<usize> = best.into_values().map(|(_, place)| place).collect();
    let mut is_best = (0..).map(|place| places.contains(&place));
    games.into_iter().partition(|_| is_best.next() == Some(true))
}
