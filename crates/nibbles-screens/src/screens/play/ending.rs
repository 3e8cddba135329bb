//! What is said once a game has ended, and on leaving it.

use std::time::Duration;

use nibbles_play::{Daily, Run, Verdict};

use super::{NamePrompt, Outbox, Play, Request};
use crate::{
    Key,
    choices::Choice,
    screens::{Farewell, panel},
};

pub struct Ending {
    pub verdict: Verdict,
    /// How to go on, and how it compares with other games.
    pub remarks: Vec<String>,
    /// Whether it is a high score that nobody has put a name to.
    pub lacks_a_name: bool,
    /// For a stage that was won.
    pub stars: Option<u8>,
    /// The run, with this game counted.
    pub run: Option<Run>,
}

impl Play {
    /// It is `None` until the game has ended.
    pub(super) fn ending(&self) -> Option<Ending> {
        let (verdict, stars) = (self.session.verdict()?, self.session.stars());
        let (round, entry, run) = (self.session.round(), self.session.entry(), self.session.run());
        // A loser's score, or that of one game of a match, is kept without a word.
        let is_alone = round.board().worms().len() == 1;
        let is_news = !self.session.has_sequel() && (entry.save().is_won() || is_alone);
        let rank =
            self.library.as_ref().and_then(|library| library.rank_of(&entry)).filter(|_| is_news);
        let whose = entry.save().name().map_or(String::new(), |name| format!(" for {name}"));
        let ranking = match rank {
            _ if round.was_assisted() => {
                let loss = if run.is_some() { "No points" } else { "No high score" };
                Some(format!("{loss}: not all of it was your own steering."))
            }
            Some(1) => Some(format!("A new best score{whose}!")),
            Some(rank) => Some(format!("High score number {rank}{whose}.")),
            None => self.line_to_share(),
        };
        let remarks = run.iter().map(|_| "Click to go on.".into()).chain(ranking).collect();
        Some(Ending {
            verdict,
            remarks,
            lacks_a_name: rank.is_some() && whose.is_empty(),
            stars,
            run,
        })
    }

    /// Gives a key to the prompt for a name, and says whether there is one.
    pub(super) fn type_name(&mut self, key: Key, now: Duration, out: &mut Outbox<'_>) -> bool {
        let is_open = self.game.prompt.is_some();
        if let Some(name) = NamePrompt::take(&mut self.game.prompt, key) {
            self.session.set_names(std::slice::from_ref(&name));
            self.pass_on_events(now, out);
            out.request(Request::Set(Choice::Name, name));
        }
        is_open
    }

    fn line_to_share(&self) -> Option<String> {
        let daily = Daily::on(self.session.round().setup().date()?);
        daily.share(self.session.entry().save(), self.library.as_ref()?)
    }

    pub(super) fn farewell(&self, can_resume: bool) -> Request {
        let (round, run) = (self.session.round(), self.session.run());
        let was_played = run.is_some() || round.board().ticks() > 0;
        let line = match run {
            Some(run) if run.is_complete() => {
                format!("Nibbles: every stage won, total {}.", run.score)
            }
            Some(run) => format!("Nibbles: stage {}, {}.", run.stage, panel::lives_and_total(&run)),
            None => self.line_to_share().unwrap_or_else(|| {
                panel::farewell(round.board(), &self.session.names(), round.seed())
            }),
        };
        Request::Farewell(Farewell { line, can_resume, was_played })
    }
}
