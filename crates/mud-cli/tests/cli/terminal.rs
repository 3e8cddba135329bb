//! A pseudo-terminal with the program running in it.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use crate::run::PROGRAM;

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    original_modes: String,
    /// Every byte that the program has written.
    pub bytes: Vec<u8>,
}

impl Terminal {
    /// Starts the program in 80 columns and `rows`.
    pub fn start(rows: u16, args: &str) -> Terminal {
        Terminal::start_with(rows, args, |_| {})
    }

    pub fn start_in(folder: &Path, args: &str) -> Terminal {
        Terminal::start_with(60, args, |command| command.cwd(folder))
    }

    pub fn start_with(rows: u16, args: &str, adjust: impl FnOnce(&mut CommandBuilder)) -> Terminal {
        let mut command = CommandBuilder::new(PROGRAM);
        command.args(args.split_whitespace());
        command.cwd(env!("CARGO_TARGET_TMPDIR"));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        adjust(&mut command);

        let size = PtySize { rows, cols: 80, ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let original_modes = modes(&*pty.master);
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Terminal {
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            output,
            parser: vt100::Parser::new(rows, 80, 0),
            original_modes,
            bytes: Vec::new(),
        }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub fn wait_for_stop(&self) {
        let (_, status) = waitpid(Some(self.pid()), WaitOptions::UNTRACED).unwrap().unwrap();
        assert!(status.stopped());
    }

    pub fn screen(&self) -> String {
        let lines: Vec<_> = self.parser.screen().rows(0, 80).collect();
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n").trim_end().into()
    }

    /// Whether the terminal is as the program found it.
    pub fn is_restored(&self) -> bool {
        modes(&*self.master) == self.original_modes && !self.parser.screen().hide_cursor()
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&Terminal) -> bool) {
        while !is_ready(self) {
            assert!(self.read_more(), "the program ended on:\n{}", self.screen());
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|terminal| terminal.screen().contains(text));
    }

    /// Whether nothing more is written for a moment. A slow machine cannot make this fail.
    pub fn stays_silent(&self) -> bool {
        self.output.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout)
    }

    /// Waits for a prompt that ends the screen, and types a line.
    #[track_caller]
    pub fn answer(&mut self, prompt: &str, line: &str) {
        self.wait_until(|terminal| terminal.screen().ends_with(prompt));
        let seen = self.bytes.len();
        self.press(&format!("{line}\n"));
        self.wait_until(|terminal| terminal.bytes[seen..].contains(&b'\n'));
    }

    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        while self.read_more() {}
        self.child.wait().unwrap()
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    #[track_caller]
    fn read_more(&mut self) -> bool {
        match self.output.recv_timeout(PATIENCE) {
            Ok(bytes) => {
                self.parser.process(&bytes);
                self.bytes.extend(bytes);
                true
            }
            Err(RecvTimeoutError::Disconnected) => false,
            Err(RecvTimeoutError::Timeout) => panic!("stuck on:\n{}", self.screen()),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
        }
    }
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}
