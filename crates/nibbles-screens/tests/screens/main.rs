//! The screens, driven with a made-up clock.

mod company;
mod effects;
mod feel;
mod looks;
mod menu;
mod progress;
mod screens;

use std::{convert::Infallible, time::Duration};

use nibbles_core::{Arena, Level, Rules};
use nibbles_play::{Archive, Change, Cue, Entry, Save, Setup, Shelf, Store};
use nibbles_screens::{App, Effect, Input, Key, Memory, Opening, Settings};
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
};

/// The settings for the line look, which is the easier to read in a test.
const LINE: &str = "look = 'line'";
const ASCII: &str = "ascii = true";
const STEP: Duration = Duration::from_millis(250);
const COUNTDOWN: Duration = Duration::from_millis(2400);

struct Player {
    app: App,
    now: Duration,
    size: Size,
}

/// A store with nothing in it. An archive over it shows the games that wait to be written.
struct Empty;

impl Store for Empty {
    type Error = Infallible;

    fn list(&mut self, _: Shelf) -> Result<Vec<String>, Infallible> {
        Ok(Vec::new())
    }

    fn read(&mut self, _: Shelf, _: &str) -> Result<Option<Vec<u8>>, Infallible> {
        Ok(None)
    }

    fn write(&mut self, _: Shelf, _: &str, _: &str) -> Result<(), Infallible> {
        Ok(())
    }

    fn remove(&mut self, _: Shelf, _: &str) -> Result<(), Infallible> {
        Ok(())
    }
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
    let unfinished =
        Player::of(setup(maze("cross"), "you,you")).keys("d").wait(COUNTDOWN + 3 * STEP).quit();
    let mut player = Player::at_menu(LINE);
    player.having([unfinished, finished_game().quit(), finished_game().quit()]);
    player
}

impl Player {
    fn at_menu(settings: &str) -> Self {
        let mut player = Self { app: App::new(7), now: Duration::ZERO, size: Size::new(80, 23) };
        let mut settings: Settings = settings.parse().unwrap();
        settings.bots = Some(1);
        player.app.apply(&settings);
        player.give(Input::Date("2027-01-01".parse().unwrap(), Duration::from_secs(7201)));
        player
    }

    fn opening(opening: Opening, settings: &str) -> Self {
        let mut player = Self::at_menu(settings);
        player.app.open(opening, player.now);
        player
    }

    fn give(&mut self, input: Input) -> &mut Self {
        self.app.handle(input, self.now);
        self
    }

    fn frame(&mut self) -> Buffer {
        self.app.draw(self.size.into())
    }

    /// Gives it a library of these games.
    fn having(&mut self, games: impl IntoIterator<Item = Save>) -> &mut Self {
        let mut archive = Archive::new(Empty);
        for (id, save) in (100..).zip(games) {
            archive.submit(Change::Keep(Box::new(Entry::new(save, id))), Duration::from_secs(1));
        }
        self.give(Input::Library(archive.library().into()))
    }

    fn of(setup: Setup) -> Self {
        Self::opening(Opening::Play(setup, Some(7)), LINE)
    }

    fn classic() -> Self {
        Self::of(setup(Arena::classic(), "you"))
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.give(Input::Key(key))
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().for_each(|key| _ = self.press(Key::Char(key)));
        self
    }

    fn click(&mut self, cell: Position) -> &mut Self {
        self.frame();
        self.give(Input::Click(cell.x, cell.y))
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
        let frame = self.frame();
        let line = |row: Rect| row.positions().map(|at| frame[at].symbol()).collect::<String>();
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
            Effect::Store(change) => Some(change),
            _ => None,
        };
        self.app.take_effects().into_iter().filter_map(change).collect()
    }

    fn sounds(&mut self) -> Vec<Cue> {
        let cue = |effect| if let Effect::Sound(cue) = effect { Some(cue) } else { None };
        self.app.take_effects().into_iter().filter_map(cue).collect()
    }

    /// If it has ended, its last line and whether there is a game to resume.
    fn exit(&mut self) -> Option<(Option<String>, bool)> {
        self.app.take_effects().into_iter().find_map(|effect| match effect {
            Effect::Exit { farewell, can_resume, .. } => Some((farewell, can_resume)),
            _ => None,
        })
    }

    fn is_open(&mut self) -> bool {
        self.exit().is_none()
    }

    /// Quits, and gives the game as it was kept.
    fn quit(&mut self) -> Save {
        self.give(Input::Quit).changes().pop().unwrap().entry().save().clone()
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
