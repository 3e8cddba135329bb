//! The processes of one bot.
//!
//! Answers do not say which tick they are for, so a stray line looks like the next answer. The one
//! sure check is to count a process's lines once it has ended. A bot that fails that check is
//! *caught*: its unchecked games are void, and it is then *isolated*, with a process for each game.

use std::{
    io, mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use game_os::locked;

use super::{Bot, log::Log, process::Process};
use crate::Error;

pub struct Pool {
    pub bot: Bot,
    pub is_isolated: bool,
    is_caught: AtomicBool,
    /// The processes that are between games.
    pub(super) idle: Mutex<Vec<Process>>,
    log: Arc<Log>,
}

impl Pool {
    /// Starts the bot once, so that one that cannot be started is an error before any game. A
    /// `quiet` pool shows none of its standard error until it is dismissed.
    pub fn start(bot: &Bot, quiet: bool) -> Result<Self, Error> {
        let log = Arc::new(Log::new(bot.name.clone(), quiet));
        let first = Process::start(&bot.words, &log);
        let idle = vec![first.map_err(|error| Error::Start(bot.words[0].clone(), error))?].into();
        Ok(Self { bot: bot.clone(), is_isolated: false, is_caught: false.into(), idle, log })
    }

    pub(super) fn fresh_process(&self) -> io::Result<Process> {
        Process::start(&self.bot.words, &self.log)
    }

    pub(super) fn catch(&self) {
        self.is_caught.store(true, Relaxed);
    }

    /// Whether it may have written a stray line, and has yet to be isolated.
    pub fn is_caught(&self) -> bool {
        self.is_caught.load(Relaxed) && !self.is_isolated
    }

    /// Lets its idle processes end, checks them, and shows what is held of their standard error.
    pub fn dismiss(&self) {
        thread::scope(|scope| {
            for process in mem::take(&mut *locked(&self.idle)) {
                scope.spawn(|| process.close().unwrap_or_else(|_| self.catch()));
            }
        });
        self.log.flush();
    }
}
