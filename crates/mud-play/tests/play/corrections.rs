//! Correcting a game, rematches, and the history of many.

use mud_core::record::{Entry, Item, Reader};
use mud_core::strategies::rules;
use mud_core::{Game, Match, Rules, RulesBuilder, Scorekeeper};
use mud_play::{Command, CommandError, Options, PlayError, Session, Thrower};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common;
use crate::session::{header, lines, play};

type Turn = Vec<Vec<u8>>;

/// The turn that a seed throws.
fn turn(rules: &Rules, seed: u64) -> Turn {
    let alone = RulesBuilder::from(rules).players(1).first(0).rounds(1).build().unwrap();
    play(&mut Game::new(&alone, seed)).iter().map(|throw| throw.faces().collect()).collect()
}

/// Types `turns` for the even-numbered players, until they or the game end. The rest are computers.
fn typed(rules: &Rules, turns: &[Turn]) -> Session {
    let mut session =
        Session::new(header(rules, 7), Options::real_dice((0..rules.players()).step_by(2)))
            .unwrap();
    let mut throws = turns.iter().flatten();
    loop {
        while session.draw().is_some() {}
        match throws.next().filter(|_| session.thrower().is_some()) {
            Some(faces) => session.throw(faces).unwrap(),
            None => return session,
        };
    }
}

/// The game as `mud-core` alone reads it, knowing nothing of corrections.
fn read_plainly(session: &Session) -> Match {
    let (mut reader, mut keeper) =
        (Reader::new(), Scorekeeper::new(Match::new(session.header().rules())));
    for item in session.to_string().lines().filter_map(|line| reader.read(line).unwrap()) {
        match item {
            Item::Entry(Entry::Throw(faces)) => drop(keeper.throw(&faces).unwrap()),
            Item::Entry(_) => drop(keeper.undo().unwrap()),
            _ => {}
        }
    }
    keeper.state().clone()
}

#[track_caller]
fn assert_same_game(one: &Session, other: &Session) {
    assert_eq!((one.events(), one.sheet()), (other.events(), other.sheet()));
    assert_eq!((one.header(), one.options()), (other.header(), other.options()));
    assert_eq!(read_plainly(one), *other.state());
}

fn reopened(session: &Session) -> Session {
    session.to_string().parse().unwrap()
}

/// The round and the player of each typed turn.
fn typed_turns(session: &Session) -> Vec<(u32, usize)> {
    let ends = session.events().into_iter().filter(|event| event.finished_turn().is_some());
    ends.map(|end| (end.round, end.player)).filter(|(_, player)| player % 2 == 0).collect()
}

proptest! {
    #![proptest_config(common::config(64))]

    #[test]
    fn a_corrected_game_equals_the_one_typed_rightly_from_the_start(
        rules in rules(), seed: u64, length in 1..8_u64, slip: Index,
    ) {
        let mut turns: Vec<Turn> = (0..length).map(|n| turn(&rules, seed ^ n)).collect();
        let mut session = typed(&rules, &turns);
        let (before, played) = (session.clone(), typed_turns(&session));
        let slip = slip.index(played.len());
        turns.truncate(played.len());
        turns[slip] = turn(&rules, !seed);

        session.edit(played[slip].0, played[slip].1, &turns[slip])?;
        // If a race now goes on, the computers do too.
        while session.draw().is_some() {}
        assert_same_game(&session, &typed(&rules, &turns));

        let mut session = reopened(&session);
        session.undo().unwrap();
        assert_same_game(&session, &before);
    }

    #[test]
    fn undo_retraces_throws_edits_and_renames(moves in proptest::collection::vec((0..4, any::<Index>()), 0..16)) {
        let rules = Rules::builder().players(3).dice(2).target(25).build()?;
        let mut session = typed(&rules, &[turn(&rules, 0)]);
        let mut earlier = Vec::new();
        for (seed, (kind, pick)) in (1..).zip(moves) {
            earlier.push(session.clone());
            let (round, player) = *pick.get(&typed_turns(&session));
            match (kind, session.state().free_dice()) {
                (0, _) => drop(session.rename(player, &format!("Name, #{seed}"))?),
                (1, _) | (_, 0) => drop(session.edit(round, player, &turn(&rules, seed))?),
                (_, free) => drop(session.throw(&vec![pick.index(6) as u8 + 1; free])?),
            }
            while session.draw().is_some() {}
        }
        while let Some(before) = earlier.pop() {
            session = reopened(&session);
            session.undo().unwrap();
            assert_same_game(&session, &before);
        }
    }
}

#[test]
fn a_turn_over_a_thousand_throws_back_can_be_corrected() {
    let rules = Rules::builder().rounds(100).build().unwrap();
    let mut turns: Vec<Turn> = (0..99).map(|seed| turn(&rules, seed)).collect();
    let mut session = typed(&rules, &turns);
    session = format!("{session}# mud-wins 2 1").parse().unwrap();
    let before = session.clone();
    assert!(before.events().len() > 1_050);

    turns[1] = vec![vec![6; 5], vec![2; 5]];
    session.edit(2, 0, &turns[1]).unwrap();
    assert!(session.carries_on(&before));
    assert_same_game(&session, &typed(&rules, &turns));
    let mut session = reopened(&session);
    session.undo().unwrap();
    assert_same_game(&session, &before);
    assert_eq!(session.wins(), [("P0".into(), 2), ("P1".into(), 1)]);
}

#[test]
fn a_computers_throws_after_a_correction_do_not_cost_an_undo() {
    let rules = Rules::builder().dice(1).first(1).target(50).build().unwrap();
    let mut session = typed(&rules, &[[vec![vec![6]; 9], vec![vec![2]]].concat()]);
    let won = session.clone();
    session.edit(1, 0, &[vec![2]]).unwrap();
    assert!(session.draw().is_some(), "the race goes on");
    session.undo().unwrap();
    assert_same_game(&session, &won);
    assert_eq!(session.undo(), won.clone().undo());
}

#[test]
fn a_refused_correction_changes_nothing() {
    let rules = Rules::classic(2).unwrap();
    let mut session = typed(&rules, &[turn(&rules, 1), vec![vec![1; 5]]]);
    let (before, whole) = (session.clone(), [vec![2; 5]]);
    assert_eq!(session.edit(1, 1, &whole), Err(PlayError::NotTyped));
    for (round, player) in [(2, 0), (0, 0)] {
        assert_eq!(session.edit(round, player, &whole), Err(PlayError::NotPlayed));
    }
    assert_eq!(session.edit(1, 99, &whole), Err(PlayError::NoSuchPlayer(99)));
    for throws in [vec![], vec![vec![1; 5]], vec![vec![2; 4]], vec![vec![2; 5]; 2]] {
        assert_eq!(session.edit(1, 0, &throws), Err(PlayError::NotATurn));
    }
    assert!(
        [(0, "P1"), (0, "p1"), (0, " "), (2, "Cy")]
            .iter()
            .all(|&(n, name)| session.rename(n, name).is_err())
    );
    assert_eq!(session, before);
}

#[test]
fn corrections_can_be_undone_after_a_trip_through_a_spreadsheet() {
    let rules = Rules::classic(2).unwrap();
    let mut session = typed(&rules, &[turn(&rules, 1)]);
    session.rename(0, "Bo \"B\", \\ #1;").unwrap();
    let before = session.clone();
    session.edit(1, 0, &turn(&rules, 2)).unwrap();
    session.rename(0, "Cy").unwrap();
    for separator in [" ", ",", ";"] {
        let lines = lines(&session).replace(' ', separator).replace('\n', ",,\r\n");
        let mut read: Session =
            (session.to_string().split_inclusive("throws\n").next().unwrap().to_owned() + &lines)
                .parse()
                .unwrap();
        read.undo().unwrap();
        read.undo().unwrap();
        assert_same_game(&read, &before);
    }
}

#[test]
fn a_damaged_note_of_a_correction_is_only_a_comment() {
    for note in ["9 1 1 x", "9 7 1 22222", "0 name 9 Bo", "99999999999 1 1 1", "0 name 1 P1"] {
        let record =
            format!("{}\n54412\n# mud-edit {note}", header(&Rules::classic(1).unwrap(), 7));
        let mut session: Session = record.parse().unwrap();
        assert_eq!((session.undo().ok(), session.events().len()), (None, 1), "{note}");
    }
}

#[test]
fn commands_are_read_as_people_type_them() {
    let names = ["Mum", "Mary Jane", "Bo, Jr", "7"].map(String::from);
    let game = Match::new(&Rules::classic(1).unwrap());
    let meant = |line: &str| Err(CommandError::Meant(line.into()));
    let rename = |player, name: &str| Ok(Command::Rename(player, name.into()));
    for (line, command) in [
        ("edit 2 mary jane", Ok(Command::Edit(2, 1))),
        (" EDIT Bo, Jr 10", Ok(Command::Edit(10, 2))),
        ("edit round 1, Mum", Ok(Command::Edit(1, 0))),
        ("edit 1 7", Ok(Command::Edit(1, 3))),
        ("edit 1 Dad", Err(CommandError::Form("edit ROUND NAME"))),
        ("rename Bo, Jr, Bo", rename(2, "Bo")),
        ("rename mum to Mummy Bear", rename(0, "Mummy Bear")),
        ("rename Mary Jane MJ", rename(1, "MJ")),
        ("rename Mum", Err(CommandError::Form("rename OLD, NEW"))),
        ("join Cy", Ok(Command::Join("Cy".into(), None))),
        ("JOIN Cy Lee , 30", Ok(Command::Join("Cy Lee".into(), Some(30)))),
        ("join Player 5", Ok(Command::Join("Player 5".into(), None))),
        ("join bo, jr", Ok(Command::Join("bo, jr".into(), None))),
        ("join Cy 30", meant("join Cy, 30")),
        ("join Cy, -5", meant("join NAME, or join NAME, POINTS")),
        ("leave Mum", Ok(Command::Leave("Mum".into()))),
        ("Finish", Ok(Command::Finish)),
        ("= 17", Ok(Command::Turn(17))),
        ("add Cy", meant("join Cy")),
        ("remove Bo", meant("leave Bo")),
        ("end", meant("finish")),
        ("17", Err(CommandError::Number(17))),
        ("25", Err(CommandError::Number(25))),
        ("U", Ok(Command::Undo)),
        ("1-3-5", Ok(Command::Throw(vec![1, 3, 5]))),
    ] {
        assert_eq!(Command::parse(line, &names, &game), command, "{line}");
    }
}

#[test]
fn over_rematches_the_start_passes_round_and_the_wins_add_up() {
    let rules = Rules::builder().players(3).dice(1).build().unwrap();
    let mut session = Session::new(header(&rules, 7), Options::real_dice(0..3)).unwrap();
    // Whoever starts wins, but for a tie in the last game.
    for (starter, points, wins) in
        [(0, 6, [1, 0, 0]), (1, 6, [1, 1, 0]), (2, 6, [1, 1, 1]), (0, 2, [1, 1, 1])]
    {
        assert_eq!(
            (session.state().player(), session.thrower()),
            (Some(starter), Some(Thrower::RealDice))
        );
        session.throw(&[points]).unwrap();
        while session.throw(&[2]).is_ok() {}
        assert!(session.wins().iter().map(|it| it.1).eq(wins));
        session.set_record(Some("only this game's".into()));
        session = reopened(&session.rematch());
        assert_eq!(session.options().record, None);
    }
}

/// A race that Ann's first turn would end at once, were it corrected, and then 2,500 throws.
fn long_race() -> Session {
    let record = "mud-record 1\ntarget 5\ndice 1\nplayer Ann\nthrows\n";
    format!("{record}{}", "2\n".repeat(2_500)).parse().unwrap()
}

#[test]
fn undoing_an_edit_restores_every_throw_that_it_dropped() {
    let mut session = long_race();
    session.edit(1, 0, &[vec![6], vec![2]]).unwrap();
    assert_eq!((session.events().len(), session.state().is_finished()), (2, true));
    let mut session = reopened(&session);
    session.undo().unwrap();
    assert_same_game(&session, &long_race());
}

#[test]
fn an_old_edit_is_undone_from_its_note_only_if_that_is_whole() {
    // Written by version 0.1, which noted 1,900 of the 2,500 throws. Never edit it.
    let sample = include_str!("samples/shortened-v1.mud");
    let mut session: Session = sample.parse().unwrap();
    assert_eq!((session.undo(), session.state().totals()), (Err(PlayError::ThrowsLost), &[6][..]));

    let mut session = reopened(&sample.replacen(&" 2".repeat(700), "", 1).parse().unwrap());
    session.undo().unwrap();
    assert_eq!((session.events().len(), session.state().totals()), (1_200, &[0][..]));
}

#[test]
fn a_pace_that_is_too_slow_is_kept_as_the_slowest() {
    let mut session =
        Session::new(header(&Rules::classic(1).unwrap(), 7), Options::default()).unwrap();
    session.set_pace(Some(std::time::Duration::MAX));
    let reopened: Session = session.to_string().parse().unwrap();
    assert_eq!(reopened.options().pace, Some(Options::MAX_PACE));
}
