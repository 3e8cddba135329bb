//! `scores`: the high scores, as text or JSON.

use std::io::{self, Write};

use nibbles_core::Reversal;
use serde::Serialize;

use super::write_json;
use crate::{
    failure::{Result, warn},
    files,
    storage::{Filed, Store},
    text::{ago, printable},
};

#[derive(Serialize)]
struct Score<'a> {
    rank: usize,
    score: u32,
    ticks: u64,
    seed: String,
    /// Seconds since 1970.
    time: u64,
    speed: f64,
    size: [usize; 2],
    wrap: bool,
    level: Option<&'a str>,
    reversal: Reversal,
    worms: Vec<String>,
    replay: String,
}

impl<'a> Score<'a> {
    fn new(rank: usize, Filed { path, save }: &'a Filed) -> Self {
        let (setup, arena) = (&save.setup, save.setup.rules.arena());
        Self {
            rank,
            score: save.score(),
            ticks: save.replay.ticks(),
            seed: save.replay.start().seed().to_string(),
            time: save.time.as_secs(),
            speed: setup.speed.seconds(),
            size: [arena.width(), arena.height()],
            wrap: arena.wraps(),
            level: setup.level.as_deref(),
            reversal: setup.rules.reversal(),
            worms: setup.seats.iter().map(ToString::to_string).collect(),
            replay: path.to_string_lossy().into(),
        }
    }
}

pub fn run(json: bool) -> Result {
    let mut store = Store::new(files::data_folder());
    let library = store.library();
    store.take_problems().iter().for_each(warn);

    let mut out = io::stdout().lock();
    if library.tables.is_empty() && !json {
        writeln!(out, "There are no high scores yet.")?;
    }
    for (place, table) in library.tables.iter().enumerate() {
        if !json {
            let gap = if place == 0 { "" } else { "\n" };
            writeln!(out, "{gap}{}", table[0].save.setup.contest_name())?;
        }
        for (rank, filed) in (1..).zip(table) {
            let score = Score::new(rank, filed);
            if json {
                write_json(&mut out, &score)?;
            } else {
                let (age, path) = (ago(library.age(filed)), printable(&score.replay));
                writeln!(out, "{rank:>3}. {:>5}  {age:<13} {path}", score.score)?;
            }
        }
    }
    Ok(())
}
