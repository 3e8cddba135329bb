//! What the bests add up to: bests, streaks, and the way through a campaign.

use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::cmp::Reverse;

use super::{
    Entry, Library,
    bests::{Title, claims, merit_of},
};
use crate::{Campaign, Date, Difficulty, Run, Save, Setup, daily::Streak, occasion::Occasion};

/// How one stage of a campaign stands, at one difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageResult<'a> {
    /// Whether it has been reached at any difficulty, so that a run may start from it.
    pub is_open: bool,
    /// Its best win. One that a pilot helped with is behind all others.
    pub best: Option<&'a Save>,
    /// The most stars that a win has earned.
    pub stars: u8,
}

impl Library {
    fn saves(&self) -> impl Iterator<Item = &Save> {
        self.bests().iter().map(Entry::save)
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
        self.saves()
            .filter(|save| save.setup.date() == Some(date) && !save.was_assisted)
            .max_by_key(|save| merit_of(save))
    }

    /// For how many days in a row the daily game has been played on its own day, unaided and with
    /// a score. It counts back from `today`, or from the day before if today has none yet.
    pub fn streak(&self, today: Date) -> usize {
        let days: BTreeSet<Date> = (self.saves().flat_map(claims))
            .filter_map(|claim| if let Title::OnTheDay(date) = claim.0 { Some(date) } else { None })
            .collect();
        let streak =
            days.range(..=today).fold(None, |streak, &day| Some(Streak::after(streak, day)));
        streak.filter(|streak| today <= streak.until).map_or(0, |streak| streak.days as usize)
    }

    /// How each stage of a campaign stands. A win stays with its level, even if files have been
    /// added before it or the folder has moved.
    pub fn stage_results(
        &self,
        campaign: &Campaign,
        difficulty: Difficulty,
    ) -> Vec<StageResult<'_>> {
        let mut results = vec![StageResult::default(); campaign.stages().len()];
        // A kill can come between a run's new save and the record of its win.
        let reached =
            self.runs(campaign).filter(|(run, _)| run.score > 0).map(|(run, _)| run.stage);
        let after_wins = self.wins(campaign).flat_map(|(stage, _)| [stage, stage + 1]);
        for stage in [1].into_iter().chain(reached).chain(after_wins) {
            results.get_mut(stage - 1).into_iter().for_each(|result| result.is_open = true);
        }
        for (stage, win) in self.wins(campaign).filter(|(_, win)| is_at(win, difficulty)) {
            let result = &mut results[stage - 1];
            result.best = result.best.into_iter().chain([win]).max_by_key(|save| merit_of(save));
            result.stars = result.stars.max(campaign.stages()[stage - 1].stars(win));
        }
        results
    }

    /// Each win, with the number that its stage has now.
    fn wins(&self, campaign: &Campaign) -> impl Iterator<Item = (usize, &Save)> {
        let wins = self.saves().filter(|save| save.setup.run().is_some() && save.is_won());
        wins.filter_map(|win| Some((campaign.stage_of(&win.setup)?, win)))
    }

    /// The stage to offer: that of the run to carry on, or else the first that has not been won,
    /// or else 1.
    pub fn next_stage(&self, campaign: &Campaign) -> usize {
        let count = campaign.stages().len();
        let run =
            self.run_to_carry_on(campaign).and_then(|entry| campaign.run_of(&entry.save.setup));
        let won: BTreeSet<usize> = self.wins(campaign).map(|(stage, _)| stage).collect();
        let first_unwon = (1..=count).find(|stage| !won.contains(stage));
        run.map(|run| run.stage.min(count)).or(first_unwon).unwrap_or(1)
    }

    /// The run that ended with the highest score, as it ended.
    pub fn best_run(&self, campaign: &Campaign, difficulty: Difficulty) -> Option<Run> {
        let games = self.saves().filter(|save| is_at(save, difficulty));
        let runs = games.filter_map(|save| Some(save.count_in(&campaign.run_of(&save.setup)?)));
        runs.filter(|run| run.is_over() && run.score > 0).max_by_key(|run| run.score)
    }

    /// The unfinished run with the highest total, or of equals the one that was left last.
    pub fn run_to_carry_on(&self, campaign: &Campaign) -> Option<&Entry> {
        self.runs(campaign).min_by_key(|(run, _)| Reverse(run.score)).map(|(_, entry)| entry)
    }

    fn runs(&self, campaign: &Campaign) -> impl Iterator<Item = (Run, &Entry)> {
        self.unfinished()
            .iter()
            .filter_map(|entry| Some((campaign.run_of(&entry.save.setup)?, entry)))
    }
}

fn is_at(save: &Save, difficulty: Difficulty) -> bool {
    save.setup.run().is_some_and(|run| run.difficulty == difficulty)
}
