//! The screen of a game in progress: actions become a session's commands, and its events become
//! sounds and jobs.

mod view;

use std::time::Duration;

use nibbles_core::{Aim, Click};
use nibbles_play::{Command, Entry, Event, Library, Phase, Refusal, Session, Setup};
use ratatui::layout::Size;

use super::{Context, Screen, Watch, moments::Moments, story};
use crate::{
    draw::{Canvas, Mark, Moment, needed_size},
    keys::Action,
    storage::Job,
    text::RECORDING_STOPPED,
};

const MARK_TIME: Duration = Duration::from_millis(400);
/// For this long after the end, a click is taken to be a late attempt to steer.
const LATE_CLICK_TIME: Duration = Duration::from_millis(700);

pub struct Play {
    session: Session,
    /// The last click, and when it fades.
    click: Option<(Mark, Duration)>,
    shows_path: bool,
    last_tick: Duration,
    moments: Moments,
    /// Whether anyone has steered with letters, which lie next to the keys for other things.
    uses_letters: bool,
    /// Whether this game has passed the best score.
    is_best: bool,
}

impl Play {
    pub fn new(setup: Setup, chosen_seed: Option<u64>, context: &Context) -> Self {
        Self::of(Session::new(setup, chosen_seed, (context.preferences.random)(), context.now))
    }

    pub fn resume(entry: Entry, context: &Context) -> Self {
        Self::of(Session::resume(entry, context.now))
    }

    fn of(session: Session) -> Self {
        Self {
            uses_letters: session.player_worms().len() > 1,
            session,
            click: None,
            shows_path: false,
            last_tick: Duration::ZERO,
            moments: Moments::default(),
            is_best: false,
        }
    }

    fn order(&mut self, command: Command, context: &mut Context) -> Aim {
        let answer = self.session.command(command, context.now);
        self.pass_on_events(context);
        match answer {
            Err(refusal @ Refusal::PilotIsSteering) => {
                let key = context.preferences.keys.label(Action::Pilot);
                context.notify(&format!("{refusal} {key} takes the worm back."));
            }
            Err(refusal) => context.notify(&refusal.to_string()),
            Ok(_) => {}
        }
        answer.unwrap_or(Aim::Nowhere)
    }

    fn pass_on_events(&mut self, context: &mut Context) {
        for event in self.session.take_events() {
            self.moments.react(&event, context);
            match event {
                Event::Ticked(tick) => {
                    self.last_tick = context.now;
                    if (tick.ate() || tick.bonus_events().next().is_some()) && !self.is_best {
                        self.look_for_best(context);
                    }
                }
                Event::RecordingStopped => context.notify(RECORDING_STOPPED),
                Event::Store(change) => {
                    let save = change.entry().save();
                    let is_over = !save.is_unfinished();
                    context.store(Job::Record(Box::new(save.replay().clone())));
                    context.store(Job::Change(change));
                    if is_over {
                        context.store(Job::ReadLibrary);
                    }
                }
                _ => {}
            }
        }
        self.click.take_if(|(_, fades)| *fades <= context.now || self.session.deadline().is_none());
        if self.session.phase() == Phase::Paused {
            self.moments.clear();
        }
    }

    fn look_for_best(&mut self, context: &Context) {
        let is_beaten = |library: &Library| library.is_beaten_by(self.session.entry().save());
        self.is_best = context.library.as_ref().is_some_and(is_beaten);
        if self.is_best {
            self.moments.begin(Moment::NewBest, context.now);
        }
    }

    fn is_mid_match(&self) -> bool {
        self.session.round().setup().wins_needed().is_some()
            && self.session.match_winner().is_none()
    }

    fn restart(&mut self, context: &mut Context) {
        self.note_farewell(false, context);
        (self.click, self.is_best) = (None, false);
        self.moments.clear();
        self.order(Command::Restart((context.preferences.random)()), context);
    }

    fn note_farewell(&self, can_carry_on: bool, context: &mut Context) {
        let round = self.session.round();
        // A rematch that never began is not the game that the player remembers.
        let has_begun = round.board().ticks() > 0;
        if has_begun || context.farewell.is_none() {
            let line = story::farewell(round.board(), round.seed());
            context.farewell = Some((line, can_carry_on && has_begun));
        }
    }
}

impl Screen for Play {
    fn needed_size(&self, context: &Context) -> Size {
        needed_size(self.session.round().setup().rules().arena(), context.theme)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        self.scene(context).draw(canvas);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        let command = match (action, self.session.phase()) {
            (Action::Restart, _) | (Action::Select, Phase::Ended) => {
                self.restart(context);
                return None;
            }
            (Action::Watch, Phase::Ended) => {
                self.moments.clear();
                return Some(Box::new(Watch::new(self.session.entry().into_save(), context)));
            }
            (Action::Path, _) => {
                self.shows_path ^= true;
                return None;
            }
            (Action::Steer(player, way), _) => {
                self.uses_letters |= matches!(player, 1 | 2);
                Command::Steer(player, way.into())
            }
            (Action::Pause | Action::Select, Phase::Paused) => Command::Resume,
            (Action::Pause, _) => Command::Pause,
            (Action::Pilot, _) => {
                context.clear_notice();
                Command::TogglePilot
            }
            (Action::Faster, _) => Command::Faster,
            (Action::Slower, _) => Command::Slower,
            _ => return None,
        };
        self.order(command, context);
        None
    }

    fn may_be_a_slip(&self, action: Action) -> bool {
        matches!(action, Action::Quit | Action::Restart | Action::Pilot)
            && matches!(self.session.phase(), Phase::Ready | Phase::Running)
            && self.uses_letters
            && !self.session.is_only_watched()
    }

    fn click_in_plot(&mut self, click: Click, context: &mut Context) {
        // The click that brings the window back was not aimed.
        let is_paused = self.session.phase() == Phase::Paused;
        let command = if is_paused { Command::Resume } else { Command::Steer(0, click.into()) };
        let mark = match self.order(command, context) {
            Aim::Toward(way) => Mark::Click(click, way),
            Aim::StraightBack => Mark::IgnoredClick(click),
            _ => return,
        };
        self.click = Some((mark, context.now + MARK_TIME));
    }

    fn takes_clicks(&self, context: &Context) -> bool {
        self.session.phase() != Phase::Ended || context.now >= self.last_tick + LATE_CLICK_TIME
    }

    fn deadline(&self) -> Option<Duration> {
        let fades = self.click.map(|(_, fades)| fades);
        [self.session.deadline(), self.moments.deadline(), fades].into_iter().flatten().min()
    }

    fn advance(&mut self, context: &mut Context) {
        self.moments.advance(context.now);
        self.session.advance(context.now);
        self.pass_on_events(context);
    }

    fn pause(&mut self, context: &mut Context) {
        self.order(Command::Pause, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.order(Command::Leave, context);
        self.note_farewell(
            self.session.entry().save().is_unfinished() || self.is_mid_match(),
            context,
        );
    }
}
