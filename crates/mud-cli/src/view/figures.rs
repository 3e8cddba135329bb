//! The parts of a page of odds: bars over ranges of scores, and labelled figures.

use mud_core::{Rules, odds};
use mud_play::words::{grouped, with_verb};

use crate::terminal::{Ink, Look};
use crate::text::{fit, round_step};

/// A page leaves a 23-row window one row for the shell's prompt.
const PAGE_ROWS: usize = 22;
const FEWEST_BARS: usize = 5;
/// The chance at either end of a histogram that is folded into its outer bars.
const FOLDED: f64 = 0.005;
const LABEL_COLUMNS: usize = 24;

/// Bars over ranges of scores, as many as fit on a page that has `other_rows`. `seen` is a title,
/// how often the scores 0, 1, 2, … came up, and whether to print those counts. It is drawn beside
/// the exact chances.
pub fn histogram(
    exact: &[f64],
    seen: Option<(&str, &[u64], bool)>,
    other_rows: usize,
    look: Look,
) -> Vec<String> {
    let starts = range_starts(exact, PAGE_ROWS.saturating_sub(other_rows).max(FEWEST_BARS));
    let label = |range: &[usize]| match (range[0] as u64, range[1] as u64 - 1) {
        (first, _) if range[1] == usize::MAX => format!("{}+", grouped(first)),
        (first, last) if first == last => grouped(first),
        (first, last) => format!("{}-{}", grouped(first), grouped(last)),
    };
    let mut columns = vec![(exact.to_vec(), Ink::Player(0))];
    if let Some((_, counts, _)) = seen {
        let all: f64 = counts.iter().map(|&count| count as f64).sum();
        columns[0].1 = Ink::Quiet;
        columns
            .insert(0, (counts.iter().map(|&n| n as f64 / all.max(1.0)).collect(), Ink::Player(0)));
    }
    let share = |range: &[usize], by_score: &[f64]| {
        by_score.iter().take(range[1]).skip(range[0]).fold(0.0, |sum, share| sum + share)
    };

    let ranges = starts.windows(2);
    let indent = ranges.clone().map(|range| label(range).len() + 2).fold(0, usize::max);
    let all = ranges.clone().flat_map(|range| columns.iter().map(|(of, _)| share(range, of)));
    let tallest = all.fold(0.0, f64::max);
    let count = |range: &[usize]| match seen {
        Some((_, counts, true)) => {
            grouped(counts.iter().take(range[1]).skip(range[0]).sum::<u64>())
        }
        _ => String::new(),
    };
    let digits = ranges.clone().map(|range| count(range).len()).fold(0, usize::max);
    let digits = if digits > 0 { digits + 2 } else { 0 };
    let width = look.width().saturating_sub(indent + digits) / columns.len();
    let room = width.saturating_sub(" 100.00%  ".len());
    let line = |range: &[usize]| {
        let cells = columns.iter().map(|(of, ink)| {
            let bar = bar(share(range, of) / tallest, room, look);
            let padding = " ".repeat(room - bar.chars().count());
            format!(" {:6.2}%  {}{padding}", share(range, of) * 100.0, look.paint(*ink, bar))
        });
        format!(
            "{:>indent$}{:>digits$}{}",
            label(range),
            count(range),
            cells.collect::<String>().trim_end()
        )
    };
    let titles =
        seen.map(|(title, ..)| format!("{:>indent$}  {title:1$}Exact", "A turn", width + digits));
    let titles = titles.map(|titles| look.paint(Ink::Quiet, titles));
    titles.into_iter().chain(ranges.map(line)).collect()
}

/// Each score, how many of the turns `seen` made it, and its exact chance.
pub fn turn_table(seen: &[u64], rules: &Rules) -> Vec<(usize, u64, f64)> {
    let exact = odds::turn(rules);
    let row = |score| {
        (score, *seen.get(score).unwrap_or(&0), *exact.chances().get(score).unwrap_or(&0.0))
    };
    (0..seen.len().max(exact.chances().len())).map(row).collect()
}

/// At `most` ranges that cover every score: 0 by itself, and then some of a round width.
fn range_starts(chances: &[f64], most: usize) -> Vec<usize> {
    let sums = chances.iter().scan(0.0, |sum, chance| {
        *sum += chance;
        Some(*sum)
    });
    let quantile = |share: f64| sums.clone().take_while(|&sum| sum < share).count() as u64;
    let (lowest, highest) = (quantile(FOLDED).max(1), quantile(1.0 - FOLDED));
    let mut width = 1;
    while (highest / width).saturating_sub(lowest / width) + 2 > most as u64 {
        width = round_step(width + 1);
    }
    let later = (lowest / width + 1..=highest / width).map(|range| (range * width) as usize);
    [0, 1].into_iter().chain(later).chain([usize::MAX]).collect()
}

/// A bar that fills `share` of `columns`, to an eighth of a column where the characters allow.
pub fn bar(share: f64, columns: usize, look: Look) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let length = share.clamp(0.0, 1.0) * columns as f64;
    if look.is_ascii {
        return "#".repeat(length.round() as usize);
    }
    let eighths = (length * 8.0).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

/// `Ann wins` and then `more`, short enough for a column of labels.
pub fn win_label(name: &str, more: &str) -> String {
    let room = LABEL_COLUMNS.saturating_sub(" wins".len() + more.len()).max(4);
    with_verb(fit(name, room).trim_end(), "win") + more
}

/// A line of a table of figures.
pub fn figure(label: &str, value: String) -> String {
    format!("  {} {value}", fit(label, LABEL_COLUMNS))
}

pub fn percent(chance: f64) -> String {
    format!("{:.4}%", chance * 100.0)
}
