//! What a room hands someone who plays alone, for their client to keep.
//!
//! A client has one rule: under each key, keep the record of the highest rank.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{
    Daily, Entry, Error, Save, Session, Setup,
    archive::hash,
    daily::Streak,
    text::{counted, counted_lives},
};

/// What a client that keeps records says as it joins, since a room has no calendar and no memory.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keep {
    /// Milliseconds since 1970.
    time: u64,
    streak: Option<KeptStreak>,
}

#[derive(Clone, Serialize, Deserialize)]
struct KeptStreak {
    days: u32,
    until: String,
}

pub(super) struct Keeper {
    /// The time since 1970 at which the room's clock began.
    epoch: Duration,
    streak: Option<Streak>,
}

impl Keeper {
    pub fn new(Keep { time, streak }: Keep, now: Duration) -> Result<Self, Error> {
        let read = |kept: KeptStreak| {
            kept.until.parse().map(|until: Daily| Streak { days: kept.days, until: until.date() })
        };
        let epoch = Duration::from_millis(time).saturating_sub(now);
        Ok(Self { epoch, streak: streak.map(read).transpose()? })
    }

    /// The records that this game has earned so far, and the keys of those that it has outlived.
    pub fn records(&self, session: &Session, now: Duration) -> (Vec<Value>, Vec<String>) {
        let time = self.epoch.saturating_add(now);
        let entry = session.entry();
        let (save, mut records) = (entry.save(), Vec::new());
        // It was stopped because they had gone, so what they last kept is theirs to carry on.
        if save.was_stopped {
            return (records, vec![]);
        }
        let (score, quickness) = (save.merit().0, -(save.merit().1.0.min(1 << 50) as i64));
        let next =
            (!save.is_unfinished() && session.has_sequel()).then(|| session.sequel(now).entry());
        let to_resume = next.as_ref().unwrap_or(&entry);
        if to_resume.save().is_unfinished() && to_resume.save().has_begun() {
            let rank = json!([to_resume.save().replay().ticks()]);
            records.push(game(&game_key(to_resume), rank, to_resume, time));
        }
        // A score only rises, so one that is left unfinished has been earned too.
        if let Some(key) = best_key(save.setup()).filter(|_| !save.was_assisted && score > 0) {
            records.push(game(&key, json!([score, quickness]), &entry, time));
        }
        let Some(earnings) = session.earnings() else { return (records, vec![]) };
        let day = save.setup().date().filter(|&day| Daily::on(day).is_somewhere_at(time));
        if let Some(day) = day.filter(|_| earnings.score.is_some()) {
            let Streak { days, until } = Streak::after(self.streak, day);
            let (until, rank) =
                (until.to_string(), json!([until.year(), until.day_of_year(), days]));
            records.push(json!({ "key": "streak", "rank": rank, "days": days, "until": until }));
        }
        if let Some((began, run)) =
            save.setup().run().zip(session.run()).filter(|it| it.1.source.is_empty())
        {
            let key = |kind: &str| format!("{kind}/{}", run.difficulty);
            records.extend(earnings.stars.map(|stars| {
                let key = key(&format!("stage/{}", began.stage));
                let mut record = game(&key, json!([stars, score, quickness]), &entry, time);
                record["stars"] = json!(stars);
                record
            }));
            let open = |stage| json!({ "key": "open", "rank": [stage], "stage": stage });
            records.extend(earnings.open_stage.map(open));
            let total = |kind| json!({ "key": key(kind), "rank": [run.score], "score": run.score });
            records.extend((run.is_over() && run.score > 0).then(|| total("run")));
            records.extend(run.is_complete().then(|| total("won")));
        }
        (records, vec![game_key(&entry)])
    }
}

fn game_key(entry: &Entry) -> String {
    format!("game/{}", id_of(entry.game_id))
}

pub(super) fn id_of(game_id: u64) -> String {
    format!("{game_id:016x}")
}

/// Stored records are found by this, so it can never change: a test pins it. What is as in the
/// classic game is left out, so that a new house rule changes no key.
pub(super) fn best_key(setup: &Setup) -> Option<String> {
    if setup.occasion().is_some() {
        return setup.date().map(|date| format!("daily/{date}"));
    }
    let (own, classic) = (setup.by_itself().json(), Setup::default().json());
    let fields = own.as_object().into_iter().flat_map(Map::iter);
    let mut twists: Vec<String> = fields
        .filter(|&(name, value)| classic[name] != *value)
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    twists.sort();
    Some(format!("best/{:016x}", hash(&twists.join(" "))))
}

fn game(key: &str, rank: Value, entry: &Entry, time: Duration) -> Value {
    let milliseconds = time.as_millis().try_into().unwrap_or(u64::MAX);
    let time = Some(Duration::from_millis(milliseconds));
    let save = Save { time, is_handed_over: false, ..entry.save().clone() };
    let (setup, points) = (save.setup(), counted(save.score().into(), "point"));
    let about = match (setup.run(), save.verdict()) {
        (Some(run), None) => format!("{}, total {}", counted_lives(run.lives), run.score),
        (None, None) if setup.wins_needed().is_some() => {
            format!("Games won: {}", crate::text::joined(save.tally(), " to "))
        }
        (_, Some(verdict)) if setup.seats().len() > 1 => format!("{points}. {}", verdict.headline),
        _ => points,
    };
    json!({
        "key": key,
        "rank": rank,
        "id": id_of(entry.game_id),
        "title": setup.contest_title(),
        "about": about,
        "score": save.score(),
        "difficulty": setup.run().map(|run| run.difficulty.to_string()),
        "time": milliseconds,
        "file": save.file_name(),
        "save": save.to_string(),
    })
}
