//! The screen of a game in progress: actions become a session's commands, and its events become
//! sounds and jobs.

mod bots;
mod buttons;
mod events;
mod naming;
mod view;
mod words;

use std::time::Duration;

use crossterm::event::KeyCode;
use naming::{NamePrompt, Typed};
use nibbles_core::{Aim, Click};
use nibbles_play::{Campaign, Change, Command, Entry, Ghost, Pace, Phase, Session, Setup};
use ratatui::layout::Size;

use super::{Context, Screen, Watch, finale::Finale, moments::Moments, story};
use crate::{
    bot::{self, Answer},
    choices::Choice,
    draw::{Canvas, Mark, needed_size},
    keys::Action,
    storage::Job,
};

const MARK_TIME: Duration = Duration::from_millis(400);
/// For this long after the end, a click is taken to be a late attempt to steer.
const LATE_CLICK_TIME: Duration = Duration::from_millis(700);
/// And for this long, so is a letter that steers.
const LATE_KEY_TIME: Duration = Duration::from_millis(300);

pub struct Play {
    session: Session,
    campaign: Option<Campaign>,
    /// A ghost that the player asked for, rather than their own best.
    challenger: Option<Ghost>,
    shows_path: bool,
    /// Whether anyone has steered with letters, which lie next to the keys for other things.
    uses_letters: bool,
    /// Tells this game's answers from those of an earlier one.
    serial: u64,
    game: Extras,
}

/// What the screen adds to one game, and forgets at the next.
#[derive(Default)]
struct Extras {
    /// The last click, and when it fades.
    click: Option<(Mark, Duration)>,
    last_tick: Duration,
    moments: Moments,
    /// Whether it has passed the best score.
    is_best: bool,
    ghost: Option<Ghost>,
    prompt: Option<NamePrompt>,
    was_asked_for_name: bool,
    /// The last notice of a refused command, which is untrue once the game has ended.
    refusal: Option<String>,
}

impl Play {
    pub fn new(setup: Setup, chosen_seed: Option<u64>, context: &mut Context) -> Self {
        Self::of(
            Session::new(setup, chosen_seed, (context.preferences.random)(), context.now),
            context,
        )
    }

    /// The error is for the player.
    pub fn resume(entry: Entry, context: &mut Context) -> Result<Self, String> {
        let setup = entry.save().setup();
        if bot::worms(setup.seats()).count() > context.preferences.bots {
            return Err("This game has a bot: carry it on with --resume --bot COMMAND.".into());
        }
        let campaign = setup.run().map(|run| (context.preferences.load_campaign)(&run.source));
        let campaign = campaign.transpose()?;
        let play = Self::of(Session::resume(entry, context.now), context);
        Ok(campaign.iter().fold(play, Self::in_campaign))
    }

    pub fn race(ghost: Ghost, pace: Option<Pace>, context: &mut Context) -> Self {
        let mut play = Self::new(
            pace.into_iter().fold(ghost.setup(), Setup::with_pace),
            Some(ghost.seed()),
            context,
        );
        play.challenger = Some(ghost);
        context.preferences.choices.give(Choice::Ghost, Some("yes"));
        play.find_ghost(context);
        play
    }

    pub fn in_campaign(self, campaign: &Campaign) -> Self {
        Self {
            session: self.session.with_campaign(campaign),
            campaign: Some(campaign.clone()),
            ..self
        }
    }

    /// The screen to open, or else a notice of why there is none.
    pub fn open(play: Result<Self, String>, context: &mut Context) -> Option<Box<dyn Screen>> {
        Some(Box::new(play.inspect_err(|reason| context.notify(reason)).ok()?))
    }

    fn of(session: Session, context: &mut Context) -> Self {
        let mut play = Self {
            uses_letters: session.player_worms().len() > 1,
            session,
            campaign: None,
            challenger: None,
            shows_path: false,
            serial: 0,
            game: Extras::default(),
        };
        play.begin(context);
        play
    }

    fn begin(&mut self, context: &mut Context) {
        context.games_begun += 1;
        (self.serial, self.game) = (context.games_begun, Extras::default());
        self.find_ghost(context);
        self.ask_bots(context);
    }

    /// Goes on to another game, or to the end of the campaign.
    fn go_on(&mut self, command: Command, context: &mut Context) -> Option<Box<dyn Screen>> {
        if let Some(run) = self.session.run().filter(|run| run.is_complete()) {
            return Some(Box::new(Finale::new(run, context)));
        }
        self.note_farewell(false, context);
        self.order(command, context)?;
        context.store(Job::ReadLibrary);
        self.begin(context);
        None
    }
}

impl Screen for Play {
    fn needed_size(&self, context: &Context) -> Size {
        needed_size(self.session.round().setup().rules().arena(), context.theme)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, context: &Context) {
        self.scene(context).draw(canvas);
    }

    fn takes_key(&mut self, key: KeyCode, context: &mut Context) -> bool {
        let Some(prompt) = &mut self.game.prompt else { return false };
        let steers = matches!(context.preferences.keys.action(key), Some(Action::Steer(..)));
        let is_lower_case = key.as_char().is_some_and(char::is_lowercase);
        let is_late =
            self.uses_letters && is_lower_case && context.now < self.game.last_tick + LATE_KEY_TIME;
        match if steers && is_late { Typed::NotYet } else { prompt.take(key) } {
            Typed::NotYet => return true,
            Typed::Nothing => {}
            Typed::Name(name) => {
                context.store(Job::Change(Change::Keep(Box::new(
                    self.session.entry().with_name(&name),
                ))));
                context.store(Job::ReadLibrary);
            }
        }
        self.game.prompt = None;
        true
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Box<dyn Screen>> {
        // Only a click gets here while a name is asked for, and it accepts the name.
        if self.takes_key(KeyCode::Enter, context) {
            return None;
        }
        let random = context.preferences.random;
        let command = match (action, self.session.phase()) {
            (Action::Restart, _) | (Action::Select, Phase::Ended) => {
                return self.go_on(Command::Restart { random: random() }, context);
            }
            (Action::Retry, Phase::Ended) => {
                return self.go_on(Command::Retry { random: random() }, context);
            }
            (Action::Watch, Phase::Ended) => {
                self.game.moments.clear();
                return Some(Box::new(Watch::new(self.session.entry().into_save(), context)));
            }
            (Action::Path, _) => {
                self.shows_path ^= true;
                return None;
            }
            (Action::Ghost, _) => {
                context.change(Choice::Ghost, true);
                context.notify(&format!(
                    "Ghosts: {}.",
                    context.preferences.choices.describe(Choice::Ghost)
                ));
                return None;
            }
            (Action::Steer(player, way), _) => {
                self.uses_letters |= matches!(player, 1 | 2);
                Command::Steer { player, input: way.into() }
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
        let command = match self.session.phase() {
            Phase::Ended if self.session.has_sequel() => {
                return drop(self.act(Action::Restart, context));
            }
            // The click that brings the window back was not aimed.
            Phase::Paused => Command::Resume,
            _ => Command::Steer { player: 0, input: click.into() },
        };
        let mark = match self.order(command, context) {
            Some(Aim::Toward(way)) => Mark::Click(click, way),
            Some(Aim::StraightBack) => Mark::IgnoredClick(click),
            _ => return,
        };
        self.game.click = Some((mark, context.now + MARK_TIME));
    }

    fn takes_clicks(&self, context: &Context) -> bool {
        self.session.phase() != Phase::Ended || context.now >= self.game.last_tick + LATE_CLICK_TIME
    }

    fn library_has_changed(&mut self, context: &mut Context) {
        self.find_ghost(context);
        self.ask_for_name(context);
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        self.hear(answer, context);
    }

    fn deadline(&self) -> Option<Duration> {
        let fades = self.game.click.map(|(_, fades)| fades);
        [self.session.deadline(), self.game.moments.deadline(), fades].into_iter().flatten().min()
    }

    fn advance(&mut self, context: &mut Context) {
        self.game.moments.advance(context.now);
        self.session.advance(context.now);
        self.pass_on_events(context);
    }

    fn pause(&mut self, context: &mut Context) {
        self.order(Command::Pause, context);
    }

    fn close(&mut self, context: &mut Context) {
        self.order(Command::Leave, context);
        self.note_farewell(self.session.can_be_carried_on(), context);
    }
}
