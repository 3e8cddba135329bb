//! The next game of an evening, and who has won how many.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use mud_core::RulesBuilder;
use mud_core::record::{Header, RecordError, comment_words, escape, unescape};

use crate::names::check_different;
use crate::{Options, PlayError, Session, find_player};

/// The games that were won before this one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct EarlierWins {
    /// By each player in the header. It is empty in an evening's first game.
    seated: Vec<u64>,
    /// By those who did not begin this game, under their names.
    absent: Vec<(String, u64)>,
}

impl Session {
    /// The names of those who have not left.
    pub fn line_up(&self) -> Vec<String> {
        let present = (0..self.names.len()).filter(|&player| !self.state().is_away(player));
        present.map(|player| self.names[player].clone()).collect()
    }

    /// The next game for the present [`line_up`](Self::line_up): the next player starts, on the
    /// next seed and with no record or identity. The [`wins`](Self::wins) are carried over.
    #[must_use]
    pub fn rematch(&self) -> Session {
        self.next_game(&self.line_up(), 1).unwrap_or_else(|_| self.unplayed())
    }

    /// A new game like this one, for one more person. It changes the line-up of a
    /// [`rematch`](Self::rematch); to change it in mid-game, [`join`](Self::join).
    ///
    /// # Errors
    ///
    /// If the table is full, the name will not do, or that person is there already.
    pub fn with_player(&self, name: &str) -> Result<Session, PlayError> {
        let names = [&self.names[..], &[name.trim().into()]].concat();
        check_different(&names)?;
        Ok(self.next_game(&names, 0)?)
    }

    /// A new game like this one, for one player fewer. Their wins are remembered.
    ///
    /// # Errors
    ///
    /// If there is no such player, or no other.
    pub fn without_player(&self, name: &str) -> Result<Session, PlayError> {
        let player =
            find_player(name.trim(), &self.names).ok_or(PlayError::NoSuchName(name.into()))?;
        Ok(self.next_game(&self.names_but(player)?, 0)?)
    }

    /// The games that each has won alone, over this one and those that it is a rematch of: first
    /// this game's players, and then any winners who are sitting it out.
    pub fn wins(&self) -> Vec<(String, u64)> {
        let EarlierWins { seated, absent } = &self.earlier_wins;
        let mut all = Vec::new();
        for (player, name) in self.names.iter().enumerate() {
            let has_won = self.state().winners().eq([player]) && self.state().round() > 0;
            all.push((
                name.clone(),
                seated.get(player).unwrap_or(&0).saturating_add(has_won.into()),
            ));
        }
        for (name, wins) in absent {
            match find_player(name, &self.names) {
                Some(player) => all[player].1 = all[player].1.saturating_add(*wins),
                None => all.push((name.clone(), *wins)),
            }
        }
        all
    }

    /// The start passes so many `places` down the table, and the seed goes up by as many.
    fn next_game(&self, names: &[String], places: usize) -> Result<Session, RecordError> {
        let (rules, count) = (self.header.rules(), self.names.len());
        let mut next =
            (places..places + count).map(|later| &self.names[(rules.first() + later) % count]);
        let first = next.find_map(|name| find_player(name, names)).unwrap_or(0);
        let rules = RulesBuilder::from(rules).players(names.len()).first(first).build()?;
        let seed = self.header.seed().map(|seed| seed.wrapping_add(places as u64));
        let header = seed.into_iter().fold(Header::new(&rules, names)?, Header::with_seed);

        let is_person =
            |&at: &usize| find_player(&names[at], &self.names).is_none_or(|it| self.is_person(it));
        let (people, real_dice) =
            ((0..names.len()).filter(is_person).collect(), self.has_real_dice());
        let mut next = Session::begin(
            header,
            Options { people, real_dice, record: None, ..self.options.clone() },
        );
        for (name, wins) in self.wins().into_iter().filter(|&(_, wins)| wins > 0) {
            match find_player(&name, names) {
                Some(player) => {
                    next.earlier_wins.seated.resize(names.len(), 0);
                    next.earlier_wins.seated[player] = wins;
                }
                None => next.earlier_wins.absent.push((name, wins)),
            }
        }
        Ok(next)
    }
}

impl EarlierWins {
    /// `# mud-wins 2 1`, and `# mud-won 3 Cy` for each who is absent.
    pub(crate) fn comments(&self) -> String {
        let seated: String = self.seated.iter().map(|wins| format!(" {wins}")).collect();
        let seated = (!seated.is_empty()).then(|| format!("# mud-wins{seated}\n"));
        let absent =
            self.absent.iter().map(|(name, wins)| format!("# mud-won {wins} {}\n", escape(name)));
        seated.into_iter().chain(absent).collect()
    }

    /// Takes in a line, if it is one of those [comments](Self::comments).
    pub(crate) fn read(&mut self, line: &str, players: usize) -> Result<(), PlayError> {
        let mut words = comment_words(line);
        match words.next().map(str::to_ascii_lowercase).as_deref() {
            Some("mud-wins") => {
                let wins = words.map(|word| word.parse().ok()).collect::<Option<Vec<u64>>>();
                self.seated =
                    wins.filter(|it| it.len() == players).ok_or(PlayError::Damaged("mud-wins"))?;
            }
            Some("mud-won") => {
                let wins = words.next().and_then(|word| word.parse().ok());
                let name =
                    unescape(&words.collect::<Vec<_>>().join(" ")).ok().filter(|it| !it.is_empty());
                self.absent.push(name.zip(wins).ok_or(PlayError::Damaged("mud-won"))?);
            }
            _ => {}
        }
        Ok(())
    }
}
