//! The file that remembers a mute.

use std::io;

use nibbles_core::text::decode;

use super::Folder;
use crate::files;

const NAME: &str = "sound";

impl Folder {
    /// The error is for the player, and means that the sound is on.
    pub fn is_muted(&self) -> Result<bool, String> {
        let Ok(path) = self.path(NAME) else { return Ok(false) };
        let Ok(Some(bytes)) = files::read_ours(&path, 1 << 20) else { return Ok(false) };
        let is_newer = |version: &str| version.parse().is_ok_and(|version: u64| version > 1);
        match decode(&bytes).to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["nibbles", "sound", "1", "muted", answer @ ("yes" | "no")] => Ok(answer == "yes"),
            ["nibbles", "sound", version, ..] if is_newer(version) => Ok(false),
            _ => Err(self.set_aside(&path, "it does not say whether the sound is muted")),
        }
    }

    pub fn set_muted(&self, muted: bool) -> io::Result<()> {
        let text = format!("nibbles sound 1\nmuted {}\n", if muted { "yes" } else { "no" });
        files::write_ours(&self.path(NAME)?, &text)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_mute_is_stored_with_a_version() {
        let root = tempfile::tempdir().unwrap();
        let (folder, path) = (Folder::at(root.path()), root.path().join(NAME));
        fs::write(&path, include_str!("../../tests/samples/v1-sound")).unwrap();
        assert_eq!(folder.is_muted(), Ok(true));
        folder.set_muted(false).unwrap();
        assert_eq!(folder.is_muted(), Ok(false));

        fs::write(&path, "???").unwrap();
        assert!(folder.is_muted().is_err() && !path.exists());
    }
}
