//! Reading a replay, which plays it again.

use alloc::{format, string::ToString, vec::Vec};
use core::iter::Peekable;

use super::{Checksum, LETTERS, MAGIC, Moves, Replay, ReplayError, VERSION, write};
use crate::{
    Arena, Direction, Game, Point, Pose, Position, Reversal, Rules,
    limits::MAX_WORMS,
    text::{decode, excerpt, keyword, numbered_lines, yes_or_no},
};

pub(super) fn replay(bytes: &[u8]) -> Result<Replay, ReplayError> {
    if bytes.len() > Replay::MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let text = decode(bytes);
    let lines = numbered_lines(&text).map(|(line, text)| (line, text.trim()));
    let lines = lines.filter(|(_, text)| !text.is_empty());
    let mut reader = Reader { lines: lines.clone().peekable(), line: 0, sum: Checksum::EMPTY };

    reader.version()?;
    if !lines.clone().any(|(_, text)| value_of(text, "end").is_some_and(|sum| sum.len() >= 8)) {
        return Err(ReplayError::CutOff);
    }
    let (start, food_was_given) = reader.start()?;
    let mut replay = Replay { end: start.clone(), start, food_was_given, moves: Moves::default() };
    reader.moves(&mut replay)?;
    reader.result(&replay)?;
    Ok(replay)
}

/// The rest of a line whose first word is `keyword`.
fn value_of<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = text.split_at_checked(keyword.len())?;
    let is_whole_word = rest.chars().next().is_none_or(char::is_whitespace);
    (is_whole_word && word.eq_ignore_ascii_case(keyword)).then(|| rest.trim_start())
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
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
    words.next().is_none().then_some(Pose { body, heading })
}

fn start(text: &str) -> Option<(Point, Direction)> {
    let Pose { body, heading } = pose(text)?;
    let [head] = body[..] else { return None };
    Some((head, heading))
}

struct Reader<I: Iterator> {
    /// The numbered lines that are not blank.
    lines: Peekable<I>,
    /// The number of the line last taken.
    line: usize,
    sum: Checksum,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    fn damaged(&self, reason: impl ToString) -> ReplayError {
        ReplayError::Damaged { line: self.line, reason: reason.to_string() }
    }

    fn take(&mut self) -> Result<&'a str, ReplayError> {
        let (line, text) = self.lines.next().ok_or(ReplayError::CutOff)?;
        self.line = line;
        self.sum.add(text);
        Ok(text)
    }

    fn is_next(&mut self, keyword: &str) -> bool {
        self.lines.peek().is_some_and(|(_, text)| value_of(text, keyword).is_some())
    }

    /// Reads a line that has the form `form`, whose first word is its keyword.
    fn field<T>(
        &mut self,
        form: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, ReplayError> {
        let text = self.take()?;
        let value = value_of(text, form.split(' ').next().unwrap_or(form)).and_then(read);
        value.ok_or_else(|| self.damaged(format!("expected `{form}`, but found {}", excerpt(text))))
    }

    /// Reads up to `most` lines of one form.
    fn fields<T>(
        &mut self,
        form: &str,
        most: usize,
        read: impl Fn(&'a str) -> Option<T>,
    ) -> Result<Vec<T>, ReplayError> {
        let mut values = Vec::new();
        while values.len() < most && self.is_next(form.split(' ').next().unwrap_or(form)) {
            values.push(self.field(form, &read)?);
        }
        Ok(values)
    }

    fn version(&mut self) -> Result<(), ReplayError> {
        let text = self.take()?;
        let version = MAGIC.split(' ').try_fold(text, value_of).and_then(|rest| rest.parse().ok());
        match version {
            Some(VERSION) => Ok(()),
            Some(newer @ VERSION..) => Err(ReplayError::Newer(newer)),
            _ if MAGIC.starts_with(text) && self.lines.peek().is_none() => Err(ReplayError::CutOff),
            _ => Err(ReplayError::NotAReplay),
        }
    }

    fn start(&mut self) -> Result<(Game, bool), ReplayError> {
        let seed = self.field("seed NUMBER", |text| text.parse().ok())?;
        let (width, height) = self.field("size WIDTHxHEIGHT", size)?;
        let frame = Arena::open(width, height).map_err(|fault| self.damaged(fault))?;
        let wrap = self.field("wrap yes|no", yes_or_no)?;
        let reversals = [("ignore", Reversal::Ignore), ("crash", Reversal::Crash)];
        let reversal = self.field("reversal ignore|crash", |text| keyword(text, &reversals))?;

        let walls = self.walls(&frame)?;
        let starts = self.fields("start HEADING X,Y", MAX_WORMS, start)?;
        let arena = Arena::open_or_maze((width, height), walls, &starts);
        let arena = arena.map_err(|fault| self.damaged(fault))?.with_wrap(wrap);

        let worms = self.fields("worm HEADING X,Y X,Y ...", MAX_WORMS, pose)?;
        let food = self.fields("food X,Y", 1, point)?.pop();
        let rules = Rules::new(arena, worms.len()).map_err(|fault| self.damaged(fault))?;
        let game =
            Game::from_position(&rules.with_reversal(reversal), &Position { worms, food }, seed);
        Ok((game.map_err(|fault| self.damaged(fault))?, food.is_some()))
    }

    fn walls(&mut self, frame: &Arena) -> Result<Vec<Point>, ReplayError> {
        let mut walls = Vec::new();
        if self.is_next("row") {
            let form = format!("row ({} of # and .)", frame.width());
            let is_row = |marks: &&str| {
                marks.len() == frame.width() && marks.bytes().all(|mark| b"#.".contains(&mark))
            };
            for row in 0..frame.height() {
                let marks = self.field(&form, |marks| Some(marks).filter(is_row))?;
                walls.extend(marks.match_indices('#').map(|(column, _)| frame.point(column, row)));
            }
        }
        Ok(walls)
    }

    fn moves(&mut self, replay: &mut Replay) -> Result<(), ReplayError> {
        self.field("moves", |rest| rest.is_empty().then_some(()))?;
        let worms = replay.start.board().rules().worms();
        let mut headings = Vec::with_capacity(worms);
        while !self.is_next("ticks") {
            for letter in self.take()?.chars().filter(|letter| !letter.is_ascii_whitespace()) {
                let way =
                    LETTERS.iter().position(|&known| letter.eq_ignore_ascii_case(&known.into()));
                let unknown = || self.damaged(format!("{letter:?} is not one of U, R, D and L"));
                headings.push(Direction::ALL[way.ok_or_else(unknown)?]);
                if headings.len() == worms {
                    self.play(replay, &headings)?;
                    headings.clear();
                }
            }
        }
        if headings.is_empty() {
            Ok(())
        } else {
            Err(self.damaged("the last tick lacks a worm's move"))
        }
    }

    fn play(&self, replay: &mut Replay, headings: &[Direction]) -> Result<(), ReplayError> {
        let tick = replay.ticks() + 1;
        if replay.end.step_all(headings).is_err() {
            return Err(self.damaged(format!("there is a move {tick}, but the game has ended")));
        }
        if !replay.end.board().worms().map(|worm| worm.heading()).eq(headings.iter().copied()) {
            return Err(self.damaged(format!("move {tick} is not one that the worm could take")));
        }
        replay.moves.push(replay.end.board());
        Ok(())
    }

    fn result(&mut self, replay: &Replay) -> Result<(), ReplayError> {
        for (keyword, played) in write::result(replay.end.board()) {
            let recorded = self.field(keyword, Some)?;
            if !recorded.split_whitespace().map(str::to_ascii_lowercase).eq(played.split(' ')) {
                let recorded = excerpt(recorded);
                let reason =
                    format!("it records {keyword} {recorded}, but playing it gives \"{played}\"");
                return Err(self.damaged(reason));
            }
        }
        let computed = self.sum.0;
        if self.field("end CHECKSUM", |sum| u32::from_str_radix(sum, 16).ok())? != computed {
            return Err(self.damaged("the checksum does not match, so an earlier line has changed"));
        }
        match self.take() {
            Ok(text) => Err(self.damaged(format!("{} follows the `end` line", excerpt(text)))),
            Err(_) => Ok(()),
        }
    }
}
