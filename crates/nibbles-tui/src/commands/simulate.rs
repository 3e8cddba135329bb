//! `simulate`: pilots play a range of seeds on every core.

use std::io::{self, Write};

use game_os::{Result, write_json};
use nibbles_core::Board;
use nibbles_pilot::{Ending, Outcome, PilotKind, Stats};
use nibbles_play::{
    Seat, Setup,
    series::{Fixture, Histogram, Notes},
    text::{counted, grouped, joined},
};
use serde::Serialize;

use super::series::Series;
use crate::args::SimulateArgs;

#[derive(Clone, Default)]
struct Totals {
    stats: Stats,
    ticks: Histogram,
    /// The first worm's.
    scores: Histogram,
}

impl Totals {
    fn add(&mut self, outcome: &Outcome) {
        self.stats.add(outcome);
        self.ticks.add(outcome.ticks());
        self.scores.add(outcome.scores()[0].into());
    }

    fn merge(&mut self, other: &Self) {
        self.stats.merge(&other.stats);
        self.ticks.merge(&other.ticks);
        self.scores.merge(&other.scores);
    }
}

#[derive(Serialize)]
struct Json {
    seed: String,
    games: u64,
    filled: u64,
    crashed: u64,
    forfeited: u64,
    timed_out: u64,
    ticks: u64,
    scores: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<u64>,
    forfeits: Vec<u64>,
    #[serde(flatten)]
    notes: Notes,
}

pub fn run(args: &SimulateArgs, ascii: bool) -> Result {
    let setup = args.game.setup(&[Seat::Pilot(PilotKind::Perfect)])?;
    let (rules, seed) = (setup.rules(), args.game.rules.seed);
    let mut series = Series::new(&args.series, ("--worms", setup.seats()), rules, seed)?;
    let (seed, worms) = (series.seed, setup.seats().len());
    let fixture = |game| {
        let seed = seed.wrapping_add(game);
        Fixture { seed, seats: (0..worms).collect(), name: seed.to_string() }
    };
    let add = |totals: &mut Totals, _, outcome: &Outcome| totals.add(outcome);
    let (totals, notes) =
        series.add_up(args.series.games, ascii, fixture, &Totals::default(), add, Totals::merge)?;

    let (stats, mut out) = (&totals.stats, io::stdout().lock());
    if !args.series.json {
        if stats.games() > 0 {
            describe(&mut out, &setup, seed, &totals, if ascii { "#" } else { "█" })?;
        }
        return Ok(write!(out, "{}", notes.describe(|entrant| series.name(entrant)))?);
    }
    // The lists are empty if no game was finished.
    let each = |counts: &[u64]| (0..worms).map(|worm| *counts.get(worm).unwrap_or(&0)).collect();
    let json = Json {
        seed: seed.to_string(),
        games: stats.games(),
        filled: stats.filled(),
        crashed: stats.crashed(),
        forfeited: stats.forfeited(),
        timed_out: stats.timed_out(),
        ticks: stats.ticks(),
        scores: each(stats.scores()),
        wins: (worms > 1).then(|| each(stats.wins())),
        draws: (worms > 1).then(|| stats.draws()),
        forfeits: each(stats.forfeits()),
        notes,
    };
    Ok(write_json(&mut out, &json)?)
}

fn describe(
    out: &mut impl Write,
    setup: &Setup,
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
        (Ending::Forfeited.to_string(), stats.forfeited()),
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
    for (worm, seat) in start.worms().zip(setup.seats()) {
        write!(out, "  {seat:<11}mean score {:.1}", stats.scores()[worm.index()] as f64 / games)?;
        if setup.seats().len() > 1 {
            write!(out, ", won {}", share(stats.wins()[worm.index()]))?;
        }
        let mut pilot = if let Seat::Pilot(kind) = seat { Some(kind.pilot()) } else { None };
        pilot.iter_mut().for_each(|pilot| _ = pilot.steer(worm));
        let caveat = pilot.and_then(|pilot| pilot.caveat());
        writeln!(out, "{}", caveat.map_or(String::new(), |caveat| format!(" ({caveat})")))?;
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
    write!(out, "\nGames by {title}:\n{}", histogram.draw(bar))
}
