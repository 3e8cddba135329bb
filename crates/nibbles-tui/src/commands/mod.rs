//! What the command line can ask for.

mod contest;
mod listings;
mod pipe;
mod replay;
#[cfg(feature = "network")]
mod rooms;
mod scores;
mod screen;
mod simulate;
mod tournament;

use game_os::{Failure, Result, command_line, environment};
use nibbles_play::{Campaign, Daily};
use nibbles_screens::Settings;
use screen::Launch;

use crate::{
    args::{Cli, ReplayArgs, Task},
    clock, files,
};

pub fn run(Cli { task, play, look, ascii }: Cli) -> Result {
    let mut flags = look.over(Settings::default());
    (flags.ascii, flags.bots) = (ascii.then_some(true), Some(play.bots.len()));
    flags.network = Some(cfg!(feature = "network"));
    let ascii = ascii || environment::needs_ascii();
    match task {
        None => Launch::new(&flags)?.play(play),
        Some(_) if play.names_a_game() || play.resume.is_some() || !play.bots.is_empty() => {
            Err(Failure::usage("a command comes before its flags, and takes no T"))
        }
        Some(Task::Replay(ReplayArgs { file, gif: Some(out), .. })) => {
            replay::write_gif(&file, &out)
        }
        Some(Task::Replay(args)) if args.verify => replay::verify(&args.file),
        Some(Task::Replay(args)) if args.json => replay::print_states(&args),
        Some(Task::Replay(args)) => {
            Launch::new(&args.look.over(flags))?.watch(&args.file, args.from)
        }
        #[cfg(feature = "network")]
        Some(Task::Host(args)) => rooms::host(args, flags),
        #[cfg(feature = "network")]
        Some(Task::Join(args)) => rooms::join(args, flags),
        Some(Task::Pipe(args)) => pipe::run(args),
        Some(Task::Simulate(args)) => simulate::run(&args, ascii),
        Some(Task::Tournament(args)) => tournament::run(&args, ascii),
        Some(Task::Campaign(args)) => {
            let campaign = match &args.folder {
                Some(folder) => {
                    Campaign::from_folder(folder, files::warning).map_err(Failure::other)?
                }
                None => Campaign::built_in(),
            };
            if args.list {
                return listings::campaign(&campaign, args.folder.as_deref(), args.json);
            }
            flags.difficulty = args.difficulty;
            Launch::new(&args.look.over(flags))?.campaign(campaign, &args)
        }
        Some(Task::Daily(args)) => match args.date.map_or_else(clock::today, Daily::date) {
            date if args.json => listings::daily(date),
            date => Launch::new(&args.look.over(flags))?.daily(date),
        },
        Some(Task::Scores { json }) => scores::run(json),
        Some(Task::Completions { shell }) => command_line::complete(shell, Cli::definition()),
    }
}
