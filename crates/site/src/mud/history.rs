//! What the page shows of the finished games.

use mud_play::words::{self, counted};
use mud_play::{Figures, NewBest, Results};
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
        let view = json!({
            "figures": Value::from_iter(self.0.by_rules().iter().map(figures)),
            "fairness": words::fairness(&self.0),
            "faces": self.0.faces(),
        });
        view.to_string()
    }
}

fn figures(figures: &Figures) -> Value {
    let row =
        |it: &Results| Value::from_iter([it.name.clone()].into_iter().chain(words::results(it)));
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
