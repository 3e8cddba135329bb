//! The stored forms of rules, positions and whole games.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Checked, Stored};
use crate::record::Header;
use crate::{Game, Goal, Match, Position, Rules, Scoring};

/// The version of a stored [`Game`].
const REPLAY_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
pub(super) struct RulesForm {
    goal: Goal,
    dice: usize,
    sticking: Vec<u8>,
    scoring: Scoring,
    players: usize,
    first: usize,
}

impl Stored for Rules {
    type Form = RulesForm;

    fn store(&self) -> RulesForm {
        RulesForm {
            goal: self.goal(),
            dice: self.dice(),
            sticking: self.sticking().collect(),
            scoring: self.scoring(),
            players: self.players(),
            first: self.first(),
        }
    }

    fn restore(form: RulesForm) -> Checked<Rules> {
        let rules = Rules::builder().goal(form.goal).dice(form.dice);
        let rules = rules.sticking(form.sticking).scoring(form.scoring);
        Ok(rules.players(form.players).first(form.first).build()?)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Match", deny_unknown_fields)]
pub(super) struct MatchForm {
    rules: Rules,
    turns: u64,
    totals: Vec<u64>,
    turn_score: u64,
    /// A free die is 0, since some formats have no null.
    stuck: Vec<u8>,
}

impl Stored for Match {
    type Form = MatchForm;

    fn store(&self) -> MatchForm {
        let Position { turns, totals, turn_score, stuck } = self.position();
        let stuck = stuck.into_iter().map(|face| face.unwrap_or(0)).collect();
        MatchForm { rules: self.rules().clone(), turns, totals, turn_score, stuck }
    }

    fn restore(form: MatchForm) -> Checked<Match> {
        let MatchForm { rules, turns, totals, turn_score, stuck } = form;
        let stuck = stuck.into_iter().map(|face| (face != 0).then_some(face)).collect();
        Ok(Match::from_position(&rules, &Position { turns, totals, turn_score, stuck })?)
    }
}

/// A game's replay. The generator is never stored.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game", deny_unknown_fields)]
pub(super) struct GameForm {
    version: u32,
    rules: Rules,
    /// In decimal, because JSON readers round large numbers.
    seed: String,
    throws: u64,
}

impl Stored for Game {
    type Form = GameForm;

    fn store(&self) -> GameForm {
        GameForm {
            version: REPLAY_VERSION,
            rules: self.state().rules().clone(),
            seed: self.seed().to_string(),
            throws: self.throws(),
        }
    }

    fn restore(form: GameForm) -> Checked<Game> {
        let GameForm { version, rules, seed, throws } = form;
        if version != REPLAY_VERSION {
            Err(format!("this replay has version {version}; {REPLAY_VERSION} is supported"))?;
        }
        let mut game = Game::new(&rules, parse_seed(&seed)?);
        while game.throws() < throws {
            if game.throw().is_none() {
                Err(format!("this game ends after {} throws, not {throws}", game.throws()))?;
            }
        }
        Ok(game)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Header", deny_unknown_fields)]
pub(super) struct HeaderForm {
    rules: Rules,
    names: Vec<String>,
    seed: Option<String>,
}

impl Stored for Header {
    type Form = HeaderForm;

    fn store(&self) -> HeaderForm {
        let seed = self.seed().map(|seed| seed.to_string());
        HeaderForm { rules: self.rules().clone(), names: self.names().into(), seed }
    }

    fn restore(form: HeaderForm) -> Checked<Header> {
        let seed = form.seed.as_deref().map(parse_seed).transpose()?;
        Ok(seed.into_iter().fold(Header::new(&form.rules, form.names)?, Header::with_seed))
    }
}

fn parse_seed(seed: &str) -> Checked<u64> {
    seed.parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX).into())
}
