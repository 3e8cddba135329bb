//! Reading a replay, which plays it again.

use alloc::{format, vec::Vec};

use super::{
    LETTERS, MAGIC, Replay, ReplayError, TICKS_PER_CHECK, VERSION,
    lines::{Reader, value_of},
    write,
};
use crate::{
    Direction,
    text::{decode, excerpt, numbered_lines},
};

pub(super) fn replay(bytes: &[u8]) -> Result<Replay, ReplayError> {
    if bytes.len() > Replay::MAX_BYTES {
        return Err(ReplayError::TooLarge);
    }
    let text = decode(bytes);
    let lines = numbered_lines(&text).map(|(line, text)| (line, text.trim()));
    let lines = lines.filter(|(_, text)| !text.is_empty());
    let mut reader = Reader::new(lines.clone());

    let find = |keyword| lines.clone().filter_map(move |(_, text)| value_of(text, keyword));
    let version = reader.version()?;
    let has_twists = version == 2 || version > 2 && find("foods").next().is_some();
    if !find("end").any(|sum| sum.len() >= 8) {
        return Err(ReplayError::CutOff);
    }
    let mut replay = reader.start(has_twists)?;
    reader.field("moves", |rest| rest.is_empty().then_some(()))?;
    if has_twists {
        reader.checked_moves(&mut replay)?;
    } else {
        reader.moves(&mut replay, &["ticks"])?;
    }
    reader.result(&replay, has_twists)?;
    reader.forfeits(&mut replay)?;
    reader.end()?;
    Ok(replay)
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    fn version(&mut self) -> Result<u64, ReplayError> {
        let text = self.take()?;
        let version = MAGIC.split(' ').try_fold(text, value_of).and_then(|rest| rest.parse().ok());
        match version {
            Some(known @ 1..=VERSION) => Ok(known),
            Some(newer) if newer > VERSION => Err(ReplayError::Newer(newer)),
            _ if MAGIC.starts_with(text) && self.is_done() => Err(ReplayError::CutOff),
            _ => Err(ReplayError::NotAReplay),
        }
    }

    /// Plays the moves of format 2, and names the stretch in which any damage first shows.
    fn checked_moves(&mut self, replay: &mut Replay) -> Result<(), ReplayError> {
        self.check(0, "the rules or the start have changed")?;
        while !self.is_next("ticks") {
            let (first, last) = (replay.ticks() + 1, replay.ticks() + TICKS_PER_CHECK);
            let played = self.moves(replay, &["check", "ticks"]);
            let checked =
                played.and_then(|()| self.check(replay.ticks(), "the moves have changed"));
            checked.map_err(|mut fault| {
                if let ReplayError::Damaged { reason, .. } = &mut fault {
                    *reason = format!("it first goes wrong in ticks {first} to {last}: {reason}");
                }
                fault
            })?;
        }
        Ok(())
    }

    fn check(&mut self, tick: u64, cause: &str) -> Result<(), ReplayError> {
        let computed = (tick, self.sum.0);
        let recorded = self.field("check TICK CHECKSUM", |text| {
            let (tick, sum) = text.split_once(char::is_whitespace)?;
            Some((tick.parse().ok()?, u32::from_str_radix(sum.trim_start(), 16).ok()?))
        })?;
        if recorded == computed {
            Ok(())
        } else {
            Err(self.damaged_here_or_earlier(format!("the check does not match, so {cause}")))
        }
    }

    /// Plays the moves up to a line that has one of these keywords.
    fn moves(&mut self, replay: &mut Replay, until: &[&str]) -> Result<(), ReplayError> {
        let worms = replay.start.board().rules().worms();
        let mut headings = Vec::with_capacity(worms);
        while !until.iter().any(|keyword| self.is_next(keyword)) {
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
            Err(self.damaged_here_or_earlier("the last tick lacks a worm's move"))
        }
    }

    fn play(&self, replay: &mut Replay, headings: &[Direction]) -> Result<(), ReplayError> {
        let tick = replay.ticks() + 1;
        if replay.end.step_all(headings).is_err() {
            return Err(self.damaged_here_or_earlier(format!(
                "there is a move {tick}, but the game has ended"
            )));
        }
        if !replay.end.board().worms().map(|worm| worm.heading()).eq(headings.iter().copied()) {
            return Err(self.damaged_here_or_earlier(format!(
                "move {tick} is not one that the worm could take"
            )));
        }
        replay.moves.push(replay.end.board());
        Ok(())
    }

    fn result(&mut self, replay: &Replay, has_twists: bool) -> Result<(), ReplayError> {
        for (keyword, played) in write::result(replay.end.board(), has_twists) {
            let recorded = self.field(keyword, Some)?;
            if !recorded.split_whitespace().map(str::to_ascii_lowercase).eq(played.split(' ')) {
                let recorded = excerpt(recorded);
                return Err(self.damaged_here_or_earlier(format!(
                    "the moves and the result disagree: it records {keyword} {recorded}, \
                     but playing it gives \"{played}\""
                )));
            }
        }
        Ok(())
    }

    fn forfeits(&mut self, replay: &mut Replay) -> Result<(), ReplayError> {
        let (worms, ticks) = (replay.start.board().rules().worms(), replay.ticks());
        let forfeit = |text: &str| {
            let (worm, tick) = text.split_once(char::is_whitespace)?;
            let (worm, tick): (usize, u64) = (worm.parse().ok()?, tick.trim_start().parse().ok()?);
            (worm < worms && tick <= ticks).then_some((worm, tick))
        };
        for (worm, tick) in self.fields("forfeit WORM TICK", worms, forfeit)? {
            replay.forfeits[worm] = Some(tick);
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), ReplayError> {
        let computed = self.sum.0;
        if self.field("end CHECKSUM", |sum| u32::from_str_radix(sum, 16).ok())? != computed {
            return Err(self.damaged_here_or_earlier(
                "the checksum does not match, so an earlier line has changed",
            ));
        }
        match self.take() {
            Ok(text) => Err(self.damaged(format!("{} follows the `end` line", excerpt(text)))),
            Err(_) => Ok(()),
        }
    }
}
