//! The stored forms of rules, positions and whole games.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::later_field::with_later_field;
use super::{Checked, Stored};
use crate::position::MAX_TOTAL;
use crate::record::Header;
use crate::{Game, Goal, LineUp, Match, Position, Rules, Scoring, hand};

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
#[serde(remote = "Self", rename = "Match", deny_unknown_fields)]
pub(super) struct MatchForm {
    rules: Rules,
    turns: u64,
    totals: Vec<u64>,
    turn_score: u64,
    /// A free die is 0, since some formats have no null. The list ends with a stuck die, unless it
    /// has one more 0 to say that a line-up follows.
    stuck: Vec<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    line_up: Option<LineUp>,
}

with_later_field!(MatchForm as "Match": rules, turns, totals, turn_score, stuck;
    line_up if |form: &MatchForm| form.stuck.ends_with(&[0]));

impl Stored for Match {
    type Form = MatchForm;

    fn store(&self) -> MatchForm {
        let Position { turns, totals, turn_score, stuck, line_up } = self.position();
        let faces = stuck.into_iter().map(|face| face.unwrap_or(0));
        let stuck = faces.chain(line_up.as_ref().map(|_| 0)).collect();
        MatchForm { rules: self.rules().clone(), turns, totals, turn_score, stuck, line_up }
    }

    fn restore(form: MatchForm) -> Checked<Match> {
        let MatchForm { rules, turns, totals, turn_score, mut stuck, line_up } = form;
        stuck.pop_if(|last| *last == 0 && line_up.is_some());
        let stuck = stuck.into_iter().map(|face| (face != 0).then_some(face)).collect();
        Ok(Match::from_position(&rules, &Position { turns, totals, turn_score, stuck, line_up })?)
    }
}

/// Version 1 is a replay. Version 2 is for a game that its seed alone does not give.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Self", rename = "Game", deny_unknown_fields)]
pub(super) struct GameForm {
    version: u32,
    rules: Rules,
    /// In decimal, because JSON readers round large numbers.
    seed: String,
    throws: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    now: Option<NowForm>,
}

with_later_field!(GameForm as "Game": version, rules, seed, throws;
    now if |form: &GameForm| form.version == 2);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Now", deny_unknown_fields)]
struct NowForm {
    position: Position,
    /// How many words the seed has given.
    words: u64,
}

impl Stored for Game {
    type Form = GameForm;

    fn store(&self) -> GameForm {
        let now = || NowForm { position: self.state.position(), words: self.dice.words() };
        GameForm {
            version: if self.is_from_seed_alone { 1 } else { 2 },
            rules: self.state.rules().clone(),
            seed: self.seed().to_string(),
            throws: self.throws,
            now: (!self.is_from_seed_alone).then(now),
        }
    }

    fn restore(form: GameForm) -> Checked<Game> {
        let GameForm { version, rules, seed, throws, now } = form;
        match (version, now) {
            (1, None) => replay(Game::new(&rules, parse_seed(&seed)?), throws),
            (2, Some(NowForm { position, words })) if throws <= MAX_TOTAL => {
                let mut game = Game::starting_at(&rules, &position, parse_seed(&seed)?)?;
                game.dice.skip_to(words, throws * rules.dice().div_ceil(hand::SIZE) as u64);
                game.throws = throws;
                Ok(game)
            }
            (1 | 2, _) => {
                Err(format!("this is not the form of a game in version {version}").into())
            }
            _ => Err(format!("this game has version {version}; 1 and 2 are supported").into()),
        }
    }
}

fn replay(mut game: Game, throws: u64) -> Checked<Game> {
    while game.throws < throws {
        if game.throw().is_none() {
            Err(format!("this game ends after {} throws, not {throws}", game.throws))?;
        }
    }
    Ok(game)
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
