//! `tournament`: every pair of entrants, from both seats, on the same seeds.

use std::io::{self, Write};

use game_os::Result;
use nibbles_bots::{Entrant, Report};
use nibbles_pilot::Standings;
use nibbles_play::{Seat, Setup, printable, text::counted};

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
    let played = counted(seeds, "seed");
    writeln!(
        out,
        "Each pair plays {played} from {seed}, from both seats. Arena: {}.\n",
        setup.rules_name()
    )?;
    writeln!(
        out,
        "{standings}\n\nEach result is the row's wins, draws and losses. A timeout is a draw."
    )?;
    let mut bots = entrants.iter().filter_map(Entrant::bot);
    bots.try_for_each(|bot| writeln!(out, "{} is {}", bot.name(), printable(bot.command())))
}
