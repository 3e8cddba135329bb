//! What each message of a client does.

use alloc::format;
use core::time::Duration;

use rand_chacha::rand_core::Rng;

use super::{
    Outgoing, Room, Start,
    members::{Client, Member, Place},
    messages::{FromClient, FromServer, Join},
    records::Keeper,
};
use crate::{Command, Error, State, Viewer};

const MAX_WATCHERS: usize = 100;
/// How long everyone is warned of a start that the leader did not ask for.
const START_WARNING: Duration = Duration::from_secs(10);

impl Room {
    pub(super) fn obey(
        &mut self,
        client: u64,
        message: FromClient,
        now: Duration,
    ) -> Result<(), Error> {
        let (is_between_games, is_screening) =
            (self.games.is_between_games(), self.games.screening.is_some());
        match message {
            FromClient::Join(join) => return self.join(client, join, now),
            FromClient::Steer { command, tick } => return self.steer(client, &command, tick, now),
            FromClient::Ping {} => {
                self.send(client, &FromServer::Pong);
                return Ok(());
            }
            FromClient::Ready {} if is_screening => self.show(client, now, Viewer::play)?,
            FromClient::Pause {} if is_screening => {
                self.show(client, now, |viewer, _| viewer.pause())?
            }
            FromClient::Seek { tick } => {
                self.show(client, now, |viewer, now| viewer.seek(tick, now))?
            }
            FromClient::Away {} => self.members.client(client)?.is_unwatched = true,
            FromClient::Back {} => self.members.client(client)?.is_unwatched = false,
            FromClient::Rename { name } => {
                let member = self.member(client)?;
                self.members.rename(member, &name, self.games.setup());
            }
            FromClient::Ready {} if is_between_games => self.player(client)?.is_ready = true,
            FromClient::Ready {} => {
                self.player(client)?.is_idle = false;
                self.games.command(Command::Resume, now);
            }
            FromClient::Unready {} => {
                let leads = self.leads(client);
                let member = self.player(client)?;
                member.is_ready = false;
                let token = member.token.clone();
                self.start.take_if(|start| leads || start.asker == token);
            }
            FromClient::Start {} => self.start(client, now)?,
            FromClient::Pause {} => {
                self.player(client)?;
                if !self.games.setup().is_solo() {
                    return Err(Error::new("only someone who plays alone can pause"));
                }
                self.games.command(Command::Pause, now);
            }
            FromClient::Leave {} => {
                let member = self.member(client)?;
                self.members.all[member].leave();
            }
            FromClient::Remove { name } => self.remove(client, &name)?,
        }
        self.keep_to_the_limit(client);
        self.settle(now);
        Ok(())
    }

    fn show(
        &mut self,
        client: u64,
        now: Duration,
        change: impl FnOnce(&mut Viewer, Duration),
    ) -> Result<(), Error> {
        self.members.client(client)?;
        let screening = self.games.screening.as_mut();
        let screening =
            screening.ok_or_else(|| Error::new("`seek` is for a room that shows a replay"))?;
        let shown = screening.board().ticks();
        change(&mut screening.viewer, now);
        if screening.board().ticks() != shown {
            let state = State::exact(screening.board());
            self.send_to_all(&FromServer::State(state));
        }
        Ok(())
    }

    /// The place among the members of the one that this client speaks for.
    fn member(&mut self, client: u64) -> Result<usize, Error> {
        self.members.client(client)?;
        self.members.of_client(client).ok_or_else(|| Error::new("you are only watching"))
    }

    /// That member, if they have a seat.
    fn player(&mut self, client: u64) -> Result<&mut Member, Error> {
        let member = self.member(client)?;
        let member = Some(&mut self.members.all[member]).filter(|it| it.seat().is_some());
        member.ok_or_else(|| Error::new("you are only watching"))
    }

    fn leads(&self, client: u64) -> bool {
        self.members.leader().is_some_and(|leader| leader.client == Some(client))
    }

    fn join(&mut self, id: u64, join: Join, now: Duration) -> Result<(), Error> {
        let (own, watches) = (
            self.members.of_client(id),
            join.watch == Some(true) || self.games.screening.is_some(),
        );
        let keeper = join.keep.map(|keep| Keeper::new(keep, now)).transpose()?;
        let known = self.members.with_token(join.token.as_deref()).or(own);
        if self.games.is_private && known.is_none() && (watches || !self.members.all.is_empty()) {
            self.dismiss(id, "this room carries on one person's game, and is for them alone");
            return Ok(());
        }
        match own.map(|member| self.members.all[member].place) {
            Some(Place::Seat(_)) => return Err(Error::new("you have a seat already")),
            Some(Place::Waiting) if !self.has_a_seat_to_give(now) => {
                return Err(Error::new("no seat is free yet: you will be given the next"));
            }
            _ if watches && self.has_joined(id) => {
                return Err(Error::new("you are watching already"));
            }
            _ => {}
        }
        self.members.disconnect(id);
        self.members.clients.push(Client {
            id,
            wants_cues: join.cues == Some(true),
            keeper,
            ..Client::default()
        });

        let has_left =
            |member: &usize| matches!(self.members.all[*member].place, Place::Left { .. });
        let member = match watches {
            true => known.filter(has_left),
            false => Some(known.unwrap_or_else(|| {
                let token =
                    format!("{:016x}{:016x}", self.random.next_u64(), self.random.next_u64());
                self.members.enrol(token)
            })),
        };
        let older = member.and_then(|member| self.members.all[member].client);
        if let Some(mut member) = member {
            self.members.connect(member, id);
            if !watches {
                member = self.members.ask_for_a_seat(member, !self.games.is_between_games());
            }
            self.members.note_absences(now);
            self.seat_those_who_wait(now);
            let asked = join.name.filter(|name| !name.trim().is_empty());
            let name = asked.unwrap_or_else(|| self.members.all[member].name.clone());
            self.members.rename(member, &name, self.games.setup());
        }
        self.keep_to_the_limit(older.unwrap_or(id));

        let (games, view) = (self.view.games, self.view.clone());
        self.settle(now);
        let has_begun_a_game = self.view.games != games && self.games.screening.is_none();
        if self.has_joined(id) && !has_begun_a_game {
            if self.view == view {
                self.send(id, &FromServer::Room(view.into()));
            }
            if let Some(state) = self.board().map(State::exact) {
                self.send(id, &FromServer::State(state));
            }
            self.hand_over_records(now);
        }
        Ok(())
    }

    /// Turns this client away if it is one watcher too many.
    fn keep_to_the_limit(&mut self, client: u64) {
        if self.members.watchers() > MAX_WATCHERS {
            self.dismiss(
                client,
                &format!("the room is full: it has {MAX_WATCHERS} watchers, so try again later"),
            );
        }
    }

    fn dismiss(&mut self, client: u64, reason: &str) {
        self.members.disconnect(client);
        self.send(client, &FromServer::Error { error: reason.into() });
        self.outgoing.push(Outgoing::Close(client, reason.into()));
    }

    fn steer(
        &mut self,
        client: u64,
        command: &str,
        seen: Option<u64>,
        now: Duration,
    ) -> Result<(), Error> {
        let (worm, input) = (self.player(client)?.worm, command.parse().map_err(Error::new)?);
        self.board().ok_or_else(|| Error::new("no game has begun"))?;
        // A turn that was on its way as the game ended is no mistake.
        let Some(worm) = worm.filter(|_| !self.games.is_between_games()) else { return Ok(()) };
        if !self.members.steers(worm) {
            self.player(client)?.is_idle = false;
            self.members.client(client)?.is_unwatched = false;
            self.settle(now);
        }
        let phase = self.games.session.phase();
        let aim = self.games.steer(worm, input, seen, now);
        if let Some(aim) = aim.filter(|_| self.members.client(client).is_ok_and(|it| it.wants_cues))
        {
            self.send(client, &aim);
        }
        if self.games.session.phase() != phase {
            self.settle(now);
        }
        Ok(())
    }

    fn start(&mut self, client: u64, now: Duration) -> Result<(), Error> {
        let (leads, is_between_games) = (self.leads(client), self.games.is_between_games());
        let member = self.player(client)?;
        if !is_between_games {
            return Err(Error::new("a game is being played"));
        } else if !leads && !member.is_ready {
            return Err(Error::new(
                "only the first person in the room can start at once: say `ready` before `start`",
            ));
        }
        member.is_ready = true;
        let at = now.saturating_add(if leads { Duration::ZERO } else { START_WARNING });
        let asker = member.token.clone();
        if self.start.as_ref().is_none_or(|earlier| at < earlier.at) {
            self.start = Some(Start { at, asker });
        }
        Ok(())
    }

    fn remove(&mut self, client: u64, name: &str) -> Result<(), Error> {
        self.player(client)?;
        if !self.leads(client) {
            return Err(Error::new("only the leader can remove someone"));
        }
        let is_named =
            |it: &Member| it.name == name && it.client != Some(client) && it.is_in_the_room();
        let member = self.members.all.iter().position(is_named);
        let member =
            member.ok_or_else(|| Error::new(format!("nobody else here is called {name}")))?;
        if let Some(client) = self.members.all.remove(member).client {
            self.dismiss(client, "the leader has removed you from the room");
        }
        Ok(())
    }
}
