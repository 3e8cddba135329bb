//! Colours, characters and room.

use std::fmt::Display;
use std::io::{self, IsTerminal};

use anstyle::{Ansi256Color, Style};
use game_os::{environment, printable};
use textwrap::WordSplitter;

/// Erases from the cursor's line to the end of the screen.
pub const ERASE_BELOW: &str = "\r\x1b[J";

/// What a piece of text means. Its shape or its words always say so too.
#[derive(Clone, Copy, Debug)]
pub enum Ink {
    Strong,
    Quiet,
    Points,
    Splash,
    Mud,
    Player(usize),
}

/// Mid tones from the 256-colour palette, which read on both black and white.
const PLAYER_COLOURS: [u8; 8] = [32, 162, 29, 98, 136, 30, 167, 64];

impl Ink {
    fn style(self) -> Style {
        let colour = |number| Ansi256Color(number).on_default();
        match self {
            Ink::Strong => Style::new().bold(),
            Ink::Quiet => colour(244),
            Ink::Points => colour(28).bold(),
            Ink::Splash => colour(166).bold(),
            Ink::Mud => colour(94),
            Ink::Player(player) => colour(PLAYER_COLOURS[player % PLAYER_COLOURS.len()]).bold(),
        }
    }
}

/// How standard output is to be drawn on.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Whether it is a terminal that can move its cursor.
    pub is_screen: bool,
    pub is_ascii: bool,
    has_colour: bool,
}

impl Look {
    pub fn detect(ascii: bool) -> Look {
        let is_screen = io::stdout().is_terminal() && understands_escapes();
        let is_ascii = ascii || !is_screen || environment::needs_ascii();
        Look { is_screen, is_ascii, has_colour: is_screen && !environment::asks_for_no_colour() }
    }

    /// The columns and rows there are now. A window can be resized at any time.
    pub fn size(self) -> (usize, usize) {
        let size = self.is_screen.then(terminal_size::terminal_size).flatten();
        size.map_or((80, 24), |(columns, rows)| (columns.0.into(), rows.0.into()))
    }

    /// The columns for a heading, a bar or a chart, which stop growing at an 80-column window.
    pub fn width(self) -> usize {
        self.size().0.clamp(30, 80) - 2
    }

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.is_ascii { ascii } else { unicode }
    }

    pub fn paint(self, ink: Ink, text: impl Display) -> String {
        let style = if self.has_colour { ink.style() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    /// A line across the page with a title in it.
    pub fn heading(self, title: &str) -> String {
        let rule = |length| self.paint(Ink::Quiet, self.pick("━", "=").repeat(length));
        let rest = self.width().saturating_sub(title.len() + 4);
        format!("{} {} {}", rule(2), self.paint(Ink::Strong, title), rule(rest))
    }
}

/// Breaks the lines that are too long for the window, between words. Only a screen has a width.
pub fn wrap(text: &str) -> String {
    let look = Look::detect(false);
    if look.is_screen { wrap_to(text, look.size().0) } else { text.into() }
}

pub fn wrap_to(text: &str, columns: usize) -> String {
    let options = textwrap::Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    let wrapped = |line: &str| match textwrap::core::display_width(line) > columns {
        true if line.starts_with(' ') => {
            textwrap::fill(line, options.clone().subsequent_indent("  "))
        }
        true => textwrap::fill(line, &options),
        false => line.into(),
    };
    text.split('\n').map(wrapped).collect::<Vec<_>>().join("\n")
}

/// Tells the players something on standard error, in lines that fit the window.
pub fn warn(message: impl Display) {
    let message = printable(&message.to_string());
    let fitted = if io::stderr().is_terminal() { wrap(&message) } else { message };
    fitted.lines().for_each(game_os::warn);
}

/// Tells of a file that is passed over.
pub fn skip(reason: mud_play::FileError) {
    warn(format!("Skipped: {reason}."));
}

#[cfg(not(windows))]
pub fn understands_escapes() -> bool {
    !environment::is_dumb()
}

/// On Windows, asking also turns escapes on.
#[cfg(windows)]
pub fn understands_escapes() -> bool {
    crossterm::ansi_support::supports_ansi()
}
