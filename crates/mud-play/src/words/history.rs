//! A history in words.

use alloc::format;
use alloc::string::String;

use mud_core::Rules;

use super::{counted, dice, grouped, listed};
use crate::{Estimate, History, NewBest, Results};

/// `5 dice, sticking on 2 or 5, clean scoring`.
pub fn describe(rules: &Rules) -> String {
    let (faces, scoring) = (listed(rules.sticking(), "or"), rules.scoring());
    format!("{}, sticking on {faces}, {scoring} scoring", dice(rules.dice()))
}

/// What the player with this name has beaten.
pub fn new_best(name: &str, NewBest { turn, total, .. }: NewBest) -> String {
    let bests = [("turn", turn), ("total", total)].into_iter();
    let beaten =
        bests.flat_map(|(of, best)| best.map(|(new, old)| format!("best {of} {new} (was {old})")));
    format!("A new record for {name}: {}!", listed(beaten, "and"))
}

/// Someone's games, wins, best turn, best total and mean turn.
pub fn results(it: &Results) -> [String; 5] {
    let [games, wins, turn, total] = [it.games, it.wins, it.best_turn, it.best_total].map(grouped);
    [games, wins, turn, total, it.mean_turn().map_or("-".into(), |mean| format!("{mean:.1}"))]
}

/// What was seen and what is exact, and whether chance explains the difference.
pub fn test_result(Estimate { seen, exact, chance_if_fair, .. }: Estimate) -> String {
    let verdict = match chance_if_fair {
        None => "too few turns to tell".into(),
        Some(chance @ 0.05..) => format!("chance explains that (p = {chance:.2})"),
        Some(chance @ 0.001..) => format!("more than chance usually explains (p = {chance:.3})"),
        Some(_) => "more than chance explains (p < 0.001)".into(),
    };
    format!("{seen:6.2}, exact {exact:.2}: {verdict}")
}

/// Whether the real dice look fair.
pub fn fairness(history: &History) -> String {
    let uneven = |verdict, times: f64, of| {
        let times = counted(times as u64, "time");
        format!("The faces {verdict}: fair dice are this uneven {times} in {of}.")
    };
    match history.chance_if_fair() {
        None if history.faces() == [0; 6] => {
            "No faces of real dice were typed, so there are none to test.".into()
        }
        None => "The faces are too few to tell whether the dice are fair.".into(),
        Some(chance @ 0.05..) => uneven("look fair", chance * 100.0, "100"),
        Some(chance @ 0.001..) => uneven("look a little uneven", chance * 1000.0, "1,000"),
        Some(_) => "The faces do not look fair: fair dice are almost never this uneven.".into(),
    }
}
