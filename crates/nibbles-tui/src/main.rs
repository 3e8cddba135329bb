//! Nibbles in the terminal. Every rule is in `nibbles-core`, the way that people play is in
//! `nibbles-play`, and the screens are in `nibbles-screens`. This program reads arguments and keys,
//! paints frames, makes sound, keeps files and runs bots.
//!
//! # How it differs from the original game
//!
//! - **Keys** steer as well as clicks: the arrows, WASD, hjkl and 8456.
//! - **A countdown** of under three seconds comes before the first move. Steering cuts it short.
//! - **It can pause**, and does so by itself when the window loses focus or shrinks, and when a
//!   key next to WASD may have been a slip. A moment's warning follows a pause, and the click that
//!   ends one does not steer.
//! - **It can be restarted** at any time, or left and carried on later.
//! - **The worm can be handed to a pilot**, and only then can the step time change in mid-game.
//! - **Quick turns are queued**, three at most, and played one a tick. A click replaces them.
//! - **Steering straight back is ignored**, unless `--reversal crash` is given.
//! - **The head may enter the point that the tail is leaving**, and a full board is a win.
//! - **The step time is optional**: it is 0.25 seconds unless it is given.
//! - **The plot is as large as the window allows.** Below 80 by 23 it may lose the numbers on its
//!   axes, or be narrower than it is tall. Clicks are still measured in grid units.
//! - **The worm's line is thick** where the terminal has colour. `--look line` draws it thin.
//! - **A click and a wall that is near are marked**, and eating, crashing and winning have brief
//!   effects. A newcomer is shown the four sectors that a click chooses between.
//! - **A seed that is played again has a ghost** of its best run, which touches nothing.
//! - **Options**, all off by default: other sizes, wrapping edges, mazes, portals, several foods,
//!   more growth, a bonus, a goal, speeding up, up to four worms, and pilots or bots to steer them.
//! - **Extras** that change no rule: a menu, seeds, sound, themes, replays, GIFs, saves, named high
//!   scores, matches, a campaign, a daily game, and rooms on a network.

mod args;
mod bots;
mod clock;
mod commands;
mod files;
#[cfg(feature = "network")]
mod network;
mod sound;
mod storage;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    match commands::run(args::Cli::from_command_line()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
