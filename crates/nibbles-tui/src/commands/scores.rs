//! `scores`: the high scores, as text or JSON.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use nibbles_play::{Entry, HouseRule, Shelf, printable, text::ago};
use serde::Serialize;
use serde_json::Value;

use game_os::{Result, warn, write_json};

use crate::{clock, storage::DataFolder};

#[derive(Serialize)]
struct Score<'a> {
    rank: usize,
    score: u32,
    ticks: u64,
    seed: String,
    /// Seconds since 1970.
    time: u64,
    speed: f64,
    speed_up: bool,
    size: [usize; 2],
    level: Option<&'a str>,
    #[serde(flatten)]
    house_rules: BTreeMap<&'static str, Value>,
    worms: Vec<String>,
    name: Option<&'a str>,
    replay: String,
}

impl<'a> Score<'a> {
    fn new(rank: usize, entry: &'a Entry, folder: &DataFolder) -> Self {
        let (save, setup) = (entry.save(), entry.save().setup());
        let (rules, arena) = (setup.rules(), setup.rules().arena());
        let path = folder
            .0
            .path(Shelf::Scores.name())
            .map(|it| it.join(entry.file_name().unwrap_or_default()));
        Self {
            rank,
            score: save.score(),
            ticks: save.replay().ticks(),
            seed: save.replay().start().seed().to_string(),
            time: save.time().unwrap_or_default().as_secs(),
            speed: setup.pace().seconds(),
            speed_up: setup.speeds_up(),
            name: save.name(),
            size: [arena.width(), arena.height()],
            level: setup.level_name(),
            house_rules: HouseRule::ALL.iter().map(|it| (it.name, it.json(rules))).collect(),
            worms: setup.seats().iter().map(ToString::to_string).collect(),
            replay: path.unwrap_or_default().to_string_lossy().into(),
        }
    }
}

pub fn run(json: bool) -> Result {
    let folder = DataFolder::of_user();
    let library = folder.archive().library_of_newest(0);
    folder.0.report_skipped(&library).iter().for_each(warn);

    let mut out = io::stdout().lock();
    if library.tables().len() == 0 && !json {
        writeln!(out, "There are no high scores yet.")?;
    }
    for (place, table) in library.tables().enumerate() {
        if !json {
            let gap = if place == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}", table[0].save().setup().contest_name())?;
        }
        for (rank, entry) in (1..).zip(table) {
            let score = Score::new(rank, entry, &folder);
            if json {
                write_json(&mut out, &score)?;
            } else {
                let (age, path) =
                    (ago(entry.save().time(), clock::since_1970()), printable(&score.replay));
                let name = score.name.map_or(String::new(), |name| format!("  {name}"));
                writeln!(out, "{rank:>3}. {:>5}  {age:<13} {path}{name}", score.score)?;
            }
        }
    }
    Ok(())
}
