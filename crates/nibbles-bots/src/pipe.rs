//! Games that a program steers line by line.

use std::mem;

use nibbles_core::{Input, Replay};
use nibbles_play::{Round, Setup, text::counted};

use crate::StateLine;

/// The conversation of `nibbles-tui pipe`, with no I/O: a line of commands plays a tick.
///
/// ```
/// let mut pipe = nibbles_bots::Pipe::new(nibbles_play::Setup::default(), 7, 1, true);
/// assert!(pipe.obey("jump").is_err() && pipe.obey("up").is_ok());
/// assert!(pipe.state().to_string().starts_with(r#"{"tick":1,"#));
/// ```
#[derive(Debug)]
pub struct Pipe {
    round: Round,
    previous: Option<Round>,
    games_left: u64,
    is_recorded: bool,
}

impl Pipe {
    /// The first of this many games, whose seeds count up.
    pub fn new(setup: Setup, seed: u64, games: u64, is_recorded: bool) -> Self {
        let round = Round::new(setup, seed);
        let round = if is_recorded { round } else { round.unrecorded() };
        Self { round, previous: None, games_left: games.saturating_sub(1), is_recorded }
    }

    /// The game being played.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// The line that tells how it stands.
    pub fn state(&self) -> StateLine {
        StateLine::of(self.round.board(), self.round.seed())
    }

    /// Plays a tick. The line has a command for each `you` worm, with `;` between them.
    ///
    /// # Errors
    ///
    /// With the reason, if the line makes no sense or the game has ended. Nothing has changed.
    pub fn obey(&mut self, line: &str) -> Result<(), String> {
        let inputs: Result<Vec<Input>, _> = line.split(';').map(str::parse).collect();
        let inputs = inputs.map_err(|error| error.to_string())?;
        let people: Vec<usize> = self.round.setup().people().collect();
        let given = inputs.iter().rposition(|&it| it != Input::Nothing).map_or(0, |last| last + 1);
        if given > people.len() {
            let people = counted(people.len() as u64, "`you` worm");
            let given = counted(given as u64, "command");
            return Err(format!("the line has {given}, but the game has {people}"));
        }
        people.into_iter().zip(inputs).for_each(|(worm, input)| _ = self.round.steer(worm, input));
        self.round.tick().map(drop).map_err(|error| error.to_string())
    }

    /// Goes on to the next game, and says whether there was one.
    pub fn next_game(&mut self) -> bool {
        let has_next = self.games_left > 0;
        if has_next {
            let (setup, seed) = (self.round.setup().clone(), self.round.seed().wrapping_add(1));
            let next = Self::new(setup, seed, self.games_left, self.is_recorded);
            self.previous = Some(mem::replace(self, next).round);
        }
        has_next
    }

    /// The recording of the last game that had a move, or else of the first.
    pub fn replay(&self) -> &Replay {
        let previous = self.previous.as_ref().filter(|_| self.round.board().ticks() == 0);
        previous.unwrap_or(&self.round).replay()
    }
}
