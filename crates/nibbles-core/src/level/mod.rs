//! Mazes drawn as text.

mod parse;

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::Arena;

/// The character for a start that heads each way, in the order of `Direction::ALL`.
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

macro_rules! level_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../levels/", $name, ".txt")))),*]
    };
}

/// Roughly from easy to hard.
const BUILT_IN: &[(&str, &str)] = &level_files![
    "pillars", "cross", "corners", "lanes", "diamond", "rooms", "tunnels", "rings", "combs",
    "garden", "arcade", "stadium"
];

/// A named maze, read from text that a person can write in any editor.
///
/// `#` is a wall, and `.` or a space is free. One to four arrows (`>`, `<`, `^`, `v`, or `@` for
/// `>`) are the starts, numbered in reading order. An outer ring of `#` is the arena's edge.
/// Lines that begin with `;` are comments, and `name = ...` and `wrap = yes` may come first.
/// nsnake's `.nsnake` files load as they are. A level displays as text that reads back the same.
///
/// ```
/// use nibbles_core::{Level, Rules};
///
/// let level: Level = "
///     name = Post
///     .......
///     ..>....
///     ...#...
///     ....<..
///     .......
/// ".parse()?;
/// assert_eq!(level.name(), Some("Post"));
/// let duel = Rules::new(level.into_arena(), 2)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    name: Option<String>,
    arena: Arena,
}

impl Level {
    /// The size of the largest level file: 1 MiB.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a level file, in UTF-8 or UTF-16 and with any line endings.
    ///
    /// # Errors
    ///
    /// If the file is too large or one worm could not play it, with the line and the reason.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LevelError> {
        parse::level(bytes)
    }

    /// The names of the built-in mazes. Later releases may add to them, but change none.
    pub fn built_in_names() -> impl ExactSizeIterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// The built-in maze with this name, in any letter case. Each has starts for four worms.
    ///
    /// ```
    /// use nibbles_core::Level;
    ///
    /// assert!(Level::built_in_names().all(|name| Level::built_in(name).is_some()));
    /// ```
    pub fn built_in(name: &str) -> Option<Self> {
        crate::text::keyword(name, BUILT_IN)?.parse().ok()
    }

    /// The name as it stands in the file, which may hold control characters.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The maze.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The maze, to make [`Rules`](crate::Rules) from.
    pub fn into_arena(self) -> Arena {
        self.arena
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::from_bytes(text.as_bytes())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            writeln!(f, "name = {name}")?;
        }
        if self.arena.wraps() {
            writeln!(f, "wrap = yes")?;
        }
        self.arena.draw(f, |point| match self.arena.starts().find(|start| start.0 == point) {
            Some((_, heading)) => ARROWS[heading as usize],
            None if self.arena.is_free(point) => '.',
            None => '#',
        })
    }
}

/// Why a [`Level`] was refused. It displays the line and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{reason}", .line.map_or(String::new(), |line| alloc::format!("line {line}: ")))]
pub struct LevelError {
    line: Option<usize>,
    reason: String,
}

impl LevelError {
    /// The line at fault, from 1, unless the fault is the size of the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
