//! A game with all that it takes to carry it on. As text it is a record with one more comment, so
//! whatever reads records reads it.

use std::path::Path;

use mud_core::record::{Entry, Header};
use mud_core::{Match, Scorekeeper};

use super::Manner;
use crate::failure::{Failure, Outcome};
use crate::input::{Script, Step};
use crate::text::quoted;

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
        let manner = match script.comments().iter().find_map(|line| Manner::from_note(line)) {
            Some(noted) => noted.map_err(refuse)?,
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

    /// The header for `--record`. It has a `mud-play` comment only if the manner differs from the
    /// one that `--resume` would assume without it.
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
        format!("{}\n", self.header).replacen('\n', &format!("\n{}\n", manner.note()), 1)
    }

    /// The match after all the throws. It is `None` if a drawn throw differs from the seed's, or if
    /// a player needs a seed and there is none.
    fn replay(&self) -> Option<Match> {
        if (0..self.header.names().len()).any(|player| self.manner.draws_for(player)) {
            self.header.seed()?;
        }
        let mut keeper = self.start();
        self.throws.lines().try_for_each(|line| self.repeat(&mut keeper, line).map(drop))?;
        Some(keeper.state().clone())
    }
}
