//! `replay --verify`, `--json` and `--gif`.

use std::{
    io::{self, BufWriter, Write},
    path::Path,
};

use nibbles_bots::StateLine;
use nibbles_core::{Replay, Status};
use nibbles_play::{
    Pace,
    text::{counted, joined},
};

use game_os::{Failure, Result, files::why_not_written, write_json};

use crate::{files, storage::Folder};

fn read(path: &Path) -> Result<Replay> {
    Ok(Folder::of_user().open(path, Pace::default())?.save().replay().clone())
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

pub fn print_states(path: &Path) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    StateLine::of_replay(&read(path)?).try_for_each(|line| write_json(&mut out, &line))?;
    Ok(out.flush()?)
}

pub fn write_gif(path: &Path, out: &Path) -> Result {
    let game = Folder::of_user().open(path, files::read_settings()?.pace.unwrap_or_default())?;
    files::check_vacant(out)?;
    files::write_gif(game.save(), out)
        .map_err(|error| Failure::in_file(out, why_not_written(&error)))
}
