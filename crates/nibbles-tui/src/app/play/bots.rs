//! The bots of a game on the screen: asking them, and what becomes of their answers.

use nibbles_play::Command;

use super::{Context, Play};
use crate::{
    app::Effect,
    bot::{self, Answer, Question},
};

impl Play {
    /// Shows each bot the game as it stands.
    pub(super) fn ask_bots(&self, context: &mut Context) {
        let round = self.session.round();
        for (bot, worm) in bot::worms(round.setup().seats()).enumerate() {
            let question = Question { game: self.serial, worm, board: round.board().clone() };
            context.effects.push(Effect::Ask(bot, Box::new(question)));
        }
    }

    pub(super) fn hear(&mut self, answer: Answer, context: &mut Context) {
        let (Answer { game, worm, tick, input }, round) = (answer, self.session.round());
        match input {
            _ if game != self.serial => {}
            Ok(input) => _ = self.order(Command::Answer { worm, tick, input }, context),
            Err(complaint) => {
                context.notify(&format!("{complaint}."));
                context.complaints.push(format!("Seed {} is lost: {complaint}.", round.seed()));
                self.order(Command::Resign { worm }, context);
            }
        }
    }
}
