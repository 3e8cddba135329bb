//! What `simulate` and `tournament` share: their flags, a progress bar, and stopping on a signal.

use std::{
    io::{self, StdoutLock, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use game_os::{Failure, Result, printable, warn, write_json};
use indicatif::{ProgressBar, ProgressStyle};
use nibbles_bots::{Contest, Entrant, Forfeit, Notice, Report};
use nibbles_core::Rules;
use nibbles_pilot::PilotKind;
use nibbles_play::{
    Seat,
    text::{counted, joined},
};
use serde::Serialize;

use crate::{args::ContestArgs, bots, terminal};

/// How long a signal waits for the bots to end and the results to be printed.
const REPORT_TIME: Duration = Duration::from_secs(10);

impl ContestArgs {
    /// `flag` is the one that named the seats.
    pub fn contest(&self, flag: &str, seats: &[Seat], rules: &Rules) -> Result<Contest> {
        let mut bots = bots::for_seats(seats, &self.bots)?;
        for (place, name) in self.bot_names.iter().enumerate() {
            let bot = bots.get_mut(place).ok_or(Failure::usage("each --bot-name needs a --bot"))?;
            *bot = bot.clone().with_name(name).map_err(bots::failure)?;
        }
        let mut bots = bots.into_iter().map(Entrant::Bot);
        let entrant = |seat: &Seat| match seat {
            Seat::Pilot(kind) => Ok(Entrant::Pilot(*kind)),
            Seat::Bot => Ok(bots.next().expect("they were counted")),
            _ => Err(Failure::Usage(format!(
                "{flag} {seat}: only pilots and bots can play here: {}, bot",
                joined(PilotKind::ALL, ", ")
            ))),
        };
        let entrants: Vec<_> = seats.iter().map(entrant).collect::<Result<_>>()?;
        let contest = Contest::new(rules, entrants, self.games)
            .with_max_ticks(self.max_ticks)
            .with_bot_time(Duration::from_millis(self.bot_time))
            .with_threads(self.threads.map(usize::from));
        Ok(match &self.record {
            Some(folder) if self.resume => contest.resuming(folder),
            Some(folder) => contest.with_recording(folder),
            None => contest,
        })
    }

    /// Plays a contest, and prints its report as JSON or as `describe` does. After a signal, it
    /// prints what there is, and the program then dies of that signal.
    pub fn run<T>(
        &self,
        ascii: bool,
        play: impl FnOnce(
            Arc<AtomicBool>,
            &(dyn Fn(Notice) + Sync),
        ) -> Result<Report<T>, nibbles_bots::Error>,
        describe: impl FnOnce(&mut StdoutLock, &Report<T>) -> io::Result<()>,
    ) -> Result
    where
        Report<T>: Serialize,
    {
        let (stop, (has_printed, printed)) =
            (Arc::new(AtomicBool::new(false)), mpsc::channel::<()>());
        let on_signal = Arc::clone(&stop);
        terminal::on_stop(move || {
            on_signal.store(true, Relaxed);
            let _ = printed.recv_timeout(REPORT_TIME);
            nibbles_bots::end_all();
        })?;
        let progress = progress_bar(ascii);
        let report = play(Arc::clone(&stop), &|notice| match notice {
            Notice::Progress { played, games } => progress.update(|bar| {
                bar.set_len(games);
                bar.set_pos(played);
            }),
            notice => progress.suspend(|| warn(notice)),
        });
        progress.finish_and_clear();
        let result = report.map_err(bots::failure).and_then(|it| Ok(self.print(&it, describe)?));
        drop(has_printed);
        while stop.load(Relaxed) {
            thread::park();
        }
        result
    }

    fn print<T>(
        &self,
        report: &Report<T>,
        describe: impl FnOnce(&mut StdoutLock, &Report<T>) -> io::Result<()>,
    ) -> io::Result<()>
    where
        Report<T>: Serialize,
    {
        let (played, games, mut out) = (report.played, report.games, io::stdout().lock());
        if played < games {
            let advice = if self.record.is_some() { " Carry on with --resume." } else { "" };
            warn(format_args!("Interrupted after {played} of {}.{advice}", counted(games, "game")));
        }
        if self.json {
            return write_json(&mut out, report);
        }
        describe(&mut out, report)?;
        for Forfeit { entrant, games, seed, tick, message, .. } in &report.forfeits {
            let (name, games) = (report.entrants[*entrant].name(), counted(*games, "game"));
            let did = printable(message);
            writeln!(out, "\n{name} forfeited {games}. On seed {seed}, at tick {tick}, it {did}.")?;
        }
        if played < games {
            writeln!(out, "\nThe run is incomplete: only the games that were finished count.")?;
        }
        Ok(())
    }
}

fn progress_bar(ascii: bool) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let style = style.expect("it is valid").progress_chars(if ascii { "#-" } else { "█░" });
    ProgressBar::no_length().with_style(style)
}
