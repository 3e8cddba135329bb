//! The best game of each day and of each stage, and what they add up to.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Reverse;

use super::{Entry, Library};
use crate::{Campaign, Date, Difficulty, Run, Save, occasion::Occasion};

/// What a record is the best of.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Title<'a> {
    Day(Date),
    Stage(&'a str, Difficulty, usize),
    WholeRun(&'a str, Difficulty),
}

/// Each title that a finished game contends for, with how good it is there.
fn claims(save: &Save) -> impl Iterator<Item = (Title<'_>, (bool, u32, Reverse<u64>))> {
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

impl Library {
    fn holder(&self, title: &Title<'_>) -> Option<&Save> {
        let claim =
            |save| claims(save).find(|claim| claim.0 == *title).map(|claim| (claim.1, save));
        let claims = self.records.iter().filter_map(|entry| claim(&entry.save));
        claims.max_by_key(|claim| claim.0).map(|claim| claim.1)
    }

    /// The best game that was played to its end, unaided, of that day's.
    pub fn daily_best(&self, date: Date) -> Option<&Save> {
        self.holder(&Title::Day(date))
    }

    /// The days in a row that have a best, up to `today`, or to the day before if today has none yet.
    pub fn streak(&self, today: Date) -> usize {
        let dates = self.records.iter().filter_map(|entry| entry.save.setup.date());
        let mut days_ago: Vec<usize> =
            dates.filter_map(|date| today.ordinal().checked_sub(date.ordinal())).collect();
        days_ago.sort_unstable();
        let first = usize::from(days_ago.first() != Some(&0));
        days_ago.into_iter().zip(first..).take_while(|(ago, expected)| ago == expected).count()
    }

    /// The best win of a stage, counted from 1. One that a pilot helped with is behind all others.
    pub fn stage_best(
        &self,
        campaign: &Campaign,
        difficulty: Difficulty,
        stage: usize,
    ) -> Option<&Save> {
        self.holder(&Title::Stage(campaign.source(), difficulty, stage))
    }

    /// Whether a stage has been reached at any difficulty, so that a run may start from it.
    pub fn is_open(&self, campaign: &Campaign, stage: usize) -> bool {
        let wins = self.records.iter().map(Entry::save).filter(|save| save.is_won());
        let mut runs = wins.filter_map(|save| save.setup.run());
        let opens = |run: &Run| {
            run.source == campaign.source() && matches!(stage.checked_sub(run.stage), Some(0 | 1))
        };
        stage == 1 || runs.any(opens)
    }

    /// The run that ended with the highest score, as it ended.
    pub fn best_run(&self, campaign: &Campaign, difficulty: Difficulty) -> Option<Run> {
        self.holder(&Title::WholeRun(campaign.source(), difficulty))?.run_after()
    }

    /// The unfinished run that was left last.
    pub fn run_to_carry_on(&self, campaign: &Campaign) -> Option<&Entry> {
        let is_ours = |run: &Run| run.source == campaign.source();
        self.unfinished().iter().find(|entry| entry.save.setup.run().is_some_and(is_ours))
    }
}
