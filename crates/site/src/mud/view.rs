//! What the page shows of a game. `page/mud/views.js` has the types.

use std::time::Duration;

use mud_core::{DieState, Event, odds};
use mud_play::words::{self, counted, grouped, with_verb};
use mud_play::{Rank, Thrower, ranking};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Game;

/// The longest that the chances may take, as a computer reckons it.
const BUDGET: Duration = Duration::from_millis(100);

#[wasm_bindgen]
impl Game {
    pub fn view(&self) -> String {
        let (session, game) = (&self.0, self.0.state());
        let seat = |player: usize| {
            json!({
                "player": player, "name": session.names()[player],
                "total": grouped(game.totals()[player]), "is_away": game.is_away(player),
                "has_real_dice": session.has_real_dice() && session.is_person(player),
            })
        };
        let mut stuck = game.position().stuck;
        stuck.resize(game.rules().dice(), None);
        let view = json!({
            "status": words::status(game),
            "seats": Vec::from_iter((0..session.names().len()).map(seat)),
            "player": game.player(),
            "thrower": session.thrower().map(|thrower| match thrower {
                Thrower::Computer => "computer",
                Thrower::Key => "key",
                Thrower::RealDice => "real",
            }),
            "throws": game.player().map(|player| with_verb(&session.names()[player], "throw")),
            "free": words::dice(game.free_dice()),
            "stuck": stuck,
            "is_mid_turn": game.is_mid_turn(),
            "has_people": session.has_people(),
            "has_real_dice": session.has_real_dice(),
            "can_undo": session.can_undo(),
            "last": session.last_event().map(|event| self.event(event)),
            "result": game.is_finished().then(|| self.result()),
        });
        view.to_string()
    }

    /// How it stands or ended, and everyone's total, for a list of games.
    pub fn summary(&self) -> Vec<String> {
        let (names, game) = (self.0.names(), self.0.state());
        let totals =
            names.iter().zip(game.totals()).map(|(name, &it)| format!("{name} {}", grouped(it)));
        let state =
            if game.is_finished() { words::verdict(names, game) } else { words::status(game) };
        vec![state, Vec::from_iter(totals).join(", ")]
    }

    /// The year, month and day on which it began.
    pub fn began(&self) -> Vec<i16> {
        let date = self.0.identity().map(|it| it.began()).unwrap_or_default();
        vec![date.year(), date.month().into(), date.day().into()]
    }

    /// Each player's chance to win outright, unless it would take too long to work out.
    pub fn chances(&self) -> String {
        let game = self.0.state();
        let chances = odds::forecast(game, BUDGET).filter(|_| game.totals().len() > 1);
        let wins = chances.iter().flat_map(|chances| chances.win());
        Value::from_iter(wins.map(|&chance| json!([chance, words::percentage(chance)]))).to_string()
    }

    pub fn sheet(&self) -> String {
        let (session, rules) = (&self.0, self.0.header().rules());
        let rows = session.sheet().columns().map(|(rounds, scores)| {
            json!({ "first": rounds.start(), "last": rounds.end(), "scores": scores })
        });
        let changes = session.sheet().changes().iter();
        let notes = changes.filter_map(|it| words::change(&session.names()[it.player], it));
        let seed = session.header().seed().map(|seed| format!(" The seed is {seed}."));
        let rules = words::how_to_play(rules) + &seed.unwrap_or_default();
        json!({ "rows": Value::from_iter(rows), "notes": Value::from_iter(notes.chain([rules])) })
            .to_string()
    }

    fn event(&self, event: &Event) -> Value {
        let (name, throw) = (&self.0.names()[event.player], event.throw());
        let says = match (event.finished_turn(), throw) {
            (Some(score), _) => {
                let stuck = if throw.is_some() { "All stuck. " } else { "" };
                Some(format!("{stuck}{} {}.", with_verb(name, "score"), grouped(score)))
            }
            (None, Some(throw)) => {
                let points = words::sum(throw).unwrap_or_else(|| match throw.points() {
                    0 => "No score".into(),
                    points => counted(points, "point"),
                });
                Some(format!("{points}. This turn: {}.", grouped(throw.turn_score())))
            }
            (None, None) => words::change(name, event),
        };
        let dice = throw.iter().flat_map(|throw| throw.dice()).map(|die| {
            let state = match die.state {
                DieState::Thrown => "free",
                DieState::JustStuck => "sinking",
                DieState::AlreadyStuck => "sunk",
            };
            json!({ "face": die.face, "state": state })
        });
        json!({ "says": says, "dice": Value::from_iter(dice) })
    }

    fn result(&self) -> Value {
        let rank = |Rank { player, place, luck, .. }| {
            let (place, luck) = (place.map(words::ordinal), luck.map(words::luck));
            json!({ "player": player, "place": place, "luck": luck })
        };
        let wins = self.0.wins().into_iter().filter(|&(_, wins)| wins > 0);
        let wins = Vec::from_iter(wins.map(|(name, wins)| format!("{name} {wins}"))).join(", ");
        let is_shown = self.0.has_people() && !wins.is_empty();
        json!({
            "verdict": words::verdict(self.0.names(), self.0.state()),
            "ranking": Value::from_iter(ranking(self.0.state()).into_iter().map(rank)),
            "wins": is_shown.then(|| format!("Games won: {wins}.")),
        })
    }
}
