//! The small files in which the program remembers a mute, and the menu's choices.
//!
//! Each is the line `nibbles NAME 1`, and then a key and its value on each line.

use std::{collections::BTreeMap, io};

use nibbles_core::text::{decode, numbered_lines};
use nibbles_play::printable;

use super::Folder;
use crate::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Memory {
    Sound,
    Menu,
}

pub type Values = BTreeMap<String, String>;

impl Memory {
    fn name(self) -> &'static str {
        match self {
            Self::Sound => "sound",
            Self::Menu => "menu",
        }
    }
}

impl Folder {
    /// A file that is missing or newer has no values. The error is for the player.
    pub fn recall(&self, memory: Memory) -> Result<Values, String> {
        let Ok(path) = self.path(memory.name()) else { return Ok(Values::new()) };
        let Ok(Some(bytes)) = files::read_ours(&path, 1 << 20) else { return Ok(Values::new()) };
        let text = decode(&bytes);
        let mut lines =
            numbered_lines(&text).map(|(_, line)| line.trim()).filter(|it| !it.is_empty());
        let first = lines.next().unwrap_or_default().to_lowercase();
        let version = match first.split_whitespace().collect::<Vec<_>>()[..] {
            ["nibbles", name, version] if name == memory.name() => version.parse().unwrap_or(0_u64),
            _ => 0,
        };
        let pair = |line: &str| {
            let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            (key.to_lowercase(), value.trim().to_owned())
        };
        match version {
            0 => {
                Err(self
                    .set_aside(&path, &format!("it does not begin `nibbles {} 1`", memory.name())))
            }
            1 => Ok(lines.map(pair).collect()),
            _ => Ok(Values::new()),
        }
    }

    pub fn remember(&self, memory: Memory, values: &Values) -> io::Result<()> {
        let mut text = format!("nibbles {} 1\n", memory.name());
        for (key, value) in values {
            text.extend([printable(&format!("{key} {value}")).trim_end(), "\n"]);
        }
        files::write_ours(&self.path(memory.name())?, &text)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_samples_are_read_and_written_back_the_same() {
        let root = tempfile::tempdir().unwrap();
        let folder = Folder::at(root.path());
        for (memory, sample, key, value) in [
            (Memory::Sound, include_str!("../../tests/samples/v1-sound"), "muted", "yes"),
            (Memory::Menu, include_str!("../../tests/samples/v1-menu"), "maze", "file:my maze.txt"),
        ] {
            let path = root.path().join(memory.name());
            fs::write(&path, format!("\u{FEFF}\r\n{}", sample.replace('\n', " \r\n"))).unwrap();
            let values = folder.recall(memory).unwrap();
            assert_eq!(values[key], value);
            folder.remember(memory, &values).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), sample);

            fs::write(&path, "???").unwrap();
            assert!(folder.recall(memory).is_err() && !path.exists());
        }
    }
}
