//! Do more dice score more? Tabulates the exact odds of a turn for 1 to 20 dice:
//! `cargo run --example mud_mean_by_dice`.

use mud_core::{Rules, RulesError, odds};

fn main() -> Result<(), RulesError> {
    println!("dice     mean   spread  scores 0  throws");
    for dice in 1..=20 {
        let rules = Rules::builder().dice(dice).build()?;
        let turn = odds::turn(&rules);
        println!(
            "{dice:4} {:8.4} {:8.4} {:8.2}% {:7.2}",
            turn.mean(),
            turn.std_dev(),
            turn.chances()[0] * 100.0,
            odds::mean_throws(&rules)
        );
    }
    Ok(())
}
