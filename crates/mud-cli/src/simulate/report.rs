//! The simulated figures, with their standard errors, beside the exact ones.

use mud_core::odds::{self, Distribution};
use mud_core::{Goal, Match, Rules, Tally};
use mud_play::Sample;
use mud_play::words::{counted, describe};

use crate::terminal::{Ink, Look};
use crate::view::figures::{figure, histogram, percent, win_label};

/// The standard error of what has come out the same way every time.
const UNKNOWN: &str = "unknown";

pub fn draw(tally: &Tally, rules: &Rules, names: &[String], seed: u64, look: Look) -> Vec<String> {
    let length = match rules.goal() {
        Goal::Rounds(rounds) => format!(" of {}", counted(rounds, "round")),
        Goal::Target(points) => format!(" to {}", counted(points, "point")),
    };
    let top = vec![
        look.heading(&format!("{}{length}", counted(tally.games(), "game"))),
        describe(rules),
        format!("{}, from seed {seed}", counted(tally.turns(), "turn")),
    ];
    let turn = odds::turn(rules);
    let titles = row("", ["Simulated", "Std. error", "Exact"].map(String::from), look);
    let mut lines = vec![look.paint(Ink::Quiet, titles)];
    lines.extend(turn_rows(tally, &turn, look));

    let exact = odds::chances(&Match::new(rules));
    let share_row = |label: &str, count: u64, exact: Option<f64>| {
        let share = count as f64 / tally.games() as f64;
        let error = (share * (1.0 - share) / tally.games() as f64).sqrt();
        let error = if error > 0.0 { percent(error) } else { UNKNOWN.into() };
        row(label, [percent(share), error, exact.map_or("-".into(), percent)], look)
    };
    for (player, name) in names.iter().enumerate() {
        let chance = exact.as_ref().ok().map(|chances| chances.win()[player]);
        lines.push(share_row(&win_label(name, ""), tally.wins()[player], chance));
    }
    lines.push(share_row("Tie", tally.ties(), exact.as_ref().ok().map(|chances| chances.tie())));
    if let Err(reason) = exact {
        lines.push(format!("Some figures are missing because {reason}."));
    }
    let seen = Some(("Simulated", tally.turn_scores(), false));
    let bars = histogram(turn.chances(), seen, top.len() + lines.len() + 3, look);
    [top, bars, lines].join(&String::new())
}

fn turn_rows(tally: &Tally, exact: &Distribution, look: Look) -> [String; 2] {
    let Sample { turns, mean, spread } = Sample::of(tally.turn_scores(), exact);
    let has_varied = tally.turn_scores().iter().filter(|&&count| count > 0).count() > 1;
    let decimals = |label, [seen, error, exact]: [f64; 3]| {
        let error = if has_varied { format!("{error:.4}") } else { UNKNOWN.into() };
        row(label, [format!("{seen:.4}"), error, format!("{exact:.4}")], look)
    };
    [
        decimals("Mean of a turn", [mean.seen, spread.seen / (turns as f64).sqrt(), mean.exact]),
        decimals("Its standard deviation", [spread.seen, spread.error, spread.exact]),
    ]
}

/// In a narrow window the cells go below their label.
fn row(label: &str, cells: [String; 3], look: Look) -> String {
    let cells = cells.map(|cell| format!("{cell:>12}")).concat();
    match label {
        _ if look.width() >= 62 => figure(label, cells),
        "" => cells,
        _ => format!("  {label}\n{cells}"),
    }
}
