//! What each key means. Keys and buttons become actions before anything acts on them.

mod keyboard;

pub use keyboard::Keyboard;
use nibbles_core::Direction::{self, Down, Left, Right, Up};

use crate::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A direction on the keys of this player, counted from 0.
    Steer(usize, Direction),
    Pause,
    Restart,
    Retry,
    Watch,
    Ghost,
    Name,
    Share,
    Pilot,
    Path,
    Faster,
    Slower,
    Rewind,
    Forward,
    Start,
    End,
    Classic,
    Remove,
    Select,
    Back,
    Mute,
    Help,
    Quit,
    /// A click on this row of a menu or a list.
    Row(usize),
    /// A click on an arrow in this row of the menu.
    Adjust(usize, Direction),
    /// A click on this tab of a list.
    Tab(usize),
    /// A click on this tick of the timeline.
    Seek(u64),
}

/// Each action's name in the settings file, and its usual keys.
const ACTIONS: &[(&str, Action, &[&str])] = &[
    ("up", Action::Steer(0, Up), &["up"]),
    ("left", Action::Steer(0, Left), &["left"]),
    ("down", Action::Steer(0, Down), &["down"]),
    ("right", Action::Steer(0, Right), &["right"]),
    ("up2", Action::Steer(1, Up), &["w"]),
    ("left2", Action::Steer(1, Left), &["a"]),
    ("down2", Action::Steer(1, Down), &["s"]),
    ("right2", Action::Steer(1, Right), &["d"]),
    ("up3", Action::Steer(2, Up), &["k"]),
    ("left3", Action::Steer(2, Left), &["h"]),
    ("down3", Action::Steer(2, Down), &["j"]),
    ("right3", Action::Steer(2, Right), &["l"]),
    ("up4", Action::Steer(3, Up), &["8"]),
    ("left4", Action::Steer(3, Left), &["4"]),
    ("down4", Action::Steer(3, Down), &["5"]),
    ("right4", Action::Steer(3, Right), &["6"]),
    ("pause", Action::Pause, &["p", "space"]),
    ("restart", Action::Restart, &["r"]),
    ("retry", Action::Retry, &["e"]),
    ("ghost", Action::Ghost, &["g"]),
    ("watch", Action::Watch, &["v"]),
    ("name", Action::Name, &["n"]),
    ("share", Action::Share, &["f"]),
    ("pilot", Action::Pilot, &["tab"]),
    ("path", Action::Path, &["t"]),
    ("faster", Action::Faster, &["+", "="]),
    ("slower", Action::Slower, &["-", "_"]),
    ("rewind", Action::Rewind, &["<", ",", "[", "pageup"]),
    ("forward", Action::Forward, &[">", ".", "]", "pagedown"]),
    ("start", Action::Start, &["home"]),
    ("end", Action::End, &["end"]),
    ("classic", Action::Classic, &["c"]),
    ("remove", Action::Remove, &["x", "delete"]),
    ("select", Action::Select, &["enter"]),
    ("back", Action::Back, &["esc"]),
    ("mute", Action::Mute, &["m"]),
    ("help", Action::Help, &["?"]),
    ("quit", Action::Quit, &["q"]),
];

const NAMED_KEYS: &[(&str, Key)] = &[
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Tab", Key::Tab),
    ("Esc", Key::Esc),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
];

pub fn action_names() -> impl Iterator<Item = &'static str> {
    ACTIONS.iter().map(|action| action.0)
}

pub fn action_named(name: &str) -> Option<Action> {
    ACTIONS.iter().find(|action| action.0.eq_ignore_ascii_case(name)).map(|action| action.1)
}

pub fn key_names() -> impl Iterator<Item = &'static str> {
    NAMED_KEYS.iter().map(|key| key.0)
}

pub fn key_named(name: &str) -> Option<Key> {
    let named = NAMED_KEYS.iter().find(|key| key.0.eq_ignore_ascii_case(name)).map(|key| key.1);
    let typed = name.parse().ok().filter(|typed: &char| !typed.is_control());
    named.or(typed.map(|typed| Key::Char(typed).caseless()))
}

pub fn key_name(key: Key) -> String {
    let named = NAMED_KEYS.iter().find(|named| named.1 == key);
    named.map_or(String::from_iter(key.typed()), |named| named.0.into())
}

#[derive(Clone, Debug, PartialEq)]
pub struct Keys(Vec<(Key, Action)>);

impl Default for Keys {
    fn default() -> Self {
        Self::usual(Keyboard::default())
    }
}

impl Keys {
    /// The usual keys, in the places where they lie on an English keyboard.
    pub fn usual(keyboard: Keyboard) -> Self {
        let bindings = ACTIONS.iter().flat_map(|&(_, action, names)| {
            names.iter().filter_map(move |name| Some((keyboard.key_at(key_named(name)?), action)))
        });
        Self(bindings.collect())
    }

    /// Gives an action these keys in place of its own, taking them from any other.
    pub fn bind(&mut self, action: Action, keys: &[Key]) {
        self.0.retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.0.extend(keys.iter().map(|&key| (key, action)));
    }

    /// The actions that need a key and have none. The keys of players 2 to 4 are not needed. Nor
    /// are those for the newer actions, whose keys an older settings file may have given away.
    pub fn unbound(&self) -> impl Iterator<Item = (&'static str, Action)> {
        let is_needed = |action| {
            !matches!(
                action,
                Action::Steer(1.., _)
                    | Action::Retry
                    | Action::Ghost
                    | Action::Name
                    | Action::Share
            )
        };
        let actions = ACTIONS.iter().map(|action| (action.0, action.1));
        actions.filter(move |&(_, action)| is_needed(action) && self.label(action).is_empty())
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        let bound = |key| self.0.iter().find(|binding| binding.0 == key).map(|binding| binding.1);
        bound(key.caseless()).or_else(|| bound(key.latin()))
    }

    /// The name of an action's first key, or nothing if it has none.
    pub fn label(&self, action: Action) -> String {
        let binding = self.0.iter().find(|binding| binding.1 == action);
        binding.map_or(String::new(), |binding| key_name(binding.0))
    }

    /// Whether a player has a key for every direction.
    pub fn can_steer(&self, player: usize) -> bool {
        Direction::ALL.iter().all(|&way| !self.label(Action::Steer(player, way)).is_empty())
    }

    /// One name for a player's four keys, such as `wasd`.
    pub fn steering_label(&self, player: usize) -> String {
        let labels =
            [Up, Left, Down, Right].map(|way| match self.label(Action::Steer(player, way)) {
                label if label.is_empty() => "none".into(),
                label => label,
            });
        match labels.concat().as_str() {
            "UpLeftDownRight" => "arrows".into(),
            "khjl" => "hjkl".into(),
            letters if letters.chars().count() == 4 => letters.into(),
            _ => labels.join("/"),
        }
    }
}
