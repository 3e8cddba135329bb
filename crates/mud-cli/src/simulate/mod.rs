//! `mud-cli simulate`: many seeded games, on all cores.

mod report;

use std::io::{self, Write};

use game_os::{Failure, Result, write_json};
use indicatif::{ProgressBar, ProgressStyle};
use mud_core::{Game, Goal, Rules, Tally, odds};
use rayon::prelude::*;
use serde::Serialize;

use crate::args::{SimulateArgs, fresh_seed};
use crate::terminal::{Look, wrap};
use crate::view::figures::turn_table;

/// A few milliseconds of play: enough to make sharing out cheap, and the progress bar smooth.
const TURNS_PER_BATCH: u64 = 100_000;

#[derive(Serialize)]
struct TallyJson<'a> {
    seed: String,
    games: u64,
    turns: u128,
    points: u128,
    points_squared: u128,
    wins: &'a [u64],
    ties: u64,
    histogram: &'a [u64],
}

pub fn run(args: &SimulateArgs, look: Look) -> Result {
    let names = &args.players.0;
    let rules = args.goal.apply(args.rules.apply(Rules::builder().players(names.len())));
    let rules = rules.build().map_err(Failure::usage)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);

    let threads = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.unwrap_or(0))
        .build()
        .map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
    let progress = progress_bar(args.games, look);
    let tally = threads.install(|| play_all(&rules, seed, args.games, &progress));
    progress.finish_and_clear();

    let mut out = io::stdout();
    if args.csv {
        let rows = turn_table(tally.turn_scores(), &rules).into_iter();
        let rows = rows.map(|(score, turns, chance)| format!("{score},{turns},{chance}\n"));
        return Ok(write!(out, "score,turns,chance\n{}", rows.collect::<String>())?);
    }
    if args.json {
        let json = TallyJson {
            seed: seed.to_string(),
            games: tally.games(),
            turns: tally.turns(),
            points: tally.points(),
            points_squared: tally.points_squared(),
            wins: tally.wins(),
            ties: tally.ties(),
            histogram: tally.turn_scores(),
        };
        return Ok(write_json(&mut out, &json)?);
    }
    Ok(writeln!(out, "{}", wrap(&report::draw(&tally, &rules, names, seed, look).join("\n")))?)
}

fn play_all(rules: &Rules, seed: u64, games: u64, progress: &ProgressBar) -> Tally {
    let batch_size = TURNS_PER_BATCH.div_ceil(expected_turns(rules));
    let play_batch = |batch: u64| {
        let first = batch * batch_size;
        let mut tally = Tally::new();
        for game in first..first.saturating_add(batch_size).min(games) {
            tally.play(Game::new(rules, seed.wrapping_add(game)));
        }
        progress.inc(tally.games());
        tally
    };
    let batches = (0..games.div_ceil(batch_size)).into_par_iter();
    batches.map(play_batch).reduce(Tally::new, |mut tally, more| {
        tally.merge(&more);
        tally
    })
}

fn expected_turns(rules: &Rules) -> u64 {
    let rounds = match rules.goal() {
        Goal::Rounds(rounds) => u64::from(rounds),
        Goal::Target(target) => (target as f64 / odds::turn(rules).mean()).ceil() as u64,
    };
    rounds * rules.players() as u64
}

/// It draws on standard error, and only if that is a terminal.
fn progress_bar(games: u64, look: Look) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent:>3}%  {human_pos} games, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(games).with_style(style.progress_chars(look.pick("█▌·", "#>.")))
}
