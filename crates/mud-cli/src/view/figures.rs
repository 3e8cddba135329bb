//! The parts of a page of odds: bars over ranges of scores, and labelled figures.

use std::iter;

use mud_core::odds::Distribution;

use crate::terminal::Look;
use crate::text::{fit, grouped, round_step, with_verb};

/// A page leaves a 23-row window one row for the shell's prompt.
const PAGE_ROWS: usize = 22;
const FEWEST_BARS: usize = 5;
/// The chance at either end of a histogram that is folded into its outer bars.
const FOLDED: f64 = 0.005;
const LABEL_COLUMNS: usize = 24;

/// Ranges that cover every score between them: 0 by itself, and then some of a round width.
pub struct Bins {
    starts: Vec<u64>,
}

impl Bins {
    /// As many as fit on a page that has `other_rows`.
    pub fn new(scores: &Distribution, other_rows: usize) -> Bins {
        let most = PAGE_ROWS.saturating_sub(other_rows).max(FEWEST_BARS) as u64;
        let (lowest, highest) = (scores.quantile(FOLDED).max(1), scores.quantile(1.0 - FOLDED));
        let mut width = 1;
        while (highest / width).saturating_sub(lowest / width) + 2 > most {
            width = round_step(width + 1);
        }
        let later = (lowest / width + 1..=highest / width).map(|bin| bin * width);
        Bins { starts: [0, 1].into_iter().chain(later).collect() }
    }

    /// Labels of one width.
    pub fn labels(&self) -> Vec<String> {
        let ends = self.starts[1..].iter().map(|next| Some(next - 1)).chain(iter::once(None));
        let labels = self.starts.iter().zip(ends).map(|(&start, end)| match end {
            None => format!("{}+", grouped(start)),
            Some(end) if end == start => grouped(start),
            Some(end) => format!("{}-{}", grouped(start), grouped(end)),
        });
        let width = labels.clone().map(|label| label.len()).fold(0, usize::max);
        labels.map(|label| format!("  {label:>width$}")).collect()
    }

    /// Adds up the shares of the scores 0, 1, 2, ….
    pub fn shares(&self, by_score: impl Iterator<Item = f64>) -> Vec<f64> {
        let mut shares = vec![0.0; self.starts.len()];
        for (score, share) in (0..).zip(by_score) {
            shares[self.starts.partition_point(|&start| start <= score) - 1] += share;
        }
        shares
    }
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
