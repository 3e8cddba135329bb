//! Playing a line that was read or typed, or saying why it cannot be played.

use mud_core::record::Entry;
use mud_core::{Match, Scorekeeper, Throw, ThrowError};

use crate::text;

/// What a line did to the game.
pub enum Step {
    Thrown(Throw),
    Undone(Throw),
}

impl Step {
    /// Plays `entry`. If that is refused, nothing changes.
    pub fn take(keeper: &mut Scorekeeper, entry: Entry) -> Result<Step, String> {
        match entry {
            Entry::Throw(faces) => keeper.throw(&faces).map(Step::Thrown).map_err(|e| match e {
                ThrowError::Count { given, .. } => format!("that is {}", text::dice(given)),
                ThrowError::Finished => "that throw is one too many".into(),
                other => other.to_string(),
            }),
            Entry::Undo => keeper.undo().map(Step::Undone).ok_or_else(|| {
                format!("no throw to undo (the last {} are kept)", Scorekeeper::MAX_UNDO)
            }),
            other => Err(format!("this program cannot play \"{other}\"")),
        }
    }

    /// The step as a record has it, with its newline.
    pub fn line(&self) -> String {
        match self {
            Step::Thrown(throw) => format!("{}\n", Entry::Throw(throw.faces().collect())),
            Step::Undone(_) => format!("{}\n", Entry::Undo),
        }
    }
}

/// Adds what the game was waiting for.
pub fn explain(problem: &str, game: &Match, names: &[String]) -> String {
    let dice = text::dice(game.free_dice());
    match game.player().map(|player| &names[player]) {
        Some(name) => format!("{problem}; expected {dice} from {name} in round {}", game.round()),
        None => format!("{problem}; expected {dice}, as the game is over"),
    }
}
