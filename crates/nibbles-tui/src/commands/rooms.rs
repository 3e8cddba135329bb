//! `host` and `join`. What can be checked is checked before the screen opens.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc,
    time::{Duration, Instant},
};

use game_os::{Failure, Result, printable};
use nibbles_bots::{Bot, Thinker, end_all};
use nibbles_play::{Incoming, Mirror, News, RoomRequest, Seat, Standing};
use nibbles_screens::{App, Destination, Effect, Input, Opening, Role, Settings};
use nibbles_web::Link;

use super::screen::Launch;
use crate::{
    args::{GuestArgs, HostArgs, JoinArgs},
    bots,
    network::Network,
    terminal,
};

fn failure(error: impl ToString) -> Failure {
    Failure::Other(error.to_string())
}

pub fn host(args: HostArgs, flags: Settings) -> Result {
    let mut launch = launch(&args.guest, flags)?;
    let setup = args.live.setup(&[Seat::You; 2], launch.pace)?;
    let request = RoomRequest::new(setup, args.live.game.rules.seed).map_err(Failure::usage)?;
    if has_screen(&args.guest) {
        launch.check_fit(request.setup())?;
    }
    launch.network.listen = args.listen.or(launch.network.listen);
    let (link, own_room) = match &args.server {
        Some(site) => (nibbles_web::create_room(site, &request), None),
        None => (launch.network.host(request.clone()), Some(Destination::Host(request.into()))),
    };
    enter(launch, link.map_err(failure)?, own_room, args.guest)
}

pub fn join(args: JoinArgs, flags: Settings) -> Result {
    let launch = launch(&args.guest, flags)?;
    args.link.check().map_err(failure)?;
    enter(launch, args.link, None, args.guest)
}

fn launch(guest: &GuestArgs, mut flags: Settings) -> Result<Launch> {
    flags.name = guest.name.clone().or(guest.bot.as_ref().map(|_| "Bot".into()));
    Launch::new(&guest.look.over(flags))
}

fn has_screen(guest: &GuestArgs) -> bool {
    guest.bot.is_none() || io::stdout().is_terminal()
}

fn enter(
    mut launch: Launch,
    link: Link,
    own_room: Option<Destination>,
    guest: GuestArgs,
) -> Result {
    let role = match (&guest.bot, guest.watch) {
        (Some(_), _) => Role::Bot,
        (_, true) => Role::Watcher,
        _ => Role::Player,
    };
    launch.app.open(
        Opening::Room(own_room.unwrap_or(Destination::Join(link.to_string())), role),
        Duration::ZERO,
    );
    launch.network.ready = Some(link);
    launch.network.player =
        guest.name.iter().chain(&guest.bot).map(|it| format!("{it}\n")).collect();
    let bots = Bot::numbered(guest.bot.as_slice()).map_err(bots::failure)?;
    if has_screen(&guest) {
        return launch.run(None, &bots);
    }
    terminal::on_stop(end_all)?;
    let result = seat_bot(launch.app, launch.network, &bots[0]);
    end_all();
    result
}

/// Plays with no screen until the room has gone, and prints the link and how each game ends.
fn seat_bot(mut app: App, mut network: Network, bot: &Bot) -> Result {
    let ((sender, inputs), clock, mut mirror) =
        (mpsc::sync_channel(256), Instant::now(), Mirror::watcher());
    let answers = sender.clone();
    let reply = move |question, answer| drop(answers.send(Input::Answer(question, answer)));
    let (thinker, mut told) = (Thinker::start(bot, false, reply).map_err(bots::failure)?, 0);
    loop {
        app.advance(clock.elapsed());
        for effect in app.take_effects() {
            match effect {
                Effect::Ask(question) => thinker.ask(question),
                effect if Network::is_for(&effect) => {
                    let sender = sender.clone();
                    let report = move |incoming| drop(sender.send(Input::Room(incoming)));
                    network
                        .perform(effect, report)
                        .into_iter()
                        .for_each(|it| app.handle(it, clock.elapsed()));
                }
                _ => {}
            }
        }
        let wait = app.deadline().map_or(Duration::MAX, |at| at.saturating_sub(clock.elapsed()));
        let Ok(input) = inputs.recv_timeout(wait) else { continue };
        let line = match &input {
            Input::Room(Incoming::Connected(link)) => Some(format!("In the room {link}")),
            Input::Room(Incoming::Failed(reason)) => return Err(failure(reason)),
            Input::Answer(_, Err(fault)) => Some(format!("{fault}.")),
            Input::Room(Incoming::Lost) => Some("The connection is lost. Trying again...".into()),
            Input::Room(Incoming::Message(text)) => {
                let (news, view) = (mirror.receive(text).map_err(failure)?, mirror.view());
                let is_full = view.seats.iter().all(|seat| seat.name.is_some() && !seat.away);
                if mirror.standing() == Standing::Replaced {
                    return Err(failure(
                        "this bot has joined again from elsewhere, and steers from there",
                    ));
                } else if news == News::Room && mirror.you().is_none() && is_full {
                    return Err(failure("no seat is free: ask the host for a room with more"));
                }
                let is_new = |_: &_| std::mem::replace(&mut told, view.games) < view.games;
                view.result
                    .as_ref()
                    .filter(is_new)
                    .map(|it| format!("Game {}: {}", view.games, it.headline))
            }
            _ => None,
        };
        line.map_or(Ok(()), |line| writeln!(io::stdout(), "{}", printable(&line)))?;
        app.handle(input, clock.elapsed());
    }
}
