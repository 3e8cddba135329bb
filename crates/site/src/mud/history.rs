//! What the page shows of the finished games.

use mud_play::words::{self, counted, grouped};
use mud_play::{Figures, NewBest, PastGame, Results};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::Game;

#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct History(mud_play::History);

#[wasm_bindgen]
impl History {
    #[wasm_bindgen(constructor)]
    pub fn new() -> History {
        History::default()
    }

    pub fn add(&mut self, game: &Game) {
        self.0.add(&game.0);
    }

    #[wasm_bindgen(js_name = newBests)]
    pub fn new_bests(&self, game: &Game) -> Vec<String> {
        let line = |best: NewBest| words::new_best(&game.0.names()[best.player], best);
        self.0.new_bests(&game.0).into_iter().map(line).collect()
    }

    pub fn view(&self) -> String {
        let game = |game: &PastGame| {
            json!({
                "tag": game.identity.map(|it| format!("{:016x}", it.tag())),
                "date": game.identity.map(|it| [it.began().year(), it.began().month().into(), it.began().day().into()]),
                "says": words::past_game(game, str::to_owned),
            })
        };
        let view = json!({
            "figures": Value::from_iter(self.0.by_rules().iter().map(figures)),
            "fairness": words::fairness(&self.0),
            "faces": self.0.faces(),
            "games": Value::from_iter(self.0.games().into_iter().rev().map(game)),
        });
        view.to_string()
    }
}

fn figures(figures: &Figures) -> Value {
    let row = |it: &Results| {
        let [games, wins, turn, total] =
            [it.games, it.wins, it.best_turn, it.best_total].map(grouped);
        let mean = it.mean_turn().map_or("-".into(), |mean| format!("{mean:.1}"));
        json!([it.name, games, wins, turn, total, mean])
    };
    let sample = figures.sample();
    let kind = if figures.real_turns.is_empty() { "" } else { " with real dice" };
    json!({
        "title": format!("{}: {}", counted(figures.games, "game"), words::describe(&figures.rules)),
        "players": Value::from_iter(figures.players.iter().map(row)),
        "tests": [
            format!("Over {}{kind}, the mean is", counted(sample.turns, "turn")),
            format!("{}.", words::test_result(sample.mean)),
            format!("The spread is {}.", words::test_result(sample.spread)),
        ],
    })
}
