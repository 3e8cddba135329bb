//! Setting a table up: who plays, for how long and with which dice.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use mud_core::record::{Header, RecordError};
use mud_core::{Rules, RulesBuilder};

use crate::names::check_different;
use crate::{Options, PlayError, Session, find_player};

/// What people choose before an evening's first game.
///
/// ```
/// use mud_core::Rules;
/// use mud_play::Table;
///
/// let mut table = Table::offered(Rules::classic(3)?, None);
/// table.seat(vec!["Ann".into()])?;
/// assert_eq!(table.start(7)?.names(), ["Ann", "Computer"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The people's names, in the order of play.
    pub people: Vec<String>,
    /// How many computers throw after them.
    pub computers: usize,
    /// The rules, but for the number of players.
    pub rules: Rules,
    /// Whether people type the faces of real dice.
    pub real_dice: bool,
}

impl Table {
    /// What to offer: last time's players, goal and dice under today's house rules, or else one
    /// person against a computer.
    pub fn offered(rules: Rules, last_time: Option<&Session>) -> Table {
        let Some(last) = last_time.filter(|last| last.has_people()) else {
            return Table { people: vec!["You".into()], computers: 1, rules, real_dice: false };
        };
        let people = (0..last.names.len()).filter(|&player| last.is_person(player));
        let people: Vec<String> = people.map(|player| last.names[player].clone()).collect();
        let as_long = RulesBuilder::from(&rules).goal(last.header.rules().goal()).build();
        let computers = last.names.len() - people.len();
        Table {
            people,
            computers,
            rules: as_long.unwrap_or(rules),
            real_dice: last.has_real_dice(),
        }
    }

    /// Seats these people. If they are not the same as before, one alone gets a computer to play
    /// against, and several get none.
    ///
    /// # Errors
    ///
    /// If two of the names are one person's.
    pub fn seat(&mut self, people: Vec<String>) -> Result<(), RecordError> {
        check_different(&people)?;
        if people != self.people {
            self.computers = usize::from(people.len() == 1);
        }
        self.people = people;
        Ok(())
    }

    /// The first game. It uses the `seed` only if some dice are to be drawn.
    ///
    /// # Errors
    ///
    /// If there are too many players or none, or a name will not do.
    pub fn start(&self, seed: u64) -> Result<Session, PlayError> {
        let alone = (self.computers == 1).then(|| "Computer".into());
        let numbered = (1..=2 * Rules::MAX_PLAYERS).map(|number| format!("Computer {number}"));
        let free =
            alone.into_iter().chain(numbered).filter(|it| find_player(it, &self.people).is_none());
        let names: Vec<String> =
            self.people.iter().cloned().chain(free.take(self.computers)).collect();

        let rules = RulesBuilder::from(&self.rules).players(names.len()).build();
        let header = Header::new(&rules.map_err(RecordError::from)?, names)?;
        let needs_seed = !self.real_dice || self.computers > 0;
        let options = Options {
            real_dice: self.real_dice,
            table: true,
            ..Options::drawn_dice(0..self.people.len())
        };
        Session::new(if needs_seed { header.with_seed(seed) } else { header }, options)
    }
}
