//! Mazes drawn as text.

mod drawing;
mod marks;
mod parse;
mod settings;
mod warnings;

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt, str::FromStr};

use crate::{Arena, Rules, RulesError, text::decode, twists::Twists};

/// The character for a start that heads each way, in the order of `Direction::ALL`.
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

/// A line's number and text.
type Line<'a> = (usize, &'a str);

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Plain,
    /// The grid is between the lines `start` and `end`, and unknown marks and settings are ignored.
    Nsnake,
    /// Letters are warps, and a gap in the border leads to the far side.
    Gnome,
}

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

/// A named maze and its twists, read from text that a person can write in any editor.
///
/// `#` is a wall, and `.` or a space is free. Arrows (`>`, `<`, `^`, `v`, or `@` for `>`) are the
/// starts, in reading order, and a digit that stands twice is a pair of portals. An outer ring of
/// `#` is the arena's edge. Lines that begin with `;` are comments. The settings are `name`,
/// `wrap`, `foods`, `growth`, `bonus` and `goal`. nsnake's `.nsnake` and GNOME Nibbles' `.gnl`
/// files load as they are. A level displays as text that reads back the same.
///
/// ```
/// use nibbles_core::Level;
///
/// let level: Level = "
///     name = Post
///     goal = 10
///     .......
///     ..>....
///     ...#...
///     ....<..
///     .......
/// ".parse()?;
/// assert_eq!(level.name(), Some("Post"));
/// let duel = level.with_wrap(true).rules(2)?.with_foods(3)?;
/// assert_eq!((duel.goal(), duel.foods()), (Some(10), 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    name: Option<String>,
    arena: Arena,
    twists: Twists,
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
        Self::check_size(bytes.len()).and_then(|()| parse::level(&decode(bytes)))
    }

    fn check_size(bytes: usize) -> Result<(), LevelError> {
        let too_large =
            || LevelError { line: None, reason: "a level file is at most 1 MiB".into() };
        (bytes <= Self::MAX_BYTES).then_some(()).ok_or_else(too_large)
    }

    /// The first ten lines of a level file that are not read as their author meant: those that are
    /// not UTF-8, and those with a setting or a mark that is not used.
    ///
    /// ```
    /// use nibbles_core::Level;
    ///
    /// let file = b"goal = 5\ngoal = 9\n..>..\n.....\n.....\n.....\n.....";
    /// assert_eq!(Level::warnings(file)[0].line(), Some(1));
    /// ```
    pub fn warnings(bytes: &[u8]) -> Vec<LevelError> {
        warnings::find(bytes)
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

    /// The same level, with edges that wrap or not, whatever its file says.
    #[must_use]
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { arena: self.arena.with_wrap(wrap), ..self }
    }

    /// Rules for this many worms in the maze, with the level's settings.
    ///
    /// # Errors
    ///
    /// As for [`Rules::new`].
    pub fn rules(&self, worms: usize) -> Result<Rules, RulesError> {
        Ok(Rules::new(self.arena.clone(), worms)?.with_twists(self.twists))
    }

    /// The maze with its portals, but without the twists that [`rules`](Self::rules) has.
    pub fn into_arena(self) -> Arena {
        self.arena
    }
}

/// A level with no name and no twists.
impl From<Arena> for Level {
    fn from(arena: Arena) -> Self {
        Self { name: None, arena, twists: Twists::NONE }
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        Self::check_size(text.len()).and_then(|()| parse::level(text))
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
        let Twists { foods, growth, bonus, goal } = self.twists;
        for (setting, value) in [("foods", foods), ("growth", growth)] {
            if value > 1 {
                writeln!(f, "{setting} = {value}")?;
            }
        }
        if bonus {
            writeln!(f, "bonus = yes")?;
        }
        if let Some(goal) = goal {
            writeln!(f, "goal = {goal}")?;
        }
        self.arena.draw(f, |point| match self.arena.starts().find(|start| start.0 == point) {
            Some((_, heading)) => ARROWS[heading as usize],
            None if self.arena.is_free(point) => '.',
            None => '#',
        })
    }
}

/// Why a [`Level`] was refused, or one of its [warnings](Level::warnings). It displays the line and the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{reason}", .line.map_or(String::new(), |line| alloc::format!("line {line}: ")))]
pub struct LevelError {
    line: Option<usize>,
    reason: String,
}

impl LevelError {
    fn at(line: usize, reason: impl ToString) -> Self {
        Self { line: Some(line), reason: reason.to_string() }
    }

    /// The line at fault, from 1, unless the fault is the size of the whole file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}
