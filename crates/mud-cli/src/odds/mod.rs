//! `mud-cli odds`: the exact distribution of a total, and the chances to win from any position.

mod page;

use std::io::{self, BufWriter, Write};
use std::thread;

use game_os::{Failure, Result, printable};
use mud_core::odds::{self, Distribution};
use mud_core::{Goal, Match, Position};
use mud_play::{Options, Session};

use crate::args::{GoalArgs, OddsArgs, PlayArgs, Players};
use crate::input::script;
use crate::json::Object;
use crate::setup::chosen_header;
use crate::terminal::{Look, wrap};
use page::Page;

pub fn run(args: &OddsArgs, look: Look) -> Result {
    let (names, game) = position(args)?;
    let rounds = match game.rules().goal() {
        Goal::Rounds(_) => game.rounds_left(),
        Goal::Target(_) if args.csv || args.at_least.is_some() => {
            let flag = if args.csv { "--csv" } else { "--at-least" };
            return Err(Failure::Usage(format!("{flag} needs a number of rounds, not a target")));
        }
        Goal::Target(_) => None,
    };
    let (total, chances) = thread::scope(|scope| {
        let chances = scope.spawn(|| odds::chances(&game));
        let total = rounds.map(|rounds| odds::total(game.rules(), rounds)).transpose();
        (total, chances.join().expect("working out the odds does not panic"))
    });
    let (total, chances) = (total.map_err(Failure::usage)?, chances.map_err(Failure::usage)?);

    let mut out = BufWriter::new(io::stdout());
    match &total {
        Some(total) if args.csv => write_csv(&mut out, total)?,
        _ if args.json => {
            let total = total.as_ref();
            Object::new()
                .with_any("mean", total.map(Distribution::mean))
                .with_any("std_dev", total.map(Distribution::std_dev))
                .with_any("distribution", total.map(Distribution::chances))
                .with_any("tail", total.map(Distribution::tail))
                .with("win", chances.win())
                .with("tie", chances.tie())
                .with_any("mean_rounds", total.is_none().then_some(chances.mean_rounds()))
                .with_any("at_least", total.zip(args.at_least).map(|(total, n)| total.at_least(n)))
                .write(&mut out)?;
        }
        _ => {
            let page = Page { game: &game, names: &names, chances: &chances, look };
            let lines = match game.rules().goal() {
                Goal::Target(points) => page.to_target(points),
                Goal::Rounds(_) => {
                    total.iter().flat_map(|it| page.over_rounds(it, args.at_least)).collect()
                }
            };
            writeln!(out, "{}", wrap(&lines.join("\n")))?;
        }
    }
    Ok(out.flush()?)
}

/// The players, and where their game stands.
fn position(args: &OddsArgs) -> Result<(Vec<String>, Match)> {
    let script = args.throws.as_deref().map(script::open).transpose()?;
    let is_named = script.as_ref().is_some_and(|script| script.header().is_some());
    let numbered = Players::numbered(args.totals.as_ref().map_or(2, Vec::len));
    let players = args.players.clone().or((!is_named).then_some(numbered));
    let goal = GoalArgs { rounds: args.rounds, target: args.target };
    let flags = PlayArgs { goal, players, rules: args.rules.clone(), ..PlayArgs::default() };
    let header = chosen_header(&flags, script.as_ref())?;
    let (rules, mut names) = (header.rules(), header.names().to_vec());
    let game = match (script, &args.totals) {
        (Some(script), _) => {
            let session = match script.header() {
                Some(_) => script.start().map_err(Failure::other)?,
                None => Session::new(header.clone(), Options::default()).map_err(Failure::usage)?,
            };
            let session = script.play_all(session).map_err(Failure::other)?;
            names = session.names().into();
            session.state().clone()
        }
        (None, Some(totals)) => {
            // After a round, so that a total which has reached the target has ended the game.
            let turns = if args.target.is_some() { rules.players() as u64 } else { 0 };
            Match::from_position(rules, &Position::new(turns, totals.clone()))
                .map_err(|error| Failure::Usage(format!("--totals: {error}")))?
        }
        (None, None) => Match::new(rules),
    };
    Ok((names.iter().map(|name| printable(name)).collect(), game))
}

fn write_csv(out: &mut impl Write, total: &Distribution) -> io::Result<()> {
    writeln!(out, "score,chance,at_least")?;
    let mut rows = (0..).zip(total.chances());
    rows.try_for_each(|(score, chance)| writeln!(out, "{score},{chance},{}", total.at_least(score)))
}
