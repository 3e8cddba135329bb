//! What the records add up to: bests, streaks, and the way through a campaign.

use alloc::{collections::BTreeSet, vec::Vec};
use core::cmp::Reverse;

use super::{
    Entry, Library,
    records::{Title, claims},
};
use crate::{Campaign, Date, Difficulty, Run, Save, Setup, occasion::Occasion};

impl Library {
    fn holder(&self, title: &Title<'_>) -> Option<&Save> {
        let claim =
            |save| claims(save).find(|claim| claim.0 == *title).map(|claim| (claim.1, save));
        let claims = self.records.iter().filter_map(|entry| claim(&entry.save));
        claims.max_by_key(|claim| claim.0).map(|claim| claim.1)
    }

    /// The game to beat: the first of this setup's table, or its day's best. A stage has none.
    pub fn best(&self, setup: &Setup) -> Option<&Save> {
        match setup.occasion() {
            None => self.table(setup).first().map(Entry::save),
            Some(&Occasion::Daily(date)) => self.daily_best(date),
            Some(Occasion::Stage(_)) => None,
        }
    }

    /// Whether this game, finished or not, is unaided and has a higher score than the
    /// [best](Self::best) for its setup. It is false if there is no best, so ask a library that
    /// was read before the game was stored.
    pub fn is_beaten_by(&self, save: &Save) -> bool {
        !save.was_assisted && self.best(&save.setup).is_some_and(|it| save.score() > it.score())
    }

    /// The best finished, unaided play of this date's daily game.
    pub fn daily_best(&self, date: Date) -> Option<&Save> {
        self.holder(&Title::Day(date))
    }

    /// How many days in a row have a [best](Self::daily_best), counting back from `today`, or from
    /// the day before if today has none yet.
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
        let opens = |won: usize| matches!(stage.checked_sub(won), Some(0 | 1));
        // A kill can come between a run's new save and the record of its win.
        let has_reached = |run: &Run| run.stage == stage && run.score > 0;
        stage == 1
            || self.stages_won(campaign).any(opens)
            || self.runs(campaign).iter().any(|(run, _)| has_reached(run))
    }

    fn stages_won(&self, campaign: &Campaign) -> impl Iterator<Item = usize> {
        let saves = self.records.iter().map(Entry::save);
        let runs = saves.filter_map(|save| save.setup.run().filter(|_| save.is_won()));
        runs.filter(|run| run.source == campaign.source()).map(|run| run.stage)
    }

    /// The stage to offer: that of the run to carry on, or else the first that has not been won,
    /// or else 1.
    pub fn next_stage(&self, campaign: &Campaign) -> usize {
        let count = campaign.stages().len();
        let run = self.run_to_carry_on(campaign).and_then(|entry| entry.save.setup.run());
        let won: BTreeSet<usize> = self.stages_won(campaign).collect();
        let first_unwon = (1..=count).find(|stage| !won.contains(stage));
        run.map(|run| run.stage.min(count)).or(first_unwon).unwrap_or(1)
    }

    /// The run that ended with the highest score, as it ended.
    pub fn best_run(&self, campaign: &Campaign, difficulty: Difficulty) -> Option<Run> {
        self.holder(&Title::WholeRun(campaign.source(), difficulty))?.run_after()
    }

    /// The unfinished run with the highest total, or of equals the one that was left last.
    pub fn run_to_carry_on(&self, campaign: &Campaign) -> Option<&Entry> {
        self.runs(campaign)
            .into_iter()
            .min_by_key(|(run, _)| Reverse(run.score))
            .map(|(_, entry)| entry)
    }

    fn runs(&self, campaign: &Campaign) -> Vec<(&Run, &Entry)> {
        let runs = self.unfinished().iter().filter_map(|it| Some((it.save.setup.run()?, it)));
        runs.filter(|(run, _)| run.source == campaign.source()).collect()
    }
}
