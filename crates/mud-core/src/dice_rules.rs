//! The part of the rules that decides a turn: the dice, what sticks and what scores.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::RulesError;
use crate::hand::FaceSet;

/// What a throw scores when some of its dice stick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Scoring {
    /// Nothing: only a throw in which no die sticks scores. This is the classic rule.
    #[default]
    Clean,
    /// The sum of the dice that did not stick.
    Free,
}

/// `clean` or `free`.
impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Scoring::Clean { "clean" } else { "free" })
    }
}

/// Reads `clean` or `free`, in any letter case.
impl FromStr for Scoring {
    type Err = RulesError;

    fn from_str(word: &str) -> Result<Scoring, RulesError> {
        match word.to_ascii_lowercase().as_str() {
            "clean" => Ok(Scoring::Clean),
            "free" => Ok(Scoring::Free),
            _ => Err(RulesError::Scoring),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DiceRules {
    pub(crate) count: usize,
    pub(crate) sticking: FaceSet,
    pub(crate) scoring: Scoring,
}

impl DiceRules {
    pub(crate) const CLASSIC: DiceRules =
        DiceRules { count: 5, sticking: FaceSet::CLASSIC, scoring: Scoring::Clean };

    pub(crate) fn scoring_faces(self) -> Vec<u8> {
        (1..=6).filter(|&face| !self.sticking.contains(face)).collect()
    }

    /// Whether any turn scores `points`. A last free die can add any scoring face, again and again.
    pub(crate) fn can_score(self, points: usize) -> bool {
        let (faces, mut is_reached) = (self.scoring_faces(), vec![true]);
        for sum in 1..=points {
            let is_from =
                |&face: &u8| sum.checked_sub(face.into()).is_some_and(|it| is_reached[it]);
            is_reached.push(faces.iter().any(is_from));
        }
        is_reached[points]
    }

    /// The chances that a throw of `dice` leaves 0, 1, 2, … of them free.
    pub(crate) fn chances_of_dice_left(self, dice: usize) -> Vec<f64> {
        let sticks = (6 - self.scoring_faces().len()) as f64 / 6.0;
        let mut chances = vec![0.0; dice + 1];
        chances[0] = 1.0;
        for thrown in 1..=dice {
            for left in (1..=thrown).rev() {
                chances[left] = chances[left] * sticks + chances[left - 1] * (1.0 - sticks);
            }
            chances[0] *= sticks;
        }
        chances
    }
}
