//! The players' names, ready to print.

use game_os::printable;
use mud_play::Session;
use unicode_width::UnicodeWidthStr;

use crate::terminal::{Ink, Look};
use crate::text::{NAME_COLUMNS, fit};

pub struct Names {
    /// It never shrinks, since the standings may lag behind a join that is undone.
    pub all: Vec<String>,
    pub look: Look,
}

impl Names {
    pub fn new(names: &[String], look: Look) -> Names {
        Names { all: names.iter().map(|name| printable(name)).collect(), look }
    }

    pub fn set(&mut self, player: usize, name: &str) {
        self.all.resize(self.all.len().max(player + 1), String::new());
        self.all[player] = printable(name);
    }

    /// Takes the names that the players have now.
    pub fn follow(&mut self, session: &Session) {
        session.names().iter().enumerate().for_each(|(player, name)| self.set(player, name));
    }

    /// The width of a column of names.
    pub fn columns(&self) -> usize {
        self.all.iter().map(|name| name.width()).max().unwrap_or(0).min(NAME_COLUMNS)
    }

    /// A name in its colour, in exactly `columns`.
    pub fn cell(&self, player: usize, columns: usize) -> String {
        self.look
            .paint(Ink::Player(player), fit(self.all.get(player).map_or("", |name| name), columns))
    }
}
