//! Running the program with pipes.

use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_mud-cli");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs with `args`, split at spaces, and no input.
pub fn run(args: &str) -> Run {
    run_with(args, "")
}

pub fn run_with(args: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(Path::new(env!("CARGO_TARGET_TMPDIR")), args, input)
}

/// Runs in `folder`, which also stands in for the folder of the user's data.
pub fn run_in(folder: &Path, args: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(args.split(' ').filter(|arg| !arg.is_empty()));
    command.env("XDG_DATA_HOME", folder).env("APPDATA", folder);
    let output = command.write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    /// Standard output, after a success.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    /// Every line of standard output, after a success.
    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        self.text().lines().map(|line| line.parse().unwrap()).collect()
    }

    #[track_caller]
    pub fn last_json(self) -> Value {
        self.json().pop().unwrap()
    }

    #[track_caller]
    pub fn assert_fails(&self, code: i32, message: &str) {
        assert!(self.code == code && self.err.contains(message), "wanted {message:?}: {self:?}");
    }
}

/// A record without the line that differs from one run to the next.
pub fn without_identity(record: &str) -> String {
    record.split_inclusive('\n').filter(|line| !line.starts_with("# mud-game ")).collect()
}
