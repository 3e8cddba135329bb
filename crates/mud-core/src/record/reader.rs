//! Reading a record or a throws file, one line at a time.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::num::{NonZeroU32, NonZeroUsize};

use super::spreadsheet::Spreadsheet;
use super::{
    Entry, Header, RecordError, SIGNATURE, VERSION, bad_value, entry, excerpt, number, words,
};
use crate::{Rules, RulesBuilder, RulesError, Scoring};

/// Something that a [`Reader`] has read in full.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// A record's header. It comes first, and a bare list of throws has none.
    Header(Header),
    /// A line of play.
    Entry(Entry),
}

/// Reads a record or a bare list of throws. The [module](super) has an example.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    part: Part,
}

#[derive(Clone, Debug, Default)]
enum Part {
    #[default]
    Start,
    Header(Box<Settings>),
    Throws,
}

impl Reader {
    /// A reader before the first line.
    pub fn new() -> Reader {
        Reader::default()
    }

    /// Reads the next line. Returns `None` if it is blank, a comment or part of a header that has
    /// not ended yet.
    ///
    /// # Errors
    ///
    /// If the line does not belong here, or completes a header that cannot be played.
    pub fn read(&mut self, line: &str) -> Result<Option<Item>, RecordError> {
        let mut words = words(line);
        let Some(keyword) = words.next() else { return Ok(None) };
        match &mut self.part {
            Part::Start if keyword.eq_ignore_ascii_case(SIGNATURE) => {
                let version: NonZeroU32 = number(SIGNATURE, &words.collect::<Vec<_>>().join(" "))?;
                if version.get() > VERSION {
                    return Err(RecordError::Newer(version.get()));
                }
                let spreadsheet = Spreadsheet::of(line);
                self.part = Part::Header(Box::new(Settings { spreadsheet, ..Settings::default() }));
                Ok(None)
            }
            Part::Header(settings) if keyword.eq_ignore_ascii_case("throws") => {
                let rest = words.collect::<Vec<_>>().join(" ");
                if !rest.is_empty() {
                    return Err(bad_value("throws", "a line of its own", &rest));
                }
                let header = settings.header()?;
                self.part = Part::Throws;
                Ok(Some(Item::Header(header)))
            }
            Part::Header(settings) => settings.read(keyword, line).map(|()| None),
            Part::Start | Part::Throws => {
                let entry = Entry::parse(line)?;
                self.part = Part::Throws;
                Ok(entry.map(Item::Entry))
            }
        }
    }

    /// Checks that the input may end here.
    ///
    /// # Errors
    ///
    /// If it ends inside a header.
    pub fn finish(&self) -> Result<(), RecordError> {
        if matches!(self.part, Part::Header(_)) { Err(RecordError::CutOff) } else { Ok(()) }
    }
}

const GOAL: &str = "a number of rounds or a target";

/// A header so far.
#[derive(Clone, Debug, Default)]
struct Settings {
    spreadsheet: Spreadsheet,
    rules: RulesBuilder,
    names: Vec<String>,
    first: Option<NonZeroUsize>,
    seed: Option<u64>,
    seen: Vec<&'static str>,
}

impl Settings {
    fn read(&mut self, keyword: &str, line: &str) -> Result<(), RecordError> {
        if keyword.eq_ignore_ascii_case("player") {
            // A name is the whole rest of its line, since it may hold a `#` or a comma.
            let line = self.spreadsheet.restore(line, keyword);
            return self.add_player(line.split_once(keyword).map_or("", |(_, name)| name.trim()));
        }
        let value = words(line).skip(1).collect::<Vec<_>>().join(" ");
        let rules = self.rules.clone();
        let (setting, rules) = match keyword.to_ascii_lowercase().as_str() {
            "rounds" => (GOAL, rules.rounds(number("rounds", &value)?)),
            "target" => (GOAL, rules.target(number("target", &value)?)),
            "dice" => ("a number of dice", rules.dice(number("dice", &value)?)),
            "stuck" => ("sticking faces", rules.sticking(sticking(&value)?)),
            "scoring" => ("a scoring rule", rules.scoring(scoring(&value)?)),
            "first" => {
                self.first = Some(number("first", &value)?);
                ("a first player", rules)
            }
            "seed" => {
                self.seed = Some(number("seed", &value)?);
                ("a seed", rules)
            }
            _ => return Err(RecordError::UnknownSetting(excerpt(keyword))),
        };
        if self.seen.contains(&setting) {
            return Err(RecordError::Repeated(setting));
        }
        // Report a bad value at its own line. A far target depends on dice that may come later.
        match rules.clone().build() {
            Ok(_) | Err(RulesError::TargetTooFar { .. }) => {}
            Err(error) => return Err(error.into()),
        }
        self.seen.push(setting);
        self.rules = rules;
        Ok(())
    }

    fn add_player(&mut self, name: &str) -> Result<(), RecordError> {
        if self.names.len() == Rules::MAX_PLAYERS {
            return Err(RulesError::Players(Rules::MAX_PLAYERS + 1).into());
        }
        Header::check_name(name, &self.names)?;
        self.names.push(name.into());
        Ok(())
    }

    fn header(&self) -> Result<Header, RecordError> {
        if !self.seen.contains(&GOAL) {
            return Err(RecordError::Missing(GOAL));
        }
        if self.names.is_empty() {
            return Err(RecordError::Missing("a player"));
        }
        let first = self.first.map_or(1, NonZeroUsize::get);
        if first > self.names.len() {
            return Err(bad_value("first", "a player's number", &alloc::format!("{first}")));
        }
        let rules = self.rules.clone().players(self.names.len()).first(first - 1).build()?;
        Ok(self.seed.into_iter().fold(Header::new(&rules, &self.names)?, Header::with_seed))
    }
}

/// Stricter than a throw: here `1-3` could mean 1, 2 and 3.
fn sticking(value: &str) -> Result<Vec<u8>, RecordError> {
    let mut faces = Vec::new();
    match words(value).try_for_each(|run| entry::read_run(run, &mut faces)) {
        Ok(()) => Ok(faces),
        Err(_) => Err(bad_value("stuck", "faces from 1 to 6", value)),
    }
}

fn scoring(value: &str) -> Result<Scoring, RecordError> {
    value.parse().map_err(|_| bad_value("scoring", "clean or free", value))
}
