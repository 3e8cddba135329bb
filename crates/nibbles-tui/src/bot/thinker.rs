//! A bot on the screen. It thinks on a thread of its own, so that it can never delay a tick.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, SyncSender},
    },
    thread,
};

use nibbles_screens::{Input, Question};

use super::{Bot, Player};
use crate::sync::locked;

/// Holds only the newest question, so a slow bot skips states instead of falling ever further behind.
pub struct Thinker {
    pub bot: Arc<Bot>,
    question: Arc<Mutex<Option<Box<Question>>>>,
    wake: SyncSender<()>,
}

impl Thinker {
    pub fn start(bot: Bot, reply: impl Fn(Input) + Send + 'static) -> Self {
        let (wake, woken) = mpsc::sync_channel(1);
        let thinker = Self { bot: Arc::new(bot), question: Arc::default(), wake };
        let (bot, waiting) = (Arc::clone(&thinker.bot), Arc::clone(&thinker.question));
        thread::spawn(move || {
            let mut questions = woken.iter().filter_map(|()| locked(&waiting).take()).peekable();
            while let Some(game) = questions.peek().map(|question| question.game) {
                let mut player = Player::new(&bot);
                while let Some(question) = questions.next_if(|it| it.game == game) {
                    if player.fault.is_none() {
                        let answer =
                            player.send(&question.board, question.worm, question.time).map(Ok);
                        if let Some(answer) = answer.or(player.complaint().map(Err)) {
                            reply(Input::Answer(question, answer));
                        }
                    }
                }
            }
        });
        thinker
    }

    pub fn ask(&self, question: Box<Question>) {
        *locked(&self.question) = Some(question);
        let _ = self.wake.try_send(());
    }
}
