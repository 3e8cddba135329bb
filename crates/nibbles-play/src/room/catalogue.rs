//! What a frontend with no engine can offer, as JSON.

use alloc::{string::ToString, vec::Vec};

use nibbles_core::{Level, Overrides};
use nibbles_pilot::PilotKind;
use serde_json::{Map, Value, json};

use super::{RoomRequest, records::best_key};
use crate::{Campaign, Difficulty, HouseRule, Seat, Setup, Values};

impl RoomRequest {
    /// The mazes, stages, pilots and house rules that a request can name. `docs/rooms.md` has its
    /// fields.
    pub fn catalogue() -> Value {
        let campaign = Campaign::built_in();
        let built_in =
            Level::built_in_names().filter_map(|name| maze(name, &Level::built_in(name)?));
        let staged = campaign.stages().iter().filter_map(|it| maze(it.file_name(), it.level()));
        let pilots = [PilotKind::Greedy, PilotKind::Rival, PilotKind::Master, PilotKind::Perfect];
        let opponents = pilots.into_iter().filter_map(|pilot| {
            let (name, about) = Seat::Pilot(pilot).character()?;
            Some(json!({ "pilot": pilot.to_string(), "name": name, "about": about }))
        });
        let difficulty = |it: &Difficulty| json!({ "name": it.to_string(), "lives": it.lives() });
        json!({
            "mazes": Vec::from_iter(built_in),
            "stages": Vec::from_iter(staged),
            "opponents": Vec::from_iter(opponents),
            "difficulties": Vec::from_iter(Difficulty::ALL.iter().map(difficulty)),
            "house_rules": Vec::from_iter(HouseRule::ALL.iter().map(house_rule)),
            "classic": settings(&Setup::default()),
        })
    }

    /// The `title` of its game, and the `key` under which a best score in it is kept.
    pub fn summary(&self) -> Value {
        json!({ "title": self.setup.contest_name_on_screen(), "key": best_key(&self.setup) })
    }
}

fn maze(name: &str, level: &Level) -> Option<Value> {
    let setup = Setup::on_level(level, &[Seat::You], &Overrides::default()).ok()?;
    Some(json!({
        "level": name,
        "name": level.name(),
        "worms": level.arena().starts().len(),
        "portals": level.arena().portals().count(),
        "rules": settings(&setup),
    }))
}

/// Each house rule's word.
fn settings(setup: &Setup) -> Map<alloc::string::String, Value> {
    HouseRule::ALL.iter().map(|rule| (rule.name.into(), rule.word(setup.rules()).into())).collect()
}

fn house_rule(rule: &HouseRule) -> Value {
    let mut row = json!({ "name": rule.name, "label": rule.label, "help": rule.help });
    match rule.values {
        Values::Words(words) => row["words"] = json!(words),
        Values::UpTo(most) => row["most"] = json!(most),
        Values::NumberOrNone => row["none"] = json!(true),
    }
    row
}
