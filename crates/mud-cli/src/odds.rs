//! `mud-cli odds`: the exact distribution of a total, and the chances to win.

use std::io::{self, BufWriter, Write};

use mud_core::odds::{self, Chances, Distribution};
use mud_core::{Match, Rules};
use serde::Serialize;

use crate::args::OddsArgs;
use crate::failure::{Failure, Outcome};
use crate::terminal::{Ink, Look};
use crate::text::{counted, fit, grouped, round_step, with_verb};
use crate::view::{bar, describe, write_json};

const MOST_BINS: u64 = 18;
/// The chance at either end of the histogram that is folded into its outer bars.
const FOLDED: f64 = 0.005;
const LABEL_COLUMNS: usize = 24;

#[derive(Serialize)]
struct Report<'a> {
    mean: f64,
    std_dev: f64,
    distribution: &'a [f64],
    tail: f64,
    win: &'a [f64],
    tie: f64,
}

pub fn run(args: &OddsArgs, look: Look) -> Outcome {
    let names = &args.players.0;
    let rules =
        args.rules.apply(Rules::builder().rounds(args.rounds).players(names.len())).build()?;
    let (total, chances) =
        rayon::join(|| odds::total(&rules, args.rounds), || odds::chances(&Match::new(&rules)));
    let refuse = |error: odds::OddsError| Failure::Usage(error.to_string());
    let (total, chances) = (total.map_err(refuse)?, chances.map_err(refuse)?);

    let mut out = BufWriter::new(io::stdout());
    if args.json {
        let report = Report {
            mean: total.mean(),
            std_dev: total.std_dev(),
            distribution: total.chances(),
            tail: total.tail(),
            win: chances.win(),
            tie: chances.tie(),
        };
        write_json(&mut out, &report)?;
    } else {
        let title = format!("One player's total after {}", counted(args.rounds, "round"));
        let sections = [
            vec![look.heading(&title), describe(&rules)],
            histogram(&total, look),
            key_figures(&total, &rules),
            winners(names, &chances),
        ];
        writeln!(out, "{}", sections.map(|lines| lines.join("\n")).join("\n\n"))?;
    }
    Ok(out.flush()?)
}

fn histogram(total: &Distribution, look: Look) -> Vec<String> {
    let bins = bins(total);
    let label_columns = bins.iter().map(|(label, _)| label.len()).fold(0, usize::max);
    let bar_columns = look.width().saturating_sub(label_columns + 12);
    let tallest = bins.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
    let line = |(label, chance): (String, f64)| {
        let bar = look.paint(Ink::Player(0), bar(chance / tallest, bar_columns, look));
        format!("  {label:>label_columns$} {:6.2}%  {bar}", chance * 100.0).trim_end().into()
    };
    bins.into_iter().map(line).collect()
}

/// Ranges of a round width, each with its label and its chance. Together they cover every score.
fn bins(total: &Distribution) -> Vec<(String, f64)> {
    let (lowest, highest) = (total.quantile(FOLDED), total.quantile(1.0 - FOLDED));
    let width = round_step((highest - lowest + 1).div_ceil(MOST_BINS));
    let (first, last) = (lowest / width, highest / width);

    let mut chances = vec![0.0; (last - first + 1) as usize];
    for (score, chance) in (0..).zip(total.chances()) {
        chances[((score / width).clamp(first, last) - first) as usize] += chance;
    }
    let label = |bin: u64| {
        let (from, to) = (grouped(bin * width), grouped((bin + 1) * width - 1));
        match bin {
            _ if bin == last && total.std_dev() > 0.0 => format!("{from}+"),
            _ if bin == first && first > 0 => format!("up to {to}"),
            _ if width == 1 => from,
            _ => format!("{from}-{to}"),
        }
    };
    (first..).map(label).zip(chances).collect()
}

fn key_figures(total: &Distribution, rules: &Rules) -> Vec<String> {
    let quantile = |share| grouped(total.quantile(share));
    vec![
        figure("Mean", format!("{:.4}", total.mean())),
        figure("Standard deviation", format!("{:.4}", total.std_dev())),
        figure("Median", quantile(0.5)),
        figure("Middle 90%", format!("{} to {}", quantile(0.05), quantile(0.95))),
        figure("Chance of 0", percent(total.chances()[0])),
        figure("Mean throws in a turn", format!("{:.4}", odds::mean_throws(rules))),
    ]
}

fn winners(names: &[String], chances: &Chances) -> Vec<String> {
    let win = |(name, &chance): (&String, _)| figure(&win_label(name), percent(chance));
    let tie = figure("Tie", percent(chances.tie()));
    names.iter().zip(chances.win()).map(win).chain([tie]).collect()
}

/// `Ann wins`, short enough for a column of labels.
pub fn win_label(name: &str) -> String {
    with_verb(fit(name, LABEL_COLUMNS - " wins".len()).trim_end(), "win")
}

/// A line of a table of figures.
pub fn figure(label: &str, value: String) -> String {
    format!("  {} {value}", fit(label, LABEL_COLUMNS))
}

pub fn percent(chance: f64) -> String {
    format!("{:.4}%", chance * 100.0)
}
