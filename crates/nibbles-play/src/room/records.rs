//! What a room hands someone who plays alone, for their client to keep.
//!
//! A client has one rule: under each key, keep the record of the highest rank.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{cmp::Reverse, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Room, messages::FromServer};
use crate::{
    Daily, Entry, Error, Save, Session, Setup,
    archive::{Title, claims, hash},
    daily::Streak,
    text::{counted, counted_lives, joined},
};

/// How often someone who plays alone is given their save, and how soon again after a meal.
const KEEP_INTERVAL: Duration = Duration::from_secs(2);
const KEEP_A_MEAL: Duration = Duration::from_millis(200);

impl Room {
    pub(super) fn are_records_due(&self, now: Duration) -> bool {
        let (kept_at, kept_score) = self.last_kept;
        let wait = if self.lone_score() > kept_score { KEEP_A_MEAL } else { KEEP_INTERVAL };
        now.saturating_sub(kept_at) >= wait
    }

    fn lone_score(&self) -> u32 {
        let worm = self.games.setup().people().next();
        worm.and_then(|worm| self.board()?.worm(worm)).map_or(0, |worm| worm.score())
    }

    /// A save holds the seed, so it goes only to the one person of a game that has no other.
    pub(super) fn hand_over_records(&mut self, now: Duration) {
        self.last_kept = (now, self.lone_score());
        let player = self.members.all.iter().find(|member| member.worm.is_some());
        let id = player.and_then(|member| member.client).filter(|_| self.games.setup().is_solo());
        let client = self.members.clients.iter().find(|client| Some(client.id) == id);
        if let Some((id, keeper)) = client.and_then(|it| Some((it.id, it.keeper.as_ref()?))) {
            let (records, drop) = keeper.records(&self.games.session, now);
            self.send(id, &FromServer::Keep { records, drop });
        }
    }
}

/// What a client that keeps records says as it joins, since a room has no calendar and no memory.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KeeperForm {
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
    pub fn new(KeeperForm { time, streak }: KeeperForm, now: Duration) -> Result<Self, Error> {
        let read = |kept: KeptStreak| {
            kept.until.parse().map(|until: Daily| Streak { days: kept.days, until: until.date() })
        };
        let epoch = Duration::from_millis(time).saturating_sub(now);
        Ok(Self { epoch, streak: streak.map(read).transpose()? })
    }

    /// The records that this game has earned so far, and the keys of those that it has outlived.
    pub fn records(&self, session: &Session, now: Duration) -> (Vec<Value>, Vec<String>) {
        // A save holds whole milliseconds.
        let milliseconds =
            self.epoch.saturating_add(now).as_millis().try_into().unwrap_or(u64::MAX);
        let dated = |session: &Session| {
            let (entry, time) = (session.entry(), Some(Duration::from_millis(milliseconds)));
            let id = entry.game_id;
            Entry::new(Save { time, is_handed_over: false, ..entry.into_save() }, id)
        };
        let entry = dated(session);
        let (save, mut records) = (entry.save(), Vec::new());
        // It was stopped because they had gone, so what they last kept is theirs to carry on.
        if save.was_stopped {
            return (records, vec![]);
        }
        let next =
            (!save.is_unfinished() && session.has_sequel()).then(|| dated(&session.sequel(now)));
        let to_resume = next.as_ref().unwrap_or(&entry);
        if to_resume.save().is_unfinished() && to_resume.save().has_begun() {
            records.push(game(
                &game_key(to_resume),
                json!([to_resume.save().replay().ticks()]),
                to_resume,
            ));
        }
        // A score only rises, so one that is left unfinished has been earned too.
        let (score, ticks) = save.merit();
        if let Some(key) = best_key(save.setup()).filter(|_| !save.was_assisted && score > 0) {
            records.push(game(&key, json!([score, quickness(ticks)]), &entry));
        }
        for (title, (is_unaided, score, ticks)) in claims(save) {
            match title {
                Title::OnTheDay(day) => {
                    let Streak { days, until } = Streak::after(self.streak, day);
                    let rank = json!([until.year(), until.day_of_year(), days]);
                    records.push(json!({ "key": "streak", "rank": rank, "days": days, "until": until.to_string() }));
                }
                Title::StageTime(("", difficulty, stage, _)) => {
                    let rank = json!([u8::from(is_unaided), quickness(ticks)]);
                    let mut win = game(&format!("stage/{stage}/{difficulty}"), rank, &entry);
                    win["stars"] = json!(session.stars());
                    records.extend([
                        win,
                        json!({ "key": "open", "rank": [stage + 1], "stage": stage + 1 }),
                    ]);
                }
                Title::WholeRun("", difficulty) => {
                    let total = |kind| json!({ "key": format!("{kind}/{difficulty}"), "rank": [score], "score": score });
                    records.push(total("run"));
                    records.extend(save.is_won().then(|| total("won")));
                }
                // A day's best is above, a stage keeps one win, and a folder's campaign is not here.
                Title::Day(_) | Title::Stage(_) | Title::StageTime(_) | Title::WholeRun(..) => {}
            }
        }
        (records, Vec::from_iter((!save.is_unfinished()).then(|| game_key(&entry))))
    }
}

/// Higher for fewer ticks, and exact in JavaScript.
fn quickness(Reverse(ticks): Reverse<u64>) -> i64 {
    -(ticks.min(1 << 50) as i64)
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

fn game(key: &str, rank: Value, entry: &Entry) -> Value {
    let save = entry.save();
    let (setup, points) = (save.setup(), counted(save.score().into(), "point"));
    let about = match (setup.run(), save.verdict()) {
        (Some(run), None) => format!("{}, total {}", counted_lives(run.lives), run.score),
        (None, None) if setup.wins_needed().is_some() => {
            format!("Games won: {}", joined(save.tally(), " to "))
        }
        (_, Some(verdict)) if setup.seats().len() > 1 => format!("{points}. {}", verdict.headline),
        _ => points,
    };
    json!({
        "key": key,
        "rank": rank,
        "id": id_of(entry.game_id),
        "title": setup.contest_name_on_screen(),
        "about": about,
        "score": save.score(),
        "total": setup.run().map_or(0, |run| run.score).saturating_add(save.score()),
        "difficulty": setup.run().map(|run| run.difficulty.to_string()),
        "time": save.time().map(|time| time.as_millis()),
        "file": save.file_name(),
        "save": save.to_string(),
    })
}
