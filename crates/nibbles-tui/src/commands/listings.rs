//! `campaign --list` and `daily --json`: games that are described rather than played.

use std::{
    io::{self, Write},
    path::Path,
};

use nibbles_core::Rules;
use nibbles_play::{Campaign, Daily, Date, HouseRule, Seat, printable, text::joined};
use serde::Serialize;

use game_os::{Result, write_json};

#[derive(Serialize)]
struct Stage<'a> {
    stage: usize,
    /// What `--level` takes for it.
    level: String,
    goal: Option<u32>,
    worms: Vec<String>,
    name: Option<&'a str>,
    intro: &'a str,
    speed: f64,
}

pub fn campaign(campaign: &Campaign, folder: Option<&Path>, json: bool) -> Result {
    let mut out = io::stdout().lock();
    for (number, stage) in (1..).zip(campaign.stages()) {
        let (setup, level) = (stage.setup(), folder.unwrap_or("".as_ref()).join(stage.file_name()));
        let row = Stage {
            stage: number,
            level: level.to_string_lossy().into(),
            goal: setup.rules().goal(),
            worms: setup.seats().iter().map(Seat::to_string).collect(),
            name: setup.level_name(),
            intro: stage.intro(),
            speed: setup.pace().seconds(),
        };
        if json {
            write_json(&mut out, &row)?;
        } else {
            let (level, goal) = (printable(&row.level), row.goal.unwrap_or(0));
            writeln!(
                out,
                "{number:>3}. {level:<16} goal {goal:<3} {}",
                joined(setup.seats(), " v ")
            )?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
struct Day {
    date: String,
    seed: String,
    /// The arguments that give `pipe` the same game.
    flags: Vec<String>,
}

pub fn daily(date: Date) -> Result {
    let (daily, setup) = (Daily::on(date), Daily::on(date).setup());
    let flag = |rule: &HouseRule| match rule.word(setup.rules()) {
        word if word == rule.word(&Rules::classic()) => vec![],
        _ if rule.is_switch() => vec![format!("--{}", rule.name)],
        word => vec![format!("--{}", rule.name), word],
    };
    let game = ["--level", daily.maze(), "--seed", &daily.seed().to_string()].map(String::from);
    let flags = game.into_iter().chain(HouseRule::ALL.iter().flat_map(flag)).collect();
    let day = Day { date: date.to_string(), seed: daily.seed().to_string(), flags };
    Ok(write_json(&mut io::stdout().lock(), &day)?)
}
