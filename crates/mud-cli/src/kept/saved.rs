//! A game with all that it takes to carry it on. As text it is a record with one more comment, so
//! whatever reads records reads it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use mud_core::record::{Entry, Header};
use mud_core::{Match, Scorekeeper};
use serde::{Deserialize, Serialize};

use crate::args::MAX_PACE_SECONDS;
use crate::failure::{Failure, Outcome};
use crate::input::{Script, Step};
use crate::text::quoted;

/// Starts the comment that holds a [`Manner`], and is followed by its version.
const NOTE: &str = "# mud-play ";
const VERSION: &str = "1";

/// How a game is being played. By default it plays itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manner {
    /// The players who throw for themselves.
    pub people: Vec<usize>,
    /// Whether they type the faces of real dice, or else press a key.
    pub real_dice: bool,
    /// Whether it began with `mud-cli table`, and so ends by offering another.
    pub table: bool,
    /// In seconds, if `--pace` was given.
    pub pace: Option<f64>,
    /// The file that `--record` is writing.
    pub record: Option<PathBuf>,
}

impl Manner {
    /// Every throw is typed or read.
    pub fn all_real(header: &Header) -> Manner {
        Manner { people: (0..header.names().len()).collect(), real_dice: true, ..Manner::default() }
    }

    /// What a record with no note is taken to be.
    fn assumed(header: &Header) -> Manner {
        if header.seed().is_some() { Manner::default() } else { Manner::all_real(header) }
    }

    /// Whether this player's dice come from the seed.
    pub fn draws_for(&self, player: usize) -> bool {
        !(self.real_dice && self.people.contains(&player))
    }

    pub fn pace(&self) -> Option<Duration> {
        let is_sound = |seconds: &f64| (0.0..=MAX_PACE_SECONDS).contains(seconds);
        self.pace.filter(is_sound).map(Duration::from_secs_f64)
    }

    fn from_note(note: &str) -> Result<Manner, String> {
        match note.split_once(' ') {
            Some((VERSION, json)) => serde_json::from_str(json)
                .map_err(|error| format!("its mud-play line is damaged: {error}")),
            _ => Err(format!("its mud-play line is not of version {VERSION}, and may be newer")),
        }
    }
}

pub struct Saved {
    pub header: Header,
    pub manner: Manner,
    /// The lines of play so far, as [`Step::line`] writes them.
    pub throws: String,
}

impl Saved {
    pub fn new(header: Header, manner: Manner) -> Saved {
        Saved { header, manner, throws: String::new() }
    }

    /// Reads any record, and checks that it can be played.
    pub fn read(path: &Path) -> Outcome<Saved> {
        let mut script = Script::open_file(path)?;
        let refuse = |reason| Failure::File(format!("cannot resume {}: {reason}", path.display()));
        let Some(header) = script.header().cloned() else {
            return Err(refuse(format!(
                "it has no header; play a bare list with --throws {} and --rounds or --target",
                quoted(path)
            )));
        };
        let manner = match script.comments().iter().find_map(|line| line.strip_prefix(NOTE)) {
            Some(note) => Manner::from_note(note).map_err(refuse)?,
            None => Manner::assumed(&header),
        };
        let mut saved = Saved::new(header, manner);
        saved.take_throws(saved.throws_in(&mut script)?);
        Ok(saved)
    }

    /// The lines of `script`, if it can be played as this game.
    pub fn throws_in(&self, script: &mut Script) -> Outcome<String> {
        let mut throws = String::new();
        script.play_all(&self.header, |step| throws += &step.line())?;
        Ok(throws)
    }

    /// Takes playable throws. If they are not the seed's, the game went on with real dice.
    pub fn take_throws(&mut self, throws: String) {
        self.throws = throws;
        if self.replay().is_none() {
            let Manner { people, real_dice, .. } = Manner::all_real(&self.header);
            (self.manner.people, self.manner.real_dice) = (people, real_dice);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.replay().is_some_and(|game| game.is_finished())
    }

    /// The game before its first throw.
    pub fn start(&self) -> Scorekeeper {
        let keeper = Scorekeeper::new(Match::new(self.header.rules()));
        self.header.seed().into_iter().fold(keeper, Scorekeeper::with_seed)
    }

    /// Plays one of its lines again, so that the seed's dice go on from the right place.
    pub fn repeat(&self, keeper: &mut Scorekeeper, line: &str) -> Option<Step> {
        let is_drawn = keeper.state().player().is_some_and(|player| self.manner.draws_for(player));
        match Entry::parse(line).ok()?? {
            Entry::Throw(faces) if is_drawn => {
                keeper.draw().filter(|throw| throw.faces().eq(faces)).map(Step::Thrown)
            }
            entry => Step::take(keeper, entry).ok(),
        }
    }

    /// The header for `--record`. It has a note only if people would be seated wrongly without.
    pub fn record_header(&self) -> String {
        let seating = Manner { pace: None, record: None, ..self.manner.clone() };
        if seating == Manner::assumed(&self.header) {
            return format!("{}\n", self.header);
        }
        self.header_with(&Manner { pace: self.manner.pace, ..seating })
    }

    pub fn text(&self) -> String {
        self.header_with(&self.manner) + &self.throws
    }

    fn header_with(&self, manner: &Manner) -> String {
        // JSON cannot hold a path that is not Unicode. The game is still kept.
        let record = manner.record.clone().filter(|path| path.to_str().is_some());
        let json = serde_json::to_string(&Manner { record, ..manner.clone() }).unwrap_or_default();
        format!("{}\n", self.header).replacen('\n', &format!("\n{NOTE}{VERSION} {json}\n"), 1)
    }

    /// Where the throws lead, unless the manner cannot have given them or cannot go on.
    fn replay(&self) -> Option<Match> {
        if (0..self.header.names().len()).any(|player| self.manner.draws_for(player)) {
            self.header.seed()?;
        }
        let mut keeper = self.start();
        self.throws.lines().try_for_each(|line| self.repeat(&mut keeper, line).map(drop))?;
        Some(keeper.state().clone())
    }
}
