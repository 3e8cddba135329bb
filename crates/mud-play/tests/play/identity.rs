//! A game counts once, as last corrected, however it is opened.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use mud_core::Rules;
use mud_core::record::Header;
use mud_play::{Folder, History, Identity, Options, RecordFile, Session};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use tempfile::TempDir;

use crate::common;

/// In memory where possible, since every step waits for the disk.
fn scratch() -> TempDir {
    tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.is_file());
    files.sort();
    files
}

/// Each person's games and best total.
fn results(history: &History) -> BTreeMap<String, (u64, u64)> {
    let players = history.by_rules().into_iter().flat_map(|figures| figures.players);
    players.map(|it| (it.name, (it.games, it.best_total))).collect()
}

#[derive(Clone, Debug)]
enum Move {
    Start,
    Throw(u8),
    Correct(u8),
    Undo,
    /// Copies any file of any game.
    Copy(Index),
    /// Carries on from any file of any game.
    Resume(Index),
}

fn any_move() -> impl Strategy<Value = Move> {
    let score = || prop::sample::select(vec![1, 3, 4, 6]);
    prop_oneof![
        1 => Just(Move::Start),
        2 => score().prop_map(Move::Throw),
        5 => Just(Move::Throw(2)),
        3 => score().prop_map(Move::Correct),
        2 => Just(Move::Undo),
        2 => any::<Index>().prop_map(Move::Copy),
        3 => any::<Index>().prop_map(Move::Resume),
    ]
}

/// Two programs that share a folder. Each game is one turn with one die, by a player of its own.
struct World {
    home: TempDir,
    folder: Folder,
    programs: [Option<(Session, Option<RecordFile>)>; 2],
    files_made: usize,
    /// The game that the history should have for each player.
    expected: BTreeMap<String, Session>,
    /// Every version of a game that was ever saved.
    saved: Vec<Session>,
}

impl World {
    fn new() -> World {
        let home = scratch();
        let folder = Folder::new(home.path().join("kept"));
        World {
            home,
            folder,
            programs: [None, None],
            files_made: 0,
            expected: BTreeMap::new(),
            saved: vec![],
        }
    }

    fn files(&self, folders: &[&str]) -> Vec<PathBuf> {
        folders.iter().flat_map(|name| files_in(&self.home.path().join(name))).collect()
    }

    fn new_file(&mut self) -> PathBuf {
        self.files_made += 1;
        self.home.path().join(format!("game{}.mud", self.files_made))
    }

    fn play(&mut self, program: usize, next: Move) {
        // A record with no throws is no game yet.
        let mut files = self.files(&["", "kept", "kept/history"]);
        files.retain(|path| Session::open(path).unwrap().steps().next().is_some());
        files.sort_by_cached_key(|path| {
            let session = Session::open(path).unwrap();
            (session.header().names().to_vec(), session.steps().count())
        });
        match next {
            Move::Start => {
                let (path, rules) = (self.new_file(), Rules::builder().players(1).dice(1).build());
                let header = Header::new(&rules.unwrap(), [format!("P{}", self.files_made)]);
                let mut session = Session::new(header.unwrap(), Options::default()).unwrap();
                session.set_identity(Identity::fresh());
                let record = RecordFile::create(&path, &mut session).unwrap();
                self.programs[program] = Some((session, Some(record)));
            }
            Move::Copy(_) | Move::Resume(_) if files.is_empty() => {}
            Move::Copy(file) => drop(fs::copy(file.get(&files), self.new_file()).unwrap()),
            Move::Resume(file) => {
                let (path, folder) = (file.get(&files), &self.folder);
                let mut session = folder.open(path).unwrap();
                folder.catch_up(&mut session);
                let record =
                    (!folder.holds(path)).then(|| RecordFile::carry_on(path, &mut session));
                self.programs[program] = Some((session, record.transpose().unwrap()));
            }
            Move::Throw(face) => {
                self.step(program, |it| it.throw(&[face]).map(|step| vec![step]).ok())
            }
            Move::Correct(face) => {
                self.step(program, |it| it.edit(1, 0, &[vec![face], vec![5]]).ok())
            }
            Move::Undo => self.step(program, |it| it.undo().ok()),
        }
    }

    fn step(&mut self, program: usize, play: impl Fn(&mut Session) -> Option<Vec<mud_play::Step>>) {
        let Some((session, record)) = &mut self.programs[program] else { return };
        let Some(steps) = play(session) else { return };
        self.folder.keep(session).unwrap();
        // The other program may have written to the same record.
        record.take_if(|record| record.add(session, &steps).is_err());

        // A step that the other program has already made, and gone on from, changes nothing.
        let name = session.header().names()[0].clone();
        let is_ours = |other: &&Session| other.header() == session.header();
        let mut current = self.saved.iter().filter(is_ours);
        if current.any(|other| other.carries_on(session)) {
            return;
        }
        if session.state().is_finished() {
            self.expected.insert(name, session.clone());
        } else if self.expected.get(&name).is_some_and(|ended| session.carries_on(ended)) {
            self.expected.remove(&name);
        }
        self.saved.push(session.clone());
    }
}

proptest! {
    #![proptest_config(common::config(48))]

    #[test]
    fn each_game_is_in_the_history_once_with_its_last_totals(
        moves in vec((0..2_usize, any_move()), 10..40),
    ) {
        let mut world = World::new();
        // A finished game to begin with, so that every case has a history.
        let opening = [Move::Start, Move::Throw(3), Move::Throw(2)].map(|it| (0, it));
        for (program, next) in opening.into_iter().chain(moves) {
            world.play(program, next);
            let last = world.expected.iter().map(|(name, game)| {
                (name.clone(), (1, game.state().totals()[0]))
            });
            let history = world.folder.history(|error| panic!("{error}"))?;
            prop_assert_eq!(results(&history), last.collect());
        }

        let everywhere = world.files(&["", "kept", "kept/history", "kept/replaced"]);
        let counts = results(&History::of_files(&everywhere, |error| panic!("{error}"))?);
        prop_assert!(counts.values().all(|&(games, _)| games <= 1), "{counts:?}");
        let kept = world.files(&["kept", "kept/history", "kept/replaced"]);
        let kept: Vec<Session> = kept.iter().map(|path| Session::open(path).unwrap()).collect();
        for version in &world.saved {
            let has_it = |it: &Session| it.header() == version.header() && it.carries_on(version);
            prop_assert!(kept.iter().any(has_it), "this is lost:\n{version}");
        }
    }
}

#[test]
fn two_games_with_the_same_names_and_dice_count_twice() {
    let home = scratch();
    let (folder, mut history) = (Folder::new(home.path()), History::default());
    for _ in 0..2 {
        let mut session = crate::history::game("", &["Ann"], "11111 22222");
        for _ in 0..2 {
            folder.keep(&mut session).unwrap();
            history.add(&session);
        }
    }
    assert_eq!((folder.history(drop).unwrap().games().len(), history.games().len()), (2, 2));
}

#[test]
fn an_ending_that_cannot_be_read_is_set_aside_and_not_replaced() {
    let home = scratch();
    let path = home.path().join("history");
    let (folder, mut session) = (Folder::new(&path), crate::history::game("", &["Ann"], "=17"));
    folder.keep(&mut session).unwrap();
    fs::write(&files_in(&path.join("history"))[0], "mud-record 99").unwrap();
    folder.keep(&mut session).unwrap();
    assert_eq!(fs::read(&files_in(&path.join("replaced"))[0]).unwrap(), b"mud-record 99");
    assert_eq!(folder.history(|error| panic!("{error}")).unwrap().games().len(), 1);
}

#[test]
fn a_copy_that_goes_another_way_hides_no_ending() {
    let (home, identity) = (scratch(), Identity::fresh());
    let paths = ["=17", "66666"].map(|throws| {
        let (path, mut session) =
            (home.path().join(throws), crate::history::game("", &["Ann"], throws));
        session.set_identity(identity);
        RecordFile::create(&path, &mut session).unwrap();
        path
    });
    assert_eq!(results(&History::of_files(&paths, drop).unwrap())["Ann"], (1, 17));
}
