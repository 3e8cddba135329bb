//! The words beside a plot that are the same whether a game is played or watched.

use nibbles_core::{Board, Worm};
use nibbles_play::{
    Pace, Run, printable,
    text::{counted, counted_lives, grouped, joined},
};

use crate::draw::{Theme, WormRow};

const BONUS_BAR: u32 = 12;

/// The score of a lone worm, since several have a row each instead, and what the twists add.
pub fn score_facts(board: &Board, theme: Theme) -> Vec<(&'static str, String)> {
    let (worm, mut facts) = (board.first_worm(), Vec::new());
    if board.worms().len() == 1 {
        facts.extend([("Level", worm.level().to_string()), ("Score", worm.score().to_string())]);
    }
    facts.extend(board.rules().goal().map(|goal| match board.worms().len() {
        1 => ("Goal", format!("{} of {goal}", worm.eaten())),
        _ => ("Goal", counted(goal.into(), "piece")),
    }));
    if board.rules().has_bonus() {
        let time_left = board.bonus().map(|bonus| {
            let cells = (BONUS_BAR * bonus.ticks_left).div_ceil(bonus.lifetime) as usize;
            format!("{} {}", bonus.points, theme.glyphs.timeline[0].to_string().repeat(cells))
        });
        facts.push(("Bonus", time_left.unwrap_or("-".into())));
    }
    facts
}

pub fn worm_rows(names: &[String], tally: Option<&[u32]>) -> Vec<WormRow> {
    let row = |(worm, name): (usize, &String)| WormRow {
        name: name.clone(),
        wins: tally.and_then(|tally| tally.get(worm).copied()),
    };
    names.iter().enumerate().filter(|_| names.len() > 1).map(row).collect()
}

pub fn farewell(board: &Board, names: &[String], seed: u64) -> String {
    let scores = match names {
        [_] => format!("score {}", board.first_worm().score()),
        _ => each(names, board.worms().map(Worm::score)),
    };
    printable(&format!("Nibbles: {scores}, seed {seed}."))
}

/// Such as `Ann 3, Sly 10`.
pub fn each(names: &[String], counts: impl IntoIterator<Item = u32>) -> String {
    joined(names.iter().zip(counts).map(|(name, count)| format!("{name} {count}")), ", ")
}

pub fn stars(earned: u8, theme: Theme) -> String {
    (0..3).map(|star| theme.glyphs.stars[usize::from(star >= earned)]).collect()
}

/// Such as `120 points, to stage 9`.
pub fn run_result(run: &Run) -> String {
    let reach =
        if run.is_complete() { "to the end".into() } else { format!("to stage {}", run.stage) };
    format!("{}, {reach}", counted(run.score.into(), "point"))
}

/// Such as `4 lives, total 30`.
pub fn lives_and_total(run: &Run) -> String {
    format!("{}, total {}", counted_lives(run.lives), run.score)
}

/// Such as `0.25 s` or `0.25 s, x16`.
pub fn speed(pace: Pace, doublings: i32) -> String {
    match doublings {
        0 => format!("{pace} s"),
        faster @ 1.. => format!("{pace} s, x{}", grouped(1 << faster)),
        slower => format!("{pace} s, x1/{}", 1 << -slower),
    }
}
