//! Carrying out what the screens ask for.

use std::time::Duration;

use nibbles_play::{Cue, Entry, Seat, Session, Setup};

use super::App;
use crate::{
    Destination, Effect, Opening, Sound,
    choices::{Choice, Choices},
    draw::Targets,
    random::Random,
    screens::{Map, Online, Outbox, Play, Request, Screen, Watch},
};

const NOTICE_TIME: Duration = Duration::from_secs(5);

impl App {
    /// Calls the top screen, and then does what it asked for.
    pub(super) fn with_top(
        &mut self,
        call: impl FnOnce(&mut dyn Screen, Duration, &mut Outbox<'_>),
    ) {
        self.with_screen(self.screens.len().wrapping_sub(1), call);
    }

    pub(super) fn with_screen(
        &mut self,
        place: usize,
        call: impl FnOnce(&mut dyn Screen, Duration, &mut Outbox<'_>),
    ) {
        let Some(screen) = self.screens.get_mut(place) else { return };
        let mut out = Outbox { keys: &self.keys, requests: Vec::new() };
        call(screen.as_mut(), self.now, &mut out);
        out.requests.into_iter().for_each(|request| self.carry_out(request));
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Open(opening) => self.start(*opening),
            Request::Show(screen) => self.show(screen),
            Request::Close => self.go_back(),
            Request::Act(action) => self.with_top(|screen, now, out| screen.act(action, now, out)),
            Request::Notify(notice) => self.notify(notice),
            Request::Withdraw(notice) => _ = self.notice.take_if(|(shown, _)| *shown == notice),
            Request::Edit(choice, edit) => self.change(choice, |all| all.edit(choice, edit)),
            Request::Set(choice, word) => self.change(choice, |all| all.set(choice, &word)),
            Request::Sound(cue) => self.effects.extend(match (self.choices.sound(), cue) {
                (Sound::On, _) => Some(Effect::Sound(cue)),
                (Sound::Off, _) | (_, Cue::Wall(_) | Cue::Portal) => None,
                (Sound::Bell, _) => Some(Effect::Bell),
            }),
            Request::Effect(effect) => {
                self.is_library_stale |= matches!(effect, Effect::Store(_));
                self.effects.push(effect);
            }
            Request::BotFault(fault) => self.bot_faults.push(fault),
            Request::Farewell(farewell) => match &mut self.farewell {
                Some(earlier) if !farewell.was_played => earlier.can_resume |= farewell.can_resume,
                _ => self.farewell = Some(farewell),
            },
        }
    }

    fn start(&mut self, opening: Opening) {
        let (now, id, random) = (self.now, self.random.next(), Random(self.random.next()));
        let session = |setup: Setup, seed| Session::new(setup, seed, id, now);
        let play = match opening {
            Opening::Watch(save, tick) => return self.show(Box::new(Watch::new(save, tick, now))),
            Opening::Map(campaign, seed) => return self.show(Box::new(Map::new(campaign, seed))),
            Opening::Room(destination, role) => {
                self.show(Box::new(Online::new(
                    role,
                    matches!(destination, Destination::Host(_)),
                    &self.choices.name.value,
                    random,
                )));
                return self.effects.push(Effect::Connect(destination));
            }
            Opening::Play(setup, seed) => Play::new(session(setup, seed), random),
            Opening::Race(ghost, pace) => {
                self.choices.ghost.value = true;
                let setup = pace.into_iter().fold(ghost.setup(), Setup::with_pace);
                Play::new(session(setup, Some(ghost.seed())), random).against(*ghost)
            }
            Opening::Stage(campaign, stage, seed) => {
                let Some(setup) = campaign.start(stage, self.choices.difficulty.value) else {
                    return self.notify(format!("The campaign has no stage {stage}."));
                };
                Play::new(session(setup, seed).with_campaign(&campaign), random)
            }
            Opening::Resume(entry, _) if bots_in(&entry) > self.bots => {
                let advice = "This game has a bot: carry it on with --resume --bot COMMAND.";
                return self.notify(advice.into());
            }
            Opening::Resume(entry, None) if is_from_a_folder(&entry) => {
                return self.effects.push(Effect::FindCampaign(entry.into()));
            }
            Opening::Resume(entry, campaign) => {
                let session = Session::resume(entry, now);
                Play::new(campaign.iter().fold(session, Session::with_campaign), random)
            }
        };
        let questions = play.questions();
        self.show(Box::new(play));
        self.effects.extend(questions);
    }

    fn show(&mut self, screen: Box<dyn Screen>) {
        self.pause();
        self.screens.push(screen);
        self.top_has_changed();
    }

    pub(super) fn close_top(&mut self) {
        self.with_top(|screen, now, out| screen.close(now, out));
        self.screens.pop();
    }

    pub(super) fn go_back(&mut self) {
        self.close_top();
        self.top_has_changed();
    }

    fn top_has_changed(&mut self) {
        self.frame.iter_mut().for_each(|(_, targets)| *targets = Targets::default());
        // Another program may have stored games meanwhile.
        self.is_library_stale = true;
        self.refresh();
    }

    pub(super) fn refresh(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.refresh(&self.choices, &self.known);
        }
    }

    pub(super) fn change(&mut self, choice: Choice, change: impl FnOnce(&mut Choices)) {
        let before = self.choices.clone();
        change(&mut self.choices);
        self.effects.extend(self.remembered.update(choice, &before, &self.choices));
        self.refresh();
    }

    pub(super) fn notify(&mut self, notice: String) {
        self.notice = Some((notice, self.now.saturating_add(NOTICE_TIME)));
    }
}

fn is_from_a_folder(entry: &Entry) -> bool {
    entry.save().setup().run().is_some_and(|run| !run.source.is_empty())
}

fn bots_in(entry: &Entry) -> usize {
    entry.save().setup().seats().iter().filter(|&&seat| seat == Seat::Bot).count()
}
