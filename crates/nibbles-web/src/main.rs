//! Serves Nibbles to browsers, terminals and bots, until it is interrupted.

use std::{
    io::{self, IsTerminal, Write},
    net::{Ipv4Addr, SocketAddr},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use game_os::{Failure, Result, command_line, environment, warn, write_json};
use nibbles_web::{Options, Server, Site};
use qrcode::{QrCode, render::unicode::Dense1x2};

const EXAMPLES: &str = "\
Examples:
  nibbles-web          Play in a browser on this machine
  nibbles-web --lan    Let everyone on your network in, with a QR code for phones
  nibbles-web --no-open --public-url https://example.org/nibbles";

/// Nibbles in a browser, alone or with friends. Terminals and bots can join its rooms too.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    /// Where to listen. Port 0 picks a free one [default: 127.0.0.1:6425]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Listen on every interface, and show the link as a QR code
    #[arg(long, conflicts_with = "listen")]
    lan: bool,
    /// The address that a reverse proxy or a tunnel gives this server
    #[arg(long, value_name = "URL")]
    public_url: Option<Site>,
    /// The most rooms at once
    #[arg(long, value_name = "N", default_value = "1000", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_rooms: u32,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Print the link as JSON, and open no browser
    #[arg(long)]
    json: bool,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  nibbles-web completions bash > nibbles-web.bash")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    run(command_line::read(Cli::try_parse_from))
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(cli: Cli) -> Result {
    if let Some(Task::Completions { shell }) = cli.task {
        return command_line::complete(shell, Cli::command());
    }
    let address = if cli.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let mut options = Options::new(cli.listen.unwrap_or((address, Options::PORT).into()));
    (options.public_url, options.max_rooms) = (cli.public_url.clone(), cli.max_rooms as usize);
    let is_private = options.listen.ip().is_loopback() && cli.public_url.is_none();

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let stop = runtime.block_on(async { stop_signal() })?;
    let server = Server::start(options).map_err(|error| Failure::Other(error.to_string()))?;
    let (link, mut out) = (server.site().to_string(), io::stdout());
    if cli.json {
        write_json(&mut out, &serde_json::json!({ "link": link }))?;
    } else {
        if !is_private && out.is_terminal() && !environment::lacks_utf8() {
            print_qr_code(&link)?;
        }
        writeln!(out, "Nibbles is at {link}")?;
        warn(if is_private {
            "Only this machine can reach it: --lan lets friends in. Ctrl-C stops it."
        } else {
            "Ctrl-C stops it."
        });
    }
    if !cli.json && !cli.no_open && !environment::is_remote() {
        // With no browser, the link is on the screen.
        let _ = open::that_detached(server.local_site().to_string());
    }
    runtime.block_on(stop);
    Ok(())
}

/// In black on white whatever the terminal's colours, since not every camera reads it otherwise.
fn print_qr_code(link: &str) -> io::Result<()> {
    let code = QrCode::new(link).map(|code| code.render::<Dense1x2>().build()).unwrap_or_default();
    code.lines().try_for_each(|line| writeln!(io::stdout(), "\x1b[38;5;16;48;5;231m{line}\x1b[0m"))
}

/// The signals are caught from now on, though the future is awaited later.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use game_os::signals::{STOP_SIGNALS, unless_ignored};
    let listen = |number: i32| {
        let mut signal = tokio::signal::unix::signal(number.into())?;
        Ok(Box::pin(async move { signal.recv().await }))
    };
    let signals =
        unless_ignored(&STOP_SIGNALS).into_iter().map(listen).collect::<io::Result<Vec<_>>>()?;
    // There is none if all were ignored at the start.
    Ok(async {
        match signals.is_empty() {
            true => std::future::pending().await,
            false => _ = futures_util::future::select_all(signals).await,
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut signal = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = signal.recv().await })
}
