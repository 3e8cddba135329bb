//! From the flags, and any recorded header, to the rules and names of a game.

use mud_core::record::Header;
use mud_core::{Rules, RulesBuilder};

use crate::args::PlayArgs;
use crate::failure::{Failure, Outcome};
use crate::input::Script;
use crate::text::{listed, neutralise};

/// The game to play. If nothing sets its length yet, it has one round.
pub fn header(args: &PlayArgs, script: Option<&Script>, seed: u64) -> Outcome<Header> {
    let Some(script) = script else { return from_flags(args, seed) };
    let name = script.name();
    match script.header() {
        Some(recorded) => match disagreement(args, recorded)? {
            None => Ok(recorded.clone()),
            Some(flag) => Err(Failure::Usage(format!(
                "{flag} differs from the game recorded in {name}; leave the flag out"
            ))),
        },
        None if args.goal.is_given() => from_flags(args, seed),
        None => Err(Failure::Usage(format!(
            "{name} does not start with a record's header, so give --rounds or --target"
        ))),
    }
}

pub fn with_rounds(header: &Header, rounds: u32) -> Outcome<Header> {
    let rules = RulesBuilder::from(header.rules()).rounds(rounds).build()?;
    assemble(&rules, header.names(), header.seed())
}

fn from_flags(args: &PlayArgs, seed: u64) -> Outcome<Header> {
    let names = args.players.clone().unwrap_or_default().0;
    let rules = args.goal.apply(args.rules.apply(Rules::builder().players(names.len())));
    let first = first_player(args, &names)?;
    let rules = match first {
        First::Player(player) => rules.first(player),
        First::Random => rules.random_first(seed),
    };
    let uses_seed = args.throws.is_none() || first == First::Random;
    assemble(&rules.build()?, &names, uses_seed.then_some(seed).or(args.seed))
}

fn assemble(rules: &Rules, names: &[String], seed: Option<u64>) -> Outcome<Header> {
    let header = Header::new(rules, names).map_err(|error| Failure::Usage(error.to_string()))?;
    Ok(match seed {
        Some(seed) => header.with_seed(seed),
        None => header,
    })
}

/// The first flag that contradicts a recorded game. Repeating what it says is fine.
fn disagreement(args: &PlayArgs, recorded: &Header) -> Outcome<Option<&'static str>> {
    let rules = recorded.rules();
    let asked = args.goal.apply(args.rules.apply(rules.into())).build()?;
    let other_first = args.first.is_some()
        && matches!(first_player(args, recorded.names())?, First::Player(p) if p != rules.first());
    let differences = [
        (
            if args.goal.rounds.is_some() { "--rounds" } else { "--target" },
            asked.goal() != rules.goal(),
        ),
        ("--dice", asked.dice() != rules.dice()),
        ("--stuck", asked.sticking().ne(rules.sticking())),
        ("--scoring", asked.scoring() != rules.scoring()),
        ("--players", args.players.as_ref().is_some_and(|players| players.0 != recorded.names())),
        ("--first", other_first),
        ("--seed", args.seed.zip(recorded.seed()).is_some_and(|(asked, seed)| asked != seed)),
    ];
    Ok(differences.into_iter().find_map(|(flag, differs)| differs.then_some(flag)))
}

#[derive(Clone, Copy, PartialEq)]
enum First {
    Player(usize),
    Random,
}

/// Reads `--first`. A name wins over a keyword, and an exact name over one in another case.
fn first_player(args: &PlayArgs, names: &[String]) -> Outcome<First> {
    let Some(who) = &args.first else { return Ok(First::Player(0)) };
    let who = neutralise(who.trim());
    let lowercase = who.to_lowercase();
    let named = (names.iter().position(|name| *name == who))
        .or_else(|| names.iter().position(|name| name.to_lowercase() == lowercase));
    match (named, lowercase.as_str()) {
        (Some(player), _) => Ok(First::Player(player)),
        (None, "player") => Ok(First::Player(0)),
        (None, "computer") if names.len() > 1 => Ok(First::Player(1)),
        (None, "random") => Ok(First::Random),
        _ => {
            let keywords = if names.len() > 1 { "player, computer" } else { "player" };
            Err(Failure::Usage(format!(
                "invalid value '{who}' for '--first': expected {keywords}, random or a name ({})",
                listed(names, "or")
            )))
        }
    }
}
