//! Reading a replay, which plays it again.

use alloc::{format, vec::Vec};

use super::{
    Checksum, LETTERS, MAGIC, Replay, ReplayError, TICKS_PER_CHECK, VERSION,
    lines::Reader,
    start::{number, two},
    write,
};
use crate::{
    Direction,
    text::{Fields, excerpt, numbered_lines, value_of},
};

pub(super) fn replay(lines: Fields<'_>) -> Result<Replay, ReplayError> {
    let is_end = |line: &str| value_of(line.trim(), "end").is_some_and(|sum| sum.len() >= 8);
    let mut reader = Reader { lines, sum: Checksum::EMPTY };
    let version = reader.version()?;
    if !numbered_lines(reader.lines.text).any(|(_, line)| is_end(line)) {
        return Err(ReplayError::CutOff);
    }
    let (mut replay, has_twists) = reader.start(version)?;
    reader.field("moves", |rest| rest.is_empty().then_some(()))?;
    if has_twists {
        reader.checked_moves(&mut replay)?;
    } else {
        reader.moves(&mut replay, &["ticks"])?;
    }
    reader.result(&replay, has_twists)?;
    reader.forfeits(&mut replay)?;
    let names = reader.fields("player NAME", replay.end.board().rules().worms(), Some)?;
    reader.end()?;
    Ok(if names.is_empty() { replay } else { replay.with_names(names) })
}

impl Reader<'_> {
    fn version(&mut self) -> Result<u64, ReplayError> {
        let version = self.lines.version("replay");
        self.sum.add(self.lines.last.1);
        match version {
            Some(known @ ..=VERSION) => Ok(known),
            Some(newer) => Err(ReplayError::Newer(newer)),
            None if self.lines.is_done() && MAGIC.starts_with(self.lines.last.1) => {
                Err(ReplayError::CutOff)
            }
            None => Err(ReplayError::NotAReplay),
        }
    }

    /// Plays the moves of format 2, and names the stretch in which any damage first shows.
    fn checked_moves(&mut self, replay: &mut Replay) -> Result<(), ReplayError> {
        self.check(0, "the rules or the start have changed")?;
        while !self.lines.is_next("ticks") {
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
        let recorded = self.field("check TICK CHECKSUM", |text| two(text, number, checksum))?;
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
        while !until.iter().any(|keyword| self.lines.is_next(keyword)) {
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
        let is_possible = |&(worm, tick): &(usize, u64)| worm < worms && tick <= ticks;
        let forfeit = |text| two(text, number, number).filter(is_possible);
        for (worm, tick) in self.fields("forfeit WORM TICK", worms, forfeit)? {
            replay.forfeits[worm] = Some(tick);
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), ReplayError> {
        let computed = self.sum.0;
        if self.field("end CHECKSUM", checksum)? != computed {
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

fn checksum(text: &str) -> Option<u32> {
    u32::from_str_radix(text, 16).ok()
}
