//! When a game is over, and what comes of it.

use alloc::{format, string::String};
use core::time::Duration;

use super::{Attendance, Phase, Session};
use crate::{
    Run, Save, Stage, Verdict,
    text::{clock_time, counted_lives, wins},
};

/// How long a game goes on for the sake of someone who has lost the connection.
const GRACE: Duration = Duration::from_secs(5);
/// A hosted game is stopped here, so that its replay stays small.
const MAX_HOSTED_TICKS: u64 = 1_000_000;

impl Session {
    /// How the game ended, if it has, and what that means for its match or its run.
    pub fn verdict(&self) -> Option<Verdict> {
        let save = self.ended_game()?;
        let unrecorded = || Verdict::of(self.round.board(), &self.names());
        let mut verdict = save.verdict().unwrap_or_else(unrecorded);
        if let Some(winner) = self.match_winner() {
            verdict.headline = format!("{} the match!", wins(&self.names()[winner]));
        } else if let Some(run) = self.run() {
            let (headline, news) = stage_news(&run, &save);
            let race = core::mem::replace(&mut verdict.headline, headline.into());
            verdict.reasons.splice(..0, save.winner().filter(|_| !save.is_won()).map(|_| race));
            verdict.reasons.push(news);
        }
        Some(verdict)
    }

    /// The stars that the game has earned, if it is a stage that has been won.
    pub fn stars(&self) -> Option<u8> {
        Some(self.stage()?.stars(&self.ended_game().filter(Save::is_won)?))
    }

    /// The worm that has taken the match, if this is one and it is over.
    pub fn match_winner(&self) -> Option<usize> {
        let needed = self.round.setup().wins_needed()?;
        self.tally.iter().position(|&wins| wins >= needed)
    }

    /// How the run stands, if this is a stage. Once the game has ended, its result is counted.
    pub fn run(&self) -> Option<Run> {
        let run = self.run_as_it_began()?;
        Some(self.ended_game().map_or(run.clone(), |save| save.count_in(&run)))
    }

    /// The stage that this game is, if its campaign is known.
    pub fn stage(&self) -> Option<&Stage> {
        let campaign = self.campaign.as_ref()?;
        campaign.stages().get(campaign.stage_of(self.round.setup())? - 1)
    }

    pub(super) fn winner(&self) -> Option<usize> {
        self.round.setup().winner(self.round.board(), self.round.replay(), self.round.outcome())
    }

    fn ended_game(&self) -> Option<Save> {
        (self.phase == Phase::Ended).then(|| self.entry().into_save())
    }

    /// Ends the game if it is over, and stores it if that is due or `is_news`.
    pub(super) fn settle(&mut self, is_news: bool, now: Duration) {
        let (board, setup) = (self.round.board(), self.round.setup());
        let is_in = |person: &Attendance| {
            person
                .away_since
                .is_none_or(|since| person.has_played && now.saturating_sub(since) < GRACE)
        };
        let is_attended = || setup.people_alive(board).any(|worm| is_in(&self.attendance[worm]));
        if self.round.outcome().is_some() || setup.are_people_out(board) {
            self.end(now);
        } else if self.is_hosted() && (!is_attended() || board.ticks() >= MAX_HOSTED_TICKS) {
            self.stop(now);
        } else if is_news || now >= self.next_save {
            self.keep(now);
        }
    }

    /// Ends the game where it stands, with no winner.
    pub(crate) fn stop(&mut self, now: Duration) {
        self.was_stopped = true;
        self.end(now);
    }

    fn end(&mut self, now: Duration) {
        self.phase = Phase::Ended;
        // A worm that a pilot steered from start to end was not its person's, in name or in wins.
        let was_absent = |worm: usize| self.attendance.get(worm).is_some_and(|it| !it.has_played);
        for (worm, name) in self.round.setup().people().zip(&mut self.players) {
            if was_absent(worm) {
                *name = stand_in_name(worm);
            }
        }
        if let Some(winner) = self.winner().filter(|&worm| !was_absent(worm)) {
            self.tally[winner] = self.tally[winner].saturating_add(1);
        }
        self.store_sequel(now);
        self.keep(now);
    }
}

/// What to call a person's worm that has no person.
pub(crate) fn stand_in_name(worm: usize) -> String {
    format!("Pilot {}", worm + 1)
}

/// The headline and a line for a stage, from how the run stands after it.
fn stage_news(run: &Run, game: &Save) -> (&'static str, String) {
    if run.is_complete() {
        ("The campaign is won!", format!("The total is {}.", run.score))
    } else if game.is_won() {
        ("Stage won!", format!("It took {}.", clock_time(game.duration())))
    } else if run.lives > 0 {
        ("A life is lost", format!("{} left.", counted_lives(run.lives)))
    } else {
        ("Game over", "No lives are left.".into())
    }
}
