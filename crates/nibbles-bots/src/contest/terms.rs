//! All that decides a contest's games, which must be the same for a run to be resumed.

use std::{
    fs::File,
    hash::Hasher,
    io::{self, BufRead, BufReader},
    time::SystemTime,
};

use fnv::FnvHasher;
use nibbles_play::text::joined;
use serde_json::{Value, json};

use super::{Contest, Entrant};
use crate::{Bot, Error};

/// Format 2 adds the bots' files.
const FORMAT: u64 = 2;

/// The key of each term in the journal, and what to call it.
const NAMES: [(&str, &str); 7] = [
    ("seed", "seed"),
    ("rules", "rules"),
    ("entrants", "entrants"),
    ("--bot", "bots' commands"),
    ("files", "bots' files"),
    ("--bot-time", "time for an answer"),
    ("--max-ticks", "limit on ticks"),
];

pub struct Terms<'a> {
    pub contest: &'a Contest,
    /// The seed is null if any will do.
    values: Value,
}

impl<'a> Terms<'a> {
    /// `kind` tells a simulation from a tournament.
    pub fn of(contest: &'a Contest, kind: &str) -> Result<Self, Error> {
        let commands = contest.bots().flat_map(|bot| fingerprint(bot.command().as_bytes()));
        let files = contest.bots().flat_map(Bot::files).map(|path| {
            File::open(&path)
                .map(BufReader::new)
                .and_then(fingerprint)
                .map_err(Error::in_file(&path))
        });
        let values = json!({
            "format": FORMAT,
            "seed": contest.first_seed.map(|seed| seed.to_string()),
            "rules": contest.rules,
            "entrants": format!("{kind} {}", joined(contest.entrants.iter().map(Entrant::label), ",")),
            "--bot": commands.collect::<Vec<_>>(),
            "files": files.collect::<Result<Vec<_>, _>>()?,
            "--bot-time": u64::try_from(contest.bot_time.as_millis()).unwrap_or(u64::MAX),
            // No limit is stored as 0.
            "--max-ticks": contest.max_ticks.map_or(0, |ticks| if ticks == 0 { -1 } else { i128::from(ticks) }),
        });
        Ok(Self { contest, values })
    }

    /// The first line of a new journal.
    pub fn line(&self, first_seed: u64) -> Value {
        let mut values = self.values.clone();
        values["seed"] = json!(first_seed.to_string());
        values
    }

    /// The first seed of a journal that has this first line and was last `written` then, or else
    /// why it is not of this contest.
    pub fn agree_with(&self, line: &str, written: SystemTime) -> Result<u64, String> {
        let mut old: Value = line.parse().unwrap_or_default();
        let seed = old["seed"].as_str().and_then(|seed| seed.parse().ok());
        let (Some(seed), Some(format @ 1..=FORMAT)) = (seed, old["format"].as_u64()) else {
            return Err("its journal is damaged, or from a newer version".into());
        };
        // Format 1 has no fingerprints of files, so their dates must tell.
        let mut dates =
            self.contest.bots().flat_map(Bot::files).map(|it| it.metadata()?.modified());
        if format == 1 && dates.all(|date| date.is_ok_and(|date| date <= written)) {
            old["files"] = self.values["files"].clone();
        }
        let differs = |key| !self.values[key].is_null() && self.values[key] != old[key];
        match NAMES.iter().find(|(key, _)| differs(key)) {
            Some((_, name)) => Err(format!("this run and its games differ in their {name}")),
            None => Ok(seed),
        }
    }
}

/// Tells contents apart without keeping them, since a command may hold a secret.
fn fingerprint(contents: impl BufRead) -> io::Result<String> {
    let mut hasher = FnvHasher::default();
    contents.bytes().try_for_each(|byte| byte.map(|byte| hasher.write_u8(byte)))?;
    Ok(format!("{:016x}", hasher.finish()))
}
