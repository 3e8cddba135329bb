//! The stored form of a throw, and the checks on the fields of other events.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Checked, Stored};
use crate::hand::is_face;
use crate::tray::Tray;
use crate::{Die, DieState, Rules, Throw, ThrowError};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Throw", deny_unknown_fields)]
pub(super) struct ThrowForm {
    #[serde(deserialize_with = "round")]
    round: u32,
    #[serde(deserialize_with = "player")]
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

pub(crate) fn round<'de, D: Deserializer<'de>>(field: D) -> Result<u32, D::Error> {
    checked(field, |&round| require(round > 0, "rounds are counted from 1"))
}

pub(crate) fn player<'de, D: Deserializer<'de>>(field: D) -> Result<usize, D::Error> {
    checked(field, |&it| require(it < Rules::MAX_PLAYERS, "the player's number is past the limit"))
}

pub(crate) fn face<'de, D: Deserializer<'de>>(field: D) -> Result<u8, D::Error> {
    checked(field, real_face)
}

pub(crate) fn faces<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<u8>, D::Error> {
    checked(field, |faces: &Vec<u8>| {
        require(!faces.is_empty(), "a throw has at least one die")?;
        faces.iter().try_for_each(real_face)
    })
}

fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
    check: impl Fn(&T) -> Checked,
) -> Result<T, D::Error> {
    let value = T::deserialize(field)?;
    check(&value).map(|()| value).map_err(D::Error::custom)
}

fn real_face(&face: &u8) -> Checked {
    if is_face(face) { Ok(()) } else { Err(ThrowError::Face(face).into()) }
}

fn require(holds: bool, rule: &str) -> Checked {
    if holds { Ok(()) } else { Err(rule.into()) }
}
