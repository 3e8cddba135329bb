//! The menu's choices, and the games that they make.

use nibbles_play::Campaign;

use super::*;

fn menu() -> Player {
    Player::at_menu(LINE)
}

fn own_game() -> Player {
    let mut player = menu();
    player.click_on("A game of your own");
    player
}

impl Player {
    /// The last text that it has asked to have remembered.
    fn remembered(&mut self) -> Option<String> {
        let text = |effect| if let Effect::Remember(_, text) = effect { Some(text) } else { None };
        self.app.take_effects().into_iter().rev().find_map(text)
    }
}

fn played(player: &mut Player) -> String {
    player.press(Key::Enter).quit().setup().contest_name()
}

#[test]
fn the_classic_game_is_first_and_always_one_key_away() {
    assert_eq!(menu().press(Key::Enter).quit().setup(), &Setup::default());
    assert_eq!(played(menu().keys("dd")), "Classic, 0.15 s");
    assert_eq!(own_game().keys("jjljl").keys("c").quit().setup(), &Setup::default());
}

#[test]
fn choices_are_made_by_keys_or_by_mouse() {
    let chosen = "Pillars, wrapping, 2 foods, bonus, 0.35 s, you v perfect";
    assert_eq!(played(own_game().keys("jhjjljjjjljjjljjljjl")), chosen);
    let mut player = own_game();
    player.click_on("◄   0.25").click_on("None").click_on("Walls").click_on("Nobody");
    player.click_on(" 1          ►").click_on("Bonus").keys("l");
    assert!(player.shows("█"), "the preview shows the maze");
    assert_eq!(played(&mut player), chosen);
}

#[test]
fn numbers_are_typed_and_one_that_cannot_be_played_says_why() {
    let mut player = own_game();
    assert!(player.click_on("Width").keys("3").press(Key::Enter).shows("the arena is 3x19"));
    player.keys("300").click_on("Seed").keys("4567").press(Key::Backspace);
    let save = player.press(Key::Enter).quit();
    assert_eq!(
        (save.setup().rules_name(), save.replay().start().seed()),
        ("Open 30x19".into(), 456)
    );
}

#[test]
fn the_choices_are_remembered() {
    let mut player = own_game();
    player.keys("jljjl").press(Key::Esc).click_on("Look and sound").click_on("Classic  ");
    let remembered = player.remembered().unwrap();
    let mut next_time = own_game();
    next_time.app.recall(Memory::Menu, &remembered).unwrap();
    assert_eq!(played(&mut next_time), "Pillars, 0.2 s");
    assert!(remembered.contains("\ntheme colorblind\n"), "{remembered}");
}

#[test]
fn the_samples_are_read_and_written_back_the_same() {
    for (memory, sample, keys, shown) in [
        (Memory::Sound, include_str!("../samples/v1-sound"), "mm", "Unmute"),
        (Memory::Menu, include_str!("../samples/v1-menu"), "lh", "0.15 s a step"),
    ] {
        let mut player = menu();
        player.app.recall(memory, &format!("\r\n{}", sample.replace('\n', " \r\n"))).unwrap();
        assert!(player.shows(shown));
        assert_eq!(player.keys(keys).remembered().unwrap(), sample);
        assert!(player.app.recall(memory, "???").is_err());
    }
}

#[test]
fn a_file_of_a_newer_format_is_left_alone() {
    let mut player = menu();
    player.app.recall(Memory::Menu, "nibbles menu 2\nspeed 0.1").unwrap();
    assert!(player.keys("l").shows("0.2 s a step"));
    assert_eq!(player.remembered(), None);
}

#[test]
fn own_mazes_bring_their_twists_and_a_bad_one_is_named() {
    let level = "foods = 3\n.....\n.....\n..>..\n.....\n.....".parse().unwrap();
    let mazes = [("bad.txt", Err("line 2: no".into())), ("good.txt", Ok(level))];
    let mut player = own_game();
    player.give(Input::Mazes(
        "~/mazes".into(),
        mazes.map(|(name, level)| (name.into(), level)).into(),
    ));
    assert!(player.keys("jjjhh").shows("bad.txt: line 2: no") && player.shows("go in ~/mazes"));
    assert!(player.keys("l").press(Key::Enter).shows("good.txt, 3 foods"));
    assert_eq!(played(player.press(Key::Esc).keys("l")), "Classic, 0.25 s");
}

#[test]
fn every_built_in_maze_seats_a_duel_in_80_by_23() {
    for maze in 0..=Level::built_in_names().len() {
        let mut player = menu();
        player.click_on("A duel").click_on("Maze").keys(&"l".repeat(maze)).press(Key::Enter);
        assert!(player.shows("Starting in 3"), "{}", player.screen());
    }
}

#[test]
fn a_preview_keeps_the_proportions_of_its_maze() {
    for look in ["line", "solid"] {
        let mut player = Player::at_menu(&format!("look = '{look}'"));
        let frame = player.click_on("A game of your own").keys("jjjh").frame();
        let is_drawn = |at: &Position| at.x > 37 && at.y < 21 && frame[*at] != Default::default();
        let cells: Vec<Position> = frame.area.positions().filter(is_drawn).collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        assert_eq!((last.x - first.x + 1, last.y - first.y + 1), (33, 11), "Stadium is 33 by 21");
    }
}

#[test]
fn recent_games_can_be_watched() {
    assert!(menu_with_games().click_on("Recent games").press(Key::Enter).shows("Replay: Classic"));
}

#[test]
fn the_list_removes_a_game_only_when_asked_twice_running() {
    let mut player = menu_with_games();
    assert!(player.click_on("Unfinished games").keys("xjx").shows("Press x again"));
    assert_eq!(player.changes(), []);
    assert!(matches!(player.click_on("Remove").changes()[..], [Change::Remove(_)]));
}

#[test]
fn the_cursor_is_on_the_chosen_row() {
    let mut player = menu();
    let row = player.keys("jj").find("The campaign").unwrap();
    assert_eq!(player.app.cursor(), Some((row.x, row.y)));
}

#[test]
fn a_semicolon_does_nothing_and_hints_name_the_keys_that_are_bound() {
    assert!(menu().keys(";").is_open());
    let mut player =
        Player::opening(Opening::Map(Campaign::built_in(), None), "[keys]\nselect = 'o'");
    assert!(player.having([]).shows("[o] Play") && !player.shows("Enter"));
}
