//! The project's tasks.

mod serve;
mod site;

use std::process::ExitCode;

const USAGE: &str = "\
Usage: cargo xtask site [--serve]

Writes both games to target/site, for any file host to serve.
With --serve, it also serves them on this machine and opens a browser.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let done = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["site"] => site::build().map(drop),
        ["site", "--serve"] => site::build().and_then(|folder| serve::serve(&folder)),
        [.., "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    done.inspect_err(|error| eprintln!("error: {error:#}")).map_or(ExitCode::FAILURE, |()| 0.into())
}
