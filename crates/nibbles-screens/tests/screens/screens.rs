//! Whole screens, from a seed. No pilot steers in a snapshot, since pilots may improve.

use insta::assert_snapshot;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;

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
    for (name, look) in [("four_worms", LINE), ("four_worms_ascii", ASCII)] {
        let mut player = Player::opening(
            Opening::Play(setup(maze("tunnels"), "you,you,you,you"), Some(7)),
            look,
        );
        assert_snapshot!(name, player.press(Key::Down).keys("wj8").wait(COUNTDOWN + STEP).screen());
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
fn the_classic_game_plays_in_40_columns() {
    let mut player = Player::opening(Opening::Play(Setup::default(), Some(7)), "");
    player.size = Size::new(40, 30);
    assert_snapshot!(player.keys("w").wait(2 * STEP).screen());
}

#[test]
fn a_big_window_scales_the_plot_up() {
    let mut player = Player::of(setup(maze("diamond").with_wrap(true), "you"));
    player.size = Size::new(120, 44);
    assert_snapshot!(player.keys("w").wait(2 * STEP).screen());
}

#[test]
fn the_menu_and_its_lists() {
    let mut player = menu_with_games();
    assert_snapshot!("menu", player.screen());
    assert_snapshot!("unfinished", player.click_on("Unfinished games").screen());
    assert!(player.press(Key::Enter).shows("Paused"));
    assert_snapshot!(
        "scores",
        player.press(Key::Esc).press(Key::Esc).click_on("High scores").screen()
    );
    assert!(player.click_on("2. 1").shows("Replay: Classic"));
}

#[test]
fn a_key_shows_the_pilots_path_and_its_caveat_is_told() {
    let mut player = Player::of(setup(maze("pillars"), "perfect"));
    assert!(player.wait(COUNTDOWN + STEP).shows("Loop has no guarantee") && !player.shows("·"));
    assert!(player.keys("t").shows("·"));
}

fn input() -> impl Strategy<Value = Input> {
    let keys = [Key::Enter, Key::Enter, Key::Esc, Key::Tab, Key::Home, Key::End];
    prop_oneof![
        select(keys.to_vec()).prop_map(Input::Key),
        select("wssssddajkprvt+-[]cmx?19".chars().collect::<Vec<_>>())
            .prop_map(|key| Input::Key(Key::Char(key))),
        (0..90_u16, 0..25_u16).prop_map(|cell| Input::Click(cell.0, cell.1)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_and_no_size_causes_a_panic_and_ascii_stays_ascii(
        steps in prop::collection::vec((input(), prop::option::weighted(0.2, (1..110_u16, 1..45_u16)), 0..8_u32), 1..50),
        is_ascii: bool,
    ) {
        let mut player = menu_with_games();
        let settings: Settings = if is_ascii { ASCII } else { "look = 'solid'" }.parse().unwrap();
        for (input, size, ticks) in steps {
            player.give(input).size = size.unwrap_or((80, 23)).into();
            player.app.apply(&settings);
            prop_assert!(player.wait(ticks * STEP).screen().is_ascii() || !is_ascii);
        }
    }
}
