//! The end of a game: the winner, the ranking, the score sheet and the chart.

use mud_core::Match;
use mud_core::odds::Luck;
use mud_play::words::{self, counted, grouped, ordinal, verdict};
use mud_play::{History, NewBest, Rank, Session};
use unicode_width::UnicodeWidthStr;

use super::{Names, chart, sheet};
use crate::terminal::{Ink, wrap, wrap_to};
use crate::text::short_name;

const INVITATION: &str = "To throw the dice yourselves, run: mud-cli table";

/// For those who only watched. It ends with the winner.
pub fn for_watchers(names: &Names, session: &Session) -> String {
    let (look, game) = (names.look, session.state());
    sections(&[
        vec![heading(names, game)],
        chart::draw(names, session, chart::MOST_ROWS),
        ranking(names, game),
        vec![look.paint(Ink::Quiet, INVITATION)],
        vec![look.paint(Ink::Strong, verdict(&names.all, game))],
    ])
}

/// For those who threw. The winner comes first, and the chart only if the winner stays in view.
pub fn for_people(names: &Names, session: &Session, earlier: &History) -> String {
    let (look, game) = (names.look, session.state());
    let wins: Vec<_> =
        session.wins().iter().map(|(name, wins)| format!("{} {wins}", short_name(name))).collect();
    let mut news = new_bests(names, session, earlier);
    news.extend(session.options().table.then(|| format!("Games won: {}", wins.join(", "))));
    let mut page =
        vec![banner(names, game, 0), ranking(names, game), sheet::draw(names, session), news];

    let height = |text: String| wrap(&text).lines().count();
    let window = if look.is_screen { look.size().1 } else { usize::MAX };
    let free = window.saturating_sub(height(sections(&page)));
    let sizes = (chart::FEWEST_ROWS..=chart::MOST_ROWS).rev();
    let mut charts = sizes.map(|rows| chart::draw(names, session, rows));
    // The question needs two lines.
    match charts.find(|chart| height(chart.join("\n")) + 2 <= free) {
        Some(chart) => page.insert(3, chart),
        // The banner has scrolled out of sight.
        None if free == 0 => page.push(vec![look.paint(Ink::Strong, verdict(&names.all, game))]),
        None => {}
    }
    sections(&page)
}

/// A game of the history.
pub fn for_readers(names: &Names, session: &Session) -> String {
    let game = session.state();
    sections(&[
        vec![heading(names, game), verdict(&names.all, game)],
        ranking(names, game),
        sheet::draw(names, session),
    ])
}

/// The winner among stars, which twinkle from one `frame` to the next.
pub fn banner(names: &Names, game: &Match, frame: usize) -> Vec<String> {
    let look = names.look;
    let verdict = wrap_to(&verdict(&names.all, game), look.width() - 4);
    let widest = verdict.lines().map(|line| line.width()).fold(0, usize::max);
    let star = |at: usize| {
        look.paint(Ink::Player(at + frame), [look.pick("★", "*"), "+"][(at + frame) % 2])
    };
    let stars = format!("  {}", (0..widest / 2 + 2).map(star).collect::<Vec<_>>().join(" "));
    let lines = verdict.lines().map(|line| format!("    {}", look.paint(Ink::Strong, line)));
    [heading(names, game), stars.clone()].into_iter().chain(lines).chain([stars]).collect()
}

/// A line for each person who has beaten their own best turn or total.
pub fn new_bests(names: &Names, session: &Session, earlier: &History) -> Vec<String> {
    let line = |best: NewBest| {
        names.look.paint(Ink::Player(best.player), words::new_best(&names.all[best.player], best))
    };
    earlier.new_bests(session).into_iter().map(line).collect()
}

fn heading(names: &Names, game: &Match) -> String {
    names.look.heading(&format!("Final scores after {}", counted(game.round(), "round")))
}

fn sections(all: &[Vec<String>]) -> String {
    let filled = all.iter().filter(|lines| !lines.is_empty());
    filled.map(|lines| format!("\n{}", lines.join("\n"))).collect::<Vec<_>>().join("\n")
}

/// Each player's place, total and luck.
fn ranking(names: &Names, game: &Match) -> Vec<String> {
    let look = names.look;
    let widest = game.totals().iter().map(|&total| grouped(total).len()).fold(0, usize::max);
    let in_words = |luck: Luck| {
        let fits = names.columns() + widest + if luck.is_exact { 53 } else { 59 } <= look.size().0;
        look.paint(Ink::Quiet, if fits { words::luck(luck) } else { luck.in_a_word().into() })
    };
    let row = |Rank { player, place, total, luck }| {
        let (name, total) = (names.cell(player, names.columns()), grouped(total));
        let luck = luck.map(|luck| format!("  {}", in_words(luck))).unwrap_or_default();
        format!("  {:>4}  {name}  {total:>widest$}{luck}", place.map_or("left".into(), ordinal))
    };
    mud_play::ranking(game).into_iter().map(row).collect()
}
