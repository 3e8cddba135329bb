//! People who come and go at a table.

use mud_core::record::Entry;
use mud_core::{Action, Match, Rules};
use mud_play::{Options, PlayError, Session, Step, Thrower};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common;
use crate::history::game;
use crate::session::header;

/// It must open in every later release: never edit it.
const SAMPLE: &str = include_str!("samples/evening-v2.mud");

/// All that people can see of a game.
fn seen(session: &Session) -> impl PartialEq + std::fmt::Debug + use<> {
    (session.names().to_vec(), session.events(), session.sheet().clone(), session.state().clone())
}

/// The round, the player and the score of each finished turn.
fn turns(session: &Session) -> Vec<(u32, usize, u64)> {
    let events = session.events().into_iter();
    events.filter_map(|it| Some((it.round, it.player, it.finished_turn()?))).collect()
}

/// Does something that people might, and returns whether it was accepted.
fn act(session: &mut Session, kind: u8, pick: Index) -> bool {
    let name = *pick.get(&["P0", "p1", "Cy", "Di, #2"]);
    let done = match kind {
        0 | 1 => session.join(name, (kind == 1).then_some(7)).is_ok(),
        2 | 3 => session.leave(name).is_ok(),
        4 => pick.index(5) == 0 && session.call_last_round().is_ok(),
        5 => session.rename(pick.index(3), name).is_ok(),
        6 | 7 if !turns(session).is_empty() => {
            let (round, player, _) = *pick.get(&turns(session));
            let turn = [vec![Entry::Turn(30)], vec![vec![1, 2].into(), vec![5].into()]];
            session.edit(round, player, &turn[usize::from(kind) % 2]).is_ok()
        }
        8 => session.play_turn(4).is_ok(),
        _ => session.throw(&[*pick.get(&[2, 2, 3]); 2][..session.state().free_dice()]).is_ok(),
    };
    while session.draw().is_some() {}
    done
}

fn table(is_race: bool) -> Session {
    let rules = Rules::builder().players(3).dice(2);
    let rules = if is_race { rules.target(30) } else { rules.rounds(4) }.build().unwrap();
    Session::new(header(&rules, 7), Options::real_dice([0, 1])).unwrap()
}

proptest! {
    #![proptest_config(common::config(96))]

    #[test]
    fn whatever_people_do_is_read_back_and_can_be_undone(
        is_race: bool,
        moves in vec((0..16_u8, any::<Index>()), 0..40),
    ) {
        let (mut session, mut earlier) = (table(is_race), Vec::new());
        for (kind, pick) in moves {
            let before = session.clone();
            match act(&mut session, kind, pick) {
                true => earlier.push(before),
                false => prop_assert_eq!(&session, &before),
            }
        }
        while let Some(before) = earlier.pop() {
            let read: Session = session.to_string().parse()?;
            prop_assert_eq!(&read, &session);
            session.undo()?;
            prop_assert_eq!(seen(&session), seen(&before));
        }
        prop_assert_eq!(session.undo(), Err(PlayError::NothingToUndo));
    }

    #[test]
    fn a_correction_leaves_every_other_turn_and_the_line_up_alone(
        moves in vec((0..16_u8, any::<Index>()), 0..40),
        pick: Index,
    ) {
        let mut session = table(false);
        session.play_turn(4)?;
        for (kind, pick) in moves {
            act(&mut session, kind, pick);
        }
        let (before, mut expected) = (session.clone(), turns(&session));
        let mut typed: Vec<_> = expected.iter_mut().filter(|turn| turn.1 != 2).collect();
        let slip = typed.remove(pick.index(typed.len()));
        slip.2 = 99;
        session.edit(slip.0, slip.1, &[Entry::Turn(99)])?;
        prop_assert_eq!(turns(&session), expected);
        let place = |it: &Match| (it.seats(), it.round(), it.rounds_left());
        prop_assert_eq!(place(session.state()), place(before.state()));
    }
}

#[test]
fn the_sample_with_every_new_line_still_opens() {
    let session: Session = SAMPLE.parse().unwrap();
    assert_eq!(session.names(), ["Ann", "Bo", "Cyril, Jr"]);
    assert_eq!((session.state().totals(), session.state().round()), (&[25, 12, 51][..], 2));
    assert_eq!(
        session.wins(),
        [("Ann".into(), 1), ("Bo".into(), 0), ("Cyril, Jr".into(), 1), ("Di Lee".into(), 2)]
    );
    assert_eq!(session.to_string(), SAMPLE);

    for separator in [",", ";", "\t"] {
        let saved = SAMPLE.replace(' ', separator).replace('\n', &format!("{separator}\r\n"));
        assert_eq!(saved.parse::<Session>().unwrap(), session);
    }
}

#[test]
fn only_a_record_with_the_new_inputs_has_the_new_version() {
    let mut session = game("", &["Ann", "Bo"], "11111 22222");
    session.rename(0, "Annie").and(session.edit(1, 0, &[vec![2; 5]])).unwrap();
    assert!(session.to_string().starts_with("mud-record 1\n"));
    session.play_turn(17).unwrap();
    assert!(session.to_string().starts_with("mud-record 2\n"));
}

#[test]
fn a_newcomer_throws_as_the_other_people_do() {
    for (options, thrower) in
        [(Options::real_dice([0]), Thrower::RealDice), (Options::drawn_dice([0]), Thrower::Key)]
    {
        let mut session = Session::new(header(&Rules::classic(1).unwrap(), 7), options).unwrap();
        session.join("Cy", None).and(session.leave("p0")).unwrap();
        assert_eq!(session.play_turn(17), Err(PlayError::NoRealDice("P1".into())));
        while session.thrower() == Some(Thrower::Computer) {
            session.draw();
        }
        assert_eq!(session.thrower(), Some(thrower));
        assert_eq!(session.join("P0", Some(5)), Err(PlayError::HasPoints("P0".into())));
        let Ok(Step::Played(back)) = session.join("p0", None) else { panic!() };
        assert!(back.player == 0 && matches!(back.action, Action::Change(_)));
    }
}

#[test]
fn the_tally_follows_people_from_game_to_game() {
    let wins = |session: &Session| {
        let read: Session = session.to_string().parse().unwrap();
        read.wins()
            .iter()
            .map(|(name, wins)| format!("{name} {wins}"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let first = game("", &["Ann", "Bo", "Cy"], "=0 =9 =0");
    let mut second = first.rematch().without_player("bo").unwrap().with_player("Di").unwrap();
    assert_eq!(
        (wins(&second), second.state().player()),
        ("Ann 0, Cy 0, Di 0, Bo 1".into(), Some(1))
    );
    second.join("BO", Some(50)).and(second.leave("Ann")).unwrap();
    (0..3).for_each(|_| drop(second.play_turn(0).unwrap()));
    assert_eq!(wins(&second.rematch()), "Cy 0, Di 0, BO 2");
    assert!(first.with_player("ANN").is_err() && first.without_player("Di").is_err());
}
