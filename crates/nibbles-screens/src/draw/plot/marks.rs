//! What is drawn over a board for a while, in either look.

use nibbles_core::{Click, Direction, Point, Worm};

use crate::draw::theme::Glyphs;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A click that steers this way.
    Click(Click, Direction),
    IgnoredClick(Click),
    /// The wall that a worm is about to hit.
    Danger(Point),
    /// A point that this worm's pilot means to visit.
    Path(Point, usize),
    Ghost {
        point: Point,
        is_head: bool,
    },
    /// The four sectors that a click chooses between, round a head with this heading.
    Sectors(Point, Direction),
    /// An effect, and the frame that it has reached.
    Effect(Moment, u32),
}

/// Something that has just happened. Its effect uses only what is empty, so it hides nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    /// A piece or a bonus was taken here.
    Meal(Point),
    Crash(Point),
    NewBest,
    Win,
}

impl Moment {
    pub fn frames(self) -> u32 {
        match self {
            Self::Meal(_) => 2,
            Self::Crash(_) => 6,
            Self::NewBest => 16,
            Self::Win => 45,
        }
    }

    /// Where its sparks are. They fly out between the points, so that none looks like food.
    pub(super) fn sparks(self, frame: u32) -> Vec<Click> {
        let (centre, frame, reaches): (_, _, &[(f64, f64)]) = match self {
            // These stand still, since meals are frequent and every frame costs bytes.
            Self::Meal(at) => (at, 1, &[(1.0, 1.0)]),
            Self::Crash(at) => (at, frame, &[(1.0, 1.0), (1.5, 0.4), (0.4, 1.5)]),
            Self::NewBest | Self::Win => return Vec::new(),
        };
        let flown = |reach: f64| (reach * f64::from(frame + 1) * 0.7).floor() + 0.5;
        let quarters = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let spark = |(x, y): (f64, f64), (dx, dy): (f64, f64)| {
            Click::new(f64::from(centre.x) + x * flown(dx), f64::from(centre.y) + y * flown(dy))
        };
        reaches.iter().flat_map(|&reach| quarters.map(|quarter| spark(quarter, reach))).collect()
    }
}

impl Mark {
    /// The frame that this moment's effect has reached, if it is among the marks.
    pub fn frame_of(marks: &[Self], moment: Moment) -> Option<u32> {
        marks.iter().find_map(|&mark| match mark {
            Self::Effect(shown, frame) if shown == moment => Some(frame),
            _ => None,
        })
    }
}

/// The lines between the sectors, and an arrow in each but the one that is straight back.
pub(super) fn sectors(head: Point, heading: Direction, glyphs: &Glyphs) -> Vec<(Point, char)> {
    let mut marks = Vec::new();
    for way in Direction::ALL {
        let ((dx, dy), (side_x, side_y)) = (way.offset(), way.turn_right().offset());
        let at = |ahead: i32, aside: i32| {
            Point::new(head.x + ahead * dx + aside * side_x, head.y + ahead * dy + aside * side_y)
        };
        marks.extend((1..=4).map(|reach| (at(reach, reach), glyphs.diagonals[way as usize % 2])));
        marks.extend((way != heading.opposite()).then(|| (at(3, 0), glyphs.click[way as usize])));
    }
    marks
}

/// Each point of a worm from its head, with the ways from it toward the head and toward the tail.
/// A look draws both, so that a body reaches a portal or an edge that wraps.
pub(super) fn joints(worm: Worm<'_>) -> impl Iterator<Item = (Point, [Option<Direction>; 2])> {
    let to_head = [None].into_iter().chain(worm.links().map(|way| Some(way.opposite())));
    worm.body().zip(to_head.zip(worm.links().map(Some).chain([None])).map(Into::into))
}

/// The frame of the colours that run along a winner.
pub(super) fn wave(worm: Worm<'_>, marks: &[Mark]) -> Option<u32> {
    Mark::frame_of(marks, Moment::Win)
        .filter(|_| worm.board().winners().any(|it| it == worm.index()))
}

/// The letter on both portals of a pair. A digit could be taken for a bonus.
pub(super) fn portal_letter(pair: usize) -> char {
    char::from(b'A' + pair as u8)
}

pub(super) fn digit(points: u32) -> char {
    char::from_digit(points, 10).unwrap_or('+')
}
