//! The menu's choices, and the games that they make.

use super::*;
use crate::{choices::OwnMaze, storage::Memory};

fn menu() -> Player {
    Player::opening(Opening::Menu, false)
}

fn own_game() -> Player {
    let mut player = menu();
    player.click_on("A game of your own");
    player
}

fn played(player: &mut Player) -> String {
    player.press(KeyCode::Enter).quit().setup().contest_name()
}

#[test]
fn the_classic_game_is_first_and_always_one_key_away() {
    assert_eq!(menu().press(KeyCode::Enter).quit().setup(), &Setup::default());
    assert_eq!(played(menu().keys("dd")), "Classic, 0.15 s");
    assert_eq!(own_game().keys("jjljl").keys("c").quit().setup(), &Setup::default());
}

#[test]
fn choices_are_made_by_keys_or_by_mouse() {
    let chosen = "Pillars, wrapping, 2 foods, bonus, 0.35 s, you v perfect";
    assert_eq!(played(own_game().keys("jhjjljjjljjljjjljjl")), chosen);
    let mut player = own_game();
    player.click_on("◄   0.25").click_on("None").click_on("Walls").click_on("Nobody");
    player.click_on(" 1          ►").click_on("Bonus").keys("l");
    assert!(player.shows("█"), "the preview shows the maze");
    assert_eq!(played(&mut player), chosen);
}

#[test]
fn numbers_are_typed_and_one_that_cannot_be_played_says_why() {
    let mut player = own_game();
    assert!(player.click_on("Width").keys("3").press(KeyCode::Enter).shows("the arena is 3x19"));
    player.keys("300").click_on("Seed").keys("4567").press(KeyCode::Backspace);
    let save = player.press(KeyCode::Enter).quit();
    assert_eq!(
        (save.setup().rules_name(), save.replay().start().seed()),
        ("Open 30x19".into(), 456)
    );
}

#[test]
fn the_choices_are_remembered() {
    let mut player = own_game();
    player.keys("jljjl").press(KeyCode::Esc).click_on("Look and sound").click_on("Classic  ");
    let remembered = player.app.take_effects().into_iter().rev().find_map(|effect| match effect {
        Effect::Store(Job::Remember(Memory::Menu, values)) => Some(values),
        _ => None,
    });
    let mut next_time = own_game();
    next_time.app.context.preferences.choices = Choices::remembered(remembered.unwrap());
    assert_eq!(played(&mut next_time), "Pillars, 0.2 s");
    assert_eq!(next_time.app.context.preferences.choices.describe(Choice::Theme), "Colour-blind");
}

#[test]
fn own_mazes_bring_their_twists_and_a_bad_one_is_named() {
    let level = "foods = 3\n.....\n.....\n..>..\n.....\n.....".parse().unwrap();
    let mazes = [("bad.txt", Err("line 2: no".into())), ("good.txt", Ok(level))];
    let mut player = own_game();
    player
        .app
        .set_own_mazes(mazes.map(|(name, level)| OwnMaze { file_name: name.into(), level }).into());
    assert!(player.keys("jjjhh").shows("bad.txt: line 2: no") && player.shows("go in ~/mazes"));
    let rules =
        |player: &Player| player.app.context.preferences.choices.own_game().unwrap().rules_name();
    assert_eq!(rules(player.keys("l")), "good.txt, 3 foods");
    assert_eq!(rules(player.keys("l")), "Classic");
}

#[test]
fn every_built_in_maze_seats_a_duel_in_80_by_23() {
    for maze in 0..=Level::built_in_names().len() {
        let mut player = menu();
        player.click_on("A duel").click_on("Maze").keys(&"l".repeat(maze)).press(KeyCode::Enter);
        assert!(player.shows("Starting in 3"), "{}", player.screen());
    }
}

#[test]
fn a_preview_keeps_the_proportions_of_its_maze() {
    for look in ["line", "solid"] {
        let mut player = Player::with(Opening::Menu, &[(Choice::Look, look)]);
        let frame = player.click_on("A game of your own").keys("jjjh").app.draw();
        let is_drawn = |at: &Position| at.x > 37 && at.y < 21 && frame[*at] != Default::default();
        let cells: Vec<Position> = frame.area.positions().filter(is_drawn).collect();
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        assert_eq!((last.x - first.x + 1, last.y - first.y + 1), (33, 11), "Stadium is 33 by 21");
    }
}

#[test]
fn recent_games_can_be_watched() {
    assert!(
        menu_with_games().click_on("Recent games").press(KeyCode::Enter).shows("Replay: Classic")
    );
}

#[test]
fn the_list_removes_a_game_only_when_asked_twice_running() {
    let mut player = menu_with_games();
    assert!(player.click_on("Unfinished games").keys("xjx").shows("Press x again"));
    assert_eq!(player.changes(), []);
    assert!(matches!(player.click_on("Remove").changes()[..], [Change::Remove(_)]));
}
