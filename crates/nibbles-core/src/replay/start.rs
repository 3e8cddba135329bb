//! Reading the rules and the start of a replay.

use alloc::vec::Vec;

use super::{Replay, ReplayError, lines::Reader};
use crate::{
    Arena, Board, Direction, Point, Pose, Position, Reversal, Rules,
    limits::{MAX_FOODS, MAX_PORTALS, MAX_WORMS},
    text::{first_word, keyword, yes_or_no},
    twists::Twists,
};

pub(super) fn number<T: core::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn point(text: &str) -> Option<Point> {
    text.parse().ok()
}

fn size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X'])?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

fn pose(text: &str) -> Option<Pose> {
    let mut words = text.split_whitespace();
    let heading = Direction::named(words.next()?)?;
    let most = Arena::MAX_SIDE * Arena::MAX_SIDE;
    let body: Vec<Point> = words.by_ref().take(most).map(point).collect::<Option<_>>()?;
    words.next().is_none().then(|| Pose::new(body, heading))
}

/// A value of two words.
pub(super) fn two<A, B>(
    text: &str,
    a: fn(&str) -> Option<A>,
    b: fn(&str) -> Option<B>,
) -> Option<(A, B)> {
    let (first, second) = first_word(text);
    a(first).zip(b(second))
}

fn goal(text: &str) -> Option<Option<u32>> {
    if text.eq_ignore_ascii_case("none") { Some(None) } else { number(text).map(Some) }
}

impl Reader<'_> {
    /// The replay before its moves, and whether it has the lines of the twists.
    pub(super) fn start(&mut self, version: u64) -> Result<(Replay, bool), ReplayError> {
        let seed = self.field("seed NUMBER", number)?;
        let (width, height) = self.field("size WIDTHxHEIGHT", size)?;
        let frame = Arena::open(width, height).map_err(|fault| self.damaged(fault))?;
        let wrap = self.field("wrap yes|no", yes_or_no)?;
        let reversals = [("ignore", Reversal::Ignore), ("crash", Reversal::Crash)];
        let reversal = self.field("reversal ignore|crash", |text| keyword(text, &reversals))?;
        let has_twists = version == 2 || version > 2 && self.lines.is_next("foods");
        let twists = if has_twists { self.twists()? } else { Twists::NONE };

        let walls = self.walls(&frame)?;
        let portal = |text| two(text, point, point).map(<[Point; 2]>::from);
        let portals =
            self.fields("portal X,Y X,Y", if has_twists { MAX_PORTALS } else { 0 }, portal)?;
        let start =
            |text| two(text, Direction::named, point).map(|(heading, head)| (head, heading));
        let starts = self.fields("start HEADING X,Y", MAX_WORMS, start)?;
        let arena = Arena::open_or_maze((width, height), walls, &portals, &starts);
        let arena = arena.map_err(|fault| self.damaged(fault))?.with_wrap(wrap);

        let position = self.position()?;
        let rules = Rules::new(arena, position.worms.len()).map_err(|fault| self.damaged(fault))?;
        let board =
            Board::from_position(&rules.with_reversal(reversal).with_twists(twists), &position);
        Ok((Replay::starting(board.map_err(|fault| self.damaged(fault))?, seed), has_twists))
    }

    fn twists(&mut self) -> Result<Twists, ReplayError> {
        let twists = Twists::NONE.with_foods(self.field("foods NUMBER", number)?);
        let twists = twists.map_err(|fault| self.damaged(fault))?;
        let twists = twists.with_growth(self.field("growth NUMBER", number)?);
        let twists = twists.map_err(|fault| self.damaged(fault))?;
        let twists = Twists { bonus: self.field("bonus yes|no", yes_or_no)?, ..twists };
        twists.with_goal(self.field("goal NUMBER|none", goal)?).map_err(|fault| self.damaged(fault))
    }

    fn walls(&mut self, frame: &Arena) -> Result<Vec<Point>, ReplayError> {
        let mut walls = Vec::new();
        if self.lines.is_next("row") {
            let is_row = |marks: &&str| {
                marks.len() == frame.width() && marks.bytes().all(|mark| b"#.".contains(&mark))
            };
            for row in 0..frame.height() {
                let marks = self.field("row MARKS, with # or . for each column", |marks| {
                    Some(marks).filter(is_row)
                })?;
                walls.extend(marks.match_indices('#').map(|(column, _)| frame.point(column, row)));
            }
        }
        Ok(walls)
    }

    fn position(&mut self) -> Result<Position, ReplayError> {
        let mut worms = Vec::new();
        while worms.len() < MAX_WORMS && self.lines.is_next("worm") {
            let pose = self.field("worm HEADING X,Y X,Y ...", pose)?;
            let growing = self.fields("growing NUMBER", 1, number)?.pop().unwrap_or(0);
            let bonus_points = self.fields("bonus-points NUMBER", 1, number)?.pop().unwrap_or(0);
            worms.push(Pose { growing, bonus_points, ..pose });
        }
        let position = Position::new(worms, self.fields("food X,Y", MAX_FOODS, point)?);
        let bonus = self.fields("bonus-at X,Y TICKS", 1, |text| two(text, point, number))?.pop();
        Ok(Position { bonus, ..position })
    }
}
