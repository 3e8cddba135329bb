//! The screens, and what each is given and can ask for.

pub mod help;
mod list;
mod live;
mod map;
mod menu;
mod moments;
mod naming;
mod online;
mod page;
mod panel;
mod play;
mod summary;
mod watch;

use std::{sync::Arc, time::Duration};

pub use map::Map;
pub use menu::Menu;
use nibbles_core::Click;
use nibbles_play::{Cue, Date, Entry, Library, Save};
pub use online::Online;
pub use play::Play;
use ratatui::layout::Size;
pub use watch::Watch;

use crate::{
    Effect, Input, Key, Opening,
    choices::{Choice, Choices, Edit},
    draw::{Canvas, Theme},
    keys::{Action, Keys},
};

const PIECES_TO_LEARN: u32 = 4;

/// A screen changes nothing but itself. It asks for the rest through an [`Outbox`].
pub trait Screen: Send {
    /// Works out what to show. It is called when the screen comes to the top, and whenever either
    /// argument changes while it is there.
    fn refresh(&mut self, _: &Choices, _: &Known) {}
    fn draw(&self, canvas: &mut Canvas<'_>);
    fn act(&mut self, _: Action, _now: Duration, _: &mut Outbox<'_>) {}

    fn needed_size(&self, _: Theme) -> Size {
        page::NEEDED
    }
    /// Sees a key before it becomes an action, and says whether it took it.
    fn take_key(&mut self, _: Key, _now: Duration, _: &mut Outbox<'_>) -> bool {
        false
    }
    /// Sees a wish to go back or to quit, and says whether it has asked to hear it again first.
    fn objects_to(&mut self, _: Action, _: &mut Outbox<'_>) -> bool {
        false
    }
    /// Whether a click now would be meant, rather than left over from play.
    fn takes_clicks(&self, _now: Duration) -> bool {
        true
    }
    fn click_in_plot(&mut self, _: Click, _now: Duration, _: &mut Outbox<'_>) {}
    /// Takes an input that only one kind of screen has a use for.
    fn receive(&mut self, _: Input, _now: Duration, _: &mut Outbox<'_>) {}
    /// When `advance` next has something to do. It is `None` when nothing moves.
    fn deadline(&self) -> Option<Duration> {
        None
    }
    fn advance(&mut self, _now: Duration, _: &mut Outbox<'_>) {}
    /// Whether a game is under way. It is stored every few seconds, which no screen needs to see.
    fn is_mid_game(&self) -> bool {
        false
    }
    fn pause(&mut self, _now: Duration, _: &mut Outbox<'_>) {}
    fn close(&mut self, _now: Duration, _: &mut Outbox<'_>) {}
}

/// What the program has said so far about the stored games and the date.
#[derive(Default)]
pub struct Known {
    pub library: Option<Arc<Library>>,
    pub today: Option<Date>,
    /// Since 1970.
    pub time: Duration,
}

impl Known {
    /// Whether the player has yet to eat a few pieces in one game, and so is shown how a click steers.
    pub fn is_newcomer(&self) -> bool {
        let Some(library) = &self.library else { return false };
        let games = [library.unfinished(), library.recent(), library.bests()]
            .into_iter()
            .chain(library.tables());
        let is_practice =
            |save: &Save| save.setup().people().next().is_some() && save.score() >= PIECES_TO_LEARN;
        !games.flatten().map(Entry::save).any(is_practice)
    }
}

/// What a screen can ask of the app.
pub enum Request {
    Open(Box<Opening>),
    Show(Box<dyn Screen>),
    /// Closes the screen that asks.
    Close,
    /// For the screen that is on top by then.
    Act(Action),
    Notify(String),
    /// Takes this notice down, if it is still on show.
    Withdraw(String),
    Edit(Choice, Edit),
    /// With the value as a file spells it.
    Set(Choice, String),
    Sound(Cue),
    Effect(Effect),
    BotFault(String),
    Farewell(Farewell),
}

/// The line to leave behind, if this turns out to be the last game.
pub struct Farewell {
    pub line: String,
    pub can_resume: bool,
    /// A game that was only watched, or never began, does not replace an earlier game's line.
    pub was_played: bool,
}

/// Collects a screen's requests while it handles one input.
pub struct Outbox<'a> {
    /// So that a notice can name the key that is really bound.
    pub keys: &'a Keys,
    pub requests: Vec<Request>,
}

impl Outbox<'_> {
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn open(&mut self, opening: Opening) {
        self.request(Request::Open(opening.into()));
    }

    pub fn show(&mut self, screen: impl Screen + 'static) {
        self.request(Request::Show(Box::new(screen)));
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.request(Request::Notify(notice.into()));
    }

    pub fn effect(&mut self, effect: Effect) {
        self.request(Request::Effect(effect));
    }

    pub fn export(&mut self, save: Save) {
        self.notify("Writing the replay and a GIF...");
        self.effect(Effect::Export(save.into()));
    }
}
