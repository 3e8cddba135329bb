//! The kinds of value that a row of the menu can hold.

use nibbles_core::Rules;
use nibbles_play::{HouseRule, Pace, Values};
use unicode_segmentation::UnicodeSegmentation;

/// What the player does to a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Edit {
    Next,
    Previous,
    /// A character that starts the value afresh.
    TypeFirst(char),
    Type(char),
    Backspace,
}

impl Edit {
    pub fn step(forward: bool) -> Self {
        if forward { Self::Next } else { Self::Previous }
    }

    /// The place among `count` values that this leads to. They go round.
    pub fn place_after(self, place: usize, count: usize) -> usize {
        (place + if self == Self::Previous { count - 1 } else { 1 }) % count
    }
}

pub trait Field {
    fn edit(&mut self, edit: Edit);
    fn shown(&self) -> String;
    /// How the value is spelt in a file.
    fn word(&self) -> String;
    /// A word that means nothing changes nothing.
    fn read(&mut self, word: &str);
    /// Whether this character can be typed into it.
    fn takes(&self, _: char) -> bool {
        false
    }
    /// Whether it is only typed, and so has no arrows.
    fn is_text(&self) -> bool {
        false
    }
}

/// Each value, with its word in a file and its label in the menu.
pub type Options<T> = &'static [(T, &'static str, &'static str)];

#[derive(Clone)]
pub struct OneOf<T: 'static> {
    pub value: T,
    options: Options<T>,
}

impl<T: Copy + PartialEq> OneOf<T> {
    pub fn new(value: T, options: Options<T>) -> Self {
        Self { value, options }
    }

    fn place(&self) -> usize {
        self.options.iter().position(|option| option.0 == self.value).unwrap_or(0)
    }
}

/// The value that has this word, in any letter case.
pub fn named<T: Copy>(word: &str, options: Options<T>) -> Option<T> {
    options.iter().find(|option| option.1.eq_ignore_ascii_case(word)).map(|option| option.0)
}

impl<T: Copy + PartialEq> Field for OneOf<T> {
    fn edit(&mut self, edit: Edit) {
        self.value = self.options[edit.place_after(self.place(), self.options.len())].0;
    }

    fn shown(&self) -> String {
        self.options[self.place()].2.into()
    }

    fn word(&self) -> String {
        self.options[self.place()].1.into()
    }

    fn read(&mut self, word: &str) {
        self.value = named(word, self.options).unwrap_or(self.value);
    }
}

/// While it is being typed, it can be empty or below its least.
#[derive(Clone)]
pub struct Number {
    pub value: Option<u64>,
    least: u64,
    most: u64,
    /// What to call it when it is empty, if it may stay so.
    empty: Option<&'static str>,
}

impl Number {
    pub fn new(value: u64, least: u64, most: u64) -> Self {
        Self { value: Some(value), least, most, empty: None }
    }

    pub fn optional(value: Option<u64>, least: u64, most: u64, empty: &'static str) -> Self {
        Self { value, least, most, empty: Some(empty) }
    }

    pub fn get<T: TryFrom<u64>>(&self) -> Option<T> {
        self.value?.try_into().ok()
    }
}

impl Field for Number {
    fn edit(&mut self, edit: Edit) {
        let typed =
            |tens: u64, digit: char| tens.checked_mul(10)?.checked_add(digit.to_digit(10)?.into());
        self.value = match (edit, self.value) {
            (Edit::Next, Some(it)) => Some(it.saturating_add(1).clamp(self.least, self.most)),
            (Edit::Previous, Some(it)) if it > self.least => Some((it - 1).min(self.most)),
            (Edit::Previous, _) if self.empty.is_some() => None,
            (Edit::Next | Edit::Previous, _) => Some(self.least),
            (Edit::TypeFirst(digit), _) => typed(0, digit),
            (Edit::Type(digit), it) => {
                typed(it.unwrap_or(0), digit).filter(|&typed| typed <= self.most).or(it)
            }
            (Edit::Backspace, it) => it.filter(|&it| it > 9).map(|it| it / 10),
        };
    }

    fn shown(&self) -> String {
        self.empty.filter(|_| self.value.is_none()).map_or_else(|| self.word(), String::from)
    }

    fn word(&self) -> String {
        self.value.map_or(String::new(), |value| value.to_string())
    }

    fn read(&mut self, word: &str) {
        self.value = word.parse().ok().or(self.value.filter(|_| !word.is_empty()));
    }

    fn takes(&self, typed: char) -> bool {
        typed.is_ascii_digit()
    }
}

/// A house rule. If it has words, the number is the place of the chosen one.
#[derive(Clone)]
pub struct RuleField {
    pub rule: &'static HouseRule,
    words: &'static [(&'static str, &'static str)],
    number: Number,
}

impl RuleField {
    pub fn new(rule: &'static HouseRule) -> Self {
        let (words, number) = match rule.values {
            Values::Words(words) => (words, Number::new(0, 0, 0)),
            Values::UpTo(most) => (&[][..], Number::new(1, 1, most.into())),
            Values::NumberOrNone => (&[][..], Number::optional(None, 1, 9999, "None")),
        };
        let mut field = Self { rule, words, number };
        field.read(&rule.word(&Rules::classic()));
        field
    }

    fn chosen(&self) -> Option<&(&str, &str)> {
        self.words.get(self.number.get::<usize>()?)
    }
}

impl Field for RuleField {
    fn edit(&mut self, edit: Edit) {
        match (self.number.get(), self.words.len()) {
            (Some(place), count @ 1..) => {
                self.number.value = Some(edit.place_after(place, count) as u64);
            }
            _ => self.number.edit(edit),
        }
    }

    fn shown(&self) -> String {
        self.chosen().map_or_else(|| self.number.shown(), |&(_, label)| label.into())
    }

    fn word(&self) -> String {
        self.chosen().map_or_else(|| self.number.shown().to_lowercase(), |&(word, _)| word.into())
    }

    fn read(&mut self, word: &str) {
        match self.words.iter().position(|it| it.0.eq_ignore_ascii_case(word)) {
            Some(place) => self.number.value = Some(place as u64),
            None if self.words.is_empty() => {
                self.number.read(if word == "none" { "" } else { word })
            }
            None => {}
        }
    }

    fn takes(&self, typed: char) -> bool {
        self.words.is_empty() && self.number.takes(typed)
    }
}

#[derive(Clone)]
pub struct Text {
    pub value: String,
    longest: usize,
    /// What to show when it is empty.
    prompt: &'static str,
}

impl Text {
    pub fn new(longest: usize, prompt: &'static str) -> Self {
        Self { value: String::new(), longest, prompt }
    }
}

impl Field for Text {
    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::TypeFirst(typed) => self.value = typed.into(),
            Edit::Type(typed) => self.read(&format!("{}{typed}", self.value)),
            Edit::Backspace => {
                let last = self.value.grapheme_indices(true).next_back();
                self.value.truncate(last.map_or(0, |(at, _)| at));
            }
            Edit::Next | Edit::Previous => {}
        }
    }

    /// Its end, which is where the typing is.
    fn shown(&self) -> String {
        let hidden = self.value.graphemes(true).count().saturating_sub(22);
        if self.value.is_empty() {
            self.prompt.into()
        } else {
            self.value.graphemes(true).skip(hidden).collect()
        }
    }

    fn word(&self) -> String {
        self.value.clone()
    }

    fn read(&mut self, word: &str) {
        self.value = word.graphemes(true).take(self.longest).collect();
    }

    fn takes(&self, typed: char) -> bool {
        !typed.is_control()
    }

    fn is_text(&self) -> bool {
        true
    }
}

impl Field for Pace {
    fn edit(&mut self, edit: Edit) {
        let slowest_first = [1.0, 0.5, 0.35, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05, 0.01];
        let mut paces = slowest_first.into_iter().flat_map(Self::from_seconds);
        let next = match edit {
            Edit::Previous => paces.rfind(|next| next > self),
            _ => paces.find(|next| next < self),
        };
        *self = next.unwrap_or(*self);
    }

    fn shown(&self) -> String {
        format!("{self} s a step")
    }

    fn word(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, word: &str) {
        *self = word.parse().unwrap_or(*self);
    }
}
