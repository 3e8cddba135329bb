//! The place where a game is played: its size, walls, portals and starts.

mod draw;
mod error;
mod paths;
pub(crate) mod reach;
pub(crate) mod starts;

use alloc::{vec, vec::Vec};

pub use error::ArenaError;

use crate::{
    Direction, Point, Pose,
    limits::{self, MAX_PORTALS, MAX_WORMS},
};

/// The points that worms can be on: an open rectangle, or a maze with its starts.
///
/// Sizes count the points inside the edge, so the classic 20-by-20 grid is 19 by 19. A side of
/// n points runs from -⌊n/2⌋ to n-1-⌊n/2⌋. *Reading order* is row by row from the top left.
///
/// ```
/// use nibbles_core::{Arena, Direction, Point};
///
/// let arena = Arena::open(10, 5)?;
/// assert_eq!((arena.min(), arena.max()), (Point::new(-5, -2), Point::new(4, 2)));
/// assert_eq!(arena.neighbour(Point::new(4, 0), Direction::Right), None);
///
/// let arena = arena.with_wrap(true);
/// assert_eq!(arena.neighbour(Point::new(4, 0), Direction::Right), Some(Point::new(-5, 0)));
/// # Ok::<(), nibbles_core::ArenaError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Arena {
    width: usize,
    height: usize,
    wrap: bool,
    /// In reading order.
    tiles: Vec<Tile>,
    portals: Vec<[Point; 2]>,
    /// Empty in an open arena, whose starts depend on the number of worms.
    starts: Vec<Pose>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tile {
    Free,
    Wall,
    /// With the index of its pair.
    Portal(u8),
}

impl Arena {
    /// The fewest points on a side.
    pub const MIN_SIDE: usize = limits::MIN_SIDE;
    /// The most points on a side.
    pub const MAX_SIDE: usize = limits::MAX_SIDE;

    /// The open arena of 19 by 19 points, with walls at x = ±10 and y = ±10.
    pub fn classic() -> Self {
        Self::empty(19, 19)
    }

    fn empty(width: usize, height: usize) -> Self {
        let tiles = vec![Tile::Free; width * height];
        Self { width, height, wrap: false, tiles, portals: Vec::new(), starts: Vec::new() }
    }

    /// An arena with no walls but its edge.
    ///
    /// # Errors
    ///
    /// If a side is outside [`MIN_SIDE`](Self::MIN_SIDE) to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn open(width: usize, height: usize) -> Result<Self, ArenaError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self::empty(width, height))
        } else {
            Err(ArenaError::Size { width, height })
        }
    }

    /// An arena with these walls, and one to four starts, each a head and a heading. To draw one
    /// as text instead, see [`Level`](crate::Level).
    ///
    /// Each body is laid back from its head along free points: straight where it can be, or else
    /// bending to the worm's left, or else to its right.
    ///
    /// # Errors
    ///
    /// If the size is out of range, a wall is outside it, or a start has no room.
    pub fn maze(
        width: usize,
        height: usize,
        walls: impl IntoIterator<Item = Point>,
        starts: &[(Point, Direction)],
    ) -> Result<Self, ArenaError> {
        Self::maze_with_portals(width, height, walls, &[], starts)
    }

    /// A [`maze`](Self::maze) with up to nine pairs of portals. A head that would enter one comes
    /// out, with the same heading, on the point beyond its twin.
    ///
    /// # Errors
    ///
    /// As for a maze, or if there are too many pairs or a portal's point is not free.
    pub fn maze_with_portals(
        width: usize,
        height: usize,
        walls: impl IntoIterator<Item = Point>,
        portals: &[[Point; 2]],
        starts: &[(Point, Direction)],
    ) -> Result<Self, ArenaError> {
        let mut arena = Self::open(width, height)?;
        for wall in walls {
            let index = arena.index(wall).ok_or(ArenaError::WallOutside(wall))?;
            arena.tiles[index] = Tile::Wall;
        }
        if portals.len() > MAX_PORTALS {
            return Err(ArenaError::PortalCount(portals.len()));
        }
        for (number, mut pair) in (0..).zip(portals.iter().copied()) {
            for at in pair {
                let index = arena.index(at).filter(|_| arena.is_free(at));
                arena.tiles[index.ok_or(ArenaError::PortalBlocked(at))?] = Tile::Portal(number);
            }
            pair.sort_by_key(|&at| arena.index(at));
            arena.portals.push(pair);
        }
        if !(1..=MAX_WORMS).contains(&starts.len()) {
            return Err(ArenaError::StartCount(starts.len()));
        }
        arena.starts = starts::lay_all(&arena, starts)?;
        Ok(arena)
    }

    /// The same arena, with edges that lead to the opposite side instead of being walls, or not.
    #[must_use]
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// The points in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The points in a column.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether the edges wrap round.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// The bottom left point inside the edge.
    #[inline]
    pub fn min(&self) -> Point {
        Point::new(-(self.width as i32 / 2), -(self.height as i32 / 2))
    }

    /// The top right point inside the edge.
    #[inline]
    pub fn max(&self) -> Point {
        Point::new((self.width as i32 - 1) / 2, (self.height as i32 - 1) / 2)
    }

    /// The place of a point in reading order, for indexing a table of `width * height` entries.
    /// It is `None` on and beyond the edge.
    #[inline]
    pub fn index(&self, point: Point) -> Option<usize> {
        let column = usize::try_from(point.x.checked_sub(self.min().x)?).ok()?;
        let row = usize::try_from(self.max().y.checked_sub(point.y)?).ok()?;
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    /// The point with this [`index`](Self::index), if there is one.
    #[inline]
    pub fn point_at(&self, index: usize) -> Option<Point> {
        (index < self.tiles.len()).then(|| self.point(index % self.width, index / self.width))
    }

    #[inline]
    pub(crate) fn point(&self, column: usize, row: usize) -> Point {
        Point::new(self.min().x + column as i32, self.max().y - row as i32)
    }

    /// Every point inside the edge, walls included, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        let (min, max) = (self.min(), self.max());
        (min.y..=max.y).rev().flat_map(move |y| (min.x..=max.x).map(move |x| Point::new(x, y)))
    }

    /// The walls inside the edge, in reading order. Portals are not among them.
    pub fn walls(&self) -> impl Iterator<Item = Point> + Clone {
        self.points().zip(&self.tiles).filter_map(|(at, &tile)| (tile == Tile::Wall).then_some(at))
    }

    /// The pairs of portals, in the order given or that of a level's digits. The two of a pair are
    /// in reading order.
    pub fn portals(&self) -> impl ExactSizeIterator<Item = [Point; 2]> + Clone {
        self.portals.iter().copied()
    }

    /// Whether a worm can be on this point: it is inside the edge, and not a wall or a portal.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.index(point).is_some_and(|index| self.tiles[index] == Tile::Free)
    }

    /// The head and heading of each start of a maze. An open arena has none.
    pub fn starts(&self) -> impl ExactSizeIterator<Item = (Point, Direction)> + Clone {
        self.starts.iter().map(|pose| (pose.body[0], pose.heading))
    }

    /// An open arena if there are no walls, portals or starts, and otherwise a maze.
    pub(crate) fn open_or_maze(
        (width, height): (usize, usize),
        walls: Vec<Point>,
        portals: &[[Point; 2]],
        starts: &[(Point, Direction)],
    ) -> Result<Self, ArenaError> {
        if walls.is_empty() && portals.is_empty() && starts.is_empty() {
            Self::open(width, height)
        } else {
            Self::maze_with_portals(width, height, walls, portals, starts)
        }
    }
}

impl Default for Arena {
    fn default() -> Self {
        Self::classic()
    }
}
