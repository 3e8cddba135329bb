//! A game of dice, and what can be done to it.

mod history;
mod table;
mod view;

use jiff::civil::DateTime;
use mud_core::record::Header;
use mud_core::{Event, Rules, RulesBuilder};
use mud_play::{Correction, Identity, Options, Session, Step, Thrower, words};
use wasm_bindgen::prelude::*;

type Outcome<T = ()> = Result<T, JsError>;

#[wasm_bindgen]
#[derive(Debug)]
pub struct Game(Session);

/// From the local year, month, day, hour and minute.
fn date(parts: &[i16]) -> Outcome<DateTime> {
    let [year, month, day, hour, minute] = parts.try_into()?;
    let date = DateTime::new(year, month as i8, day as i8, hour as i8, minute as i8, 0, 0);
    date.map_err(|_| JsError::new("the clock gives no date"))
}

#[wasm_bindgen]
impl Game {
    /// The game that plays itself.
    pub fn classic(rounds: u32, seed: u64) -> Outcome<Game> {
        let header = Header::new(&Rules::classic(rounds)?, ["You", "Computer"])?.with_seed(seed);
        Ok(Game(Session::new(header, Options::default())?))
    }

    /// Reads a record, which errors call by this name.
    pub fn read(name: &str, text: &str) -> Outcome<Game> {
        let mut session = Session::from_text(name, text)
            .map_err(|why| JsError::new(&format!("the file {why}")))?;
        // That is a path on some other machine.
        session.set_record(None);
        Ok(Game(session))
    }

    /// Gives it an identity if it has none. A game that has not begun is always a new one.
    pub fn identify(&mut self, random: u64, now: &[i16]) -> Outcome {
        self.0.set_identity(match self.0.identity() {
            _ if !self.has_begun() => Identity::new(random, date(now)?),
            Some(identity) => identity,
            None => Identity::of_unmarked(&self.0, date(now)?),
        });
        Ok(())
    }

    #[wasm_bindgen(js_name = hasBegun)]
    pub fn has_begun(&self) -> bool {
        self.0.last_event().is_some() || self.0.state().position().turns > 0
    }

    pub fn tag(&self) -> String {
        format!("{:016x}", self.0.identity().map_or(0, |identity| identity.tag()))
    }

    /// The same name as it would have in the history of `mud-cli`.
    #[wasm_bindgen(js_name = fileName)]
    pub fn file_name(&self) -> String {
        self.0.identity().map_or("game.mud".into(), |identity| format!("{identity}.mud"))
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    #[wasm_bindgen(js_name = carriesOn)]
    pub fn carries_on(&self, earlier: &Game) -> bool {
        self.0.carries_on(&earlier.0)
    }

    /// Throws the seed's dice.
    pub fn draw(&mut self) {
        self.0.draw();
    }

    /// Plays the computers' throws up to a person's turn, but no more than so many.
    pub fn skip(&mut self, most: usize) {
        for _ in 0..most {
            if self.0.thrower() == Some(Thrower::Computer) {
                self.0.draw();
            }
        }
    }

    #[wasm_bindgen(js_name = enterFaces)]
    pub fn enter_faces(&mut self, faces: &[u8]) -> Outcome {
        Ok(self.0.throw(faces).map(drop)?)
    }

    #[wasm_bindgen(js_name = enterScore)]
    pub fn enter_score(&mut self, points: u32) -> Outcome {
        Ok(self.0.play_turn(points.into()).map(drop)?)
    }

    /// Says what it has taken back.
    pub fn undo(&mut self) -> Outcome<String> {
        let (steps, names) = (self.0.undo()?, self.0.names());
        Ok(match steps.last() {
            Some(Step::Undone(event)) if event.player < names.len() => {
                words::undone(&names[event.player], event)
            }
            Some(Step::Corrected(Correction { player, round: Some(round), .. })) => {
                format!("Undone: the correction of round {round} for {}.", names[*player])
            }
            _ => "Undone: the last change to the players.".into(),
        })
    }

    pub fn rename(&mut self, player: usize, name: &str) -> Outcome {
        Ok(self.0.rename(player, name).map(drop)?)
    }

    /// Before the first throw, as in a rematch, a newcomer with no points begins the game too.
    pub fn join(&mut self, name: &str, points: Option<u32>) -> Outcome {
        match points {
            None if !self.has_begun() => self.begin_as(self.0.with_player(name)?),
            _ => drop(self.0.join(name, points.map(u64::from))?),
        }
        Ok(())
    }

    pub fn leave(&mut self, name: &str) -> Outcome {
        match self.0.without_player(name) {
            Ok(without) if !self.has_begun() && without.has_people() => self.begin_as(without),
            _ => drop(self.0.leave(name)?),
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = callLastRound)]
    pub fn call_last_round(&mut self) -> Outcome {
        Ok(self.0.call_last_round().map(drop)?)
    }

    pub fn rematch(&self) -> Game {
        Game(self.0.rematch())
    }

    /// A turn's score and its throws, if it can be corrected.
    pub fn turn(&self, round: u32, player: usize) -> Outcome<String> {
        let events = self.0.turn(round, player)?;
        let score: u64 = events.iter().map(Event::points).sum();
        let throws = events.iter().filter(|it| it.throw().is_some()).map(words::typed);
        Ok(format!("It scored {score}. {}", Vec::from_iter(throws).join(", ")))
    }

    /// A game of one turn, in which to enter that player's again.
    #[wasm_bindgen(js_name = blankTurn)]
    pub fn blank_turn(&self, player: usize) -> Outcome<Game> {
        let rules = RulesBuilder::from(self.0.header().rules()).players(1).first(0).rounds(1);
        let header = Header::new(&rules.build()?, self.0.names().get(player))?;
        Ok(Game(Session::new(header, Options::real_dice([0]))?))
    }

    /// Puts a [blank turn](Self::blank_turn) that has been played in place of another. If a race
    /// would end sooner and people are not yet sure, it changes nothing and returns a question.
    pub fn correct(
        &mut self,
        round: u32,
        player: usize,
        turn: &Game,
        is_sure: bool,
    ) -> Outcome<Option<String>> {
        let mut corrected = self.0.clone();
        corrected.edit(round, player, &Vec::from_iter(turn.0.events().iter().map(Event::entry)))?;
        if corrected.ends_sooner_than(&self.0) && !is_sure {
            let warning = words::earlier_end(corrected.names(), corrected.state());
            return Ok(Some(warning + " End it there, and drop any later throws?"));
        }
        self.0 = corrected;
        Ok(None)
    }

    fn begin_as(&mut self, mut other: Session) {
        self.0.identity().into_iter().for_each(|identity| other.set_identity(identity));
        self.0 = other;
    }
}
