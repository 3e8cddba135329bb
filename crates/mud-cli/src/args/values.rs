//! Parsers for the flags' values. Each refusal says what would be accepted.

use std::str::FromStr;
use std::time::Duration;

use game_os::printable;
use mud_core::record::{Entry, Header};
use mud_core::{Rules, RulesError};
use mud_play::Options;
use mud_play::words::grouped;

/// A parser for the whole numbers from `least` to `most`.
pub fn whole<T>(least: T, most: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Copy + TryInto<u128>,
{
    let shown = |limit: T| grouped(limit.try_into().unwrap_or(u128::MAX));
    move |text| match text.trim().parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(format!("expected a whole number from {} to {}", shown(least), shown(most))),
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let pace =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let most = Options::MAX_PACE;
    let refusal = || format!("expected seconds from 0 to {}, such as 0.6", most.as_secs());
    pace.filter(|&pace| pace <= most).ok_or_else(refusal)
}

#[derive(Clone, Debug)]
pub struct Faces(pub Vec<u8>);

impl Faces {
    pub fn parse(text: &str) -> Result<Faces, String> {
        match Entry::parse(text) {
            // In a throw `1-3` is two faces, but here it could be three.
            Ok(Some(Entry::Throw(faces))) if !text.contains(['-', '–', '—', '.', ':']) => {
                Ok(Faces(faces))
            }
            Ok(None) => Err(RulesError::NothingSticks.to_string()),
            _ => Err("expected faces from 1 to 6, such as 2,5".into()),
        }
    }
}

/// Valid, distinct names that are safe to print.
#[derive(Clone, Debug)]
pub struct Players(pub Vec<String>);

impl Default for Players {
    fn default() -> Players {
        Players(vec!["You".into(), "Computer".into()])
    }
}

impl Players {
    pub fn numbered(count: usize) -> Players {
        Players((1..=count).map(|number| format!("Player {number}")).collect())
    }

    /// Takes a list of names, or a number of players to name.
    pub fn parse(text: &str) -> Result<Players, String> {
        let digits = text.trim().trim_start_matches(['+', '-']);
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return whole(1, Rules::MAX_PLAYERS)(text).map(Players::numbered);
        }
        let names: Vec<String> = text.split(',').map(|name| printable(name.trim())).collect();
        let rules = Rules::builder().players(names.len()).build().map_err(|e| e.to_string())?;
        Header::new(&rules, &names).map_err(|error| error.to_string())?;
        Ok(Players(names))
    }
}
