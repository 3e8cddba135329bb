//! One game at a table.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use mud_core::record::{Entry, Header, RecordError};
use mud_core::{Action, Change, Event, Match, Scorekeeper, Throw};

use crate::log::{Input, Log};
use crate::names::check_different;
use crate::rematch::EarlierWins;
use crate::{
    Command, CommandError, Correction, Identity, Options, PlayError, Sheet, Step, find_player,
};

/// How the next throw is to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thrower {
    /// By a computer: call [`Session::draw`].
    Computer,
    /// By a person: wait for a key, and call [`Session::draw`].
    Key,
    /// By a person: ask for the faces, and call [`Session::throw`] or [`Session::play_turn`].
    RealDice,
}

/// A game with its players, its throws and its score sheet.
///
/// It prints as a record with one more comment, and `parse` reads any record. The seed's dice go on
/// from where they stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub(crate) header: Header,
    pub(crate) names: Vec<String>,
    pub(crate) options: Options,
    pub(crate) identity: Option<Identity>,
    pub(crate) keeper: Scorekeeper,
    sheet: Sheet,
    pub(crate) log: Log,
    /// Whether a record had a throw that the seed should have given and did not. Everyone has had
    /// real dice since.
    has_left_seed: bool,
    pub(crate) earlier_wins: EarlierWins,
    /// The first version of the record's format that can hold the log.
    pub(crate) version: u32,
}

impl Session {
    /// A game before its first throw. With no seed and no people named, everyone throws real dice.
    ///
    /// # Errors
    ///
    /// If the options name a player who does not exist, dice are to be drawn with no seed, or
    /// people play and two of the names differ only in letter case or spelling.
    pub fn new(header: Header, options: Options) -> Result<Session, PlayError> {
        let options = options.checked(&header)?;
        if !options.people.is_empty() {
            check_different(header.names())?;
        }
        Ok(Session::begin(header, options))
    }

    /// The options must have been [checked](Options::checked).
    pub(crate) fn begin(header: Header, options: Options) -> Session {
        let (players, keeper) =
            (header.names().len(), Scorekeeper::new(Match::new(header.rules())));
        Session {
            keeper: header.seed().into_iter().fold(keeper, Scorekeeper::with_seed),
            names: header.names().into(),
            header,
            options,
            identity: None,
            sheet: Sheet::new(players),
            log: Log::default(),
            has_left_seed: false,
            earlier_wins: EarlierWins::default(),
            version: 1,
        }
    }

    /// Each player's name now, newcomers included.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The rules, the seed and those who began the game.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Which game this is, if it has been told.
    pub fn identity(&self) -> Option<Identity> {
        self.identity
    }

    /// Says which game this is.
    pub fn set_identity(&mut self, identity: Identity) {
        self.identity = Some(identity);
    }

    /// Whether the player throws for themselves.
    pub fn is_person(&self, player: usize) -> bool {
        let has_joined = (self.header.names().len()..self.names.len()).contains(&player);
        has_joined || self.has_left_seed || self.options.people.contains(&player)
    }

    /// Whether anyone throws for themselves.
    pub fn has_people(&self) -> bool {
        (0..self.names.len()).any(|player| self.is_person(player))
    }

    /// Whether people type their faces.
    pub fn has_real_dice(&self) -> bool {
        self.has_left_seed || self.options.real_dice
    }

    /// How the game was set up.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes [`Options::pace`], up to [`Options::MAX_PACE`].
    pub fn set_pace(&mut self, pace: Option<Duration>) {
        self.options.pace = pace.map(|pace| pace.min(Options::MAX_PACE));
    }

    /// Changes [`Options::record`].
    pub fn set_record(&mut self, path: Option<String>) {
        self.options.record = path;
    }

    /// The totals, and whose turn it is.
    pub fn state(&self) -> &Match {
        self.keeper.state()
    }

    /// What everyone has scored in each round.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Every step so far, to show a resumed game from its start.
    pub fn steps(&self) -> impl Iterator<Item = Step> + '_ {
        let mut again = self.unplayed();
        self.log.inputs().map_while(move |input| again.apply(input))
    }

    /// Whether this game has every step of `earlier`, and perhaps more.
    pub fn carries_on(&self, earlier: &Session) -> bool {
        let (ours, theirs) = (&self.header, &earlier.header);
        (ours.rules(), ours.seed()) == (theirs.rules(), theirs.seed())
            && self.steps().take(earlier.log.len()).eq(earlier.steps())
    }

    /// The events that stand, in order. A newcomer's has the name that they have now.
    pub fn events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        for step in self.steps() {
            match step {
                Step::Played(event) => events.push(event),
                Step::Undone(_) => drop(events.pop()),
                Step::Renamed(..) | Step::Corrected(_) => {}
            }
        }
        for Event { player, action, .. } in &mut events {
            if let Action::Change(Change::Join { name, .. }) = action {
                name.clone_from(&self.names[*player]);
            }
        }
        events
    }

    /// The last of the [events](Self::events), unless it is too far back to be undone.
    pub fn last_event(&self) -> Option<&Event> {
        self.keeper.undoable().next()
    }

    /// How the next throw is to be made, or `None` once the game is over.
    pub fn thrower(&self) -> Option<Thrower> {
        Some(match self.is_person(self.state().player()?) {
            false => Thrower::Computer,
            true if self.has_real_dice() => Thrower::RealDice,
            true => Thrower::Key,
        })
    }

    /// Throws the seed's dice. Returns `None` if the game is over, or is waiting for real dice.
    pub fn draw(&mut self) -> Option<Step> {
        let throw = self.draw_from_seed()?;
        Some(self.note(Input::Draw, Step::Played(throw.into())))
    }

    /// Plays the faces of a person's real dice.
    ///
    /// # Errors
    ///
    /// If the game is over or is not waiting for real dice, or there is not one real face for each
    /// free die.
    pub fn throw(&mut self, faces: &[u8]) -> Result<Step, PlayError> {
        self.enter_with_real_dice(Entry::Throw(faces.into()))
    }

    /// Plays a whole turn of a person's real dice, as from a paper score sheet.
    ///
    /// # Errors
    ///
    /// If the game is not waiting for real dice, or as for [`Match::play_turn`].
    pub fn play_turn(&mut self, points: u64) -> Result<Step, PlayError> {
        self.enter_with_real_dice(Entry::Turn(points))
    }

    /// Seats a person after the others, from this round on, with any points given. Someone who left
    /// comes back with their own.
    ///
    /// # Errors
    ///
    /// If the game is over or full, the name will not do, or that person is playing already.
    pub fn join(&mut self, name: &str, points: Option<u64>) -> Result<Step, PlayError> {
        let name = name.trim();
        self.enter(Entry::Change(match find_player(name, &self.names) {
            None => Change::Join { name: name.into(), points: points.unwrap_or(0) },
            Some(player) if points.is_some() && self.state().is_away(player) => {
                return Err(PlayError::HasPoints(self.names[player].clone()));
            }
            Some(player) => Change::Return { player },
        }))
    }

    /// Skips someone's turns from now on. Their scores stay, but they cannot win.
    ///
    /// # Errors
    ///
    /// If the game is over, they are not playing, or nobody else is.
    pub fn leave(&mut self, name: &str) -> Result<Step, PlayError> {
        let player =
            find_player(name.trim(), &self.names).ok_or(PlayError::NoSuchName(name.into()))?;
        self.enter(Entry::Change(Change::Leave { player }))
    }

    /// Makes this round the last. If nobody has thrown in it, the game ends now.
    ///
    /// # Errors
    ///
    /// If the game is over, or this has been done already.
    pub fn call_last_round(&mut self) -> Result<Step, PlayError> {
        self.enter(Entry::Change(Change::LastRound))
    }

    /// Takes back whichever came last: a correction, or what a person did and any throws by
    /// computers since. The seed will give the same dice again.
    ///
    /// # Errors
    ///
    /// If there is nothing to take back, or not all of it can be.
    pub fn undo(&mut self) -> Result<Vec<Step>, PlayError> {
        self.undo_correction().unwrap_or_else(|| {
            let last = self.keeper.undoable().position(|event| self.is_by_person(event));
            (0..=last.ok_or(PlayError::NothingToUndo)?).map(|_| self.enter(Entry::Undo)).collect()
        })
    }

    /// Whether [`undo`](Self::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        self.keeper.undoable().any(|event| self.is_by_person(event))
            || self.last_correction().is_some()
    }

    /// Plays a line of a record. A blank line or a comment gives `None`, unless it notes a
    /// correction.
    pub(crate) fn read_line(&mut self, line: &str) -> Result<Option<Step>, PlayError> {
        let typed = line.split('#').next().unwrap_or_default();
        match Entry::parse(line) {
            Ok(Some(entry)) => self.enter(entry).map(Some),
            Ok(None) => {
                self.identity = Identity::from_comment(line).transpose()?.or(self.identity);
                self.earlier_wins.read(line, self.header.names().len())?;
                let correction = Correction::from_comment(line).filter(|it| it.fits(self));
                Ok(correction.map(|correction| self.note_correction(correction)))
            }
            // A file that is written by hand may say these as people type them.
            Err(error @ RecordError::Face(_)) => {
                match Command::parse(typed, &self.names, self.state()) {
                    Ok(Command::Join(name, points)) => self.join(&name, points).map(Some),
                    Ok(Command::Leave(name)) => self.leave(&name).map(Some),
                    Err(meant @ CommandError::Meant(_)) => Err(meant.into()),
                    Ok(_) | Err(_) => Err(error.into()),
                }
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The same game before its first step.
    pub(crate) fn unplayed(&self) -> Session {
        Session::begin(self.header.clone(), self.options.clone())
    }

    /// Plays an input from a log, which cannot fail where it was first played.
    pub(crate) fn apply(&mut self, input: Input) -> Option<Step> {
        match input {
            Input::Draw => self.draw(),
            Input::Entry(entry) => self.enter(entry).ok(),
            Input::Correction(correction) => Some(self.note_correction(correction)),
        }
    }

    /// Plays an entry of a record, where a throw may be the seed's or a person's. If the seed
    /// should have given it and did not, the game goes on with real dice for everyone.
    pub(crate) fn enter(&mut self, entry: Entry) -> Result<Step, PlayError> {
        let is_seeds_turn = self.state().player().is_some_and(|it| self.uses_seed_for(it));
        let step = match &entry {
            Entry::Throw(faces) if is_seeds_turn => {
                let throw = self.state().clone().throw(faces)?;
                if self.keeper.draw().as_ref() == Some(&throw) {
                    return Ok(self.note(Input::Draw, Step::Played(throw.into())));
                }
                self.keeper.take_back();
                Step::Played(self.keeper.throw(faces)?.into())
            }
            Entry::Throw(faces) => Step::Played(self.keeper.throw(faces)?.into()),
            Entry::Turn(points) => Step::Played(self.keeper.play_turn(*points)?),
            Entry::Change(change @ Change::Join { name, .. }) => {
                Header::check_name(name, &self.names)?;
                let event = self.keeper.change(change)?;
                self.names.push(name.clone());
                Step::Played(event)
            }
            Entry::Change(change) => Step::Played(self.keeper.change(change)?),
            Entry::Undo => Step::Undone(self.keeper.take_back().ok_or(PlayError::NothingToUndo)?),
            Entry::Rename(player, name) => {
                Header::check_name(name, &self.names_but(*player)?)?;
                self.names[*player].clone_from(name);
                Step::Renamed(*player, name.clone())
            }
        };
        self.names.truncate(self.keeper.state().totals().len());
        self.has_left_seed |= is_seeds_turn && matches!(entry, Entry::Throw(_) | Entry::Turn(_));
        self.version = self.version.max(entry.version());
        Ok(self.note(Input::Entry(entry), step))
    }

    fn enter_with_real_dice(&mut self, entry: Entry) -> Result<Step, PlayError> {
        match self.state().player().filter(|&player| self.uses_seed_for(player)) {
            Some(player) => Err(PlayError::NoRealDice(self.names[player].clone())),
            None => self.enter(entry),
        }
    }

    /// Everyone's name but that of `player`, who must exist.
    pub(crate) fn names_but(&self, player: usize) -> Result<Vec<String>, PlayError> {
        let mut others = self.names.clone();
        (player < others.len())
            .then(|| others.remove(player))
            .ok_or(PlayError::NoSuchPlayer(player))?;
        Ok(others)
    }

    /// Only a throw can be a computer's doing, and a computer never joins.
    pub(crate) fn is_by_person(&self, event: &Event) -> bool {
        event.throw().is_none()
            || event.player >= self.header.names().len()
            || self.is_person(event.player)
    }

    pub(crate) fn note_correction(&mut self, correction: Correction) -> Step {
        self.note(Input::Correction(correction.clone()), Step::Corrected(correction))
    }

    pub(crate) fn uses_seed_for(&self, player: usize) -> bool {
        !(self.has_real_dice() && self.is_person(player))
    }

    fn draw_from_seed(&mut self) -> Option<Throw> {
        self.uses_seed_for(self.state().player()?).then(|| self.keeper.draw())?
    }

    fn note(&mut self, input: Input, step: Step) -> Step {
        self.sheet.update(&step, self.keeper.state());
        self.log.push(input);
        step
    }
}
