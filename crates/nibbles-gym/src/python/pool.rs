//! Threads that can be waited for, and that start again after a fork.

use std::{mem, process, thread};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

pub(super) struct Pool {
    pool: ThreadPool,
    threads: Vec<thread::JoinHandle<()>>,
    process: u32,
}

impl Pool {
    pub(super) fn new(count: usize) -> Result<Self, ThreadPoolBuildError> {
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
            thread::Builder::new().spawn(|| worker.run()).map(|thread| threads.push(thread))
        });
        Ok(Self { pool: builder.build()?, threads, process: process::id() })
    }

    /// A child process has none of its parent's threads, so there it starts its own.
    pub(super) fn ready(&mut self) -> Result<&ThreadPool, ThreadPoolBuildError> {
        if self.process != process::id() {
            mem::replace(self, Self::new(self.threads.len())?).close();
        }
        Ok(&self.pool)
    }

    pub(super) fn close(self) {
        if self.process != process::id() {
            // After a fork, the threads are not there to wait for.
            return mem::forget(self);
        }
        drop(self.pool);
        self.threads.into_iter().for_each(|thread| _ = thread.join());
    }
}
