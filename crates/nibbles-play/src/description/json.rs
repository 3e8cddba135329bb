//! A description as JSON, in which a maze of one's own is the text of a level file.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::{fmt::Display, str::FromStr};

use nibbles_core::{Level, Rules};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Description, HouseRule, Values};
use crate::{
    Error, Pace, Setup, built_in_level,
    text::{joined, read_object},
};

const FIELDS: &str =
    "worms, speed, speed_up, size, level, maze, match, seed, daily, stage, difficulty";

impl FromStr for Description {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = if text.trim().is_empty() { "{}" } else { text };
        let fields: Map<String, Value> = read_object(text)?;
        let has = |name| fields.get(name).is_some_and(|value| !value.is_null());
        if has("maze") && (has("level") || has("size")) {
            return Err(Error::new("give only one of `size`, `level` and `maze`"));
        }
        let mut game = Self::default();
        for (name, value) in &fields {
            match HouseRule::named(name) {
                Some(rule) => rule.word_of(value).map_or(Ok(()), |it| rule.set(&mut game, &it))?,
                None => game.set(name, value).map_err(Error::new)?,
            }
        }
        Ok(game)
    }
}

impl Description {
    /// `null` is the same as leaving a field out.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let field = Field { name, value };
        match name {
            "worms" => {
                let seats = |names: Vec<&str>| names.into_iter().map(str::parse).collect();
                self.worms = field.checked::<_, _, Error>(seats)?;
            }
            "speed" => self.speed = field.checked(Pace::from_seconds)?,
            "speed_up" => self.speed_up = field.get()?.unwrap_or(false),
            "size" => self.size = field.get()?,
            "level" => {
                let names = joined(Level::built_in_names(), ", ");
                let advice = format!(
                    "`level` is one of {names}: send a maze of your own as the text `maze`"
                );
                let level = field.get()?.map(|name| built_in_level(name).ok_or(advice));
                self.level = level.transpose()?;
            }
            "maze" => self.level = field.checked(str::parse)?.or(self.level.take()),
            "match" => self.wins = field.get()?,
            "seed" => {
                let advice = format!("`seed` is a whole number from 0 to {}, in quotes", u64::MAX);
                self.seed = field.checked(|it: &str| it.trim().parse()).or(Err(advice))?;
            }
            "daily" => self.daily = field.checked(str::parse)?,
            "stage" => self.stage = field.get()?,
            "difficulty" => self.difficulty = field.checked(str::parse)?,
            _ => {
                let rules = joined(HouseRule::ALL.iter().map(|rule| rule.name), ", ");
                return Err(format!("there is no field `{name}`: use {FIELDS}, {rules}"));
            }
        }
        Ok(())
    }
}

/// Its errors name it.
struct Field<'a> {
    name: &'a str,
    value: &'a Value,
}

impl<'a> Field<'a> {
    fn get<T: Deserialize<'a>>(&self) -> Result<Option<T>, String> {
        Option::deserialize(self.value).map_err(|error| format!("`{}`: {error}", self.name))
    }

    fn checked<T: Deserialize<'a>, U, E: Display>(
        &self,
        check: impl FnOnce(T) -> Result<U, E>,
    ) -> Result<Option<U>, String> {
        self.get()?.map(check).transpose().map_err(|error| format!("`{}`: {error}", self.name))
    }
}

impl HouseRule {
    /// Its value in these rules, as JSON. This needs the feature `json`.
    pub fn json(&self, rules: &Rules) -> Value {
        match (self.values, (self.read)(rules)) {
            (_, value) if self.is_switch() => json!(value == 1),
            (Values::Words(_), _) => json!(self.word(rules)),
            (Values::UpTo(_) | Values::NumberOrNone, value) => json!((value > 0).then_some(value)),
        }
    }

    /// `null` is `none` where that is a value, and otherwise sets nothing.
    fn word_of(&self, value: &Value) -> Option<String> {
        match value {
            Value::Null => (self.values == Values::NumberOrNone).then(|| "none".into()),
            Value::Bool(is_on) if self.is_switch() => {
                Some(if *is_on { "yes" } else { "no" }.into())
            }
            Value::String(word) => Some(word.clone()),
            other => Some(other.to_string()),
        }
    }
}

impl Setup {
    /// The JSON that describes it. A stage of a folder's campaign is described as a game by itself.
    pub(crate) fn json(&self) -> Value {
        if let Some(date) = self.date() {
            return json!({ "daily": date.to_string() });
        } else if let Some(run) = self.run().filter(|run| run.source.is_empty()) {
            return json!({ "stage": run.stage, "difficulty": run.difficulty.to_string() });
        }
        let (arena, worms) = (self.rules().arena(), self.seats().iter().map(ToString::to_string));
        let mut game = json!({
            "worms": Vec::from_iter(worms),
            "speed": self.pace().seconds(),
            "speed_up": self.speeds_up(),
        });
        HouseRule::ALL.iter().for_each(|rule| game[rule.name] = rule.json(self.rules()));
        self.wins_needed().into_iter().for_each(|wins| game["match"] = json!(wins));
        if arena.starts().len() == 0 {
            game["size"] = json!([arena.width(), arena.height()]);
        } else {
            let name = self.level_name().unwrap_or_default();
            game["maze"] = json!(format!("name = {name}\n{}", Level::from(arena.clone())));
        }
        game
    }
}
