//! The file in which a program keeps its token for a room.

use std::{
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, Read, Seek, Write},
    path::Path,
    time::Duration,
};

use game_os::files::make_private_folder;

use crate::Link;

/// No room lasts this long without its people.
const STALE_AFTER: Duration = Duration::from_secs(7 * 24 * 3600);
const MAX_AT_ONCE: usize = 128;

/// A file that holds a token, so that a program that is restarted gets its seat back. Only its owner
/// can read it. It is locked while it is in use, so a second program takes another, and is another player.
#[derive(Debug)]
pub struct Ticket(File);

impl Ticket {
    /// The first in this folder that is free of those for this room and player, with the token that
    /// it holds, which may be empty. Tickets that are a week old are removed.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written.
    pub fn take(folder: &Path, room: &Link, player: &str) -> io::Result<(Self, String)> {
        let mut name = DefaultHasher::new();
        make_private_folder(folder)?;
        for entry in fs::read_dir(folder)?
            .flatten()
            .filter(|it| it.path().extension() == Some("token".as_ref()))
        {
            let age =
                entry.metadata().and_then(|it| it.modified()).ok().and_then(|it| it.elapsed().ok());
            age.filter(|&age| age > STALE_AFTER).inspect(|_| drop(fs::remove_file(entry.path())));
        }
        (room.to_string(), player).hash(&mut name);
        let mut options = File::options();
        options.read(true).write(true).create(true);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        for number in 1..=MAX_AT_ONCE {
            let file =
                options.open(folder.join(format!("{:016x}-{number}.token", name.finish())))?;
            if fs4::FileExt::try_lock(&file).is_ok() {
                let token = io::read_to_string((&file).take(256)).unwrap_or_default();
                return Ok((Self(file), token.trim().into()));
            }
        }
        Err(io::Error::other("every file for it is locked"))
    }

    /// Stores the token that the room has given.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn keep(&mut self, token: &str) -> io::Result<()> {
        self.0.rewind()?;
        self.0.write_all(token.as_bytes())?;
        self.0.set_len(token.len() as u64)
    }
}
