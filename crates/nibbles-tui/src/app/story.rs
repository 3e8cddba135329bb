//! A game in words, the same whether it is played or watched.

use nibbles_core::{Board, Obstacle, Status, Worm};
use nibbles_play::{Pace, Setup};

use crate::{
    draw::WormRow,
    text::{grouped, joined},
};

/// The score of a lone worm. Several have a row each instead.
pub fn score_facts(board: &Board) -> Vec<(&'static str, String)> {
    let worm = board.first_worm();
    let facts = [("Level", worm.level().to_string()), ("Score", worm.score().to_string())];
    if board.worms().len() == 1 { facts.into() } else { Vec::new() }
}

pub fn worm_rows(setup: &Setup, tally: Option<&[u32]>) -> Vec<WormRow> {
    let row = |worm| WormRow { name: setup.worm_name(worm), wins: tally.map(|tally| tally[worm]) };
    if setup.seats().len() == 1 { Vec::new() } else { (0..setup.seats().len()).map(row).collect() }
}

/// The banner and the lines that say how a finished game ended.
pub fn ending(board: &Board, setup: &Setup) -> (String, Vec<String>) {
    let is_alone = board.worms().len() == 1;
    let winners: Vec<String> = board.winners().map(|worm| setup.worm_name(worm)).collect();
    let banner = match &winners[..] {
        [] => "Game over".into(),
        [_] if is_alone => "A full board!".into(),
        [you] if you == "You" => "You win!".into(),
        [winner] => format!("{winner} wins!"),
        _ => "A draw".into(),
    };
    let crash = |worm: Worm<'_>| {
        let crash = worm.crash().filter(|_| worm.length() > 0)?;
        let name = if is_alone { "The worm".into() } else { setup.worm_name(worm.index()) };
        let obstacle = match crash.obstacle {
            Obstacle::Wall => "the wall",
            Obstacle::Itself if name == "You" => "yourself",
            Obstacle::Itself => "itself",
            _ => "a worm",
        };
        Some(format!("{name} hit {obstacle}."))
    };
    let full = (board.status() == Status::Won)
        .then(|| "No room is left for food, so the game is won.".into());
    (banner, full.into_iter().chain(board.worms().filter_map(crash)).collect())
}

pub fn farewell(board: &Board, seed: u64) -> String {
    format!("Nibbles: score {}, seed {seed}.", joined(board.worms().map(Worm::score), "-"))
}

/// Such as `0.25 s` or `0.25 s, x16`.
pub fn speed(pace: Pace, doublings: i32) -> String {
    match doublings {
        0 => format!("{pace} s"),
        faster @ 1.. => format!("{pace} s, x{}", grouped(1 << faster)),
        slower => format!("{pace} s, x1/{}", 1 << -slower),
    }
}
