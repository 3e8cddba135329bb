//! Every child process that is running, so that none outlives the program.

use std::{
    collections::BTreeMap,
    io::{self, PipeReader, Write},
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
    sync::{
        Mutex,
        mpsc::{self, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use game_os::locked;

use crate::StateLine;

/// How long a process has to end by itself once its input is closed, as to save what it learned.
pub const CLOSING_TIME: Duration = Duration::from_secs(3);
/// The most states that wait for a bot that answers without reading.
const BACKLOG: usize = 256;

/// Takes lines that are made as the process reads them, or `None` to close its input.
type Feed = SyncSender<Option<Box<dyn Iterator<Item = StateLine> + Send>>>;

/// By process id. It is `None` once the program is ending.
static CHILDREN: Mutex<Option<BTreeMap<u32, (Child, Feed)>>> = Mutex::new(Some(BTreeMap::new()));

/// Ends its process, and any that it started, when it is dropped.
pub struct Handle(u32, Feed);

pub fn spawn(words: &[String]) -> io::Result<(Handle, ChildStdout, PipeReader)> {
    let mut children = locked(&CHILDREN);
    let children = children.as_mut().ok_or(io::ErrorKind::Interrupted)?;
    let mut command = Command::new(words.first().ok_or(io::ErrorKind::InvalidInput)?);
    let (errors, their_errors) = io::pipe()?;
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(their_errors);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let ((mut input, output), id) = (pipes.expect("both are piped"), child.id());
    let (feed, fed): (Feed, _) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        let mut lines = fed.iter().map_while(|it| it).flatten();
        lines.try_for_each(|line| input.write_all(format!("{line}\n").as_bytes()))
    });
    children.insert(id, (child, feed.clone()));
    Ok((Handle(id, feed), output, errors))
}

impl Handle {
    /// Never blocks. If the process is not reading, the next question finds out.
    pub fn write(&self, lines: impl Iterator<Item = StateLine> + Send + 'static) {
        let _ = self.1.try_send(Some(Box::new(lines)));
    }

    pub fn close_input(&self) {
        let _ = self.1.try_send(None);
    }

    /// How it ended, if it does within this time.
    pub fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        let status = || locked(&CHILDREN).as_mut()?.get_mut(&self.0)?.0.try_wait().ok()?;
        poll(Instant::now() + patience, status)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // The lock is held throughout, or the program could end between the two.
        let mut children = locked(&CHILDREN);
        children.as_mut().and_then(|all| all.remove(&self.0)).into_iter().for_each(|it| end(it.0));
    }
}

/// Closes the input of every bot of this program, gives them three seconds to save and exit, and
/// ends the rest. No bot can be started afterwards.
///
/// Bots end with their [`Contest`](crate::Contest). This is for a program that is about to end with
/// no time to wait for that, as on a signal, or that has a [`Thinker`](crate::Thinker).
pub fn end_all() {
    let (mut children, deadline) = (locked(&CHILDREN), Instant::now() + CLOSING_TIME);
    let all = children.take().unwrap_or_default();
    all.values().for_each(|(_, feed)| drop(feed.try_send(None)));
    for (mut child, _) in all.into_values() {
        poll(deadline, || child.try_wait().transpose());
        end(child);
    }
}

fn poll<T>(deadline: Instant, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
            found => return found,
        }
    }
}

fn end(mut child: Child) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
    }
    let _ = child.kill();
    let _ = child.wait();
}
