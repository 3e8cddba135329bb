//! Level files: the built-in ones, the ones that people write, and garbage.

use nibbles_core::{Arena, Board, Direction, Game, Level, Point, Rules, strategies::maze};
use proptest::prelude::*;

use crate::{common, level_dialects::TWISTS};

const PLAIN: &str = include_str!("samples/plain-level.txt");
const NSNAKE: &str = include_str!("samples/bent-start.nsnake");

/// The same text as editors and operating systems save it.
pub fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n"),
        text.replace('\n', "\n\n"),
        text.replace('\n', "\n  ").replacen("", "  ", 1),
        format!("\u{FEFF}{text}"),
        format!("\n\n{text}\n\n"),
        text.trim_end().to_owned(),
        text.to_uppercase(),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn the_sample_levels_load() {
    let picture = |text: &str, worms| {
        let level: Level = text.parse().unwrap();
        format!(
            "{:?}\n{}",
            level.name(),
            Board::new(&Rules::new(level.arena().clone(), worms).unwrap())
        )
    };
    insta::assert_snapshot!(picture(PLAIN, 4) + &picture(NSNAKE, 1));
}

#[test]
fn a_level_reads_the_same_however_it_was_saved() {
    for text in [PLAIN, NSNAKE] {
        let clean = text.parse::<Level>().unwrap().into_arena();
        for bytes in as_people_save(text) {
            let arena = Level::from_bytes(&bytes).map(Level::into_arena);
            assert_eq!(arena.as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(&bytes));
        }
    }
    let latin1 = [b"; caf\xE9\n", PLAIN.as_bytes()].concat();
    assert_eq!(Level::from_bytes(&latin1), PLAIN.parse());
}

#[test]
fn an_nsnake_level_without_a_ring_keeps_its_blank_rows_and_spaces() {
    let level: Level = "start\n      \n\n  @ x\n   #\n\nend".parse().unwrap();
    assert_eq!((level.arena().width(), level.arena().height()), (6, 5));
    assert!(level.arena().walls().eq([Point::new(0, -1)]));
}

#[test]
fn stray_space_and_comments_round_an_nsnake_frame_with_gaps_change_nothing() {
    let rows = "### ###\n#     #\n\n# @   #\n### ###\n";
    let clean: Level = format!("start\n{rows}end").parse().unwrap();
    assert_eq!((clean.arena().width(), clean.arena().height()), (7, 5));
    let untidy = format!("start\n\n{}; a note\n\nend", rows.replace('\n', "   \n"));
    assert_eq!(untidy.parse(), Ok(clean));
}

#[test]
fn the_level_of_an_open_arena_reads_back_the_same() {
    for wrap in [false, true] {
        let level = Level::from(nibbles_core::Arena::open(7, 5).unwrap().with_wrap(wrap));
        assert_eq!(level.to_string().parse(), Ok(level));
    }
}

#[test]
fn a_bent_start_ignores_both_ways_back() {
    let rules = Rules::new(NSNAKE.parse::<Level>().unwrap().into_arena(), 1).unwrap();
    for back in [Direction::Left, Direction::Up] {
        let mut game = Game::new(&rules, 7);
        game.step(back).unwrap();
        assert_eq!(
            (game.board().first_worm().heading(), game.is_finished()),
            (Direction::Right, false)
        );
    }
}

#[test]
fn an_unplayable_level_is_refused_with_the_line_and_the_reason() {
    let open = ".....\n".repeat(4);
    let refusals = [
        String::new(),
        "; only a comment\n".into(),
        format!("{open}..#.."),
        format!("{open}..>.x"),
        format!("{open}.\t>.."),
        "#######\n#.....#\n#.>.?.#\n#.....#\n#.....#\n#.....#\n#######".into(),
        format!("{open}..>."),
        format!("{open}>>>>>"),
        "..>..\n.....".into(),
        format!("..>{}\n", ".".repeat(248)).repeat(5),
        format!("colour = red\n{open}..>.."),
        format!("wrap = maybe\n{open}..>.."),
        format!("{open}###..\n#>...\n###.."),
        format!("{open}..###\n...>#\n..###"),
        "#####\n#####\n..>..\n#####\n#####".into(),
        format!("name=x\nstart\n{open}..@.."),
        format!("start\n{open}..>..\nend"),
        "#".repeat(Level::MAX_BYTES + 1),
    ];
    let messages = refusals.map(|text| text.parse::<Level>().unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"));
    assert_eq!(format!("{open}..>.x").parse::<Level>().unwrap_err().line(), Some(5));

    let at_the_limit = PLAIN.to_owned() + &" ".repeat(Level::MAX_BYTES - PLAIN.len());
    assert_eq!(at_the_limit.parse::<Level>(), PLAIN.parse());
}

#[test]
fn every_built_in_maze_is_fair_and_has_no_wasted_points() {
    assert!(Level::built_in_names().len() >= 10);
    let mut pictures = String::new();
    for name in Level::built_in_names() {
        let level = Level::built_in(&name.to_uppercase()).unwrap();
        assert_eq!(level.name().unwrap().to_lowercase(), name);
        let (arena, rules) = (level.arena(), Rules::new(level.arena().clone(), 1).unwrap());
        for Point { x, y } in arena.points() {
            let is_free = arena.is_free(Point::new(x, y));
            assert_eq!([(-x, y), (x, -y)].map(|image| arena.is_free(image.into())), [is_free; 2]);
            assert_eq!(rules.allows_food(Point::new(x, y)), is_free, "{name} at ({x}, {y})");
        }
        let board = Board::new(&Rules::new(arena.clone(), 4).unwrap());
        assert!(
            board.worms().all(|worm| worm.wall_distance().is_none_or(|ticks| ticks >= 4)),
            "{name}"
        );
        pictures += &format!("{name}\n{board}\n");
    }
    insta::assert_snapshot!(pictures);
    assert_eq!(Level::built_in("nowhere"), None);
}

/// Whatever is accepted must play, and must survive being written out.
fn assert_refused_or_sound(bytes: &[u8]) {
    if let Ok(level) = Level::from_bytes(bytes) {
        assert!(
            Game::new(&Rules::new(level.arena().clone(), 1).unwrap(), 7).board().food().is_some()
        );
        assert_eq!(level.to_string().parse(), Ok(level));
    }
}

proptest! {
    #![proptest_config(common::config(512))]

    #[test]
    fn a_drawn_maze_reads_back(maze in maze(), wrap: bool) {
        let (head, heading) = maze.starts().next().unwrap();
        let maze = Arena::maze(maze.width(), maze.height(), maze.walls(), &[(head, heading)]);
        let maze = maze.unwrap().with_wrap(wrap);
        prop_assume!(Rules::new(maze.clone(), 1).is_ok());
        let mark = |at| {
            if at == head {
                b"^>v<"[heading as usize]
            } else if maze.is_free(at) {
                b'.'
            } else {
                b'#'
            }
        };
        let marks: Vec<u8> = maze.points().map(mark).collect();
        let text = [
            format!("wrap={wrap}\n").into_bytes(),
            marks.chunks(maze.width()).collect::<Vec<_>>().join(&b'\n'),
        ]
        .concat();
        prop_assert_eq!(Level::from_bytes(&text).map(Level::into_arena), Ok(maze));
        assert_refused_or_sound(&text);
    }

    #[test]
    fn arbitrary_bytes_never_panic(
        bytes: Vec<u8>,
        text in "(start\n|name=.*\n)?([#.> v@é;\t1█▶+R]{0,7}\r?\n){0,8}(end)?",
    ) {
        assert_refused_or_sound(&bytes);
        assert_refused_or_sound(text.as_bytes());
    }

    #[test]
    fn an_edited_level_is_refused_or_sound(
        sample in prop::sample::select(&[PLAIN, NSNAKE, TWISTS][..]),
        at: prop::sample::Index,
        byte: u8,
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        *at.get_mut(&mut bytes) = byte;
        assert_refused_or_sound(&bytes);
    }
}
