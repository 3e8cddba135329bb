//! A board as plain data, and what can be wrong with it.

use alloc::{collections::BTreeSet, vec::Vec};

use crate::{
    Arena, Direction, Point,
    limits::{MAX_GIVEN, MAX_TICKS, START_LENGTH},
};

/// Where one worm lies, and the way that it heads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pose {
    /// Its points, head first: three or more. The pieces that it has eaten follow from them: its
    /// length beyond three, plus what it owes, divided by the rules' growth.
    /// A worm with none is out of the game, and only keeps its place among the others.
    pub body: Vec<Point>,
    /// The way that it moves unless it is steered.
    pub heading: Direction,
    /// The length that it owes, which needs a growth of more than 1.
    pub growing: u32,
    /// The part of its score that came from bonuses, which needs rules that have them.
    pub bonus_points: u32,
    /// Its [links](crate::Worm::links). They are needed only where portals give two ways from one
    /// of its points to the next, and are otherwise empty.
    pub links: Vec<Direction>,
    /// How it crashed, if it has. It has a body only in the tick of its crash.
    pub wreck: Option<Wreck>,
}

impl Pose {
    /// A worm on these points, head first.
    pub fn new(body: impl IntoIterator<Item = impl Into<Point>>, heading: Direction) -> Self {
        Self {
            body: body.into_iter().map(Into::into).collect(),
            heading,
            growing: 0,
            bonus_points: 0,
            links: Vec::new(),
            wreck: None,
        }
    }

    /// The way from each point to the next, or `None` if it does not lead there.
    pub(crate) fn steps(
        &self,
        arena: &Arena,
    ) -> impl DoubleEndedIterator<Item = Option<Direction>> + ExactSizeIterator {
        self.body.windows(2).enumerate().map(|(place, pair)| match self.links.get(place) {
            Some(&way) => (arena.neighbour(pair[0], way) == Some(pair[1])).then_some(way),
            None => arena.link(pair[1], pair[0], self.heading).map(Direction::opposite),
        })
    }
}

/// What is known of a worm that has crashed, even once its body has left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Wreck {
    /// The index of the worm that it hit, which may be its own, or `None` for a wall.
    pub hit: Option<usize>,
    /// Where its head was.
    pub head: Point,
    /// Where its tail was.
    pub tail: Point,
    /// The points that it had.
    pub length: usize,
}

/// Everything on a [`Board`](crate::Board) but its rules, as plain data. It is checked when a board
/// or a [`Game`](crate::Game) is made from it.
///
/// ```
/// use nibbles_core::{Board, Direction, Point, Pose, Position, Rules};
///
/// let worm = Pose::new([(0, 1), (0, 0), (1, 0), (1, 1)], Direction::Up);
/// let position = Position::new([worm], Some(Point::new(5, 5)));
/// let mut board = Board::from_position(&Rules::classic(), &position)?;
/// board.step(Direction::Right)?; // Onto the point that the tail is leaving.
/// assert!(board.first_worm().is_alive());
/// assert_eq!(Board::from_position(board.rules(), &board.position())?, board);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The ticks that have been played.
    pub ticks: u64,
    /// One pose for each worm.
    pub worms: Vec<Pose>,
    /// The pieces of food, oldest first. A `Game` places any that are missing, and a `Board` waits
    /// to be told.
    pub foods: Vec<Point>,
    /// Where the bonus lies, and the ticks in which it can still be taken.
    pub bonus: Option<(Point, u32)>,
    /// Whether a bonus [has yet to be placed](crate::Board::is_bonus_due).
    pub is_bonus_due: bool,
}

impl Position {
    /// These worms and this food, at tick 0.
    pub fn new(
        worms: impl IntoIterator<Item = Pose>,
        foods: impl IntoIterator<Item = Point>,
    ) -> Self {
        let (worms, foods) = (worms.into_iter().collect(), foods.into_iter().collect());
        Self { ticks: 0, worms, foods, bonus: None, is_bonus_due: false }
    }

    /// The same with no past, as a replay starts.
    pub(crate) fn afresh(&self) -> Self {
        let pose = |pose: &Pose| match pose.wreck {
            Some(_) => Pose::new(None::<Point>, pose.heading),
            None => Pose { links: Vec::new(), ..pose.clone() },
        };
        Self { bonus: self.bonus, ..Self::new(self.worms.iter().map(pose), self.foods.clone()) }
    }

    /// The points of the pieces and of the bonus.
    pub(crate) fn food_and_bonus(&self) -> impl Iterator<Item = Point> {
        self.foods.iter().copied().chain(self.bonus.map(|(at, _)| at))
    }

    /// The checks that hold in every arena.
    pub(crate) fn check_shape(&self) -> Result<(), PositionError> {
        if let Some(worm) =
            self.worms.iter().position(|pose| (1..START_LENGTH).contains(&pose.body.len()))
        {
            return Err(PositionError::TooShort(worm));
        }
        let bodies = |has_crashed: bool| {
            let poses = self.worms.iter().filter(move |pose| pose.wreck.is_some() == has_crashed);
            poses.map(|pose| pose.body.iter().copied())
        };
        check_apart(bodies(false).flatten().chain(self.food_and_bonus()))?;
        // Food may fall where a worm has just crashed, and a head may take the point of its tail.
        check_apart(bodies(true).flatten())?;
        check_apart(bodies(false).flatten().chain(bodies(true).flat_map(|it| it.rev().skip(1))))
    }
}

fn check_apart(mut points: impl Iterator<Item = Point>) -> Result<(), PositionError> {
    let mut covered = BTreeSet::new();
    points.find(|&at| !covered.insert(at)).map_or(Ok(()), |at| Err(PositionError::Overlap(at)))
}

/// Why a [`Position`] cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The position and the rules have different numbers of worms.
    #[error("the position has {given} worms, but the rules have {needed}")]
    WormCount {
        /// The worms in the position.
        given: usize,
        /// The worms in the rules.
        needed: usize,
    },
    /// So many worms are out that the game would have ended already.
    #[error("too few worms are left to play on")]
    Finished,
    /// The worm with this index has fewer than three points.
    #[error("worm {} is too short: a worm has at least {START_LENGTH} points", .0.saturating_add(1))]
    TooShort(usize),
    /// The worm with this index has links, but not one between each two of its points.
    #[error("worm {} needs a link from each point to the next, or none", .0.saturating_add(1))]
    Links(usize),
    /// The wreck of the worm with this index does not fit its body, the arena or the other worms.
    #[error("worm {} cannot have crashed as its wreck says", .0.saturating_add(1))]
    Wreck(usize),
    /// The ticks are too many to count on from.
    #[error("a position has at most {MAX_TICKS} ticks")]
    Ticks,
    /// Worms, food or the bonus cover this point twice.
    #[error("two things are on {0}")]
    Overlap(Point),
    /// A worm is on this point, which is a wall, a portal or outside the arena.
    #[error("a worm is on {0}, which is a wall or outside the arena")]
    OnWall(Point),
    /// These points follow each other in a worm, but are not neighbours.
    #[error("a worm jumps from {0} to {1}: each point must be next to the one before")]
    Gap(Point, Point),
    /// The worm with this index heads into its own second point.
    #[error("worm {} heads into its own neck", .0.saturating_add(1))]
    HeadsBackward(usize),
    /// Food or the bonus is on this point, where the rules allow none.
    #[error("food cannot be on {0}, which is a wall, outside the arena, sealed off or a dead end")]
    NoPlaceForFood(Point),
    /// More pieces are lying than the rules have, which is this many.
    #[error("the position has too much food: the rules have {0} at a time")]
    TooMuchFood(usize),
    /// The worm with this index owes more length than the rules allow.
    #[error(
        "worm {} cannot owe that length: it needs a growth above 1, and is at most \
         {MAX_GIVEN}",
        .0.saturating_add(1)
    )]
    Growing(usize),
    /// The worm with this index has more bonus points than the rules allow.
    #[error(
        "worm {} cannot have those bonus points: they need the bonus rule, and are at most \
         {MAX_GIVEN}",
        .0.saturating_add(1)
    )]
    BonusPoints(usize),
    /// The rules have no bonus, it has no time left or too much, or one lies and is due too.
    #[error(
        "a bonus needs the bonus rule, and is either due or has 1 to width + height ticks left"
    )]
    Bonus,
}
