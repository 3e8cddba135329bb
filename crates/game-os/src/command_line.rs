//! Reading the arguments, and completing them: the feature `clap`.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};

use crate::{Result, printable};

/// Parses the program's arguments, or prints the help or an error and exits.
pub fn read<T>(parse: impl Fn(Vec<OsString>) -> Result<T, clap::Error>) -> T {
    parse(env::args_os().collect()).unwrap_or_else(|error| {
        // The message quotes the bad argument, so get it from a harmless copy.
        let harmless = env::args_os().map(|it| printable(&it.to_string_lossy()).into());
        parse(harmless.collect()).err().unwrap_or(error).exit()
    })
}

/// Prints a completion script.
pub fn complete(shell: clap_complete::Shell, mut command: clap::Command) -> Result {
    // Through a buffer, because the generator panics if it cannot write.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}
