//! The table from which every frontend makes its flags, rows and fields for the house rules.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use nibbles_core::{Overrides, Reversal, Rules};

use crate::Error;

/// One way in which the rules can differ from the classic ones.
///
/// A frontend that offers [all of them](Self::ALL) needs no change when one is added.
///
/// ```
/// use nibbles_play::{Description, HouseRule};
///
/// let (mut game, foods) = (Description::default(), HouseRule::named("foods").unwrap());
/// foods.set(&mut game, "3")?;
/// assert_eq!(foods.word(game.setup()?.rules()), "3");
/// assert!(foods.set(&mut game, "40").is_err());
/// # Ok::<(), nibbles_play::Error>(())
/// ```
#[derive(Debug)]
pub struct HouseRule {
    /// Its name as a flag, a JSON field or a keyword argument.
    pub name: &'static str,
    /// A word for a menu.
    pub label: &'static str,
    /// What it does, in one line with no full stop.
    pub help: &'static str,
    /// What it can be set to.
    pub values: Values,
    /// How a title tells that it is in force. `{}` stands for the value.
    phrase: &'static str,
    /// A value is a number, or a place among the words. No number is 0.
    pub(super) read: fn(&Rules) -> u32,
    write: fn(&mut Overrides, u32),
}

/// What a [`HouseRule`] can be set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// One of these words, each with its label for a menu. A switch has `no` and then `yes`.
    Words(&'static [(&'static str, &'static str)]),
    /// A whole number from 1 up to this.
    UpTo(u32),
    /// A whole number from 1, or `none`.
    NumberOrNone,
}

impl HouseRule {
    /// Every house rule: `wrap`, `reversal`, `foods`, `growth`, `bonus` and `goal`.
    pub const ALL: &'static [Self] = &[
        Self {
            name: "wrap",
            label: "Edges",
            help: "Let worms leave by one edge and come back by the other",
            values: Values::Words(&[("no", "Walls"), ("yes", "Wrap round")]),
            phrase: "wrapping",
            read: |rules| rules.arena().wraps().into(),
            write: |rules, value| rules.wrap = Some(value == 1),
        },
        Self {
            name: "reversal",
            label: "Reversing",
            help: "What steering straight back does",
            values: Values::Words(&[("ignore", "Ignored"), ("crash", "Crashes")]),
            phrase: "reversals crash",
            read: |rules| (rules.reversal() == Reversal::Crash).into(),
            write: |rules, value| {
                rules.reversal = Some([Reversal::Ignore, Reversal::Crash][value as usize]);
            },
        },
        Self {
            name: "foods",
            label: "Foods",
            help: "How many pieces of food lie at once",
            values: Values::UpTo(Rules::MAX_FOODS as u32),
            phrase: "{} foods",
            read: |rules| rules.foods() as u32,
            write: |rules, value| rules.foods = Some(value as usize),
        },
        Self {
            name: "growth",
            label: "Growth",
            help: "How much longer each piece makes a worm",
            values: Values::UpTo(Rules::MAX_GROWTH),
            phrase: "growth {}",
            read: Rules::growth,
            write: |rules, value| rules.growth = Some(value),
        },
        Self {
            name: "bonus",
            label: "Bonus",
            help: "Drop a bonus after every fifth piece, worth more the sooner it is taken",
            values: Values::Words(&[("no", "Off"), ("yes", "On")]),
            phrase: "bonus",
            read: |rules| rules.has_bonus().into(),
            write: |rules, value| rules.bonus = Some(value == 1),
        },
        Self {
            name: "goal",
            label: "Goal",
            help: "The first worm to eat this many pieces wins",
            values: Values::NumberOrNone,
            phrase: "goal {}",
            read: |rules| rules.goal().unwrap_or(0),
            write: |rules, value| rules.goal = Some((value > 0).then_some(value)),
        },
    ];

    /// The one with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|rule| rule.name == name)
    }

    /// Whether it is set to `yes` or `no`.
    pub fn is_switch(&self) -> bool {
        matches!(self.values, Values::Words([("no", _), ("yes", _)]))
    }

    /// Sets it to one of its [values](Self::values), in any letter case.
    ///
    /// # Errors
    ///
    /// If the word is not one of them. Nothing has changed.
    pub fn set(&self, game: &mut super::Description, word: &str) -> Result<(), Error> {
        let is = |other: &str| other.eq_ignore_ascii_case(word.trim());
        let up_to = |most| word.trim().parse().ok().filter(|it| (1..=most).contains(it));
        let (value, accepted) = match self.values {
            Values::Words(words) => {
                let words: Vec<&str> = words.iter().map(|&(word, _)| word).collect();
                ((0..).zip(&words).find(|it| is(it.1)).map(|it| it.0), words.join(" or "))
            }
            Values::UpTo(most) => (up_to(most), format!("a whole number from 1 to {most}")),
            Values::NumberOrNone => (
                is("none").then_some(0).or(up_to(u32::MAX)),
                format!("none or a whole number from 1 to {}", u32::MAX),
            ),
        };
        let refusal = || Error::new(format!("`{}` is {accepted}, not {word}", self.name));
        (self.write)(&mut game.rules, value.ok_or_else(refusal)?);
        Ok(())
    }

    /// Its value in these rules, as [`set`](Self::set) takes it.
    pub fn word(&self, rules: &Rules) -> String {
        match (self.values, (self.read)(rules)) {
            (Values::Words(words), place) => words[place as usize].0.into(),
            (Values::NumberOrNone, 0) => "none".into(),
            (Values::UpTo(_) | Values::NumberOrNone, number) => number.to_string(),
        }
    }

    /// Such as `3 foods`, unless it is as in the classic game.
    pub(crate) fn phrase(&self, rules: &Rules) -> Option<String> {
        let usual = u32::from(matches!(self.values, Values::UpTo(_)));
        ((self.read)(rules) != usual).then(|| self.phrase.replace("{}", &self.word(rules)))
    }
}
