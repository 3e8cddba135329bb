//! Retyping a turn and renaming a player, and taking either back.
//!
//! A correction is played as undos and throws, which any reader of records understands. A comment
//! follows them, which says how many they are, so that the correction can be undone.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::iter;

use mud_core::record::{Entry, Header, RecordError, comment_words, escape, unescape};
use mud_core::{Action, Change, Event, Match};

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
        self.steps <= session.log.len() && self.player < session.names.len()
    }

    /// Reads `# mud-edit STEPS ROUND PLAYER` or `# mud-edit STEPS name PLAYER NAME`.
    pub(crate) fn from_comment(line: &str) -> Option<Correction> {
        let mut words = comment_words(line);
        let is_undo = words.next().filter(|w| ["mud-edit", "mud-undo"].contains(w))? == "mud-undo";
        let (steps, round) = (words.next()?.parse().ok()?, words.next()?);
        let round = if round == "name" { None } else { Some(round.parse().ok()?) };
        let player = words.next()?.parse::<usize>().ok()?.checked_sub(1)?;
        let was = unescape(&words.collect::<Vec<_>>().join(" "));
        Some(Correction { player, round, is_undo, steps, was: was.ok()? })
    }

    pub(crate) fn comment(&self) -> String {
        let (round, was) =
            (self.round.map_or("name".into(), |it| it.to_string()), escape(&self.was));
        let verb = if self.is_undo { "undo" } else { "edit" };
        format!("# mud-{verb} {} {round} {} {was}", self.steps, self.player + 1).trim_end().into()
    }
}

impl Session {
    /// The throws of a turn that can be [edited](Self::edit), or else its score as a whole.
    ///
    /// # Errors
    ///
    /// If there is no such player, or the turn has not ended or was not typed.
    pub fn turn(&self, round: u32, player: usize) -> Result<Vec<Event>, PlayError> {
        let mut events = self.events();
        events.retain(|event| is_in_turn(event, round, player));
        match events.last().and_then(Event::finished_turn) {
            None if player >= self.names.len() => Err(PlayError::NoSuchPlayer(player)),
            None => Err(PlayError::NotPlayed),
            Some(_) if self.uses_seed_for(player) => Err(PlayError::NotTyped),
            Some(_) => Ok(events),
        }
    }

    /// Replaces one turn with the faces of each of its throws, or with an [`Entry::Turn`], and
    /// leaves every other turn as it was. A race may then end sooner, without its later throws, or
    /// go on after all. To ask first, try it on a clone, and see
    /// [`ends_sooner_than`](Self::ends_sooner_than).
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
        throws: &[impl Clone + Into<Entry>],
    ) -> Result<Vec<Step>, PlayError> {
        let turn: Vec<Entry> = throws.iter().cloned().map(Into::into).collect();
        if self.length_of_turn(&turn) != Some(turn.len()) {
            return Err(PlayError::NotATurn);
        }
        self.replace_turn(round, player, &turn, false)
    }

    /// Whether an [edit](Self::edit) has ended this race sooner than `before`, its clone from just
    /// before the edit.
    pub fn ends_sooner_than(&self, before: &Session) -> bool {
        let (before, after) = (before.state(), self.state());
        after.is_finished() && (after.round() < before.round() || !before.is_finished())
    }

    /// Changes a player's name.
    ///
    /// # Errors
    ///
    /// If there is no such player, or the name is empty, too long or another's.
    pub fn rename(&mut self, player: usize, name: &str) -> Result<Vec<Step>, PlayError> {
        let name = name.trim();
        if find_player(name, &self.names_but(player)?).is_some() {
            return Err(RecordError::SameName(name.into()).into());
        }
        self.replace_name(player, name, false)
    }

    /// Takes back the last correction, unless something that a person did stands after it.
    pub(crate) fn undo_correction(&mut self) -> Option<Result<Vec<Step>, PlayError>> {
        let (Correction { player, round, steps, was, .. }, earlier) = self.last_correction()?;
        let Some(round) = round else { return Some(self.replace_name(player, &was, true)) };
        if steps == 0 && !was.is_empty() {
            return Some(self.restore_from_note(round, player, &was));
        }
        let mut before = self.unplayed();
        self.log.inputs().take(earlier).for_each(|input| drop(before.apply(input)));
        let (old, new) = (before.events(), self.events());
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let entries = old[same..].iter().map(Event::entry);
        Some(self.replay(new.len() - same, entries, Correction::of_turn(round, player, true)))
    }

    /// Walks back through what people did. Each undo cancels the event or correction before it.
    /// Also returns how many steps came before the correction.
    pub(crate) fn last_correction(&self) -> Option<(Correction, usize)> {
        let (mut steps, mut undone) =
            (self.log.has_corrections().then(|| self.steps().collect::<Vec<_>>())?, 0);
        while let Some(step) = steps.pop() {
            if let Step::Corrected(correction) = &step {
                steps.truncate(steps.len().saturating_sub(correction.steps));
            }
            match step {
                Step::Played(event) | Step::Undone(event) if !self.is_by_person(&event) => {}
                Step::Renamed(..) => {}
                Step::Undone(_) | Step::Corrected(Correction { is_undo: true, .. }) => undone += 1,
                Step::Played(_) | Step::Corrected(_) if undone > 0 => undone -= 1,
                Step::Corrected(correction) => return Some((correction, steps.len())),
                Step::Played(_) => break,
            }
        }
        None
    }

    /// Version 0.1 wrote the whole record afresh for a turn far back, so only its note has what
    /// was.
    fn restore_from_note(
        &mut self,
        round: u32,
        player: usize,
        was: &str,
    ) -> Result<Vec<Step>, PlayError> {
        let throws: Result<Vec<_>, _> =
            was.split(' ').flat_map(|it| Entry::parse(it).transpose()).collect();
        let throws = throws.ok().filter(|throws| throws.len() < MOST_NOTED_THROWS);
        self.replace_turn(round, player, &throws.ok_or(PlayError::ThrowsLost)?, true)
    }

    /// How many of `entries` it takes to play one turn.
    fn length_of_turn(&self, entries: &[Entry]) -> Option<usize> {
        let mut game = Match::new(self.header.rules());
        let mut ends = entries.iter().map_while(|entry| match entry {
            Entry::Throw(faces) => game.throw(faces).ok().map(|throw| throw.ends_turn()),
            Entry::Turn(points) => game.play_turn(*points).ok().map(|_| true),
            Entry::Undo | Entry::Change(_) | Entry::Rename(..) => None,
        });
        ends.position(|is_end| is_end).map(|last| last + 1)
    }

    /// Any of `entries` past the end of the turn are played after the game's last event.
    fn replace_turn(
        &mut self,
        round: u32,
        player: usize,
        entries: &[Entry],
        is_undo: bool,
    ) -> Result<Vec<Step>, PlayError> {
        self.turn(round, player)?;
        let (turn, dropped) =
            entries.split_at(self.length_of_turn(entries).ok_or(PlayError::NotATurn)?);
        let (all, is_old) = (self.events(), |event: &Event| is_in_turn(event, round, player));
        let (start, last) =
            (all.iter().position(is_old).unwrap_or(0), all.iter().rposition(is_old).unwrap_or(0));

        // Whoever came or went during the turn did so in this round, so that goes before it. A last
        // round goes after it, since before anyone has thrown it would end the game.
        let during = all[start..last].iter().filter(|event| !is_old(event)).map(Event::entry);
        let (last_round, comings): (Vec<_>, Vec<_>) =
            during.partition(|it| *it == Entry::Change(Change::LastRound));
        let later = all[last + 1..].iter().map(Event::entry).collect();
        let entries =
            [comings, turn.into(), last_round, later, dropped.into()].into_iter().flatten();
        self.replay(all.len() - start, entries, Correction::of_turn(round, player, is_undo))
    }

    /// Takes back so many events, and plays `entries` for as long as the game lasts.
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
    ) -> Result<Vec<Step>, PlayError> {
        Header::check_name(name, &self.names_but(player)?)?;
        let (was, mut steps) = (self.names[player].clone(), vec![]);
        if self.version > 1 {
            steps.push(self.enter(Entry::Rename(player, name.into()))?);
        } else {
            self.names[player] = name.into();
            let header = Header::new(self.header.rules(), &self.names)?;
            self.header = self.header.seed().into_iter().fold(header, Header::with_seed);
        }
        let correction = Correction { player, round: None, is_undo, steps: steps.len(), was };
        steps.push(self.note_correction(correction));
        Ok(steps)
    }
}

fn is_in_turn(event: &Event, round: u32, player: usize) -> bool {
    (event.round, event.player) == (round, player) && !matches!(event.action, Action::Change(_))
}
