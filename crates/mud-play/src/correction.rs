//! Retyping a turn and renaming a player, and taking either back.
//!
//! A correction is played as undos and throws, which any reader of records understands. A comment
//! follows them, which says how many they are, so that the correction can be undone.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::iter;

use mud_core::record::{Entry, Header, RecordError};
use mud_core::{Match, Throw};

use crate::options::{comment_words, is_gap};
use crate::{PlayError, Session, Step, find_player};

/// Version 0.1 noted no more of the throws that a correction replaced.
const MOST_NOTED_THROWS: usize = 1_900;

/// A turn that was retyped, or a name that was changed. It is the last of the steps that did so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correction {
    /// Whose turn or name it is, counted from 0.
    pub player: usize,
    /// The round of the turn, or `None` for a name.
    pub round: Option<u32>,
    /// Whether it takes an earlier correction back.
    pub is_undo: bool,
    /// How many steps before this one belong to it.
    steps: usize,
    /// The old name. For a turn, version 0.1 noted its old throws here, and any that it dropped.
    was: String,
}

impl Correction {
    fn of_turn(round: u32, player: usize, is_undo: bool) -> Correction {
        Correction { player, round: Some(round), is_undo, steps: 0, was: String::new() }
    }

    /// Whether it could have been made where `session` stands.
    pub(crate) fn fits(&self, session: &Session) -> bool {
        self.steps <= session.log.len() && self.player < session.state().totals().len()
    }

    /// Reads `# mud-edit LINES ROUND PLAYER` or `# mud-edit 0 name PLAYER NAME`.
    pub(crate) fn from_comment(line: &str) -> Option<Correction> {
        let mut words = comment_words(line);
        let is_undo = words.next().filter(|w| ["mud-edit", "mud-undo"].contains(w))? == "mud-undo";
        let (steps, round) = (words.next()?.parse().ok()?, words.next()?);
        let round = if round == "name" { None } else { Some(round.parse().ok()?) };
        let player = words.next()?.parse::<usize>().ok()?.checked_sub(1)?;
        let was = serde_json::from_str(&format!("\"{}\"", words.collect::<Vec<_>>().join(" ")));
        Some(Correction { player, round, is_undo, steps, was: was.ok()? })
    }

    /// The comment that notes it. A name is one word with JSON's escapes, so that a spreadsheet
    /// cannot take it apart.
    pub(crate) fn comment(&self) -> String {
        let escape = |c: char| match is_gap(c) || c.is_control() || c == '\\' {
            true => format!("\\u{:04x}", u32::from(c)),
            false => c.to_string(),
        };
        let (round, was) = match self.round {
            Some(round) => (round.to_string(), self.was.clone()),
            None => ("name".into(), self.was.chars().map(escape).collect()),
        };
        let verb = if self.is_undo { "undo" } else { "edit" };
        format!("# mud-{verb} {} {round} {} {was}", self.steps, self.player + 1).trim_end().into()
    }
}

impl Session {
    /// The throws of a turn that can be [edited](Self::edit).
    ///
    /// # Errors
    ///
    /// If there is no such player, or the turn has not ended or was not typed.
    pub fn turn(&self, round: u32, player: usize) -> Result<Vec<Throw>, PlayError> {
        if player >= self.state().totals().len() {
            return Err(PlayError::NoSuchPlayer(player));
        }
        let mut throws = self.throws();
        throws.retain(|throw| (throw.round(), throw.player()) == (round, player));
        match throws.last().is_some_and(Throw::ends_turn) {
            false => Err(PlayError::NotPlayed),
            true if self.uses_seed_for(player) => Err(PlayError::NotTyped),
            true => Ok(throws),
        }
    }

    /// Replaces the throws of one turn, and leaves every other turn as it was. A race may then end
    /// sooner, without its later throws, or go on after all. To ask first, try it on a clone.
    ///
    /// Rounds count from 1, and players from 0. The steps undo back to the turn and throw again.
    ///
    /// # Errors
    ///
    /// As for [`turn`](Self::turn), or if `throws` are not one whole turn.
    pub fn edit(
        &mut self,
        round: u32,
        player: usize,
        throws: &[Vec<u8>],
    ) -> Result<Vec<Step>, PlayError> {
        if self.length_of_turn(throws) != Some(throws.len()) {
            return Err(PlayError::NotATurn);
        }
        self.replace_turn(round, player, throws, false)
    }

    /// Changes a player's name.
    ///
    /// # Errors
    ///
    /// If there is no such player, or the name is empty, too long or another's.
    pub fn rename(&mut self, player: usize, name: &str) -> Result<Step, PlayError> {
        let mut others = self.header.names().to_vec();
        (player < others.len()).then(|| others.remove(player));
        if find_player(name.trim(), &others).is_some() {
            return Err(RecordError::SameName(name.trim().into()).into());
        }
        self.replace_name(player, name, false)
    }

    /// Takes back the last correction, unless a person's throw stands after it.
    pub(crate) fn undo_correction(&mut self) -> Option<Result<Vec<Step>, PlayError>> {
        let (Correction { player, round, steps, was, .. }, earlier) = self.last_correction()?;
        let Some(round) = round else {
            return Some(self.replace_name(player, &was, true).map(|step| vec![step]));
        };
        if steps == 0 && !was.is_empty() {
            return Some(self.restore_from_note(round, player, &was));
        }
        let mut before = self.unplayed();
        self.log.inputs().take(earlier).for_each(|input| drop(before.apply(input)));
        let (old, new) = (before.throws(), self.throws());
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let entries = old[same..].iter().map(entry);
        Some(self.replay(new.len() - same, entries, Correction::of_turn(round, player, true)))
    }

    /// Walks back through what people did. Each undo cancels the throw or correction before it.
    /// Also returns how many steps came before the correction.
    fn last_correction(&self) -> Option<(Correction, usize)> {
        let (mut steps, mut undone) =
            (self.log.has_corrections().then(|| self.steps().collect::<Vec<_>>())?, 0);
        while let Some(step) = steps.pop() {
            if let Step::Corrected(correction) = &step {
                steps.truncate(steps.len().saturating_sub(correction.steps));
            }
            match step {
                Step::Thrown(throw) | Step::Undone(throw) if !self.is_person(throw.player()) => {}
                Step::Undone(_) | Step::Corrected(Correction { is_undo: true, .. }) => undone += 1,
                _ if undone > 0 => undone -= 1,
                Step::Corrected(correction) => return Some((correction, steps.len())),
                Step::Thrown(_) => break,
            }
        }
        None
    }

    /// Version 0.1 wrote the whole record afresh for a turn far back, so only its note has what was.
    fn restore_from_note(
        &mut self,
        round: u32,
        player: usize,
        was: &str,
    ) -> Result<Vec<Step>, PlayError> {
        let faces = |digits: &str| digits.bytes().map(|it| it.wrapping_sub(b'0')).collect();
        let throws: Vec<Vec<u8>> = was.split(' ').map(faces).collect();
        if throws.len() >= MOST_NOTED_THROWS {
            return Err(PlayError::ThrowsLost);
        }
        self.replace_turn(round, player, &throws, true)
    }

    /// How many of `throws` it takes to play one turn.
    fn length_of_turn(&self, throws: &[Vec<u8>]) -> Option<usize> {
        let mut game = Match::new(self.header().rules());
        let mut played = throws.iter().map_while(|faces| game.throw(faces).ok());
        played.position(|throw| throw.ends_turn()).map(|last| last + 1)
    }

    /// Any of `throws` past the end of the turn are played after the game's last throw.
    fn replace_turn(
        &mut self,
        round: u32,
        player: usize,
        throws: &[Vec<u8>],
        is_undo: bool,
    ) -> Result<Vec<Step>, PlayError> {
        let (old_turn, all) = (self.turn(round, player)?, self.throws());
        let start = all.iter().take_while(|&throw| *throw != old_turn[0]).count();
        let length = self.length_of_turn(throws).ok_or(PlayError::NotATurn)?;
        let (turn, dropped) = throws.split_at(length);
        let typed =
            |throws: &[Vec<u8>]| throws.iter().cloned().map(Entry::Throw).collect::<Vec<_>>();
        let later = all[start + old_turn.len()..].iter().map(entry);
        let entries = typed(turn).into_iter().chain(later).chain(typed(dropped));
        self.replay(all.len() - start, entries, Correction::of_turn(round, player, is_undo))
    }

    /// Takes back so many throws, and plays `entries` for as long as the game lasts.
    fn replay(
        &mut self,
        undos: usize,
        entries: impl Iterator<Item = Entry>,
        correction: Correction,
    ) -> Result<Vec<Step>, PlayError> {
        if self.keeper.undoable().count() < undos {
            return Err(PlayError::TooLongAgo);
        }
        let entries = iter::repeat_n(Entry::Undo, undos).chain(entries);
        let mut steps: Vec<Step> = entries.map_while(|entry| self.enter(entry).ok()).collect();
        steps.push(self.note_correction(Correction { steps: steps.len(), ..correction }));
        Ok(steps)
    }

    fn replace_name(
        &mut self,
        player: usize,
        name: &str,
        is_undo: bool,
    ) -> Result<Step, PlayError> {
        let mut names = self.header.names().to_vec();
        let old = names.get_mut(player).ok_or(PlayError::NoSuchPlayer(player))?;
        let was = core::mem::replace(old, name.into());
        let header = Header::new(self.header.rules(), names)?;
        self.header = self.header.seed().into_iter().fold(header, Header::with_seed);
        Ok(self.note_correction(Correction { player, round: None, is_undo, steps: 0, was }))
    }
}

fn entry(throw: &Throw) -> Entry {
    Entry::Throw(throw.faces().collect())
}
