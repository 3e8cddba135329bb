//! A whole Nibbles frontend that reads lines and prints boards. It carries on the newest unfinished
//! game if there is one, and shares its saves and scores with `nibbles-tui`.
//!
//!     cargo run --example nibbles_lines

use std::{
    io::{self, Write},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant, UNIX_EPOCH},
};

use nibbles_play::{Archive, Command, Event, Folder, Phase, Session, Setup};

const HELP: &str = "Type up, down, left, right, click X Y, pause, pilot, restart, scores or quit.";

fn main() -> io::Result<()> {
    // On a thread of its own, so that the worm does not wait for a line.
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    play(Folder::of_user(), &lines, &mut io::stdout())
}

pub fn play(folder: Folder, lines: &Receiver<String>, out: &mut impl Write) -> io::Result<()> {
    let (mut archive, clock) = (Archive::new(folder), Instant::now());
    let library = archive.library();
    archive.tidy(&library);
    let mut session = match library.unfinished().first() {
        Some(entry) => Session::resume(entry.clone(), clock.elapsed()),
        None => Session::new(Setup::default(), None, rand::random(), clock.elapsed()),
    };
    writeln!(out, "{}{HELP}", session.round().board())?;

    let (mut shown, mut is_leaving) = (None, false);
    while !is_leaving {
        let phase = session.phase();
        if shown.replace(phase) != Some(phase) {
            writeln!(out, "{phase:?}")?;
        }
        let wait =
            session.deadline().map_or(Duration::MAX, |at| at.saturating_sub(clock.elapsed()));
        let command = match lines.recv_timeout(wait).as_deref().map(str::trim) {
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) | Ok("quit") => Some(Command::Leave),
            Ok("pause") if phase == Phase::Paused => Some(Command::Resume),
            Ok("pause") => Some(Command::Pause),
            Ok("pilot") => Some(Command::TogglePilot),
            Ok("restart") => Some(Command::Restart { random: rand::random() }),
            Ok("scores") => print_scores(&mut archive, out).map(|()| None)?,
            Ok(line) => match line.parse() {
                Ok(input) => Some(Command::Steer { player: 0, input }),
                Err(_) => writeln!(out, "{HELP}").map(|()| None)?,
            },
        };
        is_leaving = command == Some(Command::Leave);
        session.advance(clock.elapsed());
        if let Some(Err(refusal)) = command.map(|it| session.command(it, clock.elapsed())) {
            writeln!(out, "{refusal}")?;
        }

        for event in session.take_events() {
            let board = session.round().board();
            match event {
                Event::Ticked(_) => writeln!(out, "{board}Score {}", board.first_worm().score())?,
                Event::Store(change) => {
                    archive.submit(change, UNIX_EPOCH.elapsed().unwrap_or_default());
                }
                _ => {}
            }
        }
        if let Err(error) = archive.flush() {
            writeln!(out, "Could not save yet: {error}")?;
        }
    }
    Ok(())
}

fn print_scores(archive: &mut Archive<Folder>, out: &mut impl Write) -> io::Result<()> {
    for table in archive.library().tables() {
        let scores: Vec<u32> = table.iter().map(|entry| entry.save().score()).collect();
        writeln!(out, "{}: {scores:?}", table[0].save().setup().contest_name())?;
    }
    Ok(())
}
