//! Whole screens, from a seed. No pilot steers in a snapshot, since pilots may improve.

use insta::assert_snapshot;
use nibbles_play::Archive;
use proptest::{prelude::*, sample::select};

use super::*;
use crate::storage::Folder;

/// Eats the first piece, then runs into the left wall.
fn finished_game() -> Player {
    let mut player = Player::classic();
    player.keys("w").wait(6 * STEP).keys("a").wait(10 * STEP);
    player
}

fn menu_with_games() -> Player {
    let unfinished = Player::of(setup(maze("cross"), "you,you")).keys("d").wait(3 * STEP).quit();
    let root = tempfile::tempdir().unwrap();
    let mut archive = Archive::new(Folder::at(root.path()));
    for (id, save) in (0..).zip([unfinished, finished_game().quit(), finished_game().quit()]) {
        archive.submit(Change::Keep(Box::new(Entry::new(save, id))), Duration::ZERO);
    }
    let mut player = Player::opening(Opening::Menu, false);
    player.app.set_library(archive.library());
    player
}

#[test]
fn the_classic_game() {
    let mut player = Player::classic();
    assert_snapshot!("countdown", player.screen());
    assert_snapshot!(
        "playing",
        player.keys("w").wait(6 * STEP).keys("a").wait(4 * STEP).keys("s").wait(STEP).screen()
    );
    assert_snapshot!("help", player.keys("?").screen());
    assert!(player.keys("q").shows("Paused"), "any key closes the help, and does nothing else");
    assert_snapshot!("game_over", finished_game().screen());
    assert_snapshot!("viewer", finished_game().keys("v").wait(8 * STEP).screen());
}

#[test]
fn four_worms_are_told_apart_without_colour() {
    for (name, is_ascii) in [("four_worms", false), ("four_worms_ascii", true)] {
        let mut player = Player::opening(
            Opening::Play(setup(maze("tunnels"), "you,you,you,you"), None),
            is_ascii,
        );
        assert_snapshot!(name, player.press(KeyCode::Down).keys("sk8").wait(STEP).screen());
    }
}

#[test]
fn arenas_of_every_width_fit() {
    for (width, height) in [(30, 15), (76, 19), (78, 21)] {
        let mut player = Player::of(setup(Arena::open(width, height).unwrap(), "you"));
        assert_snapshot!(format!("arena_{width}x{height}"), player.keys("w").wait(STEP).screen());
    }
}

#[test]
fn a_big_window_scales_the_plot_up() {
    let mut player = Player::of(setup(maze("diamond").with_wrap(true), "you"));
    player.app.resize(Size::new(120, 44));
    assert_snapshot!(player.keys("w").wait(2 * STEP).screen());
}

#[test]
fn the_menu_and_its_lists() {
    let mut player = menu_with_games();
    assert_snapshot!("menu", player.screen());
    assert_snapshot!("unfinished", player.click_on("Unfinished games").screen());
    assert!(player.press(KeyCode::Enter).shows("Paused"));
    assert_snapshot!(
        "scores",
        player.press(KeyCode::Esc).press(KeyCode::Esc).click_on("High scores").screen()
    );
    assert!(player.click_on("2. 1").shows("Replay: Classic"));
}

#[test]
fn the_list_removes_a_game_only_when_asked_twice_running() {
    let mut player = menu_with_games();
    assert!(player.click_on("Unfinished games").keys("xjx").shows("Press x again"));
    assert_eq!(player.changes(), []);
    assert!(matches!(player.click_on("Remove").changes()[..], [Change::Remove(_)]));
}

#[test]
fn the_menu_works_by_keys_and_by_mouse_and_the_classic_game_is_one_key_away() {
    let menu = || Player::opening(Opening::Menu, false);
    assert_eq!(menu().press(KeyCode::Enter).quit().setup(), &setup(Arena::classic(), "you"));
    assert_eq!(
        menu().keys("dd").press(KeyCode::Enter).quit().setup().contest_name(),
        "Classic, 0.15 s"
    );

    let chosen = "Pillars, wrapping, 0.35 s, you v you";
    assert_eq!(
        menu().keys("jhjjljljl").press(KeyCode::Enter).quit().setup().contest_name(),
        chosen
    );
    let mut player = menu();
    player.click_on("◄  0.25").click_on("None").click_on("Walls").click_on("Just you");
    assert!(player.shows("█"), "the preview shows the maze");
    assert_eq!(player.click_on("with these choices").quit().setup().contest_name(), chosen);

    assert_eq!(menu().keys("jjjljl").keys("c").quit().setup(), &setup(Arena::classic(), "you"));
}

#[test]
fn a_key_shows_the_pilots_path_and_its_caveat_is_told() {
    let mut player = Player::of(setup(maze("pillars"), "perfect"));
    assert!(player.wait(10 * STEP).shows("perfect has no guarantee") && !player.shows("·"));
    assert!(player.keys("t").shows("·"));
}

fn input() -> impl Strategy<Value = Gesture> {
    let keys =
        [KeyCode::Enter, KeyCode::Enter, KeyCode::Esc, KeyCode::Tab, KeyCode::Home, KeyCode::End];
    prop_oneof![
        select(keys.to_vec()).prop_map(Gesture::Key),
        select("wssssddajkprvt+-[]cmx?".chars().collect::<Vec<_>>())
            .prop_map(|key| Gesture::Key(KeyCode::Char(key))),
        (0..90_u16, 0..25_u16).prop_map(|cell| Gesture::Click(cell.into())),
    ]
}

proptest! {
    #![proptest_config(crate::seeded_config(48))]

    #[test]
    fn no_input_and_no_size_causes_a_panic_and_ascii_stays_ascii(
        steps in prop::collection::vec((input(), prop::option::weighted(0.2, (1..110_u16, 1..45_u16)), 0..8_u32), 1..50),
    ) {
        let mut player = menu_with_games();
        player.app.context.preferences.theme = Theme::new(Palette::Mono, true);
        for (input, size, ticks) in steps {
            player.app.handle(input, player.now);
            player.app.resize(size.unwrap_or((80, 23)).into());
            prop_assert!(player.wait(ticks * STEP).screen().is_ascii());
        }
    }
}
