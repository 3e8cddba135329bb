//! A bot on the screen. It thinks on a thread of its own, so that it can never delay a tick.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, SyncSender},
    },
    thread,
};

use nibbles_core::{Board, Input};

use super::Bot;
use crate::sync::locked;

#[derive(Debug, PartialEq)]
pub struct Question {
    /// A number that no other game of this run has.
    pub game: u64,
    pub worm: usize,
    pub board: Board,
}

pub struct Answer {
    pub game: u64,
    pub worm: usize,
    pub tick: u64,
    /// Or a sentence that says why the bot has lost.
    pub input: Result<Input, String>,
}

/// Holds only the newest question, so a slow bot skips states instead of falling ever further behind.
pub struct Desk {
    pub bot: Arc<Bot>,
    question: Arc<Mutex<Option<Question>>>,
    bell: SyncSender<()>,
}

impl Desk {
    pub fn new(bot: Bot, reply: impl Fn(Answer) + Send + 'static) -> Self {
        let (bell, rung) = mpsc::sync_channel(1);
        let desk = Self { bot: Arc::new(bot), question: Arc::default(), bell };
        let (bot, waiting) = (Arc::clone(&desk.bot), Arc::clone(&desk.question));
        thread::spawn(move || {
            let mut questions = rung.iter().filter_map(|()| locked(&waiting).take()).peekable();
            while let Some(game) = questions.peek().map(|question| question.game) {
                let mut sitting = bot.sit();
                while let Some(Question { worm, board, .. }) =
                    questions.next_if(|it| it.game == game)
                {
                    if sitting.fault.is_none() {
                        let input =
                            sitting.send(&board, worm).map(Ok).or(sitting.complaint().map(Err));
                        let tick = board.ticks();
                        input
                            .into_iter()
                            .for_each(|input| reply(Answer { game, worm, tick, input }));
                    }
                }
            }
        });
        desk
    }

    pub fn ask(&self, question: Question) {
        *locked(&self.question) = Some(question);
        let _ = self.bell.try_send(());
    }
}
