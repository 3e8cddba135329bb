//! What a history needs to know of one game.

use alloc::string::String;
use alloc::vec::Vec;

use mud_core::Rules;

use crate::log::Input;
use crate::names::folded;
use crate::{Identity, Session, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) identity: Option<Identity>,
    pub(crate) rules: Rules,
    pub(crate) is_finished: bool,
    pub(crate) players: Vec<Part>,
    /// How often real dice showed each face.
    pub(crate) faces: [u64; 6],
}

/// One player's part in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) name: String,
    /// The same for this person in every game.
    pub(crate) person: String,
    pub(crate) total: u64,
    pub(crate) has_won: bool,
    /// What each finished turn scored.
    pub(crate) turns: Vec<u64>,
}

impl Summary {
    pub(crate) fn of(session: &Session) -> Summary {
        let game = session.state();
        let mut players: Vec<Part> = Vec::new();
        for (player, name) in session.header().names().iter().enumerate() {
            let mut person = folded(name);
            // An old record may have both Ann and ann, who are then two people.
            while players.iter().any(|other| other.person == person) {
                person.push('\n');
            }
            let (total, has_won) = (game.totals()[player], game.winners().eq([player]));
            players.push(Part { name: name.clone(), person, total, has_won, turns: Vec::new() });
        }

        // A long game has too many throws to hold, so those that are undone are subtracted.
        let (mut faces, mut were_real) = ([0; 6], Vec::new());
        for (input, step) in session.log.inputs().zip(session.steps()) {
            match step {
                Step::Thrown(throw) => {
                    were_real.push(input != Input::Draw);
                    let real = throw.faces().filter(|_| input != Input::Draw);
                    real.for_each(|face| faces[usize::from(face) - 1] += 1);
                    let turns = &mut players[throw.player()].turns;
                    turns.extend(throw.ends_turn().then(|| throw.turn_score()));
                }
                Step::Undone(throw) => {
                    let was_real = were_real.pop() == Some(true);
                    let real = throw.faces().filter(|_| was_real);
                    real.for_each(|face| faces[usize::from(face) - 1] -= 1);
                    players[throw.player()].turns.pop_if(|_| throw.ends_turn());
                }
                Step::Corrected(_) => {}
            }
        }
        let (identity, rules) = (session.identity(), game.rules().clone());
        Summary { identity, rules, is_finished: game.is_finished(), players, faces }
    }
}

impl Part {
    pub(crate) fn best_turn(&self) -> u64 {
        self.turns.iter().copied().fold(0, u64::max)
    }
}
