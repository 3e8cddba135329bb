//! The game that follows this one: a rematch, or the next of a match or a campaign.

use alloc::boxed::Box;
use core::time::Duration;

use super::{Phase, Refusal, Session, new_round};
use crate::{Campaign, Change, Event, Run, Seat, Setup, occasion::Occasion};

/// A new game that is restarted with a lower score than this is not kept.
const WORTH_KEEPING: u32 = 3;

impl Session {
    /// Gives a run the campaign that its next stages come from, which the built-in one does not
    /// need. Without it, a stage that is won is played again, so that the run is not lost.
    #[must_use]
    pub fn with_campaign(self, campaign: &Campaign) -> Self {
        Self { campaign: Some(campaign.clone()), ..self }
    }

    /// The campaign that this game is a stage of, if that is known.
    pub fn campaign(&self) -> Option<&Campaign> {
        self.campaign.as_ref()
    }

    /// The campaign's files may have changed since the game began.
    pub(super) fn run_as_it_began(&self) -> Option<Run> {
        let setup = self.round.setup();
        self.campaign.as_ref().and_then(|campaign| campaign.run_of(setup)).or(setup.run().cloned())
    }

    /// Whether this is part of a match or a run that is not over, and that
    /// [`Command::Restart`](super::Command::Restart) carries on.
    pub fn has_sequel(&self) -> bool {
        let is_match = self.round.setup().wins_needed().is_some();
        self.run().map_or(is_match && self.match_winner().is_none(), |run| !run.is_over())
    }

    /// Whether leaving now keeps something to [resume](Self::resume): this game, or the next of
    /// its match or run.
    pub fn can_be_carried_on(&self) -> bool {
        let save = self.entry().into_save();
        if save.is_unfinished() {
            return save.has_begun();
        }
        self.has_sequel() && self.sequel(Duration::ZERO).entry().save().has_begun()
    }

    /// Stores the next game of a match or a run. Call it before this game is stored as finished,
    /// which removes its save.
    pub(super) fn store_sequel(&mut self, now: Duration) {
        if !self.is_hosted() && self.has_sequel() {
            self.events.push(Event::Store(Change::Keep(Box::new(self.sequel(now).entry()))));
        }
    }

    /// The next game of a match or a run. Its id depends only on this game's id and on which person
    /// won, if any, so storing it twice does not make two games.
    pub(crate) fn sequel(&self, now: Duration) -> Self {
        let person = self.round.setup().people().find(|&worm| self.winner() == Some(worm));
        let winner = person.map_or(0, |worm| worm as u64 + 1);
        let id = ((self.game_id ^ self.game_id >> 29) | 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let has_bot = self.round.setup().seats().contains(&Seat::Bot);
        let chosen_seed = self.chosen_seed.map(|seed| seed.wrapping_add(has_bot.into()));
        Self { chosen_seed, ..self.rematch(chosen_seed, id ^ winner, now) }
    }

    fn next_setup(&self) -> Setup {
        let setup = self.round.setup();
        let (Some(began), Some(run)) = (self.run_as_it_began(), self.run()) else {
            return setup.clone();
        };
        let run = if self.would_give_up() { run.after(false, 0) } else { run };
        if run.is_over() {
            let fresh = Run { lives: run.difficulty.lives(), score: 0, ..began };
            return setup.clone().on(Occasion::Stage(fresh));
        }
        if run.stage == began.stage {
            return setup.clone().on(Occasion::Stage(run));
        }
        let campaign = self.campaign.as_ref().filter(|it| it.source() == run.source);
        campaign.and_then(|it| it.setup(run)).unwrap_or_else(|| setup.clone())
    }

    pub(super) fn rematch(&self, seed: Option<u64>, random: u64, now: Duration) -> Self {
        let round = new_round(self.next_setup(), seed, random);
        let mut next = Self::of(round, random, self.campaign.clone(), now);
        if self.carries_its_tally() {
            next.tally.clone_from(&self.tally);
        }
        Self { chosen_seed: self.chosen_seed, players: self.players.clone(), ..next }
    }

    /// A new match starts level, and each stage has its own worms.
    pub(crate) fn carries_its_tally(&self) -> bool {
        self.match_winner().is_none() && self.round.setup().run().is_none()
    }

    fn would_give_up(&self) -> bool {
        self.phase != Phase::Ended && self.round.board().ticks() > 0
    }

    pub(super) fn restart(
        &mut self,
        seed: Option<u64>,
        random: u64,
        now: Duration,
    ) -> Result<(), Refusal> {
        if self.would_give_up() && self.run().is_some_and(|run| run.lives == 1) {
            return Err(Refusal::LastLife);
        }
        let setup = self.round.setup();
        if self.would_give_up() && setup.wins_needed().is_some() && setup.people().count() > 0 {
            return Err(Refusal::MidMatch);
        }
        let (entry, mut events) = (Box::new(self.entry()), self.take_events());
        let save = entry.save();
        let moves_on = !save.is_unfinished() && self.has_sequel();
        let next = if moves_on { self.sequel(now) } else { self.rematch(seed, random, now) };
        let is_false_start = save.score() < WORTH_KEEPING && !self.was_resumed;
        // The new game carries on a run, or a match between its games, so drop the old save.
        let is_second_copy = save.setup().run().is_some() || save.replay().ticks() == 0;
        let kept = Some(next.entry()).filter(|next| next.save().has_begun());
        events.extend(kept.map(|next| Event::Store(Change::Keep(next.into()))));
        if save.is_unfinished() && save.has_begun() {
            let change =
                if is_false_start || is_second_copy { Change::Remove } else { Change::Keep };
            events.push(Event::Store(change(entry)));
        }
        *self = Self { events, ..next };
        Ok(())
    }
}
