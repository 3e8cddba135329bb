//! Rates the Python bot beside this file against a built-in pilot, on every core.
//!
//!     cargo run --example bot_tournament

use nibbles_bots::{Bot, Contest, Entrant, Notice};
use nibbles_core::{Arena, Rules};
use nibbles_pilot::PilotKind;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bot = Bot::new(concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/bot.py'"))?;
    let entrants = [Entrant::Pilot(PilotKind::Greedy), Entrant::Bot(bot)];
    let contest = Contest::new(&Rules::new(Arena::classic(), 2)?, entrants, 20).with_first_seed(7);

    let report = contest.tournament(|notice| {
        if !matches!(notice, Notice::Progress { .. }) {
            eprintln!("{notice}");
        }
    })?;

    let standings = &report.totals;
    for (place, (entrant, rating)) in report.entrants.iter().zip(standings.ratings()).enumerate() {
        let (name, wins) = (entrant.name(), standings.wins(place, 1 - place));
        println!("{name:8}{wins:3} wins, rated {:.0} ± {:.0}", rating.elo, rating.margin);
    }
    println!("{} of the {} games were drawn.", standings.draws(0, 1), report.played);
    Ok(())
}
