//! A game as people play it: `mud-play`.

use std::time::Duration;

use mud_core::record::Header;
use mud_core::strategies::{game_in_progress, rules};
use mud_core::{Game, Rules, Throw};
use mud_play::{Options, Pace, PlayError, Session, Step, Thrower};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common;

/// Plays to the end, one throw at a time.
pub fn play(game: &mut Game) -> Vec<Throw> {
    (0..100_000).map_while(|_| game.throw()).collect()
}

pub fn header(rules: &Rules, seed: u64) -> Header {
    Header::new(rules, (0..rules.players()).map(|n| format!("P{n}"))).unwrap().with_seed(seed)
}

pub fn lines(session: &Session) -> String {
    session.steps().map(|step| format!("{step}\n")).collect()
}

/// A game in which the first player throws real dice, after some throws and undos.
fn mixed_session() -> impl Strategy<Value = Session> {
    let moves = vec(proptest::option::weighted(0.85, vec(1..=6_u8, Rules::MAX_DICE)), 0..40);
    (rules(), any::<u64>(), moves).prop_map(|(rules, seed, moves)| {
        let mut session = Session::new(header(&rules, seed), Options::real_dice([0])).unwrap();
        for faces in moves {
            match (faces, session.thrower()) {
                (None, _) => drop(session.undo()),
                (Some(faces), Some(Thrower::RealDice)) => {
                    session.throw(&faces[..session.state().free_dice()]).unwrap();
                }
                _ => drop(session.draw()),
            }
        }
        session
    })
}

proptest! {
    #![proptest_config(common::config(48))]

    #[test]
    fn a_resumed_record_goes_on_with_the_dice_of_its_seed(mut game in game_in_progress()) {
        let (rules, seed) = (game.state().rules().clone(), game.seed());
        let mut record = format!("{}\n", header(&rules, seed));
        for throw in play(&mut Game::new(&rules, seed)).into_iter().take(game.throws() as usize) {
            record += &format!("{}\n", Step::Played(throw.into()));
        }
        let mut session: Session = record.parse()?;
        for throw in play(&mut game) {
            prop_assert_eq!(session.draw(), Some(Step::Played(throw.into())));
        }
        prop_assert_eq!((session.draw(), session.thrower()), (None, None));
    }

    #[test]
    fn a_kept_game_is_read_back_whole(session in mixed_session()) {
        prop_assert_eq!(&session.to_string().parse::<Session>()?, &session);
    }

    #[test]
    fn the_sheet_has_the_points_of_every_throw_that_stands(session in mixed_session()) {
        let game = session.state();
        let mut rounds = vec![vec![0; game.totals().len()]; 100];
        for step in session.steps() {
            match step {
                Step::Played(t) => rounds[t.round as usize][t.player] += t.points(),
                Step::Undone(t) => rounds[t.round as usize][t.player] -= t.points(),
                _ => {}
            }
        }
        let expected = (1..=game.round()).map(|round| (round..=round, rounds[round as usize].clone()));
        let columns = session.sheet().columns().map(|(rounds, scores)| {
            (rounds, scores.iter().map(|score| score.unwrap_or(0)).collect())
        });
        prop_assert_eq!(columns.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn undo_goes_back_to_a_persons_last_throw() {
    let mut session =
        Session::new(header(&Rules::classic(1).unwrap(), 7), Options::real_dice([0])).unwrap();
    assert_eq!((session.undo(), session.draw()), (Err(PlayError::NothingToUndo), None));
    session.throw(&[2; 5]).unwrap();
    let computers = session.draw();
    assert_eq!(session.undo().unwrap().len(), 2);
    session.throw(&[5; 5]).unwrap();
    assert_eq!(session.draw(), computers);
}

#[test]
fn a_throw_that_is_not_the_seeds_gives_everyone_real_dice() {
    let record = format!("{}\n5 4 4 1 2\n", header(&Rules::classic(1).unwrap(), 7));
    let thrower = |more: &str| (record.clone() + more).parse::<Session>().unwrap().thrower();
    assert_eq!(thrower("2 4 5"), Some(Thrower::Computer));
    assert_eq!(thrower("2 4 6"), Some(Thrower::RealDice));
}

#[test]
fn what_cannot_be_resumed_says_why() {
    let record = "mud-record 1\nrounds 1\nplayer Ann\nthrows\n";
    for (text, reason) in [
        ("13544".into(), "the text has no header"),
        (format!("# mud-play 2\n{record}"), "line 1: this mud-play line is not of version 1"),
        (format!("# mud-play 1 people 0\n{record}"), "line 1: this mud-play line is damaged"),
        (format!("{record}\n1 3"), "line 6: that is 2 dice; expected 5 dice from Ann in round 1"),
        (format!("# mud-play 1 people 1 pace 9999\n{record}"), "this mud-play line is damaged"),
        (format!("# mud-play 1 people 1 6 real-dice\n{record}"), "there is no player 6"),
        (format!("{record}# mud-wins x"), "line 5: this mud-wins line is damaged"),
        (format!("{record}# mud-game 7"), "line 5: this mud-game line is damaged"),
        (format!("{record}join Cy, ten"), "line 5: for that, type join NAME, or join NAME, POINTS"),
        (format!("{record}joins 0 {}", "x".repeat(201)), "200 characters"),
        (format!("{record}leaves 0"), "line 5: leaves takes a whole number within its limits"),
        (record[..22].into(), "cut off"),
    ] {
        let error = text.parse::<Session>().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_game_that_plays_itself_ends_within_two_minutes() {
    // On a terminal that takes 20 ms to draw a throw.
    let duration = |rules: mud_core::RulesBuilder| {
        let rules = rules.build().unwrap();
        let (mut game, mut pace, mut time) =
            (Game::new(&rules, 1), Pace::new(&rules), Duration::ZERO);
        while game.throw().is_some() && !pace.is_out_of_time() {
            let elapsed = pace.delay(game.state()).max(Duration::from_millis(20));
            pace.spend(elapsed);
            time += elapsed;
        }
        (time, game.throws() as u32)
    };
    let classic = Rules::builder;
    let (time, throws) = duration(classic().rounds(5));
    assert_eq!(time, Pace::USUAL * throws, "a short game is not hurried");
    for rules in [
        classic().rounds(20),
        classic().rounds(999),
        classic().rounds(1_000_000),
        classic().target(5_000),
        classic().players(16).dice(32).sticking([1]),
    ] {
        assert!((80..120).contains(&duration(rules).0.as_secs()));
    }
}

#[test]
fn faces_for_a_seat_without_real_dice_are_refused() {
    let header = header(&Rules::builder().first(1).build().unwrap(), 7);
    for options in [Options::real_dice([0]), Options::drawn_dice([0, 1])] {
        let mut session = Session::new(header.clone(), options).unwrap();
        let before = session.clone();
        for faces in [[6; 5], [5, 4, 4, 1, 2]] {
            assert_eq!(session.throw(&faces), Err(PlayError::NoRealDice("P1".into())));
        }
        assert_eq!(session, before);
    }
}

#[test]
fn a_table_that_cannot_be_played_as_asked_is_refused() {
    let refusal = |names: [&str; 2], options| {
        Session::new(Header::new(&Rules::classic(1).unwrap(), names).unwrap(), options).unwrap_err()
    };
    assert_eq!(refusal(["Ann", "Bo"], Options::real_dice([5])), PlayError::NoSuchPlayer(5));
    assert_eq!(refusal(["Ann", "Computer"], Options::real_dice([0])), PlayError::NoSeed);
    assert_eq!(refusal(["Ann", "Bo"], Options::drawn_dice([0, 1])), PlayError::NoSeed);
    assert!(
        refusal(["Ann", "ANN"], Options::real_dice([0, 1])).to_string().contains("must differ")
    );
}

#[test]
fn a_long_game_that_plays_itself_is_saved_whole() {
    let header = header(&Rules::classic(300).unwrap(), 7);
    let mut options = Options::default();
    options.pace = Some(Duration::MAX);
    let mut session = Session::new(header.clone(), options).unwrap();
    while session.draw().is_some() {}
    let read: Session = session.to_string().parse().unwrap();
    assert_eq!(read.state(), Game::new(header.rules(), 7).finish());
    assert_eq!(read, session);
}
