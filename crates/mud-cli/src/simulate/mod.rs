//! `mud-cli simulate`: many seeded games, on all cores.

mod report;

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use game_os::{Failure, Result};
use indicatif::{ProgressBar, ProgressStyle};
use mud_core::{Game, Goal, Rules, Tally, odds};

use crate::args::{SimulateArgs, fresh_seed};
use crate::json::Object;
use crate::terminal::{Look, wrap};
use crate::view::figures::turn_table;

/// A few milliseconds of play: enough to make sharing out cheap, and the progress bar smooth.
const TURNS_PER_BATCH: u64 = 100_000;

pub fn run(args: &SimulateArgs, look: Look) -> Result {
    let names = &args.players.0;
    let rules = args.goal.apply(args.rules.apply(Rules::builder().players(names.len())));
    let rules = rules.build().map_err(Failure::usage)?;
    let seed = args.seed.unwrap_or_else(fresh_seed);

    let threads = args.threads.unwrap_or(thread::available_parallelism().map_or(1, usize::from));
    let progress = progress_bar(args.games, look);
    let tally = play_all(&rules, seed, args.games, threads, &progress);
    progress.finish_and_clear();

    let mut out = io::stdout();
    if args.csv {
        let rows = turn_table(tally.turn_scores(), &rules).into_iter();
        let rows = rows.map(|(score, turns, chance)| format!("{score},{turns},{chance}\n"));
        return Ok(write!(out, "score,turns,chance\n{}", rows.collect::<String>())?);
    }
    if args.json {
        return Ok(Object::new()
            .with("seed", seed.to_string())
            .with("games", tally.games())
            .with("turns", tally.turns())
            .with("points", tally.points())
            .with("points_squared", tally.points_squared())
            .with("wins", tally.wins())
            .with("ties", tally.ties())
            .with("histogram", tally.turn_scores())
            .write(&mut out)?);
    }
    Ok(writeln!(out, "{}", wrap(&report::draw(&tally, &rules, names, seed, look).join("\n")))?)
}

fn play_all(rules: &Rules, seed: u64, games: u64, threads: usize, progress: &ProgressBar) -> Tally {
    let (batch_size, next_batch) =
        (TURNS_PER_BATCH.div_ceil(expected_turns(rules)), AtomicU64::new(0));
    let play_batches = || {
        let mut tally = Tally::new();
        while let first = next_batch.fetch_add(1, Relaxed).saturating_mul(batch_size)
            && first < games
        {
            let count = batch_size.min(games - first);
            (first..first + count)
                .for_each(|it| tally.play(Game::new(rules, seed.wrapping_add(it))));
            progress.inc(count);
        }
        tally
    };
    thread::scope(|scope| {
        // The result is the same with any threads that the system refuses left out.
        let start = |_| thread::Builder::new().spawn_scoped(scope, play_batches).ok();
        let helpers = Vec::from_iter((1..threads).map_while(start));
        let mut tally = play_batches();
        for helper in helpers {
            tally.merge(&helper.join().expect("playing does not panic"));
        }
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
