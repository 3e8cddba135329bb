//! The screens, driven with a made-up clock.

mod company;
mod feel;
mod looks;
mod menu;
mod progress;
mod screens;

use std::time::Duration;

use crossterm::event::KeyCode;
use nibbles_core::{Arena, Level, Rules};
use nibbles_play::{Archive, Change, Cue, Entry, Save, Setup};
use ratatui::layout::{Position, Size};

use super::{App, Effect, Gesture, Opening, Preferences};
use crate::{
    choices::{Choice, Choices},
    keys::Keys,
    storage::{Folder, Job},
};

const STEP: Duration = Duration::from_millis(250);

struct Player {
    app: App,
    now: Duration,
}

fn setup(arena: Arena, seats: &str) -> Setup {
    let seats: Vec<_> = seats.split(',').map(|seat| seat.parse().unwrap()).collect();
    Setup::new(Rules::new(arena, seats.len()).unwrap()).with_seats(&seats).unwrap()
}

fn maze(name: &str) -> Arena {
    Level::built_in(name).unwrap().into_arena()
}

/// Eats the first piece, then runs into the left wall.
fn finished_game() -> Player {
    let mut player = Player::classic();
    player.keys("w").wait(6 * STEP).keys("a").wait(14 * STEP);
    player
}

fn menu_with_games() -> Player {
    let unfinished = Player::of(setup(maze("cross"), "you,you")).keys("d").wait(3 * STEP).quit();
    let mut player = Player::opening(Opening::Menu, false);
    player.having([unfinished, finished_game().quit(), finished_game().quit()]);
    player
}

impl Player {
    /// In the line look, which is the easier to read in a test.
    fn opening(opening: Opening, is_ascii: bool) -> Self {
        let letters = if is_ascii { "yes" } else { "no" };
        Self::with(opening, &[(Choice::Look, "line"), (Choice::Characters, letters)])
    }

    fn with(opening: Opening, given: &[(Choice, &str)]) -> Self {
        let mut choices = Choices::default();
        given.iter().for_each(|&(choice, word)| choices.give(choice, Some(word)));
        let preferences = Preferences {
            choices,
            keys: Keys::usual(Default::default()),
            maze_folder: "~/mazes".into(),
            is_muted: false,
            bots: 1,
            today: || "2027-01-01".parse().unwrap(),
            load_campaign: crate::stages::load,
            random: || 7,
            date: || Duration::from_secs(7200),
        };
        Self {
            app: App::new(opening, preferences, Size::new(80, 23)).unwrap(),
            now: Duration::ZERO,
        }
    }

    /// Gives it a library of these games.
    fn having(&mut self, games: impl IntoIterator<Item = Save>) -> &mut Self {
        let root = tempfile::tempdir().unwrap();
        let mut archive = Archive::new(Folder::at(root.path()));
        for (id, save) in (100..).zip(games) {
            archive.submit(Change::Keep(Box::new(Entry::new(save, id))), Duration::ZERO);
        }
        self.app.set_library(archive.library());
        self
    }

    fn of(setup: Setup) -> Self {
        Self::opening(Opening::Play(setup, None), false)
    }

    fn classic() -> Self {
        Self::of(setup(Arena::classic(), "you"))
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.app.handle(Gesture::Key(key), self.now);
        self
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| _ = self.press(KeyCode::Char(key)));
        self
    }

    fn click(&mut self, cell: Position) -> &mut Self {
        self.app.draw();
        self.app.handle(Gesture::Click(cell), self.now);
        self
    }

    fn click_on(&mut self, text: &str) -> &mut Self {
        let cell = self.find(text).unwrap_or_else(|| panic!("no {text} in\n{}", self.screen()));
        self.click(cell)
    }

    /// Lets time pass, waking the app exactly when it asks.
    fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        while let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= self.now) {
            self.app.advance(deadline);
        }
        self
    }

    fn screen(&mut self) -> String {
        let frame = self.app.draw();
        let line = |row: ratatui::layout::Rect| {
            row.positions().map(|at| frame[at].symbol()).collect::<String>()
        };
        frame.area.rows().map(|row| line(row).trim_end().to_owned() + "\n").collect()
    }

    fn find(&mut self, text: &str) -> Option<Position> {
        let column = |line: &str| Some(line[..line.find(text)?].chars().count() as u16);
        (0..)
            .zip(self.screen().lines())
            .find_map(|(row, line)| Some(Position::new(column(line)?, row)))
    }

    fn shows(&mut self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// The games that it has asked to keep, or else to drop.
    fn changes(&mut self) -> Vec<Change> {
        let change = |effect| match effect {
            Effect::Store(Job::Change(change)) => Some(change),
            _ => None,
        };
        self.app.take_effects().into_iter().filter_map(change).collect()
    }

    fn sounds(&mut self) -> Vec<Cue> {
        let cue = |effect| if let Effect::Sound(cue) = effect { Some(cue) } else { None };
        self.app.take_effects().into_iter().filter_map(cue).collect()
    }

    /// Quits, and gives the game as it was kept.
    fn quit(&mut self) -> Save {
        self.app.close();
        self.changes().pop().unwrap().entry().save().clone()
    }

    /// Quits, and gives the letters of the moves that were played.
    fn moves(&mut self) -> String {
        let text = self.quit().replay().to_string();
        text.lines()
            .skip_while(|&line| line != "moves")
            .skip(1)
            .take_while(|line| !line.starts_with("ticks"))
            .collect()
    }
}
