//! A game in words, the same whether it is played or watched.

use nibbles_core::{Board, Obstacle, Status, Worm};
use nibbles_play::{Pace, Save, Setup};

use crate::{
    draw::{Theme, WormRow},
    text::{counted, grouped, joined},
};

const BONUS_BAR: u32 = 12;

/// The score of a lone worm, since several have a row each instead, and what the twists add.
pub fn score_facts(board: &Board, theme: Theme) -> Vec<(&'static str, String)> {
    let (worm, is_alone) = (board.first_worm(), board.worms().len() == 1);
    let mut facts = Vec::new();
    if is_alone {
        facts.extend([("Level", worm.level().to_string()), ("Score", worm.score().to_string())]);
    }
    facts.extend(board.rules().goal().map(|goal| match is_alone {
        true => ("Goal", format!("{} of {goal}", worm.eaten())),
        false => ("Goal", format!("{} of {goal}", joined(board.worms().map(Worm::eaten), "-"))),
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

pub fn title(setup: &Setup) -> String {
    match (setup.run(), setup.date()) {
        (Some(run), _) => {
            format!("Stage {}: {}", run.stage, setup.level_name().unwrap_or_default())
        }
        (_, Some(_)) => setup.contest_name(),
        _ => setup.rules_name(),
    }
}

pub fn worm_rows(setup: &Setup, tally: Option<&[u32]>) -> Vec<WormRow> {
    let row = |worm| WormRow { name: setup.worm_name(worm), wins: tally.map(|tally| tally[worm]) };
    if setup.seats().len() == 1 { Vec::new() } else { (0..setup.seats().len()).map(row).collect() }
}

/// Such as `You win` or `rival wins`.
pub fn wins(setup: &Setup, worm: usize) -> String {
    let name = setup.worm_name(worm);
    format!("{name} {}", if name == "You" { "win" } else { "wins" })
}

/// The banner of a finished game, and the lines that say why it ended as it did.
pub fn ending(game: &Save) -> (String, Vec<String>) {
    let (board, setup, outcome) = (game.replay().end().board(), game.setup(), game.outcome());
    let is_alone = board.worms().len() == 1;
    let banner = match *outcome.as_ref().map_or(&[][..], |outcome| outcome.winners()) {
        [] => "Game over".into(),
        [_] if is_alone && board.reached_goal() => "Goal reached!".into(),
        [_] if is_alone => "A full board!".into(),
        [winner] => format!("{}!", wins(setup, winner)),
        _ => "A draw".into(),
    };
    // Those who were out before the last tick were told of at the time.
    let last_crashes = crashes(board.worms().filter(|worm| worm.length() > 0), setup);
    let failed = game
        .resigned()
        .iter()
        .map(|&worm| format!("{} failed, and so lost.", setup.worm_name(worm)));
    let reason = reason(board).filter(|_| board.is_finished() && game.resigned().is_empty());
    (banner, failed.chain(reason).chain(last_crashes).collect())
}

fn reason(board: &Board) -> Option<String> {
    let by_score = if board.winners().count() > 1 { "equal scores" } else { "the higher score" };
    let alive = || board.worms().filter(|worm| worm.is_alive());
    let pieces = counted(board.rules().goal().unwrap_or(0).into(), "piece");
    let at_goal = alive().filter(|worm| Some(worm.eaten()) >= board.rules().goal()).count();
    Some(match (board.worms().len(), board.status()) {
        (1, _) if board.reached_goal() => format!("{pieces} eaten."),
        (1, Status::Won) => "No room is left for food, so the game is won.".into(),
        (1, _) => return None,
        _ if board.reached_goal() && at_goal == 1 => format!("First to eat {pieces}."),
        _ if board.reached_goal() => format!("At the goal together, with {by_score}."),
        (_, Status::Won) => format!("A full board, and {by_score}."),
        _ if alive().count() == 1 => "The last one alive.".into(),
        _ => format!("Out together, with {by_score}."),
    })
}

/// Who hit what, for those of these worms that have crashed.
pub fn crashes<'a>(worms: impl Iterator<Item = Worm<'a>>, setup: &Setup) -> Vec<String> {
    let report = |worm: Worm<'_>| {
        let is_alone = setup.seats().len() == 1;
        let name = if is_alone { "The worm".into() } else { setup.worm_name(worm.index()) };
        let obstacle = match (worm.crash()?.obstacle, worm.crashed_into()) {
            (_, Some(other)) => setup.worm_name(other).replace("You", "you"),
            (Obstacle::Wall, _) => "the wall".into(),
            _ if name == "You" => "yourself".into(),
            _ => "itself".into(),
        };
        Some(format!("{name} hit {obstacle}."))
    };
    worms.filter_map(report).collect()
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
