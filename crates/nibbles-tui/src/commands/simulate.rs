//! `simulate`: pilots play a range of seeds on every core.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use indicatif::{ProgressBar, ProgressStyle};
use nibbles_core::Board;
use nibbles_pilot::{Ending, Outcome, PilotKind, Stats, Trial};
use nibbles_play::{Seat, Setup, fresh_seed};
use rayon::prelude::*;
use serde::Serialize;

use super::{histogram::Histogram, write_json};
use crate::{
    args::SimulateArgs,
    failure::{Failure, Result, warn},
    files,
    text::{RECORDING_STOPPED, counted, grouped, joined},
};

#[derive(Default)]
struct Totals {
    stats: Stats,
    ticks: Histogram,
    /// The first worm's.
    scores: Histogram,
}

impl Totals {
    fn with(mut self, outcome: &Outcome) -> Self {
        self.stats.add(outcome);
        self.ticks.add(outcome.ticks());
        self.scores.add(outcome.scores()[0].into());
        self
    }

    fn merged(mut self, other: &Self) -> Self {
        self.stats.merge(&other.stats);
        self.ticks.merge(&other.ticks);
        self.scores.merge(&other.scores);
        self
    }
}

#[derive(Serialize)]
struct Json<'a> {
    seed: String,
    games: u64,
    filled: u64,
    crashed: u64,
    timed_out: u64,
    ticks: u64,
    scores: &'a [u64],
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<&'a [u64]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<u64>,
}

pub fn run(args: &SimulateArgs, ascii: bool) -> Result {
    let setup = args.game.setup(Seat::Pilot(PilotKind::Perfect))?;
    let pilots = setup.seats().iter().map(|seat| match seat {
        Seat::Pilot(kind) => Ok(*kind),
        seat => Err(Failure::Usage(format!(
            "--worms {seat}: only pilots can be simulated: {}",
            joined(PilotKind::ALL, ", ")
        ))),
    });
    let pilots = pilots.collect::<Result<Vec<_>>>()?;
    let seed = args.game.seed.unwrap_or(fresh_seed(rand::random()));
    let totals = play_all(args, &setup, &pilots, seed, ascii)?;

    let (stats, several) = (&totals.stats, pilots.len() > 1);
    let mut out = io::stdout().lock();
    if !args.json {
        return Ok(describe(
            &mut out,
            &setup,
            &pilots,
            seed,
            &totals,
            if ascii { "#" } else { "█" },
        )?);
    }
    let json = Json {
        seed: seed.to_string(),
        games: stats.games(),
        filled: stats.filled(),
        crashed: stats.crashed(),
        timed_out: stats.timed_out(),
        ticks: stats.ticks(),
        scores: stats.scores(),
        wins: several.then(|| stats.wins()),
        draws: several.then(|| stats.draws()),
    };
    Ok(write_json(&mut out, &json)?)
}

fn play_all(
    args: &SimulateArgs,
    setup: &Setup,
    pilots: &[PilotKind],
    first_seed: u64,
    ascii: bool,
) -> Result<Totals> {
    if let Some(folder) = &args.record {
        fs::create_dir_all(folder).map_err(|error| Failure::in_file(folder, error))?;
    }
    let trial = Trial::new(setup.rules()).with_max_ticks(args.max_ticks.unwrap_or(u64::MAX));
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from)).build();
    let pool =
        pool.map_err(|error| Failure::Other(format!("cannot start the threads: {error}")))?;
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let style =
        style.expect("the template is valid").progress_chars(if ascii { "#-" } else { "█░" });
    let progress = ProgressBar::new(args.games).with_style(style);
    progress.tick();

    let play = |totals: Totals, game: u64| {
        let outcome =
            play_one(&trial, pilots, first_seed.wrapping_add(game), args.record.as_deref())?;
        progress.inc(1);
        Ok(totals.with(&outcome))
    };
    let totals = pool.install(|| {
        let parts = (0..args.games).into_par_iter().try_fold(Totals::default, play);
        parts.try_reduce(Totals::default, |totals, other| Ok(totals.merged(&other)))
    });
    progress.finish_and_clear();
    totals
}

fn play_one(
    trial: &Trial,
    pilots: &[PilotKind],
    seed: u64,
    folder: Option<&Path>,
) -> Result<Outcome> {
    let pilot = |worm: usize| pilots[worm].pilot();
    let Some(folder) = folder else { return Ok(trial.play(seed, pilot)) };
    let path = folder.join(format!("{seed}.nibbles"));
    files::check_recordable(&path)?;
    let (outcome, replay) = trial.record(seed, pilot);
    if replay.ticks() < outcome.ticks() {
        warn(format_args!("{}: {RECORDING_STOPPED}", path.display()));
    }
    files::replace(&path, replay).map_err(|error| Failure::in_file(&path, error))?;
    Ok(outcome)
}

fn describe(
    out: &mut impl Write,
    setup: &Setup,
    pilots: &[PilotKind],
    seed: u64,
    totals: &Totals,
    bar: &str,
) -> io::Result<()> {
    let (stats, games) = (&totals.stats, totals.stats.games() as f64);
    let share = |count: u64| format!("{} ({:.1}%)", grouped(count), 100.0 * count as f64 / games);
    let (seats, played) = (joined(setup.seats(), " v "), counted(stats.games(), "game"));
    writeln!(out, "{seats}: {played} from seed {seed}. Arena: {}.\n", setup.rules_name())?;
    let has_goal = setup.rules().goal().is_some();
    let endings = [
        (if has_goal { "goal".into() } else { Ending::Filled.to_string() }, stats.filled()),
        (Ending::Crashed.to_string(), stats.crashed()),
        (Ending::TimedOut.to_string(), stats.timed_out()),
    ];
    for (ending, count) in endings {
        writeln!(out, "  {ending:<11}{}", share(count))?;
    }
    let mean = stats.ticks() as f64 / games;
    write!(out, "  {:<11}{mean:.1} a game", "ticks")?;
    if stats.games() > 1 {
        let variance =
            (stats.ticks_squared() as f64 - games * mean * mean).max(0.0) / (games - 1.0);
        write!(
            out,
            " (standard deviation {:.1}, standard error {:.1})",
            variance.sqrt(),
            (variance / games).sqrt()
        )?;
    }
    writeln!(out, "\n")?;

    let start = Board::new(setup.rules());
    for (worm, kind) in start.worms().zip(pilots) {
        write!(out, "  {kind:<11}mean score {:.1}", stats.scores()[worm.index()] as f64 / games)?;
        if setup.seats().len() > 1 {
            write!(out, ", won {}", share(stats.wins()[worm.index()]))?;
        }
        let mut pilot = kind.pilot();
        pilot.steer(worm);
        writeln!(out, "{}", pilot.caveat().map_or(String::new(), |caveat| format!(" ({caveat})")))?;
    }
    if setup.seats().len() > 1 {
        writeln!(out, "  {:<11}{}", "drawn", share(stats.draws()))?;
    }

    let (title, histogram) = match setup.seats().len() {
        1 if stats.filled() == stats.games() && has_goal => ("ticks to the goal", &totals.ticks),
        1 if stats.filled() == stats.games() => ("ticks to fill the board", &totals.ticks),
        1 => ("score", &totals.scores),
        _ => ("length in ticks", &totals.ticks),
    };
    writeln!(out, "\nGames by {title}:")?;
    histogram.write(out, bar)
}
