//! A game as plain text at full speed, one line a throw.

use std::io::{self, BufWriter, Stdout, Write};

use mud_core::{DieState, Match, Throw};

use super::{History, Narrator, View, result};
use crate::failure::Outcome;
use crate::text::spaced;

pub struct Plain {
    out: BufWriter<Stdout>,
    narrator: Narrator,
}

impl Plain {
    pub fn new(narrator: Narrator) -> Plain {
        Plain { out: BufWriter::new(io::stdout()), narrator }
    }
}

impl View for Plain {
    fn start(&mut self, game: &Match, _: bool) -> Outcome {
        Ok(write!(self.out, "{}", self.narrator.opening(game))?)
    }

    fn throw(&mut self, throw: &Throw, _: &Match) -> Outcome {
        let stuck = throw.dice().filter(|die| die.state != DieState::Thrown).map(|die| die.face);
        let stuck = if throw.stuck() == 0 { "-".into() } else { spaced(stuck) };
        Ok(write!(
            self.out,
            "{}  thrown {:width$}  stuck {stuck:width$}  score {:2}  turn {:3}  total {:3}\n{}",
            self.narrator.headings(throw.round(), throw.player()),
            spaced(throw.faces()),
            throw.points(),
            throw.turn_score(),
            throw.total(),
            self.narrator.after(throw),
            width = throw.dice().len() * 2 - 1,
        )?)
    }

    fn undo(&mut self, throw: &Throw, game: &Match) -> Outcome {
        Ok(write!(self.out, "{}", self.narrator.undo(throw, game))?)
    }

    fn before_prompt(&mut self, game: &Match) -> Outcome {
        Ok(write!(self.out, "{}", self.narrator.next_headings(game))?)
    }

    fn result(&mut self, game: &Match, history: &History, has_people: bool) -> Outcome {
        Ok(write!(self.out, "{}", result::draw(&self.narrator, game, history, has_people))?)
    }

    fn flush(&mut self) -> Outcome {
        Ok(self.out.flush()?)
    }
}
