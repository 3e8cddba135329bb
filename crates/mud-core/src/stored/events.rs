//! The stored forms of inputs and events.

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Checked, Stored};
use crate::hand::is_face;
use crate::record::Entry;
use crate::tray::Tray;
use crate::{Change, Die, DieState, Rules, Throw, ThrowError, Turn};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Entry", rename_all = "snake_case")]
pub(super) enum EntryForm {
    Throw(Vec<u8>),
    Undo,
    Turn(u64),
    Change(Change),
    Rename(usize, String),
}

impl Stored for Entry {
    type Form = EntryForm;

    fn store(&self) -> EntryForm {
        match self.clone() {
            Entry::Throw(faces) => EntryForm::Throw(faces),
            Entry::Undo => EntryForm::Undo,
            Entry::Turn(points) => EntryForm::Turn(points),
            Entry::Change(change) => EntryForm::Change(change),
            Entry::Rename(player, name) => EntryForm::Rename(player, name),
        }
    }

    fn restore(form: EntryForm) -> Checked<Entry> {
        Ok(match form {
            EntryForm::Throw(faces) => {
                require(!faces.is_empty(), "a throw has at least one die")?;
                Entry::Throw(faces.into_iter().map(real_face).collect::<Checked<_>>()?)
            }
            EntryForm::Undo => Entry::Undo,
            EntryForm::Turn(points) => Entry::Turn(points),
            EntryForm::Change(change) => Entry::Change(change),
            EntryForm::Rename(player, name) => Entry::Rename(player, name),
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Die", deny_unknown_fields)]
pub(super) struct DieForm {
    face: u8,
    state: DieState,
}

impl Stored for Die {
    type Form = DieForm;

    fn store(&self) -> DieForm {
        DieForm { face: self.face, state: self.state }
    }

    fn restore(form: DieForm) -> Checked<Die> {
        Ok(Die { face: real_face(form.face)?, state: form.state })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Throw", deny_unknown_fields)]
pub(super) struct ThrowForm {
    round: u32,
    player: usize,
    dice: Vec<Die>,
    points: u64,
    turn_score: u64,
    total: u64,
}

impl Stored for Throw {
    type Form = ThrowForm;

    fn store(&self) -> ThrowForm {
        let &Throw { round, player, points, turn_score, total, .. } = self;
        ThrowForm { round, player, dice: self.dice().collect(), points, turn_score, total }
    }

    /// Accepts what could happen under some rules, since a throw does not carry its own.
    fn restore(form: ThrowForm) -> Checked<Throw> {
        let ThrowForm { round, player, dice, points, turn_score, total } = form;
        check_turn(round, player)?;
        require(dice.len() <= Rules::MAX_DICE, "a throw has more dice than the limit")?;

        let faces = |state| dice.iter().filter(move |die| die.state == state).map(|die| die.face);
        let sum: u64 = faces(DieState::Thrown).map(u64::from).sum();
        let some_stick = faces(DieState::JustStuck).next().is_some();
        let mut stuck_faces = faces(DieState::JustStuck).chain(faces(DieState::AlreadyStuck));
        let contradicts =
            stuck_faces.any(|stuck| faces(DieState::Thrown).any(|free| free == stuck));
        require(sum > 0 || some_stick, "a throw has at least one die thrown")?;
        require(!contradicts, "a face either sticks or does not")?;
        require(points == sum || (some_stick && points == 0), "the points do not match the dice")?;
        require(points <= turn_score && turn_score <= total, "the scores do not add up")?;

        let tray = Tray::holding(dice.into_iter());
        Ok(Throw { round, player, tray, points, turn_score, total })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Turn", deny_unknown_fields)]
pub(super) struct TurnForm {
    round: u32,
    player: usize,
    points: u64,
}

impl Stored for Turn {
    type Form = TurnForm;

    fn store(&self) -> TurnForm {
        TurnForm { round: self.round, player: self.player, points: self.points }
    }

    fn restore(TurnForm { round, player, points }: TurnForm) -> Checked<Turn> {
        check_turn(round, player)?;
        Ok(Turn { round, player, points })
    }
}

fn check_turn(round: u32, player: usize) -> Checked {
    require(round > 0, "rounds are counted from 1")?;
    require(player < Rules::MAX_PLAYERS, "the player's number is past the limit")
}

fn real_face(face: u8) -> Checked<u8> {
    if is_face(face) { Ok(face) } else { Err(ThrowError::Face(face).into()) }
}

fn require(holds: bool, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(rule.into()) }
}
