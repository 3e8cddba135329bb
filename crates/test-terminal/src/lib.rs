//! A real pseudo-terminal, with an emulator on the far side. It is empty except on Unix.

#![cfg(unix)]

use std::{
    io::{Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

pub use portable_pty::CommandBuilder;
use portable_pty::{Child, ExitStatus, MasterPty, PtySize, native_pty_system};
pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};
pub use vt100;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    /// The terminal's end, until it hangs up.
    line: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<(Instant, Vec<u8>)>,
    cooked: String,
    pub emulator: vt100::Parser,
    /// Everything that the program has written, with when it arrived.
    pub chunks: Vec<(Instant, Vec<u8>)>,
}

fn pty_size((cols, rows): (u16, u16)) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

impl Pty {
    pub fn spawn(command: CommandBuilder, size: (u16, u16)) -> Self {
        let pair = native_pty_system().openpty(pty_size(size)).unwrap();
        let cooked = format!("{:?}", pair.master.get_termios().unwrap());
        let (mut reader, writer) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                if sender.send((Instant::now(), buffer[..length].to_vec())).is_err() {
                    break;
                }
            }
        });
        let child = pair.slave.spawn_command(command).unwrap();
        let emulator = vt100::Parser::new(size.1, size.0, 0);
        Self {
            line: Some((pair.master, writer)),
            child,
            output,
            cooked,
            emulator,
            chunks: Vec::new(),
        }
    }

    pub fn send(&mut self, text: &str) {
        self.line.as_mut().unwrap().1.write_all(text.as_bytes()).unwrap();
    }

    /// A press and a release of the left button, as xterm reports them.
    pub fn click(&mut self, (column, row): (u16, u16)) {
        let at = format!("{};{}", column + 1, row + 1);
        self.send(&format!("\x1b[<0;{at}M\x1b[<0;{at}m"));
    }

    pub fn click_on(&mut self, text: &str) {
        let at = self.wait_for(text);
        self.click(at);
    }

    pub fn resize(&mut self, size: (u16, u16)) {
        // The emulator cannot be as small as a terminal can.
        self.emulator.screen_mut().set_size(size.1.max(2), size.0.max(2));
        self.line.as_ref().unwrap().0.resize(pty_size(size)).unwrap();
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.pid() as i32).unwrap(), signal).unwrap();
    }

    /// Closes the terminal, as when its window is closed or the network drops.
    pub fn hang_up(&mut self) {
        // The reading thread lets go of its end at the next output, which Ctrl-L asks for.
        self.stop_reading();
        self.send("\x0c");
        self.line = None;
    }

    /// Leaves the program's output to pile up, as when the network stalls.
    pub fn stop_reading(&mut self) {
        self.output = mpsc::channel().1;
    }

    /// Takes in what arrives within this time, and says whether anything did.
    pub fn read(&mut self, time: Duration) -> bool {
        let Ok(chunk) = self.output.recv_timeout(time) else { return false };
        for chunk in [chunk].into_iter().chain(self.output.try_iter()) {
            self.emulator.process(&chunk.1);
            self.chunks.push(chunk);
        }
        true
    }

    pub fn written(&self) -> String {
        String::from_utf8_lossy(
            &self.chunks.iter().flat_map(|chunk| &chunk.1).copied().collect::<Vec<_>>(),
        )
        .into()
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// The cell where this text starts, if it is on the screen.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let screen = self.screen();
        (0..)
            .zip(screen.lines())
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count() as u16, row)))
    }

    pub fn wait_until<T>(
        &mut self,
        what: &str,
        mut found: impl FnMut(&mut Self) -> Option<T>,
    ) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = found(self) {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "never saw {what}:\n{}", self.screen());
            if !self.read(Duration::from_millis(5)) {
                thread::sleep(Duration::from_millis(1));
            }
        }
    }

    pub fn wait_for(&mut self, text: &str) -> (u16, u16) {
        self.wait_until(text, |pty| pty.find(text))
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let status = self.wait_until("the program end", |pty| pty.child.try_wait().unwrap());
        while self.read(PATIENCE) {}
        status
    }

    /// Whether the line's modes are as the program found them.
    pub fn is_cooked(&self) -> bool {
        self.modes() == self.cooked
    }

    /// Whether the modes and the cursor are back, for a program that changes nothing else.
    pub fn is_restored(&self) -> bool {
        self.is_cooked() && !self.emulator.screen().hide_cursor()
    }

    fn modes(&self) -> String {
        format!("{:?}", self.line.as_ref().unwrap().0.get_termios().unwrap())
    }

    pub fn assert_restored(&self) {
        let (screen, written) = (self.emulator.screen(), self.written());
        assert_eq!(self.modes(), self.cooked, "cooked mode");
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        for (changed, restored) in [("?1004h", "?1004l"), ("?1006h", "?1006l"), ("?7l", "?7h")] {
            assert!(
                written.rfind(changed).is_some_and(|at| Some(at) < written.rfind(restored)),
                "{restored}"
            );
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
