//! What a settings file, flags or the terminal ask for.

mod file;

use std::{net::SocketAddr, str::FromStr};

use nibbles_play::{Difficulty, Pace, text::joined};

use crate::{
    choices::{Options, named},
    keys::Keys,
};

/// Why some settings, or what was remembered, cannot be read. It displays the reason, and any line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TextError(pub(crate) String);

/// Something to [apply](crate::App::apply). What is `None` is left as it is.
///
/// It parses from the text of `nibbles-tui`'s settings file, which can also change the keys. In
/// code, start from the default and set its fields.
///
/// ```
/// use nibbles_screens::{Look, Settings};
///
/// let settings: Settings = "look = 'line'\n[keys]\nquit = 'backspace'".parse()?;
/// assert_eq!(settings.look, Some(Look::Line));
/// # Ok::<(), nibbles_screens::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The speed of the games that the menu starts.
    pub pace: Option<Pace>,
    /// The difficulty of new runs.
    pub difficulty: Option<Difficulty>,
    /// The colours.
    pub palette: Option<Palette>,
    /// How the plot is drawn.
    pub look: Option<Look>,
    /// Whether to draw with ASCII characters only.
    pub ascii: Option<bool>,
    /// Whether names may be in any script, even where the rest is drawn in ASCII.
    pub unicode_names: Option<bool>,
    /// How the game is heard.
    pub sound: Option<Sound>,
    /// How many bots your program runs. A game that needs more is not resumed.
    pub bots: Option<usize>,
    /// Whether your program can [connect](crate::Effect::Connect) to rooms, so that the menu offers them.
    pub network: Option<bool>,
    /// The player's name, for rooms and high scores.
    pub name: Option<String>,
    /// Where to listen as a host. The screens do not use it.
    pub listen: Option<SocketAddr>,
    /// Where your program reads its settings from, for the help to say.
    pub file: Option<String>,
    pub(crate) keys: Option<Keys>,
}

/// The colours. It parses from `classic`, `colorblind` or `mono`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Palette {
    /// Green worms and red food.
    Classic,
    /// For the common kinds of colour blindness.
    Colorblind,
    /// No colour.
    Mono,
}

/// How the plot is drawn. It parses from `solid` or `line`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// In blocks of colour.
    Solid,
    /// In thin lines.
    Line,
}

/// How the game is heard. It parses from `on`, `bell` or `off`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// By [`Effect::Sound`](crate::Effect::Sound).
    On,
    /// By [`Effect::Bell`](crate::Effect::Bell).
    Bell,
    /// Muted. Unmuting goes back to whichever of the others was set last.
    Off,
}

impl Palette {
    pub(crate) const OPTIONS: Options<Self> = &[
        (Self::Classic, "classic", "Classic"),
        (Self::Colorblind, "colorblind", "Colour-blind"),
        (Self::Mono, "mono", "No colour"),
    ];
}

impl Sound {
    pub(crate) const OPTIONS: Options<Self> =
        &[(Self::On, "on", "Speaker"), (Self::Bell, "bell", "Bell"), (Self::Off, "off", "Off")];
}

impl FromStr for Palette {
    type Err = TextError;

    fn from_str(word: &str) -> Result<Self, TextError> {
        one_of(&word.to_lowercase().replace("colour", "color"), Self::OPTIONS)
    }
}

impl FromStr for Look {
    type Err = TextError;

    fn from_str(word: &str) -> Result<Self, TextError> {
        one_of(word, &[(Self::Solid, "solid", ""), (Self::Line, "line", "")])
    }
}

impl FromStr for Sound {
    type Err = TextError;

    fn from_str(word: &str) -> Result<Self, TextError> {
        one_of(word, Self::OPTIONS)
    }
}

fn one_of<T: Copy>(word: &str, options: Options<T>) -> Result<T, TextError> {
    let advice =
        || TextError(format!("use one of {}", joined(options.iter().map(|option| option.1), ", ")));
    named(word.trim(), options).ok_or_else(advice)
}
