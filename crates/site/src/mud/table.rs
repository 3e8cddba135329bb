//! The form that sets a table up.

use mud_core::{Goal, Rules};
use mud_play::{Table, words};
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Game, Outcome};

#[wasm_bindgen]
#[derive(Debug)]
pub struct HouseRules(Rules);

#[wasm_bindgen]
impl HouseRules {
    #[wasm_bindgen(constructor)]
    pub fn new(
        is_race: bool,
        goal: u32,
        dice: usize,
        sticking: Vec<u8>,
        scoring: &str,
    ) -> Outcome<HouseRules> {
        let goal = if is_race { Goal::Target(goal.into()) } else { Goal::Rounds(goal) };
        let rules = Rules::builder().goal(goal).dice(dice).sticking(sticking);
        Ok(HouseRules(rules.scoring(scoring.parse()?).build()?))
    }

    /// A table's first game under these rules.
    pub fn start(
        self,
        people: Vec<String>,
        computers: usize,
        real_dice: bool,
        seed: &str,
    ) -> Outcome<Game> {
        let refusal = |_| JsError::new(&format!("a seed is from 0 to {}", u64::MAX));
        let table = Table { people, computers, rules: self.0, real_dice };
        Ok(Game(table.start(seed.parse().map_err(refusal)?)?))
    }
}

/// The rules of the classic game.
#[wasm_bindgen(js_name = howToPlay)]
pub fn how_to_play() -> Outcome<String> {
    Ok(words::how_to_play(&Rules::classic(1)?))
}

/// What the form holds at first, after the game with this record. If the `people` have been
/// changed, it has the computers that suit them.
#[wasm_bindgen(js_name = offerTable)]
pub fn offer_table(last_record: &str, people: Option<Vec<String>>) -> Outcome<String> {
    let last = Game::read("", last_record).ok().map(|game| game.0.rematch());
    let mut table = Table::offered(Rules::classic(5)?, last.as_ref());
    people.map_or(Ok(()), |people| table.seat(people))?;
    let Table { people, computers, rules, real_dice } = table;
    let (is_race, goal) = match rules.goal() {
        Goal::Rounds(rounds) => (false, rounds.into()),
        Goal::Target(points) => (true, points),
    };
    let form = json!({
        "people": people, "computers": computers, "is_race": is_race, "goal": goal,
        "real_dice": real_dice, "dice": rules.dice(), "sticking": Vec::from_iter(rules.sticking()),
        "scoring": rules.scoring().to_string(), "seed": "",
    });
    Ok(form.to_string())
}
