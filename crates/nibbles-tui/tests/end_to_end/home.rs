//! A home folder of its own for each test, and ways to run the program in it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_nibbles-tui");

pub struct Home(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Run {
    pub fn of(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }

    pub fn json(&self) -> Vec<Value> {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// The files in one of the program's data folders, without those still being written.
    #[cfg(unix)]
    pub fn stored(&self, folder: &str) -> Vec<PathBuf> {
        let entries =
            fs::read_dir(self.path().join("data/nibbles-tui").join(folder)).into_iter().flatten();
        entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some())
            .collect()
    }

    fn variables(&self) -> [(&str, PathBuf); 5] {
        let (home, data) = (self.path().to_owned(), self.path().join("data"));
        [
            ("HOME", home.clone()),
            ("USERPROFILE", home.clone()),
            ("APPDATA", data.clone()),
            ("XDG_DATA_HOME", data),
            ("XDG_CONFIG_HOME", home.join("config")),
        ]
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(arguments.split_whitespace()).envs(self.variables()).current_dir(self.path());
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        Run::of(
            assert_cmd::Command::from_std(self.command(arguments))
                .write_stdin(input)
                .output()
                .unwrap(),
        )
    }

    /// Runs a shell command in a terminal, with `$GAME` naming the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str, size: (u16, u16)) -> test_terminal::Pty {
        let mut command = test_terminal::CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.env_clear();
        self.variables().into_iter().for_each(|(name, value)| command.env(name, value));
        command.env("GAME", PROGRAM);
        // As over SSH, where sound is off, so that no test touches a sound card.
        command.env("SSH_TTY", "test");
        command.cwd(self.path());
        test_terminal::Pty::spawn(command, size)
    }

    /// Saves a game that has not moved, and gives the arguments that resume it. It opens paused,
    /// so a test's first keys never race the countdown.
    #[cfg(unix)]
    pub fn paused(&self, pace: f64, rules: &str) -> String {
        _ = fs::remove_file(self.path().join("start"));
        self.run(&format!("pipe {rules} --record start"), "");
        let header = format!("nibbles save 1\ntime 0\nspeed {pace}\nlevel\nworms you\ntally 0");
        let save = format!("{header}\nassisted no\nhanded-over no\n{}", self.read("start"));
        self.write("start.save", save);
        "--resume start.save".into()
    }

    /// Runs the program in a terminal of 80 by 23.
    #[cfg(unix)]
    pub fn play(&self, arguments: &str) -> test_terminal::Pty {
        self.shell(&format!("exec \"$GAME\" {arguments}"), (80, 23))
    }
}
