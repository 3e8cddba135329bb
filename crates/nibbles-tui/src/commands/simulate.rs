//! `simulate`: pilots play a range of seeds on every core.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
};

use game_os::Result;
use nibbles_bots::{Entrant, Histogram, Report, Summary};
use nibbles_core::Board;
use nibbles_pilot::{Ending, PilotKind};
use nibbles_play::{
    Seat, Setup, printable,
    text::{counted, grouped, joined},
};

use crate::args::SimulateArgs;

const BAR_WIDTH: u64 = 48;

pub fn run(args: &SimulateArgs, ascii: bool) -> Result {
    let setup = args.game.setup(&[Seat::Pilot(PilotKind::Perfect)])?;
    let contest = args.contest.contest("--worms", setup.seats(), setup.rules())?;
    let contest = contest.with_first_seed(args.game.rules.seed);
    args.contest.run(
        ascii,
        |stop, notify| contest.with_stop_flag(stop).simulate(notify),
        |out, report| {
            describe(out, report, &setup, if ascii { "#" } else { "█" })?;
            point_to_the_worst(out, report, args, &setup)
        },
    )
}

fn describe(
    out: &mut impl Write,
    report: &Report<Summary>,
    setup: &Setup,
    bar: &str,
) -> io::Result<()> {
    if report.played == 0 {
        return Ok(());
    }
    let (totals, seed) = (&report.totals, report.first_seed);
    let (stats, games) = (&totals.stats, report.played as f64);
    let share = |count: u64| format!("{} ({:.1}%)", grouped(count), 100.0 * count as f64 / games);
    let (seats, played) =
        (joined(report.entrants.iter().map(Entrant::name), " v "), counted(stats.games(), "game"));
    writeln!(out, "{seats}: {played} from seed {seed}. Arena: {}.\n", setup.rules_name())?;
    let win = if setup.rules().goal().is_some() { Ending::Goal } else { Ending::Filled };
    for ending in Ending::ALL {
        if [win, Ending::Crashed, Ending::TimedOut].contains(&ending) || stats.ended(ending) > 0 {
            writeln!(out, "  {ending:<11}{}", share(stats.ended(ending)))?;
        }
    }
    write!(out, "  {:<11}{:.1} a game", "ticks", stats.ticks() as f64 / games)?;
    if let Some(error) = stats.ticks_error() {
        write!(
            out,
            " (standard deviation {:.1}, standard error {error:.1})",
            error * games.sqrt()
        )?;
    }
    writeln!(out, "\n")?;

    let start = Board::new(setup.rules());
    for (worm, entrant) in start.worms().zip(&report.entrants) {
        let mean = stats.scores()[worm.index()] as f64 / games;
        write!(out, "  {:<10} mean score {mean:.1}", entrant.name())?;
        if let Some(error) = stats.score_error(worm.index()) {
            write!(out, " (standard error {error:.1})")?;
        }
        if setup.seats().len() > 1 {
            write!(out, ", won {}", share(stats.wins()[worm.index()]))?;
        }
        let mut pilot = if let Entrant::Pilot(kind) = entrant { Some(kind.pilot()) } else { None };
        pilot.iter_mut().for_each(|pilot| _ = pilot.steer(worm));
        let caveat = pilot.and_then(|pilot| pilot.caveat());
        writeln!(out, "{}", caveat.map_or(String::new(), |caveat| format!(" ({caveat})")))?;
    }
    if setup.seats().len() > 1 {
        writeln!(out, "  {:<11}{}", "drawn", share(stats.draws()))?;
    }

    let (title, histogram) = match setup.seats().len() {
        1 if stats.ended(Ending::Goal) == stats.games() => ("ticks to the goal", &totals.ticks),
        1 if stats.filled() == stats.games() => ("ticks to fill the board", &totals.ticks),
        1 => ("score", &totals.scores),
        _ => ("length in ticks", &totals.ticks),
    };
    writeln!(out, "\nGames by {title}:")?;
    draw(out, histogram, bar)
}

fn point_to_the_worst(
    out: &mut impl Write,
    report: &Report<Summary>,
    args: &SimulateArgs,
    setup: &Setup,
) -> io::Result<()> {
    let (totals, worm) = (&report.totals, report.totals.worm);
    let name = report.entrants[worm].name();
    let crashes = totals.crashes().map(|(what, games)| format!("{what} {}", grouped(games)));
    if report.played == 0 || totals.stats.wins()[worm] == report.played {
        return Ok(());
    }
    writeln!(out, "\nWhat {name} hit: {}. Its worst games:", crashes.join(", "))?;
    totals.worst.iter().try_for_each(|game| {
        let (seed, ticks) = (game.seed(), counted(game.ticks(), "tick"));
        let how = game.crash(worm).map_or(game.ending().to_string(), |what| format!("hit {what}"));
        let words = match &args.contest.record {
            Some(dir) => {
                vec!["replay".into(), dir.join(format!("{seed}.nibbles")).display().to_string()]
            }
            None => args.game.rules.flags(setup, &args.contest.bots, seed),
        };
        let (score, command) = (game.scores()[worm], printable(&shell_words::join(words)));
        writeln!(out, "  score {score}, {ticks}, {how}: nibbles-tui {command}")
    })
}

fn draw(out: &mut impl Write, histogram: &Histogram, bar: &str) -> io::Result<()> {
    let bins = histogram.bins();
    let label = |values: &RangeInclusive<u64>| match (*values.start(), *values.end()) {
        (only, last) if only == last => grouped(only),
        (first, last) => format!("{} - {}", grouped(first), grouped(last)),
    };
    let margin = bins.last().map_or(0, |(values, _)| label(values).len());
    let tallest = bins.iter().map(|&(_, count)| count).max().unwrap_or(1);
    bins.iter().try_for_each(|(values, count)| {
        let bar = bar.repeat(count.saturating_mul(BAR_WIDTH).div_ceil(tallest) as usize);
        let row = format!("{bar} {}", grouped(*count));
        writeln!(out, "  {:>margin$}  {}", label(values), row.trim_start())
    })
}
