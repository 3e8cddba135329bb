//! `tournament`: every pair of entrants, from both seats, on the same seeds.

use std::io::{self, Write};

use game_os::{Failure, Result, write_json};
use nibbles_pilot::{Outcome, Standings, Tournament};
use nibbles_play::{
    Seat, Setup, printable,
    series::{Fixture, Notes},
    text::{counted, grouped},
};
use serde::Serialize;

use super::series::Series;
use crate::args::TournamentArgs;

#[derive(Serialize)]
struct Json {
    seed: String,
    entrants: Vec<String>,
    wins: Vec<Vec<u64>>,
    draws: Vec<Vec<u64>>,
    ratings: Vec<f64>,
    /// Each rating's uncertainty, as half of a 95% interval.
    margins: Vec<f64>,
    forfeits: Vec<u64>,
    #[serde(flatten)]
    notes: Notes,
}

pub fn run(args: &TournamentArgs, ascii: bool) -> Result {
    let setup = args.rules.setup(&[Seat::Bot; 2])?;
    let (rules, seed) = (setup.rules(), args.rules.seed);
    let mut series = Series::new(&args.series, ("--entrants", &args.entrants), rules, seed)?;
    let seed = series.seed;
    let tournament = Tournament::new(&series.trial, args.entrants.len(), seed, args.series.games)
        .map_err(|error| Failure::Usage(error.to_string()))?;
    let pairing = |game| tournament.pairing(game).expect("the game is one of the tournament's");
    let fixture = |game| {
        let (seed, seats) = (pairing(game).seed, pairing(game).seats);
        let [first, second] = seats.map(|it| format!("{}{}", it + 1, args.entrants[it]));
        Fixture { seed, seats: seats.into(), name: format!("{seed}-{first}-{second}") }
    };
    let add = |table: &mut Standings, game, outcome: &Outcome| table.add(pairing(game), outcome);
    let nothing = tournament.empty_standings();
    let (standings, notes) =
        series.add_up(tournament.games(), ascii, fixture, &nothing, add, Standings::merge)?;

    let mut out = io::stdout().lock();
    if !args.series.json {
        describe(&mut out, &series, &standings, &setup, args.series.games)?;
        return Ok(write!(out, "{}", notes.describe(|entrant| series.name(entrant)))?);
    }
    let (all, ratings) = (|| 0..standings.entrants(), standings.ratings());
    let table = |count: fn(&Standings, usize, usize) -> u64| {
        all().map(|row| all().map(|column| count(&standings, row, column)).collect()).collect()
    };
    let tenths = |value: f64| (value * 10.0).round() / 10.0;
    let json = Json {
        seed: seed.to_string(),
        entrants: args.entrants.iter().map(ToString::to_string).collect(),
        wins: table(Standings::wins),
        draws: table(Standings::draws),
        ratings: ratings.iter().map(|rating| tenths(rating.elo)).collect(),
        margins: ratings.iter().map(|rating| tenths(rating.margin)).collect(),
        forfeits: all().map(|entrant| standings.forfeits(entrant)).collect(),
        notes,
    };
    Ok(write_json(&mut out, &json)?)
}

fn describe(
    out: &mut impl Write,
    series: &Series<'_>,
    standings: &Standings,
    setup: &Setup,
    seeds: u64,
) -> io::Result<()> {
    let (ratings, played, seed) = (standings.ratings(), counted(seeds, "seed"), series.seed);
    writeln!(
        out,
        "Each pair plays {played} from {seed}, from both seats. Arena: {}.\n",
        setup.rules_name()
    )?;
    let mut ranked: Vec<usize> = (0..standings.entrants()).collect();
    ranked.sort_by(|&a, &b| ratings[b].elo.total_cmp(&ratings[a].elo));
    let result = |row: usize, column: usize| {
        let counts = [
            standings.wins(row, column),
            standings.draws(row, column),
            standings.wins(column, row),
        ];
        if row == column { "-".into() } else { counts.map(grouped).join("-") }
    };
    let widths =
        ranked.iter().flat_map(|&row| ranked.iter().map(move |&column| result(row, column).len()));
    let width = widths.max().unwrap_or(0).max("perfect".len()) + 2;

    write!(out, "  {:<8}{:>15}", "", "rating (95%)")?;
    ranked.iter().try_for_each(|&column| write!(out, "{:>width$}", series.name(column)))?;
    for &row in &ranked {
        let rating = format!("{:.0} +/-{:>4.0}", ratings[row].elo, ratings[row].margin);
        write!(out, "\n  {:<8}{rating:>15}", series.name(row))?;
        ranked.iter().try_for_each(|&column| write!(out, "{:>width$}", result(row, column)))?;
        if standings.forfeits(row) > 0 {
            write!(out, "  ({} forfeited)", grouped(standings.forfeits(row)))?;
        }
    }
    writeln!(out, "\n\nEach result is the row's wins, draws and losses. A timeout is a draw.")?;
    series
        .bots
        .iter()
        .try_for_each(|bot| writeln!(out, "{} is {}", bot.name, printable(&bot.command)))
}
