//! Giving the session commands, and acting on what it, the bots and the library report.

use std::time::Duration;

use nibbles_core::{Input, Tick};
use nibbles_play::{Command, Event, Ghost, Library, Phase, Refusal, Seat, text::RECORDING_STOPPED};

use super::{Outbox, Play, Request, RunTotals};
use crate::{Effect, Question, draw::Moment, keys::Action};

impl Play {
    /// Says whether it was obeyed. If not, the player has been told why.
    pub(super) fn command(
        &mut self,
        command: Command,
        now: Duration,
        out: &mut Outbox<'_>,
    ) -> bool {
        let answer = self.session.command(command, now);
        self.pass_on_events(now, out);
        let notice = match answer {
            Ok(_) => return true,
            Err(refusal @ Refusal::PilotIsSteering) => {
                format!("{refusal} {} takes the worm back.", out.keys.label(Action::Pilot))
            }
            Err(refusal) => refusal.to_string(),
        };
        out.notify(&*self.game.refusal.insert(notice));
        false
    }

    pub(super) fn withdraw_refusal(&mut self, out: &mut Outbox<'_>) {
        out.requests.extend(self.game.refusal.take().map(Request::Withdraw));
    }

    pub(super) fn pass_on_events(&mut self, now: Duration, out: &mut Outbox<'_>) {
        for event in self.session.take_events() {
            self.viewport.react(&event, now, out);
            match event {
                Event::Ticked(tick) => self.after(&tick, now, out),
                Event::Late(worm) => {
                    out.notify(format!(
                        "{} was late, so its worm went straight on.",
                        self.session.names()[worm]
                    ));
                }
                Event::RecordingStopped => out.notify(RECORDING_STOPPED),
                Event::Store(change) => out.effect(Effect::Store(change)),
                Event::Cue(_) => {}
            }
        }
        match self.session.phase() {
            Phase::Paused => self.viewport.moments.clear(),
            Phase::Ended if self.game.ending.is_none() => {
                self.withdraw_refusal(out);
                self.game.ending = self.ending();
            }
            _ => {}
        }
    }

    fn after(&mut self, tick: &Tick, now: Duration, out: &mut Outbox<'_>) {
        self.game.ghost.iter_mut().for_each(|ghost| _ = ghost.follow(self.session.round()));
        self.questions().into_iter().for_each(|question| out.effect(question));
        let is_beaten = |library: &Library| library.is_beaten_by(self.session.entry().save());
        let has_scored = tick.ate() || tick.bonus_events().next().is_some();
        if has_scored
            && !self.game.has_passed_the_best
            && self.library.as_deref().is_some_and(is_beaten)
        {
            self.game.has_passed_the_best = true;
            self.viewport.moments.begin(Moment::NewBest, now);
        }
    }

    /// Shows each bot the game as it stands.
    pub fn questions(&self) -> Vec<Effect> {
        let (round, game) = (self.session.round(), self.game.id);
        let worms = round.setup().seats().iter().enumerate().filter(|seat| *seat.1 == Seat::Bot);
        let (time, seed, board) = (self.session.step_time(), Some(round.seed()), round.board());
        let question =
            |(bot, (worm, _))| Question { bot, worm, game, seed, board: board.clone(), time };
        worms.enumerate().map(|seat| Effect::Ask(question(seat).into())).collect()
    }

    pub(super) fn take_answer(
        &mut self,
        question: &Question,
        answer: Result<Input, String>,
        now: Duration,
        out: &mut Outbox<'_>,
    ) {
        let (worm, tick) = (question.worm, question.board.ticks());
        let command = match answer {
            _ if question.game != self.game.id => return,
            Ok(input) => Command::Answer { worm, tick, input },
            Err(fault) => {
                out.notify(format!("{fault}."));
                let seed = self.session.round().seed();
                out.request(Request::BotFault(format!("Seed {seed} is lost: {fault}.")));
                Command::Resign { worm }
            }
        };
        self.command(command, now, out);
    }

    /// Works out all that depends on the stored games.
    pub(super) fn consult_library(&mut self) {
        let (round, entry) = (self.session.round(), self.session.entry());
        // The ghost does not change once the race is on.
        if self.game.ghost.is_none() && entry.save().is_unfinished() || round.board().ticks() == 0 {
            let own_best = || Ghost::new(self.library.as_ref()?.best_earlier_run(&entry)?.clone());
            self.game.ghost = self.challenger.clone().or_else(own_best);
            self.game.ghost.take_if(|ghost| !ghost.follow(round));
        }
        if let Some(library) = &self.library {
            if let Some(campaign) = self.session.campaign().filter(|_| self.run_totals.is_none()) {
                self.run_totals = Some(RunTotals::before(entry.save(), campaign, library));
            }
            let best = library.best(round.setup());
            let best = best.map(|it| format!("{} {}", it.score(), it.name().unwrap_or_default()));
            let streak =
                round.setup().date().map(|date| ("Streak", library.streak(date).to_string()));
            self.bests =
                best.map(|it| ("Best", it.trim_end().into())).into_iter().chain(streak).collect();
        }
        self.game.ending = self.ending();
    }
}
