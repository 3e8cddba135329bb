//! The stack of screens: it passes inputs to the top one, and draws it.

mod requests;

use std::{fmt, mem, sync::Arc, time::Duration};

use nibbles_core::{Arena, Direction};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::Style,
};

use crate::{
    Effect, Input, Key, Memory, Opening, Settings, Sound,
    choices::{Choice, Choices, Edit, Remembered},
    draw::{self, Canvas, Targets},
    keys::{Action, Keys},
    random::Random,
    screens::{Farewell, Known, Menu, Screen, help},
};

/// Every screen of Nibbles.
///
/// `now` is the time on any steady clock, such as `Instant::elapsed`. Give the app each
/// [input](Self::handle), and [`advance`](Self::advance) it when its [`deadline`](Self::deadline)
/// comes. After either, [`draw`](Self::draw) it and act on its [effects](Self::take_effects).
pub struct App {
    /// The menu, then each screen that was opened over it. It is empty after quitting.
    screens: Vec<Box<dyn Screen>>,
    shows_help: bool,
    settings_file: Option<String>,
    /// With the time after which a tick may remove it. On a still screen it waits for a key.
    notice: Option<(String, Duration)>,
    /// Where the last frame was, and what could be clicked in it.
    frame: Option<(Rect, Targets)>,
    choices: Choices,
    remembered: Remembered,
    keys: Keys,
    bots: usize,
    known: Known,
    is_library_stale: bool,
    random: Random,
    now: Duration,
    effects: Vec<Effect>,
    farewell: Option<Farewell>,
    bot_faults: Vec<String>,
}

impl App {
    /// Opens at the menu. `random` must be a fresh random number: every seed comes from it.
    pub fn new(random: u64) -> Self {
        let mut app = Self {
            screens: vec![Box::new(Menu::title())],
            shows_help: false,
            settings_file: None,
            notice: None,
            frame: None,
            choices: Choices::default(),
            remembered: Remembered::default(),
            keys: Keys::default(),
            bots: 0,
            known: Known::default(),
            is_library_stale: true,
            random: Random(random),
            now: Duration::ZERO,
            effects: Vec::new(),
            farewell: None,
            bot_faults: Vec::new(),
        };
        app.refresh();
        app
    }

    /// Takes on whatever these settings set, until the player chooses otherwise in the menu. They
    /// win over all that was applied or [recalled](Self::recall) before.
    pub fn apply(&mut self, settings: &Settings) {
        self.choices.apply(settings);
        self.keys = settings.keys.clone().unwrap_or_else(|| self.keys.clone());
        self.settings_file = settings.file.clone().or(self.settings_file.take());
        self.bots = settings.bots.unwrap_or(self.bots);
        self.refresh();
    }

    /// Takes on the choices in the text of an earlier [`Effect::Remember`]. Text from a newer
    /// release sets nothing, and the app will not ask to replace it.
    ///
    /// # Errors
    ///
    /// If the text is not of this kind, with the reason.
    pub fn recall(&mut self, memory: Memory, text: &str) -> Result<(), crate::TextError> {
        self.remembered.read(memory, text, &mut self.choices).map_err(crate::TextError)?;
        self.refresh();
        Ok(())
    }

    /// Opens something over the screen that is on top. If it cannot, a notice says why.
    pub fn open(&mut self, opening: Opening, now: Duration) {
        self.now = now;
        self.with_top(|_, _, out| out.open(opening));
    }

    /// Acts on an input.
    pub fn handle(&mut self, input: Input, now: Duration) {
        self.now = now;
        match input {
            Input::Key(_) | Input::Click(..) if self.shows_help => self.shows_help = false,
            Input::Key(key) => self.press(key),
            Input::Click(column, row) => self.click(Position::new(column, row)),
            Input::ScrollUp => self.scroll(Direction::Up),
            Input::ScrollDown => self.scroll(Direction::Down),
            Input::LookAway => self.pause(),
            Input::Quit => self.quit(),
            Input::Notice(notice) => self.notify(notice),
            Input::Date(today, time) => {
                // Ages are shown to the minute.
                let is_news = self.known.time.abs_diff(time).as_secs() >= 60;
                if is_news || self.known.today != Some(today) {
                    (self.known.today, self.known.time) = (Some(today), time);
                    self.refresh();
                }
            }
            Input::Library(library) => {
                self.known.library = Some(Arc::new(*library));
                self.refresh();
            }
            Input::Mazes(folder, files) => {
                self.choices.offer_mazes(folder, files);
                self.refresh();
            }
            input => {
                self.notice.take_if(|(_, until)| *until <= now);
                // A game that another screen covers must still hear from its bots and its room.
                for place in 0..self.screens.len() {
                    self.with_screen(place, |screen, now, out| {
                        screen.receive(input.clone(), now, out)
                    });
                }
            }
        }
    }

    /// When [`advance`](Self::advance) next has something to do. It is `None` while nothing moves.
    pub fn deadline(&self) -> Option<Duration> {
        self.screens.last()?.deadline()
    }

    /// Does what is due, which is at most one tick.
    pub fn advance(&mut self, now: Duration) {
        self.now = now;
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.notice.take_if(|(_, until)| *until <= now);
            self.with_top(|screen, now, out| screen.advance(now, out));
        }
    }

    /// The frame for this area of the terminal. A game pauses if the area is too small for it, or
    /// is smaller than last time, since the plot may then be at another scale.
    pub fn draw(&mut self, area: Rect) -> Buffer {
        let last = self.frame.replace((area, Targets::default()));
        let has_shrunk = last.is_some_and(|(last, _)| !draw::fits(last.as_size(), area.as_size()));
        if has_shrunk || self.missing_size().is_some() {
            self.pause();
        }
        let mut canvas = Canvas::new(area.as_size(), self.choices.theme(), &self.keys);
        if let Some(needed) = self.missing_size() {
            let mut lines = vec![
                format!("Needs {needed}."),
                format!("The window is too small: {}.", area.as_size()),
            ];
            let back = self.keys.label(Action::Back);
            lines.extend((self.screens.len() > 1).then(|| format!("{back} goes back.")));
            canvas.write_wrapped(canvas.area(), &lines, Style::new());
        } else if let Some(screen) = self.screens.last() {
            screen.draw(&mut canvas);
            if let Some((notice, _)) = &self.notice {
                canvas.write_over(canvas.notice_row, notice, canvas.theme.warning);
            }
            if self.shows_help {
                help::draw(&mut canvas, self.settings_file.as_deref());
            }
        }
        self.frame = Some((area, canvas.targets));
        Buffer { area, ..canvas.buffer }
    }

    /// The column and the row of what is selected in the last frame, if anything is. A screen reader
    /// follows the terminal's cursor, so put it there.
    pub fn cursor(&self) -> Option<(u16, u16)> {
        let (area, targets) = self.frame.as_ref()?;
        targets.cursor.map(|at| (area.x + at.x, area.y + at.y))
    }

    /// What it has asked for since the last call, oldest first.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        // Reading replays every stored game, so it waits until a screen could show the result.
        if self.is_library_stale && !self.screens.is_empty() && !self.is_mid_game() {
            self.is_library_stale = false;
            self.effects.push(Effect::ReadLibrary);
        }
        mem::take(&mut self.effects)
    }

    /// Whether an [`Effect::Sound`] may come at any moment, so that a speaker should be ready.
    pub fn may_make_sound(&self) -> bool {
        self.choices.sound() == Sound::On && (self.deadline().is_some() || self.is_mid_game())
    }

    /// The fewest columns and rows in which this arena can be played, with the look as it is now.
    pub fn needed_size(&self, arena: &Arena) -> (u16, u16) {
        let Size { width, height } = draw::needed_size(arena, self.choices.theme());
        (width, height)
    }

    fn is_mid_game(&self) -> bool {
        self.screens.last().is_some_and(|top| top.is_mid_game())
    }

    /// The size that the top screen needs, if the last frame was smaller.
    fn missing_size(&self) -> Option<Size> {
        let needed = self.screens.last()?.needed_size(self.choices.theme());
        (!draw::fits(needed, self.frame.as_ref()?.0.as_size())).then_some(needed)
    }

    fn press(&mut self, key: Key) {
        let mut was_taken = false;
        self.with_top(|screen, now, out| was_taken = screen.take_key(key, now, out));
        if let Some(action) = self.keys.action(key).filter(|_| !was_taken) {
            self.act(action);
        }
    }

    fn click(&mut self, cell: Position) {
        let is_meant = self.screens.last().is_some_and(|top| top.takes_clicks(self.now));
        let frame = self.frame.as_ref().filter(|(area, _)| is_meant && area.contains(cell));
        let Some((area, targets)) = frame else { return };
        let cell = Position::new(cell.x - area.x, cell.y - area.y);
        if let Some(action) = targets.action_at(cell) {
            self.act(action);
        } else if let Some(plot) = targets.plot.filter(|plot| plot.area.contains(cell)) {
            self.with_top(|screen, now, out| screen.click_in_plot(plot.click_at(cell), now, out));
        }
    }

    /// The wheel moves through rows. Beside a plot it would steer, so there it does nothing.
    fn scroll(&mut self, way: Direction) {
        if !self.shows_help && self.frame.as_ref().is_some_and(|frame| frame.1.plot.is_none()) {
            self.act(Action::Steer(0, way));
        }
    }

    fn act(&mut self, action: Action) {
        if self.deadline().is_none() {
            self.notice = None;
        }
        let mut is_put_off = false;
        if matches!(action, Action::Quit | Action::Back) {
            self.with_top(|screen, _, out| is_put_off = screen.objects_to(action, out));
        }
        match action {
            _ if is_put_off => {}
            Action::Quit => self.quit(),
            Action::Back if self.screens.len() > 1 => self.go_back(),
            Action::Mute => {
                self.change(Choice::Muted, |all| all.edit(Choice::Muted, Edit::Next));
                let is_muted = self.choices.muted.value;
                self.notify(if is_muted { "Sound is off." } else { "Sound is on." }.into());
            }
            _ if self.missing_size().is_some() => {}
            Action::Help => {
                self.pause();
                self.shows_help = true;
            }
            action => self.with_top(|screen, now, out| screen.act(action, now, out)),
        }
    }

    fn pause(&mut self) {
        self.with_top(|screen, now, out| screen.pause(now, out));
    }

    fn quit(&mut self) {
        if self.screens.is_empty() {
            return;
        }
        while !self.screens.is_empty() {
            self.close_top();
        }
        let can_resume = self.farewell.as_ref().is_some_and(|farewell| farewell.can_resume);
        let farewell = self.farewell.take().map(|farewell| farewell.line);
        let bot_faults = mem::take(&mut self.bot_faults);
        self.effects.push(Effect::Exit { farewell, can_resume, bot_faults });
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("screens", &self.screens.len()).finish_non_exhaustive()
    }
}
