//! What every screen shares.

use std::time::Duration;

use nibbles_play::{Campaign, Cue, Date, Library};

use crate::{
    bot::Question,
    choices::{Choice, Choices},
    draw::Theme,
    keys::Keys,
    sound::Mode,
    storage::{Job, Memory},
};

const NOTICE_TIME: Duration = Duration::from_secs(5);

pub struct Preferences {
    pub choices: Choices,
    pub keys: Keys,
    /// For showing.
    pub maze_folder: String,
    pub is_muted: bool,
    /// How many bots are running.
    pub bots: usize,
    pub random: fn() -> u64,
    /// The time since 1970.
    pub date: fn() -> Duration,
    pub today: fn() -> Date,
    /// From its source.
    pub load_campaign: fn(&str) -> Result<Campaign, String>,
}

/// Something for the world outside to do.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Sound(Cue),
    /// Whether sounds are to ring the bell from now on.
    UseBell(bool),
    Store(Job),
    /// For the bot with this place among the bots.
    Ask(usize, Box<Question>),
}

pub struct Context {
    pub preferences: Preferences,
    /// What the choices add up to.
    pub theme: Theme,
    pub now: Duration,
    /// It is `None` until the disk has answered.
    pub library: Option<Library>,
    pub games_begun: u64,
    /// Why bots lost, to be told in full on leaving.
    pub complaints: Vec<String>,
    pub effects: Vec<Effect>,
    /// The last game's result, and whether it can be carried on.
    pub farewell: Option<(String, bool)>,
    /// With the time after which a tick may remove it. On a still screen it waits for a key.
    notice: Option<(String, Duration)>,
}

impl Context {
    pub fn new(preferences: Preferences) -> Self {
        Self {
            theme: preferences.choices.theme(),
            preferences,
            now: Duration::ZERO,
            library: None,
            games_begun: 0,
            complaints: Vec::new(),
            effects: Vec::new(),
            farewell: None,
            notice: None,
        }
    }

    pub fn store(&mut self, job: Job) {
        self.effects.push(Effect::Store(job));
    }

    pub fn sound(&mut self, cue: Cue) {
        if !self.preferences.is_muted {
            self.effects.push(Effect::Sound(cue));
        }
    }

    pub fn change(&mut self, choice: Choice, forward: bool) {
        let choices = &mut self.preferences.choices;
        choices.change(choice, forward);
        self.theme = choices.theme();
        if choice == Choice::Sound {
            self.effects.push(Effect::UseBell(choices.named(choice) == Some(Mode::Bell)));
        }
        self.remember_choices();
    }

    pub fn remember_choices(&mut self) {
        self.store(Job::Remember(Memory::Menu, self.preferences.choices.to_remember().clone()));
    }

    pub fn toggle_mute(&mut self) {
        self.preferences.is_muted ^= true;
        let answer = if self.preferences.is_muted { "yes" } else { "no" };
        self.store(Job::Remember(Memory::Sound, [("muted".into(), answer.into())].into()));
        self.notify(if self.preferences.is_muted { "Sound is off." } else { "Sound is on." });
    }

    pub fn mute_label(&self) -> &'static str {
        if self.preferences.is_muted { "Unmute" } else { "Mute" }
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn notify(&mut self, text: &str) {
        self.notice = Some((text.into(), self.now + NOTICE_TIME));
    }

    pub fn clear_notice(&mut self) {
        self.notice = None;
    }

    /// Clears the notice only if it is this one.
    pub fn withdraw_notice(&mut self, text: Option<String>) {
        self.notice.take_if(|(shown, _)| Some(&*shown) == text.as_ref());
    }

    pub fn expire_notice(&mut self) {
        self.notice.take_if(|(_, until)| *until <= self.now);
    }
}
