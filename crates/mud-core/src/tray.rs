//! The dice of one turn, and the rules for what sticks and what scores.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use crate::Rules;
use crate::dice_rules::{DiceRules, Scoring};
use crate::hand::{self, Hand, Places};

/// One die after a throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Die {
    /// The face that it shows, from 1 to 6.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::face"))]
    pub face: u8,
    /// What the throw did to it.
    pub state: DieState,
}

/// What a throw did to a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum DieState {
    /// It was thrown and is still free.
    Thrown,
    /// It was thrown and has stuck.
    JustStuck,
    /// It stuck earlier in the turn, and lay where it was.
    AlreadyStuck,
}

/// Up to five neighbouring dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Group {
    faces: Hand,
    /// The dice that the last throw rolled.
    thrown: Places,
    /// The dice that are not stuck.
    free: Places,
}

impl Group {
    const EMPTY: Group = Group { faces: Hand::EMPTY, thrown: Places::NONE, free: Places::NONE };
}

/// Every die in its place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Tray {
    groups: [Group; Rules::MAX_DICE.div_ceil(hand::SIZE)],
    dice: usize,
}

impl Tray {
    /// A tray of free dice.
    pub(crate) fn new(dice: usize) -> Tray {
        let mut tray = Tray { groups: core::array::from_fn(|_| Group::EMPTY), dice };
        tray.free_all(dice);
        tray
    }

    /// The faces must be 1 to 6, and there must be no more than `Rules::MAX_DICE`.
    pub(crate) fn holding(dice: impl Iterator<Item = Die>) -> Tray {
        let mut tray = Tray::new(0);
        for die in dice {
            let (group, place) = (&mut tray.groups[tray.dice / hand::SIZE], tray.dice % hand::SIZE);
            group.faces = group.faces.with(place, die.face);
            if die.state != DieState::AlreadyStuck {
                group.thrown = group.thrown.with(place);
            }
            if die.state == DieState::Thrown {
                group.free = group.free.with(place);
            }
            tray.dice += 1;
        }
        tray
    }

    #[inline]
    pub(crate) fn free_all(&mut self, dice: usize) {
        for (index, group) in self.groups_of(dice).enumerate() {
            group.free = Places::first(dice - index * hand::SIZE);
        }
    }

    /// Throws the free dice. `roll` is asked for the faces in some places, one group at a time.
    #[inline(always)]
    pub(crate) fn throw(
        &mut self,
        rules: DiceRules,
        mut roll: impl FnMut(Places) -> Hand,
    ) -> ThrowResult {
        let (mut sum, mut none_stuck, mut all_stuck) = (0, true, true);
        for group in self.groups_of(rules.count) {
            let rolled = roll(group.free);
            group.thrown = group.free;
            group.faces = group.faces.replace(group.thrown, rolled);
            group.free = group.thrown.intersection(rolled.avoiding(rules.sticking));

            sum += rolled.sum(group.free);
            none_stuck &= group.free == group.thrown;
            all_stuck &= group.free == Places::NONE;
        }
        let scores = none_stuck | (rules.scoring == Scoring::Free);
        ThrowResult { points: u64::from(sum) * u64::from(scores), all_stuck }
    }

    pub(crate) fn free(&self) -> usize {
        self.groups.iter().map(|group| group.free.len()).sum()
    }

    #[inline]
    pub(crate) fn is_all_stuck(&self) -> bool {
        self.groups.iter().all(|group| group.free == Places::NONE)
    }

    /// The dice as the last throw left them.
    pub(crate) fn dice(&self) -> impl ExactSizeIterator<Item = Die> + Clone + '_ {
        (0..self.dice).map(|index| {
            let (group, place) = (&self.groups[index / hand::SIZE], index % hand::SIZE);
            let state = if group.free.contains(place) {
                DieState::Thrown
            } else if group.thrown.contains(place) {
                DieState::JustStuck
            } else {
                DieState::AlreadyStuck
            };
            Die { face: group.faces.face(place), state }
        })
    }

    /// For each place, the face that is stuck there.
    pub(crate) fn stuck(&self) -> impl ExactSizeIterator<Item = Option<u8>> + Clone + '_ {
        self.dice().map(|die| (die.state != DieState::Thrown).then_some(die.face))
    }

    /// `dice` is passed in, and not read from `self`, so that it can be a constant.
    #[inline]
    fn groups_of(&mut self, dice: usize) -> impl Iterator<Item = &mut Group> {
        self.groups.iter_mut().take(dice.div_ceil(hand::SIZE))
    }
}

/// `[4 *5* (2)]`: free, just stuck, and stuck already.
impl fmt::Debug for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let die = |Die { face, state }| match state {
            DieState::Thrown => format!("{face}"),
            DieState::JustStuck => format!("*{face}*"),
            DieState::AlreadyStuck => format!("({face})"),
        };
        write!(f, "[{}]", self.dice().map(die).collect::<Vec<_>>().join(" "))
    }
}

pub(crate) struct ThrowResult {
    pub(crate) points: u64,
    pub(crate) all_stuck: bool,
}
