//! The screen of a game in progress: actions become a session's commands, and its events become
//! effects.

mod buttons;
mod ending;
mod events;
mod view;

use std::{sync::Arc, time::Duration};

use ending::Ending;
use nibbles_core::Click;
use nibbles_play::{Command, Ghost, Library, Phase, Run, Session};
use ratatui::layout::Size;

use super::{
    Known, Menu, Outbox, Request, Screen,
    live::Viewport,
    naming::NamePrompt,
    summary::{RunTotals, Summary},
};
use crate::{
    Input, Key, Opening,
    choices::{Choice, Choices, Edit},
    draw::{Canvas, Theme, needed_size},
    keys::Action,
    random::Random,
};

pub struct Play {
    session: Session,
    viewport: Viewport,
    random: Random,
    /// The names that the menu had when it was last asked.
    given_names: Option<Vec<String>>,
    /// The games of the run before this one. It is `None` until the library has been read.
    run_totals: Option<RunTotals>,
    library: Option<Arc<Library>>,
    /// The score to beat, and a daily game's streak.
    bests: Vec<(&'static str, String)>,
    /// A ghost that the player asked for, rather than their own best.
    challenger: Option<Ghost>,
    shows_ghost: bool,
    shows_path: bool,
    mute_label: &'static str,
    /// Whether anyone has steered with letters, which lie next to the keys for other things.
    uses_letters: bool,
    game: ThisGame,
}

/// What the screen adds to one game, and forgets at the next.
#[derive(Default)]
struct ThisGame {
    /// Tells the bots' answers in this game from those in an earlier one.
    id: u64,
    has_passed_the_best: bool,
    ghost: Option<Ghost>,
    /// The last notice of a refused command, which is untrue once the game has ended.
    refusal: Option<String>,
    ending: Option<Ending>,
    /// Whether the summary of the run that it ended has been shown.
    was_summed_up: bool,
    prompt: Option<NamePrompt>,
}

impl Play {
    pub fn new(session: Session, mut random: Random) -> Self {
        Self {
            game: ThisGame { id: random.next(), ..ThisGame::default() },
            uses_letters: session.player_worms().len() > 1,
            session,
            viewport: Viewport::default(),
            random,
            given_names: None,
            run_totals: None,
            library: None,
            bests: Vec::new(),
            challenger: None,
            shows_ghost: true,
            shows_path: false,
            mute_label: "",
        }
    }

    pub fn against(self, ghost: Ghost) -> Self {
        Self { challenger: Some(ghost), ..self }
    }

    /// Goes on to another game, or to the summary of a run that is over.
    fn go_on(&mut self, command: Command, now: Duration, out: &mut Outbox<'_>) {
        let (mut run_totals, game) = (self.run_totals.clone(), self.session.entry().into_save());
        run_totals.iter_mut().for_each(|run_totals| run_totals.add(&game));
        if let Some(run) = self.session.run().filter(Run::is_over)
            && !std::mem::replace(&mut self.game.was_summed_up, true)
        {
            out.requests.extend(run.is_complete().then_some(Request::Close));
            return out.show(Summary::new(run, &run_totals.unwrap_or_default(), now));
        }
        out.request(self.farewell(false));
        if self.command(command, now, out) {
            self.run_totals = run_totals.filter(|_| !self.game.was_summed_up);
            self.game = ThisGame { id: self.random.next(), ..ThisGame::default() };
            self.viewport.moments.clear();
            self.consult_library();
            self.questions().into_iter().for_each(|question| out.effect(question));
        }
    }

    fn people(&self) -> usize {
        self.session.round().setup().people().count()
    }

    /// Whether this key lies so near to those that steer that it may have been hit by mistake.
    fn may_be_a_slip(&self, action: Action) -> bool {
        matches!(action, Action::Quit | Action::Restart | Action::Pilot)
            && self.is_mid_game()
            && self.uses_letters
            && !self.session.is_only_watched()
    }
}

impl Screen for Play {
    fn refresh(&mut self, choices: &Choices, known: &Known) {
        (self.shows_ghost, self.mute_label) = (choices.ghost.value, choices.mute_label());
        self.library.clone_from(&known.library);
        self.viewport.is_newcomer = known.is_newcomer();
        let names = match self.people() {
            1 => vec![choices.name.value.clone()],
            _ => choices.people().into(),
        };
        // A resumed game keeps its own names, until the player changes them.
        let is_nameless = self.session.names() == self.session.round().setup().player_names(&[]);
        if self.given_names.replace(names.clone()).map_or(is_nameless, |last| last != names) {
            self.session.set_names(&names);
        }
        self.consult_library();
    }

    fn needed_size(&self, theme: Theme) -> Size {
        needed_size(self.session.round().setup().rules().arena(), theme)
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.scene(canvas.theme, canvas.keys).draw(canvas);
    }

    fn take_key(&mut self, key: Key, now: Duration, out: &mut Outbox<'_>) -> bool {
        let action = out.keys.action(key);
        if let Some(slip) = action.filter(|&action| self.may_be_a_slip(action)) {
            self.pause(now, out);
            let key = out.keys.label(slip);
            out.notify(format!(
                "Paused, in case that was a slip. Press {key} again if you meant it."
            ));
            return true;
        }
        self.type_name(key, now, out)
    }

    fn act(&mut self, action: Action, now: Duration, out: &mut Outbox<'_>) {
        // Only a click gets here while a name is asked for, and it accepts the name.
        if self.type_name(Key::Enter, now, out) {
            return;
        }
        let random = self.random.next();
        let command = match (action, self.session.phase()) {
            (Action::Restart, _) | (Action::Select, Phase::Ended) => {
                return self.go_on(Command::Restart { random }, now, out);
            }
            (Action::Retry, Phase::Ended) => {
                return self.go_on(Command::Retry { random }, now, out);
            }
            (Action::Watch, Phase::Ended) => {
                self.viewport.moments.clear();
                return out.open(Opening::Watch(self.session.entry().into_save(), None));
            }
            (Action::Share, Phase::Ended) => {
                return out.export(self.session.entry().into_save());
            }
            (Action::Name, _) if self.people() > 1 => return out.show(Menu::names(self.people())),
            (Action::Name, Phase::Ended) if self.people() == 1 => {
                let latest = self.library.as_ref().and_then(|library| library.latest_name());
                let game = self.session.entry().into_save();
                let offer = game.name().or(latest).unwrap_or_default();
                return self.game.prompt = Some(NamePrompt::offering(offer));
            }
            (Action::Path, _) => return self.shows_path ^= true,
            (Action::Ghost, _) => {
                out.request(Request::Edit(Choice::Ghost, Edit::Next));
                return out.notify(if self.shows_ghost { "Ghosts: Off." } else { "Ghosts: On." });
            }
            (Action::Steer(..), _) if self.people() == 0 => return,
            (Action::Steer(player, way), _) => {
                self.uses_letters |= matches!(player, 1 | 2);
                // Spare sets of keys act as the arrows.
                let player = if player < self.people() { player } else { 0 };
                self.viewport.uses_keys |= player == 0;
                Command::Steer { player, input: way.into() }
            }
            (Action::Pause | Action::Select, Phase::Paused) => Command::Resume,
            (Action::Pause, _) => Command::Pause,
            (Action::Pilot, _) => {
                self.withdraw_refusal(out);
                Command::TogglePilot
            }
            (Action::Faster, _) => Command::Faster,
            (Action::Slower, _) => Command::Slower,
            _ => return,
        };
        self.command(command, now, out);
    }

    fn takes_clicks(&self, now: Duration) -> bool {
        self.viewport.takes_clicks(self.session.phase(), now)
    }

    fn click_in_plot(&mut self, click: Click, now: Duration, out: &mut Outbox<'_>) {
        let goes_on = |ending: &Ending| self.session.has_sequel() || ending.run.is_some();
        if self.game.ending.as_ref().is_some_and(goes_on) {
            self.act(Action::Restart, now, out);
        } else if let Some(command) = self.viewport.click(&view::live(&self.session), click, now) {
            self.command(command, now, out);
        }
    }

    fn receive(&mut self, input: Input, now: Duration, out: &mut Outbox<'_>) {
        if let Input::Answer(question, answer) = input {
            self.take_answer(&question, answer, now, out);
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.viewport.moments.deadline_or(self.session.deadline())
    }

    fn advance(&mut self, now: Duration, out: &mut Outbox<'_>) {
        self.viewport.moments.advance(now);
        self.session.advance(now);
        self.pass_on_events(now, out);
    }

    fn is_mid_game(&self) -> bool {
        matches!(self.session.phase(), Phase::Ready | Phase::Running)
    }

    fn pause(&mut self, now: Duration, out: &mut Outbox<'_>) {
        self.command(Command::Pause, now, out);
    }

    fn close(&mut self, now: Duration, out: &mut Outbox<'_>) {
        self.command(Command::Leave, now, out);
        out.request(self.farewell(self.session.can_be_carried_on()));
    }
}
