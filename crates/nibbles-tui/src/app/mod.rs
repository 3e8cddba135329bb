//! The screens, as a state machine. Gestures and the time go in; frames and effects come out.
//! It touches no terminal, clock, speaker or disk, so its tests need none.

mod context;
mod finale;
mod help;
mod list;
mod map;
mod menu;
mod moments;
mod opening;
mod page;
mod play;
mod screen;
mod story;
#[cfg(test)]
mod tests;
mod watch;

use std::time::Duration;

use context::Context;
pub use context::{Effect, Preferences};
use crossterm::event::KeyCode;
use nibbles_core::Direction;
use nibbles_play::Library;
pub use opening::Opening;
use play::Play;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Size},
    style::Style,
};
use screen::Screen;
use watch::Watch;

use crate::{
    bot::Answer,
    choices::OwnMaze,
    draw::{self, Canvas, Targets},
    keys::Action,
    storage::Job,
};

#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    Key(KeyCode),
    Click(Position),
    /// The wheel: -1 for up and 1 for down.
    Scroll(i8),
    /// The player's attention has left the game.
    LookAway,
}

pub struct App {
    /// The menu, then each screen that was opened over it. It is empty after quitting.
    screens: Vec<Box<dyn Screen>>,
    shows_help: bool,
    context: Context,
    size: Size,
    targets: Targets,
}

impl App {
    /// Its clock starts at zero.
    pub fn new(opening: Opening, preferences: Preferences, size: Size) -> Result<Self, String> {
        let mut context = Context::new(preferences);
        let screens = opening.screens(&mut context)?;
        Ok(Self { screens, shows_help: false, context, size, targets: Targets::default() })
    }

    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    pub fn handle(&mut self, gesture: Gesture, now: Duration) {
        self.context.now = now;
        let Some(screen) = self.screens.last_mut() else { return };
        match gesture {
            Gesture::LookAway => screen.pause(&mut self.context),
            Gesture::Key(_) | Gesture::Click(_) if self.shows_help => self.shows_help = false,
            Gesture::Key(key) if screen.takes_key(key, &mut self.context) => {}
            Gesture::Key(key) => match self.context.preferences.keys.action(key) {
                Some(action) if screen.may_be_a_slip(action) => {
                    screen.pause(&mut self.context);
                    let key = self.context.preferences.keys.label(action);
                    self.notify(&format!(
                        "Paused, in case that was a slip. Press {key} again if you meant it."
                    ));
                }
                action => self.obey(action),
            },
            Gesture::Scroll(rows) if screen.scrolls() && !self.shows_help => {
                self.obey(Some(Action::Steer(
                    0,
                    if rows < 0 { Direction::Up } else { Direction::Down },
                )));
            }
            Gesture::Click(cell) if screen.takes_clicks(&self.context) => {
                match (self.targets.action_at(cell), self.targets.plot) {
                    (None, Some(plot)) if plot.area.contains(cell) => {
                        screen.click_in_plot(plot.click_at(cell), &mut self.context);
                    }
                    (action, _) => self.obey(action),
                }
            }
            Gesture::Scroll(_) | Gesture::Click(_) => {}
        }
    }

    fn obey(&mut self, action: Option<Action>) {
        let (fits, can_go_back) = (self.missing_size().is_none(), self.screens.len() > 1);
        let (Some(action), Some(screen)) = (action, self.screens.last_mut()) else { return };
        if screen.deadline().is_none() {
            self.context.clear_notice();
        }
        match action {
            Action::Quit => self.close(),
            Action::Back if can_go_back => {
                self.close_top();
                self.context.store(Job::ReadLibrary);
            }
            Action::Mute => self.context.toggle_mute(),
            _ if !fits => {}
            Action::Help => {
                screen.pause(&mut self.context);
                self.shows_help = true;
            }
            action => {
                if let Some(opened) = screen.act(action, &mut self.context) {
                    if opened.replaces_its_opener() {
                        self.close_top();
                    }
                    self.screens.push(opened);
                    self.targets = Targets::default();
                    self.resize(self.size);
                }
            }
        }
    }

    fn close_top(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.close(&mut self.context);
        }
        self.targets = Targets::default();
    }

    /// Closes every screen, which keeps any game in progress.
    pub fn close(&mut self) {
        while self.is_open() {
            self.close_top();
        }
    }

    /// A window that shrinks may show the game at another scale, so that pauses it.
    pub fn resize(&mut self, size: Size) {
        let has_shrunk = !draw::fits(std::mem::replace(&mut self.size, size), size);
        if (has_shrunk || self.missing_size().is_some())
            && let Some(screen) = self.screens.last_mut()
        {
            screen.pause(&mut self.context);
        }
    }

    /// The size that the top screen needs, if the window is smaller.
    fn missing_size(&self) -> Option<Size> {
        let needed = self.screens.last()?.needed_size(&self.context);
        (!draw::fits(needed, self.size)).then_some(needed)
    }

    pub fn set_library(&mut self, library: Library) {
        self.context.library = Some(library);
        self.screens.iter_mut().for_each(|screen| screen.library_has_changed(&mut self.context));
    }

    pub fn hear(&mut self, answer: Answer, now: Duration) {
        self.context.now = now;
        if let Some(screen) = self.screens.last_mut() {
            screen.answered(answer, &mut self.context);
        }
    }

    pub fn complaints(&self) -> &[String] {
        &self.context.complaints
    }

    pub fn set_own_mazes(&mut self, mazes: Vec<OwnMaze>) {
        self.context.preferences.choices.own_mazes = mazes;
    }

    pub fn notify(&mut self, notice: &str) {
        self.context.notify(notice);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.screens.last()?.deadline()
    }

    /// Does what is due, which is at most one tick.
    pub fn advance(&mut self, now: Duration) {
        self.context.now = now;
        if self.deadline().is_some_and(|deadline| deadline <= now)
            && let Some(screen) = self.screens.last_mut()
        {
            self.context.expire_notice();
            screen.advance(&mut self.context);
        }
    }

    pub fn may_make_sound(&self) -> bool {
        !self.context.preferences.is_muted && self.deadline().is_some()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.context.effects)
    }

    /// The line that stays in the scrollback, if a game was played or watched.
    pub fn farewell(&self, is_saved: bool) -> Option<String> {
        let (line, is_unfinished) = self.context.farewell.as_ref()?;
        let advice =
            if *is_unfinished && is_saved { " Carry on with: nibbles-tui --resume" } else { "" };
        Some(format!("{line}{advice}"))
    }

    pub fn draw(&mut self) -> Buffer {
        let mut canvas = Canvas::new(self.size, self.context.theme, &self.context.preferences.keys);
        if let Some(needed) = self.missing_size() {
            let lines =
                [format!("Needs {needed}."), format!("The window is too small: {}.", self.size)];
            canvas.write_wrapped(canvas.area(), &lines, Style::new());
        } else if let Some(screen) = self.screens.last() {
            screen.draw(&mut canvas, &self.context);
            if self.shows_help {
                help::draw(&mut canvas);
            }
        }
        self.targets = canvas.targets;
        canvas.buffer
    }
}
