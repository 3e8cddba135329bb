//! The `key = value` lines of a level file.

use alloc::{
    format,
    string::{String, ToString},
};
use core::str::FromStr;

use super::{Dialect, LevelError, Line};
use crate::{
    limits::{MAX_FOODS, MAX_GROWTH},
    text::{excerpt, setting, yes_or_no},
    twists::Twists,
};

/// Settings that are only for people to read.
pub(super) const NOTES: [&str; 3] = ["author", "date", "comment"];
/// Settings that a campaign reads for itself, wherever in the file they stand.
pub(super) const FOR_CAMPAIGNS: [&str; 3] = ["intro", "speed", "worms"];

pub(super) struct LevelSettings {
    pub(super) name: Option<String>,
    pub(super) wrap: Option<bool>,
    pub(super) twists: Twists,
}

/// Whether a line has the form of a setting, unlike a row that is drawn with `=`.
pub(super) fn is_setting(text: &str) -> bool {
    text.trim_start()
        .split_once('=')
        .is_some_and(|(key, _)| key.starts_with(char::is_alphabetic) && !key.contains(['.', '#']))
}

impl LevelSettings {
    pub(super) fn read(lines: &[Line<'_>], dialect: Dialect) -> Result<Self, LevelError> {
        let mut settings = Self { name: None, wrap: None, twists: Twists::NONE };
        for &(line, text) in lines {
            let (key, value) = setting(text).unwrap_or_default();
            settings.set(&key, value, dialect).map_err(|reason| LevelError::at(line, reason))?;
        }
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: &str, dialect: Dialect) -> Result<(), String> {
        let twists = self.twists;
        let wrong = |accepted: &str| format!("{key} is {accepted}, not {}", excerpt(value));
        let switch = || yes_or_no(value).ok_or_else(|| wrong("yes or no"));
        match key {
            "name" => self.name = (!value.is_empty()).then(|| value.to_string()),
            "wrap" => self.wrap = Some(switch()?),
            key if NOTES.contains(&key) || FOR_CAMPAIGNS.contains(&key) => {}
            _ if dialect == Dialect::Nsnake => {}
            "bonus" => self.twists.bonus = switch()?,
            "foods" => {
                self.twists = number(value, |foods| twists.with_foods(foods))
                    .ok_or_else(|| wrong(&format!("a whole number from 1 to {MAX_FOODS}")))?;
            }
            "growth" => {
                self.twists = number(value, |growth| twists.with_growth(growth))
                    .ok_or_else(|| wrong(&format!("a whole number from 1 to {MAX_GROWTH}")))?;
            }
            "goal" if value.eq_ignore_ascii_case("none") => self.twists.goal = None,
            "goal" => {
                self.twists =
                    number(value, |goal| twists.with_goal(Some(goal))).ok_or_else(|| {
                        wrong(&format!("none or a whole number from 1 to {}", u32::MAX))
                    })?;
            }
            _ => {
                let keys = "name, wrap, foods, growth, bonus, goal, author, date or comment";
                return Err(format!("{} is not a setting: use {keys}", excerpt(key)));
            }
        }
        Ok(())
    }
}

fn number<N: FromStr, E>(value: &str, set: impl Fn(N) -> Result<Twists, E>) -> Option<Twists> {
    set(value.parse().ok()?).ok()
}
