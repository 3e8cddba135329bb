//! `replay --verify`, `--json` and `--gif`.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
    time::Duration,
};

use nibbles_bots::StateLine;
use nibbles_core::{Replay, Status};
use nibbles_play::{
    Pace,
    text::{counted, joined},
};

use game_os::{Failure, Result, files::why_not_written, write_json};

use crate::{args::ReplayArgs, files, storage::DataFolder};

fn read(path: &Path) -> Result<Replay> {
    Ok(DataFolder::of_user().open(path, Pace::default())?.save().replay().clone())
}

/// Reading a replay is what verifies it, so this only has to report.
pub fn verify(path: &Path) -> Result {
    let replay = read(path)?;
    let (board, seed) = (replay.end().board(), replay.end().seed());
    let ending = match board.status() {
        _ if replay.forfeits().next().is_some() => {
            &format!("forfeited by worm {}", joined(replay.forfeits().map(|it| it + 1), " and "))
        }
        Status::Running => "unfinished",
        Status::Won if board.reached_goal() => "goal reached",
        Status::Won => "board filled",
        Status::Over => "game over",
    };
    let scores = joined(board.worms().map(|worm| worm.score()), "-");
    let ticks = counted(replay.ticks(), "tick");
    Ok(writeln!(io::stdout(), "Verified: seed {seed}, {ticks}, score {scores}, {ending}.")?)
}

pub fn print_states(args: &ReplayArgs) -> Result {
    let (replay, from) = (read(&args.file)?, args.from.unwrap_or(0));
    check_tick(&replay, args.from)?;
    let (last, time) =
        (replay.end().board().worms().len() - 1, Duration::from_millis(args.bot_time));
    let mut out = BufWriter::new(io::stdout().lock());
    let print = |line| write_json(&mut out, &line);
    match args.you {
        None => StateLine::of_replay(&replay, from).try_for_each(print)?,
        Some(you) if you <= last => {
            StateLine::sent_to(you, time, &replay, from).try_for_each(print)?
        }
        Some(you) => return Err(Failure::Usage(format!("--you {you}: the worms are 0 to {last}"))),
    }
    Ok(out.flush()?)
}

pub fn check_tick(replay: &Replay, from: Option<u64>) -> Result {
    let refusal = |tick| format!("--from {tick}: the ticks are 0 to {}", replay.ticks());
    from.filter(|&tick| tick > replay.ticks()).map(refusal).map(Failure::Usage).map_or(Ok(()), Err)
}

pub fn write_gif(path: &Path, out: &Path) -> Result {
    let game =
        DataFolder::of_user().open(path, files::read_settings()?.pace.unwrap_or_default())?;
    files::check_vacant(out)?;
    files::write_gif(game.save(), out)
        .map_err(|error| Failure::in_file(out, why_not_written(&error)))
}
