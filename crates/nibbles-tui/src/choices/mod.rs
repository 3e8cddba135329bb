//! What has been chosen in the menu. Each value is a word, spelt as its flag would be.

mod catalogue;
mod games;

use std::{collections::BTreeMap, str::FromStr};

pub use catalogue::Choice;
use catalogue::Values;
use clap::ValueEnum;
pub use games::OwnMaze;
use nibbles_play::Pace;

use crate::draw::Theme;

/// Slowest first.
const PACES: [&str; 10] =
    ["1", "0.5", "0.35", "0.25", "0.2", "0.15", "0.1", "0.07", "0.05", "0.01"];

#[derive(Default)]
pub struct Choices {
    /// What the player has changed in the menu, by key. This is what is remembered.
    chosen: BTreeMap<String, String>,
    /// What flags, settings or the terminal ask for, until the player chooses otherwise.
    given: BTreeMap<Choice, String>,
    pub own_mazes: Vec<OwnMaze>,
}

impl Choices {
    pub fn remembered(chosen: BTreeMap<String, String>) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn to_remember(&self) -> &BTreeMap<String, String> {
        &self.chosen
    }

    pub fn was_chosen(&self, choice: Choice) -> bool {
        self.chosen.contains_key(choice.offer().key)
    }

    /// Sets a value for this run only.
    pub fn give(&mut self, choice: Choice, value: Option<impl ToString>) {
        self.given.extend(value.map(|value| (choice, value.to_string())));
    }

    fn set(&mut self, choice: Choice, value: impl ToString) {
        self.given.remove(&choice);
        self.chosen.insert(choice.offer().key.into(), value.to_string());
    }

    fn word(&self, choice: Choice) -> &str {
        let offer = choice.offer();
        let is_known = |word: &&String| match offer.values {
            Values::Words(words) => words.iter().any(|known| known.0 == *word),
            _ => true,
        };
        let word = self.given.get(&choice).or(self.chosen.get(offer.key).filter(is_known));
        word.map_or(offer.default, String::as_str)
    }

    pub fn get<T: FromStr>(&self, choice: Choice) -> Option<T> {
        self.word(choice).parse().ok()
    }

    pub fn named<T: ValueEnum>(&self, choice: Choice) -> Option<T> {
        T::from_str(self.word(choice), true).ok()
    }

    pub fn is_on(&self, choice: Choice) -> bool {
        self.word(choice) == "yes"
    }

    pub fn pace(&self) -> Pace {
        self.get(Choice::Speed).unwrap_or_default()
    }

    pub fn theme(&self) -> Theme {
        let palette = self.named(Choice::Theme).unwrap_or_default();
        Theme::new(palette, self.named(Choice::Look), self.is_on(Choice::Characters))
    }

    /// The value as it is shown.
    pub fn describe(&self, choice: Choice) -> String {
        let word = self.word(choice);
        match choice.offer().values {
            Values::Words(words) => {
                words.iter().find(|it| it.0 == word).map_or(word, |it| it.1).into()
            }
            Values::Number(.., Some(nothing)) if word.is_empty() => nothing.into(),
            Values::Number(..) => word.into(),
            Values::Paces => format!("{} s a step", self.pace()),
            Values::Mazes => self.maze_name(word),
        }
    }

    /// Moves a choice on to its next value, or back to the one before.
    pub fn change(&mut self, choice: Choice, forward: bool) {
        let cycle = |words: Vec<String>| {
            let place = words.iter().position(|word| word == self.word(choice)).unwrap_or(0);
            words[(place + if forward { 1 } else { words.len() - 1 }) % words.len()].clone()
        };
        let next = match choice.offer().values {
            Values::Words(words) => cycle(words.iter().map(|word| word.0.into()).collect()),
            Values::Mazes => cycle(self.maze_words()),
            Values::Number(least, most, nothing) => match (self.get::<u64>(choice), forward) {
                (Some(number), true) => number.saturating_add(1).clamp(least, most).to_string(),
                (Some(number), false) if number > least => (number - 1).min(most).to_string(),
                (_, false) if nothing.is_some() => String::new(),
                _ => least.to_string(),
            },
            Values::Paces => {
                let mut paces = PACES.into_iter().filter_map(|word| word.parse::<Pace>().ok());
                let next = match forward {
                    true => paces.find(|&next| next < self.pace()),
                    false => paces.rfind(|&next| next > self.pace()),
                };
                next.unwrap_or(self.pace()).to_string()
            }
        };
        self.settle(choice, next);
    }

    /// Appends a digit to a number, or with `None` deletes its last digit. Returns false if the
    /// choice is not a number.
    pub fn type_digit(&mut self, choice: Choice, digit: Option<char>, is_first: bool) -> bool {
        let Values::Number(_, most, _) = choice.offer().values else { return false };
        let mut word =
            String::from(if is_first && digit.is_some() { "" } else { self.word(choice) });
        match digit {
            Some(digit) => word.push(digit),
            None => _ = word.pop(),
        }
        match word.parse::<u64>() {
            Ok(number) if number <= most => self.settle(choice, number.to_string()),
            _ if word.is_empty() => self.settle(choice, word),
            _ => {}
        }
        true
    }

    fn settle(&mut self, choice: Choice, word: String) {
        match choice {
            Choice::Maze => return self.set_maze(word),
            // A maze has a size of its own.
            Choice::Width | Choice::Height => self.set(Choice::Maze, ""),
            _ => {}
        }
        self.set(choice, word);
    }
}
