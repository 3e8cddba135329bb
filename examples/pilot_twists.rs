//! Measures the pilots under each twist, and prints that table of docs/pilots.md.
//!
//!     cargo run --release --example pilot_twists

use std::error::Error;

use nibbles_core::{Arena, Direction, Point, Rules};
use nibbles_pilot::{PilotKind, Trial};

/// The pilots were tuned on seeds below 1,000.
const FIRST_SEED: u64 = 1_000_000;

/// The classic arena, cut in two by a wall that only portals cross.
fn halves() -> Result<Arena, Box<dyn Error>> {
    let wall = (-9..=9).map(|y| Point::new(0, y));
    let portals = [-5, 5].map(|y| [Point::new(-5, y), Point::new(5, y)]);
    let starts = [(Point::new(-4, 8), Direction::Right), (Point::new(4, -8), Direction::Left)];
    Ok(Arena::maze_with_portals(19, 19, wall, &portals, &starts)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    use PilotKind::{Greedy, Rival};

    println!("| Rules | `greedy` alone | `rival` alone | `rival` wins | `greedy` wins |");
    println!("|---|---|---|---|---|");
    for (name, arena, foods, growth, bonus, goal) in [
        ("Plain", Arena::classic(), 1, 1, false, None),
        ("8 foods", Arena::classic(), 8, 1, false, None),
        ("Growth 5", Arena::classic(), 1, 5, false, None),
        ("Bonus", Arena::classic(), 1, 1, true, None),
        ("Portals", halves()?, 1, 1, false, None),
        ("Goal 30", Arena::classic(), 1, 1, false, Some(30)),
        ("All five", halves()?, 8, 5, true, Some(30)),
    ] {
        let play = |seats: &[PilotKind]| -> Result<_, Box<dyn Error>> {
            let rules = Rules::new(arena.clone(), seats.len())?.with_bonus(bonus);
            let rules = rules.with_foods(foods)?.with_growth(growth)?.with_goal(goal)?;
            let games = if seats.len() == 1 { 20 } else { 100 };
            Ok(Trial::new(&rules)
                .play_all(FIRST_SEED..FIRST_SEED + games, |worm| seats[worm].pilot()))
        };
        let [greedy, rival] = [play(&[Greedy])?, play(&[Rival])?]
            .map(|stats| stats.scores()[0] as f64 / stats.games() as f64);
        let (first, second) = (play(&[Rival, Greedy])?, play(&[Greedy, Rival])?);
        let wins = [0, 1].map(|seat| first.wins()[seat] + second.wins()[1 - seat]);
        println!("| {name} | {greedy:.0} | {rival:.0} | {} | {} |", wins[0], wins[1]);
    }
    Ok(())
}
