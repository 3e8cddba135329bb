//! The text format.

use mud_core::record::{Entry, Header, Item, Reader, RecordError};
use mud_core::strategies::new_game;
use mud_core::{Match, Rules, Scorekeeper, Scoring};
use proptest::prelude::*;

use crate::common;
use crate::helpers::play;

/// Written by version 0.1. It must open in every later release: never edit it.
const SAMPLE: &str = include_str!("samples/game-v1.mud");

/// Everything in `text`, or the first error with its line.
fn read(text: &str) -> Result<Vec<Item>, (usize, RecordError)> {
    let (mut reader, mut items) = (Reader::new(), Vec::new());
    for (line, number) in text.lines().zip(1..) {
        items.extend(reader.read(line).map_err(|error| (number, error))?);
    }
    reader.finish().map_err(|error| (text.lines().count(), error))?;
    Ok(items)
}

fn replay(rules: &Rules, items: &[Item]) -> Match {
    let mut keeper = Scorekeeper::new(Match::new(rules));
    for item in items {
        match item {
            Item::Entry(Entry::Throw(faces)) => keeper.throw(faces).unwrap(),
            Item::Entry(Entry::Undo) => keeper.undo().unwrap(),
            other => panic!("{other:?}"),
        };
    }
    keeper.state().clone()
}

#[test]
fn the_released_record_still_opens() {
    let rules = Rules::builder().target(20).dice(3).sticking([1, 6]).scoring(Scoring::Free);
    let rules = rules.players(3).first(1).build().unwrap();
    let header = Header::new(&rules, ["Ann", "花子", "Team #2, reserves"]).unwrap().with_seed(7);

    let items = read(SAMPLE).unwrap();
    assert_eq!(items[0], Item::Header(header));
    let end = replay(&rules, &items[1..]);
    assert_eq!((end.totals(), end.is_finished()), (&[0, 21, 9][..], true));
}

#[test]
fn the_released_throws_file_still_opens() {
    let items = read(include_str!("samples/throws-v1.txt")).unwrap();
    let end = replay(&Rules::classic(1).unwrap(), &items);
    assert_eq!((end.totals(), end.is_finished()), (&[16, 20][..], true));
}

#[test]
fn a_record_is_read_as_people_save_it() {
    let shouting = SAMPLE
        .to_uppercase()
        .replace("ANN", "Ann")
        .replace("TEAM #2, RESERVES", "Team #2, reserves");
    for text in [
        format!("\u{feff}{SAMPLE}"),
        format!("# Christmas\n\n{}", SAMPLE.trim_end()),
        SAMPLE.replace('\n', " \t\r\n\r\n  "),
        SAMPLE.replace("dice 3", "dice\t3 # we lost two").replace("stuck 1 6", "stuck 6,1"),
        SAMPLE.replace("target 20\n", "").replace("seed 7", "target 20\nseed 7"),
        shouting,
    ] {
        assert_eq!(read(&text), read(SAMPLE), "{text}");
    }
}

#[test]
fn a_spreadsheet_adds_nothing_to_a_name_and_takes_nothing_away() {
    for (first_line, player, name) in [
        ("mud-record 1", "player Ann,,", "Ann,,"),
        ("mud-record 1 # one, two,", "player \"Ann\",", "\"Ann\","),
        ("mud-record 1,,", "player Ann,,", "Ann"),
        ("mud-record 1;;", "player Ann, Jr;;", "Ann, Jr"),
        ("mud-record 1,,", "player Ann, Jr,", "Ann, Jr"),
        ("mud-record 1,,", "\"player Ann,\",,", "Ann,"),
        ("mud-record 1", "\"player \"\"Ann\"\", Jr\"", "\"Ann\", Jr"),
        ("\"mud-record 1\",\"\"", "\"player Ann\",\"\"", "Ann"),
        ("mud-record,1,,", "player,Mary,Ann,", "Mary Ann"),
        ("mud-record 1", "player,Ann", "Ann"),
        ("mud-record 1", "PLAYER; Ann;;", "Ann"),
        ("mud-record 1;", "\"player\",\"Ann, Jr\",", "Ann, Jr"),
        ("mud-record 1", "player ,Ann", ",Ann"),
        ("mud-record 1\t\t", "player Ann\t\t", "Ann"),
        ("mud-record\t1\t", "player\tAnn\tLee", "Ann Lee"),
        ("mud-record 1", "player\tAnn\tLee", "Ann Lee"),
        ("mud-record\t1\t", "player\t\"Ann,\"\tJr", "Ann, Jr"),
    ] {
        let items = read(&format!("{first_line}\nrounds 1,,\n{player}\nthrows,,\n")).unwrap();
        let header = Header::new(&Rules::builder().players(1).build().unwrap(), [name]).unwrap();
        assert_eq!(items, [Item::Header(header)], "{player}");
    }
}

#[test]
fn a_throw_is_read_as_people_type_it() {
    let spaced =
        ["1 3 5", "1,3,5", "135", "1 35", "1;3;5;;", "\"1\",\"3\",\"5\"", "\t1\u{a0}3  5#x"];
    let marked =
        ["1-3-5", "1 - 3 - 5", "1/3/5", "1.3.5", "1+3+5", "[1, 3, 5]", "(1)(3)(5)", "135."];
    let spelt = ["one Three five", "⚀⚂⚄", "１，３，５"];
    for line in [&spaced[..], &marked, &spelt].concat() {
        assert_eq!(Entry::parse(line), Ok(Some(Entry::Throw(vec![1, 3, 5]))), "{line}");
    }
    assert_eq!(Entry::parse(" Undo # oops"), Ok(Some(Entry::Undo)));
    assert_eq!(Entry::parse(" ,, # 1 2"), Ok(None));
    for (line, blamed) in [
        ("1 7", "7"),
        ("105", "0"),
        ("3x6", "3x6"),
        ("1-3-x", "x"),
        ("---", "---"),
        ("1.5", "1.5"),
        ("-1", "-1"),
        ("undo 2", "undo"),
    ] {
        assert_eq!(Entry::parse(line), Err(RecordError::Face(blamed.into())));
    }
}

#[test]
fn a_damaged_header_is_refused_at_its_line() {
    let players: String = (0..15).map(|number| format!("player {number}\n")).collect();
    let cases = [
        ("mud-record 1", "mud-record 3", 1, "format version 3, and is newer"),
        ("mud-record 1", "mud-record", 1, "mud-record takes a whole number"),
        ("target 20", "target 0", 2, "a target is 1 to"),
        ("target 20", "target 9000000\nfirst 1", 10, "already has a first player"),
        ("target 20", "rounds 1\ntarget 20", 3, "already has a number of rounds or a target"),
        ("target 20", "", 11, "lacks a number of rounds or a target"),
        ("dice 3", "dice three", 3, "not \"three\""),
        ("dice 3", "colour \u{1b}[31m", 3, "\"colour\" is not a setting"),
        ("stuck 1 6", "stuck", 4, "at least one face must stick"),
        ("stuck 1 6", "stuck 1 9", 4, "stuck takes faces from 1 to 6"),
        ("scoring free", "scoring \u{1b}", 5, "clean or free, not \"\\u{1b}\""),
        ("player Ann", "player", 6, "a name is one line of 1 to 200"),
        ("player Ann", "player 花子", 7, "two players are called \"花子\""),
        ("player Ann\n", &players, 22, "1 to 16 players"),
        ("first 2", "first 4", 11, "first takes a player's number, not \"4\""),
        ("seed 7", "seed -7", 10, "not \"-7\""),
        ("stuck 1 6", "stuck 1-3", 4, "stuck takes faces from 1 to 6"),
        ("throws", "throws 5 5 4", 11, "throws takes a line of its own, not \"5 5 4\""),
        ("throws", "", 12, "is not a setting"),
    ];
    for (good, bad, line, message) in cases {
        let (number, error) = read(&SAMPLE.replacen(good, bad, 1)).unwrap_err();
        assert!(number == line && error.to_string().contains(message), "line {number}: {error}");
    }
    assert_eq!(read("mud-record 1\nrounds 1\n"), Err((2, RecordError::CutOff)));
    assert_eq!(read("mud-record 1\nrounds 1\nthrows"), Err((3, RecordError::Missing("a player"))));
}

#[test]
fn names_must_fit_the_table_and_the_format() {
    let header = |names: &[&str]| Header::new(&Rules::classic(1).unwrap(), names);
    let longest = "é".repeat(Header::MAX_NAME);
    assert_eq!(header(&[" Ann ", &longest]).unwrap().names(), ["Ann", &longest]);
    assert_eq!(header(&["Ann"]), Err(RecordError::NameCount { expected: 2, given: 1 }));
    assert_eq!(header(&["Ann", "Ann "]), Err(RecordError::SameName("Ann".into())));
    assert_eq!(header(&["Ann", "B\no"]), Err(RecordError::Name("B\no".into())));
    assert_eq!(header(&["Ann", &(longest + "e")]), Err(RecordError::Name("é".repeat(24) + "...")));
}

proptest! {
    #![proptest_config(common::config(96))]

    #[test]
    fn what_is_written_is_read_back(mut game in new_game(), name in "[^\r\n]{0,9}", seed: Option<u64>) {
        let rules = game.state().rules().clone();
        let header = Header::new(&rules, (0..rules.players()).map(|n| format!("{name}{n}{name}")))?;
        let header = seed.into_iter().fold(header, Header::with_seed);
        prop_assert_eq!((header.rules(), header.seed()), (&rules, seed));

        for entry in [Entry::Rename(1, header.names()[0].clone()), Entry::Turn(17)] {
            prop_assert_eq!(Entry::parse(&entry.to_string().replace(' ', ","))?, Some(entry));
        }

        let mut text = format!("{header}\n");
        for throw in play(&mut game) {
            let entry = Entry::Throw(throw.faces().collect());
            text += &format!("{entry}\n{}\n{entry}\n", Entry::Undo);
        }
        let items = read(&text).unwrap();
        prop_assert_eq!(&items[0], &Item::Header(header));
        prop_assert_eq!(&replay(&rules, &items[1..]), game.state());
    }

    #[test]
    fn any_damage_is_read_or_refused_at_a_real_line(at in 0..SAMPLE.len(), cut in 0..9_usize, junk: Vec<u8>) {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        bytes.splice(at..(at + cut).min(SAMPLE.len()), junk);
        let text = String::from_utf8_lossy(&bytes);
        if let Err((line, error)) = read(&text) {
            prop_assert!(line > SAMPLE.as_bytes()[..at].split(|&byte| byte == b'\n').count() - 1);
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
