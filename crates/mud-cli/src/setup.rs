//! From the flags, and any recorded header, to the rules and names of a game.

use game_os::{Failure, Result, printable};
use mud_core::record::Header;
use mud_core::{Rules, RulesBuilder};
use mud_play::find_player;
use mud_play::words::listed;

use crate::args::{PlayArgs, Players, fresh_seed};
use crate::input::script::Script;

/// The game that is meant. If nothing sets its length yet, it has one round.
pub fn chosen_header(args: &PlayArgs, script: Option<&Script>) -> Result<Header> {
    match script.map(|script| (script.header(), script.name())) {
        Some((Some(recorded), name)) => match contradiction(args, recorded)? {
            None => Ok(recorded.clone()),
            Some(flag) => Err(Failure::Usage(format!(
                "{flag} differs from the game recorded in {name}; leave the flag out"
            ))),
        },
        Some((None, name)) if !args.goal.is_given() => Err(Failure::Usage(format!(
            "{name} does not start with a record's header, so give --rounds or --target"
        ))),
        _ => header_from_flags(args),
    }
}

pub fn header(rules: RulesBuilder, names: &[String], seed: Option<u64>) -> Result<Header> {
    let rules = rules.players(names.len()).build().map_err(Failure::usage)?;
    let header = Header::new(&rules, names).map_err(Failure::usage)?;
    Ok(seed.into_iter().fold(header, Header::with_seed))
}

fn header_from_flags(args: &PlayArgs) -> Result<Header> {
    let Players(names) = args.players.clone().unwrap_or_default();
    let rules = args.goal.apply(args.rules.apply(Rules::builder()));
    let seed = args.seed.unwrap_or_else(fresh_seed);
    match args.first.as_deref().map_or(Ok(Some(0)), |who| first_player(who, &names))? {
        Some(first) if args.throws.is_some() => header(rules.first(first), &names, args.seed),
        Some(first) => header(rules.first(first), &names, Some(seed)),
        None => header(rules.random_first(seed), &names, Some(seed)),
    }
}

/// The first flag that contradicts a recorded game. Repeating what it says is fine.
fn contradiction(args: &PlayArgs, recorded: &Header) -> Result<Option<&'static str>> {
    let (rules, names) = (recorded.rules(), recorded.names());
    let asked = args.goal.apply(args.rules.apply(rules.into())).build().map_err(Failure::usage)?;
    let first = args.first.as_deref().map_or(Ok(None), |who| first_player(who, names))?;
    let goal_flag = if args.goal.rounds.is_some() { "--rounds" } else { "--target" };
    let differences = [
        (goal_flag, asked.goal() != rules.goal()),
        ("--dice", asked.dice() != rules.dice()),
        ("--stuck", asked.sticking().ne(rules.sticking())),
        ("--scoring", asked.scoring() != rules.scoring()),
        ("--players", args.players.as_ref().is_some_and(|players| players.0 != names)),
        ("--first", first.is_some_and(|first| first != rules.first())),
        ("--seed", args.seed.is_some() && args.seed != recorded.seed()),
    ];
    Ok(differences.into_iter().find_map(|(flag, differs)| differs.then_some(flag)))
}

/// Reads `--first`, where `None` is `random`. A name wins over a keyword.
fn first_player(who: &str, names: &[String]) -> Result<Option<usize>> {
    let who = printable(who.trim());
    match (find_player(&who, names), who.to_lowercase().as_str()) {
        (Some(player), _) => Ok(Some(player)),
        (None, "player") => Ok(Some(0)),
        (None, "computer") if names.len() > 1 => Ok(Some(1)),
        (None, "random") => Ok(None),
        _ => {
            let keywords = if names.len() > 1 { "player, computer" } else { "player" };
            Err(Failure::Usage(format!(
                "invalid value '{who}' for '--first': expected {keywords}, random or a name ({})",
                listed(names, "or")
            )))
        }
    }
}
