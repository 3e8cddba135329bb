//! Why a game ended, in words for the players.

use alloc::{format, string::String, vec, vec::Vec};
use core::fmt;

use nibbles_core::{Board, Obstacle, Status, Worm};

use crate::{
    Save,
    text::{counted, wins},
};

/// How a game ended and why, in words that may change.
///
/// Its functions take a name for each worm. The name `You` is spoken to, as in `You win!`.
///
/// ```
/// use nibbles_core::{Direction, Game};
/// use nibbles_play::{Setup, Verdict};
///
/// let mut game = Game::classic(7);
/// while game.step(Direction::Up).is_ok() {}
/// let verdict = Verdict::of(game.board(), &Setup::default().player_names(&[]));
/// assert_eq!(verdict.to_string(), "Game over\nThe worm hit the wall.");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize))]
pub struct Verdict {
    /// A few words, such as `Ann wins!` or `A draw`.
    pub headline: String,
    /// Whole sentences, the most important first.
    pub reasons: Vec<String>,
}

impl Verdict {
    /// The verdict on a board at its last tick.
    pub fn of(board: &Board, names: &[String]) -> Self {
        let winners: Vec<usize> = board.winners().collect();
        Self::new(board, names, &winners, &[], why_won(board))
    }

    /// Who hit what, for every worm that has crashed so far.
    pub fn crashes(board: &Board, names: &[String]) -> Vec<String> {
        board.worms().filter_map(|worm| crash(worm, names)).collect()
    }

    fn new(
        board: &Board,
        names: &[String],
        winners: &[usize],
        forfeits: &[usize],
        causes: impl IntoIterator<Item = String>,
    ) -> Self {
        let is_alone = board.worms().len() == 1;
        let headline = match *winners {
            [] => "Game over".into(),
            [_] if is_alone && board.reached_goal() => "Goal reached!".into(),
            [_] if is_alone => "A full board!".into(),
            [winner] => format!("{}!", wins(name(names, winner))),
            _ => "A draw".into(),
        };
        // A worm that crashed before the last tick has no body, and is old news. One that had
        // forfeited was not being steered.
        let is_news = |worm: &Worm<'_>| worm.length() > 0 && !forfeits.contains(&worm.index());
        let last_crashes = board.worms().filter(is_news).filter_map(|worm| crash(worm, names));
        Self { headline, reasons: causes.into_iter().chain(last_crashes).collect() }
    }
}

/// The headline, and then each reason on a line of its own.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.reasons.iter().try_for_each(|reason| write!(f, "\n{reason}"))
    }
}

impl Save {
    /// How the game ended and why, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        let (board, names) = (self.replay.end().board(), &self.player_names());
        let forfeits: Vec<usize> = self.replay.forfeits().collect();
        let failed = |&worm: &usize| format!("{} failed, and so lost.", name(names, worm));
        let (winners, causes) = match self.outcome() {
            Some(_) if forfeits.is_empty() => return Some(Verdict::of(board, names)),
            Some(outcome) => (outcome.winners().into(), forfeits.iter().map(failed).collect()),
            None if self.is_unfinished() => return None,
            None if self.was_stopped => (vec![], vec!["The game was stopped.".into()]),
            None => {
                let who =
                    if names.iter().any(|name| name == "You") { "you" } else { "the last person" };
                (
                    self.winner().into_iter().collect(),
                    vec![format!("In the lead when {who} went out.")],
                )
            }
        };
        Some(Verdict::new(board, names, &winners, &forfeits, causes))
    }
}

fn name(names: &[String], worm: usize) -> &str {
    names.get(worm).map_or("A worm", String::as_str)
}

fn why_won(board: &Board) -> Option<String> {
    let by_score = if board.winners().count() > 1 { "equal scores" } else { "the higher score" };
    let alive = || board.worms().filter(|worm| worm.is_alive());
    let pieces = counted(board.rules().goal().unwrap_or(0).into(), "piece");
    let at_goal = alive().filter(|worm| Some(worm.eaten()) >= board.rules().goal()).count();
    Some(match (board.worms().len(), board.status()) {
        (_, Status::Running) | (1, Status::Over) => return None,
        (1, _) if board.reached_goal() => format!("{pieces} eaten."),
        (1, _) => "No room is left for food, so the game is won.".into(),
        _ if board.reached_goal() && at_goal == 1 => format!("First to eat {pieces}."),
        _ if board.reached_goal() => format!("At the goal together, with {by_score}."),
        (_, Status::Won) => format!("A full board, and {by_score}."),
        _ if alive().count() == 1 => "No other worm is left.".into(),
        _ => format!("Out together, with {by_score}."),
    })
}

fn crash(worm: Worm<'_>, names: &[String]) -> Option<String> {
    let who = if worm.board().worms().len() == 1 { "The worm" } else { name(names, worm.index()) };
    let what = match (worm.crash()?.obstacle, worm.crashed_into().map(|it| name(names, it))) {
        (_, Some("You")) => "you",
        (_, Some(other)) => other,
        (Obstacle::Wall, _) => "the wall",
        _ if who == "You" => "yourself",
        _ => "itself",
    };
    Some(format!("{who} hit {what}."))
}
