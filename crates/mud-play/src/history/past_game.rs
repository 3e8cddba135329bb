//! What a history needs to know of one game.

use alloc::string::String;
use alloc::vec::Vec;

use mud_core::{Event, Rules, Throw};

use crate::log::Input;
use crate::names::folded;
use crate::{Identity, Session, Step};

/// One game of a [`History`](crate::History).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    /// Which game it is, and when it began.
    pub identity: Option<Identity>,
    /// Its rules.
    pub rules: Rules,
    /// Everyone who took part.
    pub players: Vec<Part>,
    /// The file that it was read from.
    #[cfg(feature = "std")]
    pub file: Option<std::path::PathBuf>,
    pub(crate) is_finished: bool,
    /// How often real dice showed each face.
    pub(super) faces: [u64; 6],
}

/// One player's part in a [`PastGame`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// The name in that game.
    pub name: String,
    /// The final total.
    pub total: u64,
    /// Whether they won, alone or in a tie.
    pub is_winner: bool,
    /// Whether they left before the end.
    pub has_left: bool,
    /// The same for this person in every game.
    pub(super) person: String,
    /// The total without any points that they were given.
    pub(super) scored: u64,
    /// What each finished turn scored, and whether with real dice.
    pub(super) turns: Vec<(u64, bool)>,
}

impl PastGame {
    /// Whether this player won alone.
    pub fn is_won_by(&self, part: &Part) -> bool {
        part.is_winner && self.players.iter().filter(|part| part.is_winner).count() == 1
    }

    pub(crate) fn of(session: &Session) -> PastGame {
        let game = session.state();
        let mut players: Vec<Part> = Vec::new();
        for (player, (name, &total)) in session.names().iter().zip(game.totals()).enumerate() {
            let mut person = folded(name);
            // An old record may have both Ann and ann, who are then two people.
            while players.iter().any(|other| other.person == person) {
                person.push('\n');
            }
            let (is_winner, has_left) =
                (game.winners().any(|it| it == player), game.is_away(player));
            let changes = session.sheet().changes().iter().filter(|it| it.player == player);
            let scored = total - changes.map(Event::points).sum::<u64>();
            players.push(Part {
                name: name.clone(),
                total,
                is_winner,
                has_left,
                person,
                scored,
                turns: Vec::new(),
            });
        }
        let mut past = PastGame {
            identity: session.identity(),
            rules: game.rules().clone(),
            players,
            #[cfg(feature = "std")]
            file: None,
            // One that was called off before its first throw was never a game.
            is_finished: game.is_finished() && game.round() > 0,
            faces: [0; 6],
        };
        past.count_turns(session);
        past
    }

    /// A long game has too many events to hold, so those that are undone are subtracted.
    fn count_turns(&mut self, session: &Session) {
        let mut were_real = Vec::new();
        for (input, step) in session.log.inputs().zip(session.steps()) {
            match step {
                Step::Played(event) => {
                    let is_real = input != Input::Draw;
                    were_real.push(is_real);
                    real_faces(&event, is_real).for_each(|face| self.faces[face] += 1);
                    if let Some((score, part)) =
                        event.finished_turn().zip(self.players.get_mut(event.player))
                    {
                        part.turns.push((score, is_real));
                    }
                }
                Step::Undone(event) => {
                    real_faces(&event, were_real.pop() == Some(true))
                        .for_each(|face| self.faces[face] -= 1);
                    if let Some(part) = self.players.get_mut(event.player) {
                        part.turns.pop_if(|_| event.finished_turn().is_some());
                    }
                }
                Step::Renamed(..) | Step::Corrected(_) => {}
            }
        }
        // The turn in progress is left out.
        let (game, latest) = (session.state(), session.keeper.undoable());
        let is_in_progress =
            |it: &&Event| (it.round, Some(it.player)) == (game.round(), game.player());
        for event in latest.take_while(|it| it.finished_turn().is_none()).filter(is_in_progress) {
            real_faces(event, !session.uses_seed_for(event.player))
                .for_each(|face| self.faces[face] = self.faces[face].saturating_sub(1));
        }
    }
}

impl Part {
    pub(super) fn best_turn(&self) -> u64 {
        self.turns.iter().map(|&(score, _)| score).fold(0, u64::max)
    }
}

/// The faces of a throw of real dice, counted from 0.
fn real_faces(event: &Event, is_real: bool) -> impl Iterator<Item = usize> {
    let faces = event.throw().filter(|_| is_real).into_iter().flat_map(Throw::faces);
    faces.map(|face| usize::from(face) - 1)
}
