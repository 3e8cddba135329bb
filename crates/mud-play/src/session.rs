//! One game at a table.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::time::Duration;

use mud_core::record::{Entry, Header};
use mud_core::{Match, RulesBuilder, Scorekeeper, Throw};

use crate::log::{Input, Log};
use crate::names::check_different;
use crate::options::comment_words;
use crate::{Correction, Identity, Options, PlayError, Sheet, Step};

/// How the next throw is to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thrower {
    /// By a computer: call [`Session::draw`].
    Computer,
    /// By a person: wait for a key, and call [`Session::draw`].
    Key,
    /// By a person: ask for the faces, and call [`Session::throw`].
    RealDice,
}

/// A game with its players, its throws and its score sheet.
///
/// It prints as a record with one more comment, and `parse` reads any record. The seed's dice go on
/// from where they stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub(crate) header: Header,
    pub(crate) options: Options,
    pub(crate) identity: Option<Identity>,
    pub(crate) keeper: Scorekeeper,
    sheet: Sheet,
    pub(crate) log: Log,
    /// Whether a record had a throw that the seed should have given and did not. Everyone has had
    /// real dice since.
    has_left_seed: bool,
    /// Each player's wins before this rematch.
    pub(crate) earlier_wins: Vec<u64>,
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
            header,
            options,
            identity: None,
            sheet: Sheet::new(players),
            log: Log::default(),
            has_left_seed: false,
            earlier_wins: vec![0; players],
        }
    }

    /// The next game for the same players: the next player starts, on the next seed and with no
    /// record or identity. The [`wins`](Self::wins) are carried over.
    #[must_use]
    pub fn rematch(&self) -> Session {
        let (rules, names) = (self.header.rules(), self.header.names());
        let rules = RulesBuilder::from(rules).first((rules.first() + 1) % names.len()).build();
        let header = rules.ok().and_then(|rules| Header::new(&rules, names).ok());
        let header = header.unwrap_or_else(|| self.header.clone());
        let seed = self.header.seed().map(|seed| seed.wrapping_add(1));
        let header = seed.into_iter().fold(header, Header::with_seed);
        let people = (0..names.len()).filter(|&player| self.is_person(player)).collect();
        let real_dice = self.has_real_dice();
        let options = Options { people, real_dice, record: None, ..self.options.clone() };
        Session { earlier_wins: self.wins(), ..Session::begin(header, options) }
    }

    /// The games that each player has won alone, over this one and those that it is a rematch of.
    pub fn wins(&self) -> Vec<u64> {
        let has_won = |player| u64::from(self.state().winners().eq([player]));
        (0..)
            .zip(&self.earlier_wins)
            .map(|(player, wins)| wins.saturating_add(has_won(player)))
            .collect()
    }

    /// The rules, the names and the seed.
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
        self.has_left_seed || self.options.people.contains(&player)
    }

    /// Whether anyone throws for themselves.
    pub fn has_people(&self) -> bool {
        (0..self.state().totals().len()).any(|player| self.is_person(player))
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

    /// The throws that stand, in order.
    pub fn throws(&self) -> Vec<Throw> {
        let mut throws = Vec::new();
        for step in self.steps() {
            match step {
                Step::Thrown(throw) => throws.push(throw),
                Step::Undone(_) => drop(throws.pop()),
                Step::Corrected(_) => {}
            }
        }
        throws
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
        Some(self.note(Input::Draw, Step::Thrown(throw)))
    }

    /// Plays the faces of a person's real dice.
    ///
    /// # Errors
    ///
    /// If the game is over or is not waiting for real dice, or there is not one real face for each
    /// free die.
    pub fn throw(&mut self, faces: &[u8]) -> Result<Step, PlayError> {
        match self.state().player().filter(|&player| self.uses_seed_for(player)) {
            Some(player) => Err(PlayError::NoRealDice(self.header.names()[player].clone())),
            None => self.enter(Entry::Throw(faces.into())),
        }
    }

    /// Plays a line of a record. A blank line or a comment gives `None`, unless it notes a
    /// correction.
    pub(crate) fn read_line(&mut self, line: &str) -> Result<Option<Step>, PlayError> {
        if let Some(entry) = Entry::parse(line)? {
            return self.enter(entry).map(Some);
        }
        self.identity = Identity::from_comment(line).transpose()?.or(self.identity);
        let mut words = comment_words(line);
        if words.next().is_some_and(|word| word.eq_ignore_ascii_case("mud-wins")) {
            let wins = words.map(|word| word.parse().ok()).collect::<Option<Vec<u64>>>();
            let wins = wins.filter(|wins| wins.len() == self.earlier_wins.len());
            self.earlier_wins = wins.ok_or(PlayError::Damaged("mud-wins"))?;
        }
        let correction = Correction::from_comment(line).filter(|it| it.fits(self));
        Ok(correction.map(|correction| self.note_correction(correction)))
    }

    /// Takes back whichever came last: a correction, or a person's throw and any by computers since.
    /// The seed will give the same dice again.
    ///
    /// # Errors
    ///
    /// If there is nothing to take back, or not all of it can be.
    pub fn undo(&mut self) -> Result<Vec<Step>, PlayError> {
        self.undo_correction().unwrap_or_else(|| {
            let last = self.keeper.undoable().position(|throw| self.is_person(throw.player()));
            (0..=last.ok_or(PlayError::NothingToUndo)?).map(|_| self.enter(Entry::Undo)).collect()
        })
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

    /// Plays an entry of a record, where a throw may be the seed's or a person's. If the seed should
    /// have given it and did not, the game goes on with real dice for everyone.
    pub(crate) fn enter(&mut self, entry: Entry) -> Result<Step, PlayError> {
        let step = match &entry {
            Entry::Undo => Step::Undone(self.keeper.undo().ok_or(PlayError::NothingToUndo)?),
            Entry::Throw(faces) => {
                let throw = self.state().clone().throw(faces)?;
                if let Some(drawn) = self.draw_from_seed() {
                    if drawn == throw {
                        return Ok(self.note(Input::Draw, Step::Thrown(throw)));
                    }
                    self.keeper.undo();
                    self.has_left_seed = true;
                }
                Step::Thrown(self.keeper.throw(faces)?)
            }
        };
        Ok(self.note(Input::Entry(entry), step))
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
        self.sheet.update(self.keeper.state());
        self.log.push(input);
        step
    }
}
