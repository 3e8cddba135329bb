//! A bot in a game that does not wait for it.

use std::{
    fmt,
    sync::{
        Arc, Mutex,
        atomic::AtomicBool,
        mpsc::{self, SyncSender},
    },
    thread,
    time::Duration,
};

use game_os::locked;
use nibbles_core::Input;
use nibbles_play::Question;

use super::{Bot, Player, Pool};
use crate::Error;

/// A tick never waits, but a bot that is silent for this long has lost.
const PATIENCE: Duration = Duration::from_secs(1);

/// A bot that thinks on a thread of its own, so that it can never delay a tick.
///
/// It holds only the newest question, so a slow bot skips states instead of falling ever further
/// behind. One that is silent for a second forfeits, and hears no more until the next game.
pub struct Thinker {
    pool: Arc<Pool>,
    question: Arc<Mutex<Option<Box<Question>>>>,
    wake: SyncSender<()>,
}

impl Thinker {
    /// Starts the bot. `reply` gets each question that needed an answer, with that answer or a
    /// sentence that says why the bot has forfeited.
    ///
    /// A `quiet` one keeps the bot's standard error until it is [dismissed](Self::dismiss), as a
    /// program that has taken the screen needs.
    ///
    /// # Errors
    ///
    /// If the bot cannot be started.
    pub fn start(
        bot: &Bot,
        quiet: bool,
        reply: impl Fn(Box<Question>, Result<Input, String>) + Send + 'static,
    ) -> Result<Self, Error> {
        let (wake, woken) = mpsc::sync_channel(1);
        let thinker =
            Self { pool: Pool::start(bot, quiet)?.into(), question: Arc::default(), wake };
        let (pool, waiting) = (Arc::clone(&thinker.pool), Arc::clone(&thinker.question));
        let questions = woken.into_iter().filter_map(move |()| locked(&waiting).take());
        let thread = thread::Builder::new().spawn(move || think(&pool, questions, reply));
        thread.map(|_| thinker).map_err(Error::Threads)
    }

    /// Shows the bot a board, as soon as it has done with the last.
    pub fn ask(&self, question: Box<Question>) {
        *locked(&self.question) = Some(question);
        let _ = self.wake.try_send(());
    }

    /// Shows what has been kept of the bot's standard error. Call it after [`end_all`](crate::end_all),
    /// to have the bot's last words too.
    pub fn dismiss(&self) {
        self.pool.dismiss();
    }
}

fn think(
    pool: &Pool,
    questions: impl Iterator<Item = Box<Question>>,
    reply: impl Fn(Box<Question>, Result<Input, String>),
) {
    let (mut questions, never) = (questions.peekable(), AtomicBool::new(false));
    while let Some((game, seed)) = questions.peek().map(|it| (it.game, it.seed)) {
        let mut player = Player::new(pool, seed, PATIENCE, &never);
        while let Some(question) = questions.next_if(|it| it.game == game) {
            if player.fault.is_some() {
                continue;
            }
            if let Some(input) = player.send(&question.board, question.worm, question.time) {
                reply(question, Ok(input));
            } else if let Some(fault) = &player.fault {
                let seed = seed.map(|seed| format!(" of seed {seed}")).unwrap_or_default();
                let tick = question.board.ticks();
                let sentence = format!("{} {fault}, at tick {tick}{seed}", pool.bot);
                reply(question, Err(sentence));
            }
        }
    }
}

impl fmt::Debug for Thinker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thinker").field("bot", &self.pool.bot).finish_non_exhaustive()
    }
}
