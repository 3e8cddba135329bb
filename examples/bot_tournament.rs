//! Rates the Python bot beside this file against a built-in pilot, on every core.
//!
//!     cargo run --example bot_tournament

use nibbles_bots::{Bot, Contest, Entrant, Notice};
use nibbles_core::{Arena, Rules};
use nibbles_pilot::PilotKind;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bot = Bot::new(concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/bot.py'"))?;
    let entrants = [Entrant::Pilot(PilotKind::Greedy), Entrant::Bot(bot.with_name("python")?)];
    let contest = Contest::new(&Rules::new(Arena::classic(), 2)?, entrants, 20).with_first_seed(7);

    let report = contest.tournament(|notice| {
        if !matches!(notice, Notice::Progress { .. }) {
            eprintln!("{notice}");
        }
    })?;

    println!("{}", report.totals);
    for forfeit in &report.forfeits {
        println!("Seed {}: the bot {}.", forfeit.seed, forfeit.message);
    }
    Ok(())
}
