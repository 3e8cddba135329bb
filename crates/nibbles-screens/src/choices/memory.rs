//! The two small files that remember the menu's choices and a mute.
//!
//! Each is the line `nibbles NAME 1`, and then a key and its value on each line.

use std::collections::BTreeMap;

use nibbles_core::text::Fields;
use nibbles_play::printable;

use super::{Choice, Choices};
use crate::Effect;

/// One of the files in which choices are remembered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Memory {
    /// Whether the sound was muted.
    Sound,
    /// What was chosen in the menu.
    Menu,
}

impl Memory {
    /// What to store, given the text that was `known`, the `new` one and what is `stored` now. Lines
    /// that another copy of the program has changed meanwhile stay, unless they have changed here too.
    pub fn merged(known: &str, new: &str, stored: &str) -> String {
        let header = new.lines().next();
        let theirs = stored.lines().skip(1).filter(|_| stored.lines().next() == header);
        let changed = new.lines().skip(1).filter(|line| !known.lines().any(|old| old == *line));
        let lines = new.lines().skip(1).chain(theirs).chain(changed);
        let by_key: std::collections::BTreeMap<_, _> = lines
            .filter_map(|line| Some((line.split_whitespace().next()?.to_lowercase(), line)))
            .collect();
        header.into_iter().chain(by_key.into_values()).flat_map(|line| [line, "\n"]).collect()
    }

    /// Its name in a data folder: `sound` or `menu`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Menu => "menu",
        }
    }

    fn of(choice: Choice) -> Option<Self> {
        match choice {
            Choice::Muted => Some(Self::Sound),
            // A room does not outlast the evening.
            Choice::Link => None,
            _ => Some(Self::Menu),
        }
    }

    fn choices(self) -> impl Iterator<Item = Choice> {
        Choice::all().filter(move |&choice| Self::of(choice) == Some(self))
    }
}

/// The lines of each file. They hold only what the player has changed, and any keys of a later
/// release.
#[derive(Default)]
pub struct Remembered {
    lines: BTreeMap<Memory, BTreeMap<String, String>>,
    /// Those in a newer format, which must not be replaced.
    newer: Vec<Memory>,
}

impl Remembered {
    pub fn read(
        &mut self,
        memory: Memory,
        text: &str,
        choices: &mut Choices,
    ) -> Result<(), String> {
        let mut fields = Fields::new(text);
        let unknown = || format!("it does not begin `nibbles {} 1`", memory.name());
        if fields.version(memory.name()).ok_or_else(unknown)? > 1 {
            self.newer.push(memory);
            return Ok(());
        }
        let lines = self.lines.entry(memory).or_default();
        lines.extend(fields.map(|(key, word)| (key.to_lowercase(), word.to_owned())));

        // Sound that was off already, as over SSH, comes on only for a player who chose a sound.
        let stays_muted = choices.muted.value && !lines.contains_key(Choice::Sound.key());
        choices.muted.value = false;
        for choice in memory.choices() {
            lines.get(choice.key()).inspect(|word| choices.field_mut(choice).read(word));
        }
        choices.muted.value |= stays_muted;
        Ok(())
    }

    /// Notes a choice that the player edited, and any others that changed with it.
    pub fn update(&mut self, edited: Choice, before: &Choices, after: &Choices) -> Option<Effect> {
        let memory = Memory::of(edited).filter(|memory| !self.newer.contains(memory))?;
        let lines = self.lines.entry(memory).or_default();
        for choice in memory.choices() {
            let word = after.field(choice).word();
            if choice == edited || word != before.field(choice).word() {
                lines.insert(choice.key().into(), word);
            }
        }
        let mut text = format!("nibbles {} 1\n", memory.name());
        for (key, word) in lines {
            text.extend([printable(&format!("{key} {word}")).trim_end(), "\n"]);
        }
        Some(Effect::Remember(memory, text))
    }
}
