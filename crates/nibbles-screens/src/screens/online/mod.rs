//! The screen of a room on a server: its lobby, and then its games.

mod actions;
mod lobby;
mod view;

use std::{mem, time::Duration};

use nibbles_core::{Board, Click};
use nibbles_play::{
    Change, Command, Entry, Event, Incoming, Mirror, News, RoomCommand, RoomPhase, SeatView,
    Standing, printable,
};
use ratatui::layout::Size;

use super::{
    Farewell, Known, Outbox, Request, Screen, live::Viewport, naming::NamePrompt, page, panel,
};
use crate::{
    Effect, Input, Key, Question, Role,
    choices::Choices,
    draw::{Canvas, Theme, needed_size},
    keys::Action,
    random::Random,
};

/// How long a bot leaves a game's end on show before it is ready for the next.
const BOT_REST: Duration = Duration::from_secs(3);

pub struct Online {
    mirror: Mirror,
    role: Role,
    is_host: bool,
    connection: Connection,
    /// With its QR code.
    link: Option<(String, String)>,
    /// Whether the lobby is on show between games, instead of the last board.
    shows_lobby: bool,
    viewport: Viewport,
    random: Random,
    mute_label: &'static str,
    /// The number of the game that is being played or watched here.
    seen: Option<u64>,
    /// The games that have ended, and whose replays have not come.
    unkept: Vec<u64>,
    /// When a bot will say that it is ready.
    ready_at: Option<Duration>,
    /// The last action, if it was only warned of. The same again goes ahead.
    warned_of: Option<Action>,
    /// The seat that is picked in the lobby, if it is not this player's own.
    picked: Option<usize>,
    prompt: Option<NamePrompt>,
}

#[derive(PartialEq)]
enum Connection {
    Opening,
    Open,
    Lost,
    /// With the reason.
    Failed(String),
}

impl Online {
    pub fn new(role: Role, is_host: bool, name: &str, random: Random) -> Self {
        Self {
            mirror: if role == Role::Watcher { Mirror::watcher() } else { Mirror::player(name) },
            role,
            is_host,
            connection: Connection::Opening,
            link: None,
            shows_lobby: false,
            viewport: Viewport::default(),
            random,
            mute_label: "",
            seen: None,
            unkept: Vec::new(),
            ready_at: None,
            warned_of: None,
            picked: None,
            prompt: None,
        }
    }

    fn phase(&self) -> RoomPhase {
        self.mirror.view().phase
    }

    fn is_between_games(&self) -> bool {
        matches!(self.phase(), RoomPhase::Lobby | RoomPhase::Ended)
    }

    fn seat(&self) -> Option<&SeatView> {
        self.mirror.view().seats.get(self.mirror.you()?)
    }

    /// The board, unless the lobby is on show.
    fn board(&self) -> Option<&Board> {
        let has_failed = matches!(self.connection, Connection::Failed(_));
        self.mirror.board().filter(|_| !has_failed && !self.shows_lobby)
    }

    /// The living worm that this keyboard steers.
    fn own_worm(&self) -> Option<nibbles_core::Worm<'_>> {
        let steers = self.role == Role::Player && !self.is_between_games();
        self.mirror.board()?.worm(self.mirror.you()?).filter(|worm| steers && worm.is_alive())
    }

    fn is_solo(&self) -> bool {
        let people = self.mirror.view().seats.iter().filter(|seat| seat.pilot.is_none());
        self.seat().is_some() && people.count() == 1
    }

    /// Nothing is sent without a connection, and the player is told so.
    fn send_text(&self, text: String, out: &mut Outbox<'_>) {
        match self.connection {
            Connection::Open => out.effect(Effect::Send(text)),
            Connection::Opening | Connection::Lost => out.notify(view::LOST),
            Connection::Failed(_) => {}
        }
    }

    fn send(&self, command: RoomCommand, out: &mut Outbox<'_>) {
        self.send_text(self.mirror.message(command), out);
    }

    fn fail(&mut self, reason: String, out: &mut Outbox<'_>) {
        self.connection = Connection::Failed(sentence(&reason));
        out.effect(Effect::Disconnect);
    }

    fn hear(&mut self, news: News, now: Duration, out: &mut Outbox<'_>) {
        match news {
            News::Seated => {
                let token = self.mirror.token().map(|token| Effect::KeepToken(token.into()));
                token.into_iter().for_each(|token| out.effect(token));
                if self.mirror.standing() == Standing::Replaced {
                    out.notify(view::REPLACED);
                    self.mirror.set_watching(true);
                }
            }
            News::Room => {
                let games = self.mirror.view().games;
                // A lost connection may have hidden the end of a game, and the start of the next.
                let playing = (!self.is_between_games()).then_some(games);
                if let Some(ended) =
                    mem::replace(&mut self.seen, playing).filter(|&it| Some(it) != playing)
                {
                    self.unkept.push(ended);
                    out.effect(Effect::FetchReplay(ended));
                }
                let is_late = playing.is_none() && self.seat().is_some_and(|seat| !seat.ready);
                if self.role == Role::Bot && is_late {
                    self.ready_at.get_or_insert(if games == 0 {
                        now
                    } else {
                        now.saturating_add(BOT_REST)
                    });
                }
            }
            News::Board => {
                (self.shows_lobby, self.prompt) = (false, None);
                self.viewport.moments.clear();
                self.ask_bot(out);
            }
            News::Ticked(tick, cue) => {
                let events = [Event::Ticked(tick)].into_iter().chain(cue.map(Event::Cue));
                events.for_each(|event| self.viewport.react(&event, now, out));
                self.ask_bot(out);
            }
            News::Refused(reason) => out.notify(sentence(&reason)),
            News::Nothing => {}
        }
    }

    fn ask_bot(&self, out: &mut Outbox<'_>) {
        if let (Role::Bot, Some(worm), Some(board)) =
            (self.role, self.mirror.you(), self.mirror.board())
            && !self.is_between_games()
        {
            let (game, board) = (self.mirror.view().games, board.clone());
            let time = self.mirror.time_to_steer();
            out.effect(Effect::Ask(
                Question { bot: 0, worm, game, seed: None, board, time }.into(),
            ));
        }
    }
}

/// A reason as a sentence of its own.
fn sentence(reason: &str) -> String {
    let mut letters = reason.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

impl Screen for Online {
    fn refresh(&mut self, choices: &Choices, known: &Known) {
        (self.mute_label, self.viewport.is_newcomer) = (choices.mute_label(), known.is_newcomer());
    }

    fn needed_size(&self, theme: Theme) -> Size {
        self.board().map_or(page::NEEDED, |board| needed_size(board.rules().arena(), theme))
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Some(game) = self.board().and(view::live(&self.mirror, self.role == Role::Player))
        else {
            return self.draw_lobby(canvas);
        };
        let mut scene = self.viewport.scene(game, canvas.theme, canvas.keys);
        self.add_to(&mut scene, canvas.keys);
        scene.draw(canvas);
    }

    fn take_key(&mut self, key: Key, _: Duration, out: &mut Outbox<'_>) -> bool {
        self.type_name(key, out)
    }

    fn objects_to(&mut self, leaving: Action, out: &mut Outbox<'_>) -> bool {
        self.loss_on_leaving().is_some_and(|loss| self.warns(leaving, loss, out))
    }

    fn act(&mut self, action: Action, _: Duration, out: &mut Outbox<'_>) {
        self.obey(action, out);
    }

    fn takes_clicks(&self, now: Duration) -> bool {
        view::live(&self.mirror, false).is_none_or(|it| self.viewport.takes_clicks(it.phase, now))
    }

    fn click_in_plot(&mut self, click: Click, now: Duration, out: &mut Outbox<'_>) {
        let game = view::live(&self.mirror, self.role == Role::Player);
        match game.and_then(|game| self.viewport.click(&game, click, now)) {
            Some(Command::Steer { input, .. }) => self.send(RoomCommand::Steer(input), out),
            Some(_) => self.act(Action::Pause, now, out),
            None => {}
        }
    }

    fn receive(&mut self, input: Input, now: Duration, out: &mut Outbox<'_>) {
        match input {
            _ if matches!(self.connection, Connection::Failed(_)) => {}
            Input::Room(Incoming::Connected(link)) => {
                (self.connection, self.link) =
                    (Connection::Open, Some((link.clone(), lobby::qr_code(&link))));
                self.send(RoomCommand::Join, out);
            }
            Input::Room(Incoming::Message(text)) => match self.mirror.receive(&text) {
                Ok(news) => self.hear(news, now, out),
                Err(error) => {
                    self.fail(format!("the server sent nonsense ({error}): check the link"), out)
                }
            },
            Input::Room(Incoming::Replay(game, replay)) => {
                match replay.and_then(|it| self.mirror.save(&it).map_err(|it| it.to_string())) {
                    Ok(save) => {
                        self.unkept.retain(|&unkept| unkept != game);
                        let entry = Entry::new(save, self.random.next());
                        out.effect(Effect::Store(Change::Keep(entry.into())));
                    }
                    Err(reason) => out.notify(format!("Game {game} is not kept: {reason}.")),
                }
            }
            Input::Room(Incoming::Token(token)) => self.mirror.set_token(token),
            Input::Room(Incoming::Lost) => self.connection = Connection::Lost,
            Input::Room(Incoming::Failed(reason)) => self.fail(reason, out),
            Input::Answer(question, _) if question.game != self.mirror.view().games => {}
            Input::Answer(_, Ok(input)) => self.send(RoomCommand::Steer(input), out),
            Input::Answer(question, Err(fault)) => {
                out.notify(format!("{fault}."));
                out.request(Request::BotFault(format!("Game {}: {fault}.", question.game)));
            }
            _ => {}
        }
    }

    fn deadline(&self) -> Option<Duration> {
        self.viewport.moments.deadline_or(self.ready_at)
    }

    fn advance(&mut self, now: Duration, out: &mut Outbox<'_>) {
        self.viewport.moments.advance(now);
        if self.ready_at.take_if(|at| *at <= now).is_some() && self.is_between_games() {
            self.send(RoomCommand::Ready, out);
        }
    }

    fn is_mid_game(&self) -> bool {
        self.connection == Connection::Open
            && matches!(self.phase(), RoomPhase::Countdown | RoomPhase::Playing)
    }

    fn pause(&mut self, _: Duration, out: &mut Outbox<'_>) {
        if self.is_mid_game() && self.is_solo() && self.role == Role::Player {
            self.send(RoomCommand::Pause, out);
        }
    }

    fn close(&mut self, _: Duration, out: &mut Outbox<'_>) {
        if self.connection == Connection::Open && self.seat().is_some() {
            self.send(RoomCommand::Leave, out);
        }
        out.effect(Effect::Disconnect);
        let view = self.mirror.view();
        if view.games > 0 {
            let wins = panel::each(&view.names(), view.players().iter().map(|it| it.wins));
            let lost = self.unkept.iter().map(|game| format!(" Game {game} could not be kept."));
            let line =
                printable(&format!("Nibbles, games won: {wins}.")) + &String::from_iter(lost);
            out.request(Request::Farewell(Farewell { line, can_resume: false, was_played: true }));
        }
    }
}
