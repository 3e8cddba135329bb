//! `tournament`: every pair of entrants, from both seats, on the same seeds.

use std::io::{self, Write};

use game_os::Result;
use nibbles_bots::{Entrant, Report};
use nibbles_pilot::Standings;
use nibbles_play::{
    Seat, Setup, printable,
    text::{counted, grouped},
};

use crate::args::TournamentArgs;

pub fn run(args: &TournamentArgs, ascii: bool) -> Result {
    let setup = args.rules.setup(&[Seat::Bot; 2])?;
    let contest = args.contest.contest("--entrants", &args.entrants, setup.rules())?;
    let contest = contest.with_first_seed(args.rules.seed);
    args.contest.run(
        ascii,
        |stop, notify| contest.with_stop_flag(stop).tournament(notify),
        |out, report| describe(out, report, &setup, args.contest.games),
    )
}

fn describe(
    out: &mut impl Write,
    Report { entrants, first_seed: seed, totals: standings, .. }: &Report<Standings>,
    setup: &Setup,
    seeds: u64,
) -> io::Result<()> {
    let (ratings, played) = (standings.ratings(), counted(seeds, "seed"));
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
    ranked.iter().try_for_each(|&column| write!(out, "{:>width$}", entrants[column].name()))?;
    for &row in &ranked {
        let rating = format!("{:.0} +/-{:>4.0}", ratings[row].elo, ratings[row].margin);
        write!(out, "\n  {:<8}{rating:>15}", entrants[row].name())?;
        ranked.iter().try_for_each(|&column| write!(out, "{:>width$}", result(row, column)))?;
        if standings.forfeits(row) > 0 {
            write!(out, "  ({} forfeited)", grouped(standings.forfeits(row)))?;
        }
    }
    writeln!(out, "\n\nEach result is the row's wins, draws and losses. A timeout is a draw.")?;
    let mut bots = entrants.iter().filter_map(Entrant::bot);
    bots.try_for_each(|bot| writeln!(out, "{} is {}", bot.name(), printable(bot.command())))
}
