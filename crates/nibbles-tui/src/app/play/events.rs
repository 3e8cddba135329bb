//! What the screen does about what a session reports.

use nibbles_core::{Aim, Tick};
use nibbles_play::{Change, Command, Daily, Event, Ghost, Library, Phase, Refusal};

use super::{Context, Play, naming::NamePrompt, story};
use crate::{draw::Moment, keys::Action, storage::Job, text::RECORDING_STOPPED};

impl Play {
    /// It is `None` if the command was refused, and the player has been told why.
    pub(super) fn order(&mut self, command: Command, context: &mut Context) -> Option<Aim> {
        let answer = self.session.command(command, context.now);
        self.pass_on_events(context);
        match answer {
            Err(refusal @ Refusal::PilotIsSteering) => {
                let key = context.preferences.keys.label(Action::Pilot);
                context.notify(&format!("{refusal} {key} takes the worm back."));
            }
            Err(refusal) => context.notify(self.game.refusal.insert(refusal.to_string())),
            Ok(_) => {}
        }
        answer.ok()
    }

    pub(super) fn pass_on_events(&mut self, context: &mut Context) {
        for event in self.session.take_events() {
            self.game.moments.react(&event, context);
            match event {
                Event::Ticked(tick) => self.after(&tick, context),
                Event::Late(worm) => {
                    let name = self.session.round().setup().worm_name(worm);
                    context.notify(&format!("{name} was late, so its worm went straight on."));
                }
                Event::RecordingStopped => context.notify(RECORDING_STOPPED),
                Event::Store(change) => store(change, context),
                _ => {}
            }
        }
        self.game
            .click
            .take_if(|(_, fades)| *fades <= context.now || self.session.deadline().is_none());
        match self.session.phase() {
            Phase::Paused => self.game.moments.clear(),
            Phase::Ended => context.withdraw_notice(self.game.refusal.take()),
            _ => {}
        }
        self.ask_for_name(context);
    }

    fn after(&mut self, tick: &Tick, context: &mut Context) {
        self.game.last_tick = context.now;
        self.game.ghost.iter_mut().for_each(|ghost| _ = ghost.follow(self.session.round()));
        self.ask_bots(context);
        let is_beaten = |library: &Library| library.is_beaten_by(self.session.entry().save());
        let has_scored = tick.ate() || tick.bonus_events().next().is_some();
        if has_scored && !self.game.is_best && context.library.as_ref().is_some_and(is_beaten) {
            self.game.is_best = true;
            self.game.moments.begin(Moment::NewBest, context.now);
        }
    }

    /// The ghost does not change once the race is on.
    pub(super) fn find_ghost(&mut self, context: &Context) {
        let (round, entry) = (self.session.round(), self.session.entry());
        if self.game.ghost.is_none() && entry.save().is_unfinished() || round.board().ticks() == 0 {
            let own_best =
                || Ghost::new(context.library.as_ref()?.best_earlier_run(&entry)?.clone());
            self.game.ghost = self.challenger.clone().or_else(own_best);
            self.game.ghost.take_if(|ghost| !ghost.follow(round));
        }
    }

    pub(super) fn ask_for_name(&mut self, context: &Context) {
        if self.session.phase() == Phase::Ended
            && let Some(library) = &context.library
            && !std::mem::replace(&mut self.game.was_asked_for_name, true)
            && library.rank_of(&self.session.entry()).is_some()
        {
            self.game.prompt = Some(NamePrompt::offering(library.latest_name()));
        }
    }

    /// The line to share about a daily game that has ended.
    pub(super) fn share(&self, context: &Context) -> Option<String> {
        let daily = Daily::on(self.session.round().setup().date()?);
        daily.share(self.session.entry().save(), context.library.as_ref()?)
    }

    pub(super) fn note_farewell(&self, can_carry_on: bool, context: &mut Context) {
        let round = self.session.round();
        let line = match (self.session.run(), &mut context.farewell) {
            (Some(run), _) => story::run_farewell(&run),
            // A game that never began is not the one that the player remembers.
            (None, Some((_, is_kept))) if round.board().ticks() == 0 => {
                *is_kept |= can_carry_on;
                return;
            }
            _ => {
                self.share(context).unwrap_or_else(|| story::farewell(round.board(), round.seed()))
            }
        };
        context.farewell = Some((line, can_carry_on));
    }
}

fn store(change: Change, context: &mut Context) {
    let save = change.entry().save();
    let is_over = !save.is_unfinished();
    context.store(Job::Record(Box::new(save.replay().clone())));
    context.store(Job::Change(change));
    if is_over {
        context.store(Job::ReadLibrary);
    }
}
