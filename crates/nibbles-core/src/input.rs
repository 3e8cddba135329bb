//! What a player can do in one tick, and the rule that turns a click into a direction.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::{Arena, Direction, Point, text::excerpt};

/// What a player does in one tick.
///
/// A [`Direction`], a [`Click`] and an `Option<Direction>` all convert into it, so they can be
/// passed to [`Game::step`](crate::Game::step) as they are. As text it is `up`, `down`, `left`,
/// `right`, `click X Y`, or empty.
///
/// ```
/// use nibbles_core::{Click, Direction, Input};
///
/// assert_eq!("Up".parse(), Ok(Input::Steer(Direction::Up)));
/// assert_eq!("click 1.4 0.6".parse(), Ok(Input::Click(Click::new(1.4, 0.6))));
/// assert_eq!("".parse(), Ok(Input::Nothing));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Input {
    /// Carry on in the same direction.
    #[default]
    Nothing,
    /// Head this way.
    Steer(Direction),
    /// Head toward this place in the plot.
    Click(Click),
}

impl From<Direction> for Input {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::Steer(direction)
    }
}

impl From<Option<Direction>> for Input {
    #[inline]
    fn from(direction: Option<Direction>) -> Self {
        direction.map_or(Self::Nothing, Self::Steer)
    }
}

impl From<Click> for Input {
    #[inline]
    fn from(click: Click) -> Self {
        Self::Click(click)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => Ok(()),
            Self::Steer(direction) => direction.fmt(f),
            Self::Click(click) => write!(f, "click {} {}", click.x(), click.y()),
        }
    }
}

impl FromStr for Input {
    type Err = ParseInputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let mut words = text.split_whitespace();
        let input = match [(); 4].map(|()| words.next()) {
            [None, ..] => Some(Self::Nothing),
            [Some(word), None, ..] => Direction::named(word).map(Self::Steer),
            [Some(word), Some(x), Some(y), None] if word.eq_ignore_ascii_case("click") => {
                number(x).zip(number(y)).map(|(x, y)| Click::new(x, y).into())
            }
            _ => None,
        };
        input.ok_or_else(|| ParseInputError(excerpt(text)))
    }
}

/// The text is not an [`Input`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0} is not a command: use up, down, left, right, `click X Y` with two numbers, or nothing"
)]
pub struct ParseInputError(String);

/// A place in the plot, in grid units. It need not be a whole-number point.
///
/// If it is further from the head horizontally than vertically, the worm goes left or right,
/// toward it. Otherwise it goes up or down, toward it. A click exactly on the head, or beyond
/// the arena's edge, does nothing.
///
/// ```
/// use nibbles_core::{Click, Direction, Game};
///
/// let mut game = Game::classic(7); // The head is at (0, 0).
/// game.step(Click::new(2.5, -3.0))?;
/// assert_eq!(game.board().first_worm().heading(), Direction::Down);
/// # Ok::<(), nibbles_core::StepError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Click {
    x: i64,
    y: i64,
}

/// Clicks are held in billionths, so that decimals such as 1.1 - 1 and 0.1 tie exactly.
const UNIT: i64 = 1_000_000_000;
/// Beyond the edge of every arena.
const FAR_AWAY: f64 = 1e6;

impl Click {
    /// A click at (`x`, `y`), kept to nine decimal places. A coordinate beyond ±1,000,000 is held
    /// there, and so is NaN.
    pub fn new(x: f64, y: f64) -> Self {
        let billionths = |value: f64| {
            let value = if value.is_nan() { FAR_AWAY } else { value.clamp(-FAR_AWAY, FAR_AWAY) };
            (value * UNIT as f64 + 0.5_f64.copysign(value)) as i64
        };
        Self { x: billionths(x), y: billionths(y) }
    }

    /// Units to the right of the origin.
    pub fn x(self) -> f64 {
        self.x as f64 / UNIT as f64
    }

    /// Units above the origin.
    pub fn y(self) -> f64 {
        self.y as f64 / UNIT as f64
    }

    /// The way that it points from a head on this point, if it points anywhere.
    pub fn direction(self, head: Point, arena: &Arena) -> Option<Direction> {
        let scaled = |whole: i32| i64::from(whole) * UNIT;
        let (min, max) = (arena.min(), arena.max());
        let in_plot = (scaled(min.x - 1)..=scaled(max.x + 1)).contains(&self.x)
            && (scaled(min.y - 1)..=scaled(max.y + 1)).contains(&self.y);
        let (dx, dy) = (self.x - scaled(head.x), self.y - scaled(head.y));
        if !in_plot || (dx, dy) == (0, 0) {
            None
        } else if dx.abs() > dy.abs() {
            Some(if dx.is_positive() { Direction::Right } else { Direction::Left })
        } else {
            Some(if dy.is_positive() { Direction::Up } else { Direction::Down })
        }
    }
}

impl From<Point> for Click {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl fmt::Debug for Click {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Click").field("x", &self.x()).field("y", &self.y()).finish()
    }
}

/// What an input would do to a worm, from [`Worm::aim`](crate::Worm::aim).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// It names no direction: no input, or a click on the head or outside the plot.
    Nowhere,
    /// The worm would head this way, which may be the way that it heads already.
    Toward(Direction),
    /// It points straight back, and the rules ignore that.
    StraightBack,
}
