//! Level files with twists, and mazes as other programs and people draw them.

use nibbles_core::{Arena, Board, Direction, Level, Overrides, Point, Reversal, Rules, RulesError};

use crate::levels::as_people_save;

pub const TWISTS: &str = include_str!("samples/twists-level.txt");

const ROOM: &str = "#######\n#.....#\n#..>..#\n#..#..#\n#.....#\n#.....#\n#######\n";

fn level(text: &str) -> Level {
    text.parse().unwrap_or_else(|fault| panic!("{fault}\n{text}"))
}

/// A level in the form of GNOME Nibbles, with these marks written from the left of its eleventh row
/// down.
fn gnome(marks: &[&str], has_gap: bool) -> String {
    let row = |number: usize| {
        let marks = number.checked_sub(10).and_then(|n| marks.get(n)).unwrap_or(&"");
        let side = if has_gap && number == 30 { '.' } else { '┃' };
        format!("{side}{marks:.<90}{side}\n")
    };
    format!("┏{0}┓\n{1}┗{0}┛\n", "━".repeat(90), (1..65).map(row).collect::<String>())
}

#[test]
fn a_level_gives_rules_with_its_settings() {
    let rules = level(TWISTS).rules(2).unwrap();
    assert_eq!(
        (rules.foods(), rules.growth(), rules.has_bonus(), rules.goal()),
        (3, 2, true, Some(25))
    );
    insta::assert_snapshot!(Board::new(&rules));
    assert_eq!(level(&level(TWISTS).to_string()), level(TWISTS));
    for bytes in as_people_save(TWISTS) {
        assert_eq!(Level::from_bytes(&bytes).unwrap().rules(2), Ok(rules.clone()));
    }
    assert!(level(ROOM).rules(1).unwrap().is_plain());
}

#[test]
fn a_row_of_spaces_is_a_row_but_a_blank_line_is_not() {
    let tunnel = |row: &str| ROOM.replacen("#..#..#\n", &format!("#..#..#\n{row}\n"), 1);
    let dots = level(&tunnel("......."));
    assert_eq!((dots.arena().width(), dots.arena().height()), (7, 8));
    let spaces = tunnel("       ");
    for bytes in as_people_save(&spaces) {
        assert_eq!(Level::from_bytes(&bytes), Ok(dots.clone()));
    }
    assert_eq!(level(&format!("start\n{}end", spaces.replace('>', "@"))), dots);
    for blank in [tunnel(""), tunnel("  "), format!("       \n{ROOM}       \n")] {
        assert_eq!(level(&blank), level(ROOM));
    }
}

#[test]
fn walls_may_be_blocks_and_settings_may_follow_the_maze() {
    assert_eq!(level(&ROOM.replace('#', "▓").replace('>', "►")), level(ROOM));
    assert_eq!(level(&format!("{ROOM}\nwrap = yes")), level(ROOM).with_wrap(true));
}

#[test]
fn nsnake_ignores_digits_and_our_settings_and_starts_in_the_corner_by_default() {
    let nsnake = |head: &str, grid: &str| level(&format!("{head}start\n{grid}end"));
    let marked = ROOM.replace('>', "@");
    assert_eq!(nsnake("goal=fun\nfoods=3\n", &marked.replacen(".....", "1.1.2", 1)), level(ROOM));

    let start = |level: Level| level.arena().starts().collect::<Vec<_>>();
    let (ringed, gapped) = (ROOM.replace('>', " "), ROOM.replace("#..>..#", "......."));
    assert_eq!(start(nsnake("", &ringed)), [(Point::new(-2, 2), Direction::Right)]);
    assert_eq!(start(nsnake("", &gapped)), [(Point::new(-2, 2), Direction::Right)]);
}

#[test]
fn a_gnome_level_has_its_first_four_starts_its_pairs_of_warps_and_its_tunnels() {
    let marks = ["...▶...▼...◀...▲...▶...▶", "", "..++......++", "..+V......+V"];
    let arena = level(&gnome(&marks, false)).into_arena();
    assert_eq!(
        (arena.width(), arena.height(), arena.wraps(), arena.walls().count()),
        (90, 64, false, 0)
    );
    let headings = arena.starts().map(|(_, heading)| heading);
    assert!(headings.eq([Direction::Right, Direction::Down, Direction::Left, Direction::Up]));
    assert!(arena.portals().eq([[Point::new(-42, 19), Point::new(-34, 19)]]));

    let arena = level(&gnome(&marks[..1], true)).into_arena();
    assert_eq!((arena.width(), arena.height(), arena.wraps()), (92, 66, true));
}

#[test]
fn a_gnome_start_at_the_end_of_a_blind_alley_is_the_tail() {
    let rules = level(&gnome(&["┏━━━━", "┃▶", "┗━━━━"], false)).rules(1).unwrap();
    let body = [-42, -43, -44].map(|x| Point::new(x, 21));
    assert!(Board::new(&rules).first_worm().body().eq(body));
}

#[test]
fn what_cannot_be_played_as_drawn_is_refused_by_name() {
    let refusals = [
        format!("# A comment\n{ROOM}"),
        format!("# size = small\n{ROOM}"),
        format!("name: Room\n{ROOM}"),
        ROOM.replace('#', "="),
        ROOM.replacen('.', "1", 1),
        ROOM.replacen('.', "1", 3),
        format!("foods = 33\n{ROOM}"),
        format!("growth = 1.5\n{ROOM}"),
        format!("bonus = 1\n{ROOM}"),
        format!("goal = 0\n{ROOM}"),
        gnome(&["...▶", "..++", "..+Q"], false),
        gnome(&["...▶", "..++", "..+R...r"], false),
        gnome(&["...▶", "..++", "..+R"], false),
        format!("start\n{}end", ROOM.replace('>', " ").replacen('.', "#", 1)),
        format!("f{0}g\n{1}d{0}e", "c".repeat(90), format!("baap{:a<87}b\n", "").repeat(64)),
    ];
    let messages = refusals.map(|text| text.parse::<Level>().unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"));
}

#[test]
fn what_is_not_read_as_it_was_meant_gets_a_warning() {
    let nsnake = format!("start\n{}end\n", ROOM.replace('>', "@"));
    let files = [
        [b"name = Caf\xE9\n", ROOM.as_bytes()].concat(),
        format!("goal = 5\n{nsnake}").into(),
        format!("gaol = 5\nMy first maze\n{nsnake}").into(),
        format!("{nsnake}\nwrap = yes").into(),
        nsnake.replace("end", "name = Room\nend").into(),
        nsnake.replacen(".....", "1...1", 1).into(),
        format!("Foods = 2\nspeed = 1\n{ROOM}foods = 3\nspeed = 0.5").into(),
        "..>..\n".repeat(5).into(),
    ];
    let messages = files.iter().flat_map(|file| {
        assert!(Level::from_bytes(file).is_ok());
        Level::warnings(file).into_iter().map(|warning| warning.to_string())
    });
    insta::assert_snapshot!(messages.collect::<Vec<_>>().join("\n"));
    assert_eq!(Level::warnings(format!("{}{ROOM}", "goal = 5\n".repeat(99)).as_bytes()).len(), 10);

    let dos_walls = Level::from_bytes(b"\xDB\xDB\xDB\xDB\xDB").unwrap_err();
    assert!(dos_walls.to_string().ends_with("save the file as UTF-8"));
}

#[test]
fn a_sound_level_gets_no_warning() {
    let stage =
        format!("comment = a\ncomment = \u{FFFD}\nspeed = 1\nstart\n{}end", ROOM.replace('>', "@"));
    let six_starts = gnome(&["...▶...▼...◀...▲...▶...▶"], false);
    for text in [TWISTS, include_str!("samples/bent-start.nsnake"), &stage, &six_starts] {
        for bytes in as_people_save(text) {
            assert_eq!(Level::warnings(&bytes), []);
        }
    }
}

#[test]
fn an_option_wins_over_the_level() {
    let (level, mut options) = (level(TWISTS).with_wrap(true), Overrides::default());
    assert_eq!(options.rules(&level, 2), level.rules(2));
    assert_eq!(options.rules(&Arena::classic().into(), 1), Ok(Rules::classic()));

    (options.wrap, options.bonus, options.goal) = (Some(false), Some(false), Some(None));
    (options.foods, options.growth, options.reversal) = (Some(1), Some(1), Some(Reversal::Crash));
    let plain = Rules::new(level.arena().clone().with_wrap(false), 2).unwrap();
    assert_eq!(options.rules(&level, 2), Ok(plain.with_reversal(Reversal::Crash)));

    options.foods = Some(0);
    assert_eq!(options.rules(&level, 2), Err(RulesError::Foods(0)));
}

#[test]
fn an_nsnake_comment_gets_no_warning() {
    let text = format!("# Made on Monday\nname = Room\nstart\n{}end\n", ROOM.replace('>', "@"));
    assert_eq!((Level::warnings(text.as_bytes()), level(&text).name()), (vec![], Some("Room")));
}
