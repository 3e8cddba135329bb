//! Time, steering and sound.

use super::*;

const MILLISECOND: Duration = Duration::from_millis(1);

#[test]
fn the_countdown_is_under_three_seconds_and_the_first_steer_cuts_it_short() {
    assert_eq!(Player::classic().wait(2649 * MILLISECOND).moves(), "");
    assert_eq!(Player::classic().wait(2650 * MILLISECOND).moves(), "R");
    assert_eq!(Player::classic().keys("w").wait(STEP).moves(), "U");
}

#[test]
fn a_held_key_neither_delays_a_turn_nor_changes_the_speed() {
    let mut player = Player::classic();
    for _ in 0..750 {
        player.keys("d").wait(MILLISECOND);
    }
    assert_eq!(player.keys("w").wait(STEP).moves(), "RRRU");
}

#[test]
fn late_wakes_do_not_add_up_and_a_stall_is_not_made_up() {
    for speed in ["0.01", "1"] {
        let setup =
            setup(Arena::classic().with_wrap(true), "you").with_pace(speed.parse().unwrap());
        let (step, mut player) = (setup.pace().step(), Player::of(setup));
        let start = player.keys("d").now;
        for _ in 0..1000 {
            player.app.advance(player.app.deadline().unwrap() + 3 * MILLISECOND);
        }
        assert_eq!(player.app.deadline(), Some(start + 1001 * step));

        let after_the_stall = start + 1500 * step;
        (0..10).for_each(|_| player.app.advance(after_the_stall));
        assert_eq!(player.app.deadline(), Some(after_the_stall + step));
        assert_eq!(player.moves().len(), 1001);
    }
}

#[test]
fn clicks_follow_the_rule_at_every_scale() {
    // The window, the arena's width, and the columns and rows in a unit.
    for (window, width, (columns, rows)) in [
        ((80, 23), 19, (2, 1)),
        ((200, 70), 19, (6, 3)),
        ((80, 23), 76, (1, 1)),
        ((50, 21), 19, (2, 1)),
    ] {
        let aim = |dx: i16, dy: i16| {
            let mut player = Player::of(setup(Arena::open(width, 19).unwrap(), "you"));
            player.size = window.into();
            let head = player.find("►").unwrap();
            let cell =
                Position::new(head.x.saturating_add_signed(dx), head.y.saturating_add_signed(-dy));
            player.click(cell).wait(STEP).moves()
        };
        assert_eq!(aim(3 * columns, 3 * rows), "U", "a tie is vertical");
        assert_eq!(aim(3 * columns + 1, -3 * rows), "R");
        assert_eq!(aim(columns / rows, -1), "D", "a tie between the points");
        assert_eq!(aim(-columns, 10 * rows), "U", "a wall counts");
        assert_eq!(aim(0, 0), "", "the head does not, so the countdown goes on");
    }
}

#[test]
fn a_click_leaves_a_brief_mark_and_replaces_a_pending_one() {
    let mut player = Player::classic();
    let (above, below, behind) =
        (Position::new(26, 4), Position::new(26, 16), Position::new(10, 10));
    assert_eq!(player.click(behind).find("×"), Some(behind));
    assert_eq!(player.click(above).find("↑"), Some(above));
    assert!(player.click(below).wait(STEP).shows("↓"));
    assert!(!player.wait(STEP).shows("↓"));
    assert_eq!(player.moves(), "DD");
}

#[test]
fn a_click_just_after_a_crash_does_not_dismiss_the_end_screen() {
    let mut player = Player::classic();
    assert!(player.keys("d").wait(10 * STEP).click_on("Again").shows("Game over"));
    assert!(player.wait(4 * STEP).click(Position::new(20, 5)).keys("wasd").shows("Game over"));
    assert!(player.click_on("Again").shows("Starting in 3"));
}

#[test]
fn after_a_pause_there_is_a_warning_before_the_next_move() {
    let mut player = Player::classic();
    player.keys("d").wait(STEP);
    player.give(Input::LookAway);
    assert_eq!(player.app.deadline(), None);
    assert!(player.wait(100 * STEP).click(Position::new(26, 2)).wait(3 * STEP).shows("Get ready"));
    assert_eq!(player.wait(2 * STEP).moves(), "RR", "the click that resumed did not steer");
}

#[test]
fn the_warning_rises_toward_a_wall_and_is_silent_along_it() {
    let mut player = Player::classic();
    assert_eq!(player.keys("d").wait(5 * STEP).sounds(), []);
    assert!(!player.shows("!"));
    assert_eq!(player.wait(4 * STEP).sounds(), [4, 3, 2, 1].map(Cue::Wall));
    assert!(player.shows("► !") && player.shows("Wall in 1!"));
    assert_eq!(player.keys("w").wait(5 * STEP).sounds(), []);
    assert_eq!(player.keys("d").wait(STEP).sounds(), [Cue::Crash]);
    assert_eq!(player.keys("mrd").wait(10 * STEP).sounds(), [], "muted");
}

#[test]
fn eating_and_winning_are_heard() {
    let mut player = Player::of(setup(Arena::open(5, 5).unwrap(), "perfect"));
    assert_eq!(
        player.wait(1000 * STEP).sounds(),
        [[Cue::Eat; 21].as_slice(), &[Cue::Win]].concat()
    );
}

#[test]
fn rematches_keep_a_tally() {
    let mut player = Player::of(setup(Arena::classic(), "you,you"));
    for key in [Key::Char('w'), Key::Char('w'), Key::Down] {
        player.press(key).wait(20 * STEP).keys("r");
    }
    assert_eq!(player.quit().tally(), [1, 2]);
}

#[test]
fn a_click_on_a_wall_that_holds_the_buttons_steers() {
    let mut player = Player::of(setup(Arena::open(78, 21).unwrap(), "you"));
    let quit = player.keys("p").find("Quit").unwrap();
    assert_eq!(
        player
            .keys("p")
            .wait(5 * STEP)
            .click(Position { x: quit.x + 3, ..quit })
            .wait(STEP)
            .moves(),
        "RD"
    );
}

#[test]
fn the_last_line_is_of_the_last_game_that_began() {
    let mut player = Player::classic();
    player.keys("w").wait(6 * STEP).keys("a").wait(4 * STEP).keys("rrq");
    assert_eq!(player.exit().unwrap().0.unwrap(), "Nibbles: score 1, seed 7.");
}

#[test]
fn a_crashed_worm_cannot_be_handed_over() {
    let mut player = Player::of(setup(Arena::classic(), "you,you,rival"));
    assert!(
        player
            .keys("w")
            .wait(COUNTDOWN + 5 * STEP)
            .press(Key::Tab)
            .press(Key::Tab)
            .shows("no worm to hand")
    );
    assert!(!player.shows("[Tab]"));
}

#[test]
fn a_game_is_saved_every_few_seconds_and_when_it_is_left() {
    let mut player = Player::of(setup(Arena::classic().with_wrap(true), "you"));
    let ticks = |changes: Vec<Change>| {
        changes.iter().map(|change| change.entry().save().replay().ticks()).collect::<Vec<_>>()
    };
    assert_eq!(ticks(player.press(Key::Right).wait(20 * STEP).changes()), [8, 16]);
    assert_eq!(ticks(player.keys("r").changes()), [20]);
    assert_eq!(ticks(player.keys("d").wait(STEP).press(Key::Esc).changes()), [1]);
}

#[test]
fn the_pilot_takes_the_worm_and_gives_it_back_and_the_game_is_marked() {
    let mut player = Player::classic();
    assert!(player.keys("+").shows("only while pilots"));
    player.press(Key::Tab).keys("++++++++++").wait(Duration::from_millis(2500));
    assert!(player.shows("x1,024"));
    let save = player.quit();
    assert!(save.score() > 10);

    let mut player = Player::opening(Opening::Resume(Entry::new(save, 0), None), LINE);
    assert!(player.keys("p++").wait(4 * STEP).shows("Loop has your worm"));
    assert!(player.press(Key::Tab).shows("Get ready") && !player.shows("x4"));
    assert!(player.wait(30 * STEP).shows("No high score"));
}

#[test]
fn the_viewer_steps_seeks_and_changes_speed() {
    let save = Player::of(setup(Arena::classic().with_wrap(true), "you"))
        .keys("d")
        .wait(100 * STEP)
        .quit();
    let mut player = Player::opening(Opening::Watch(save, None), LINE);
    assert!(player.wait(4 * STEP).shows("Step   4 of 100"));
    assert!(player.keys("+").wait(STEP).shows("Step   6 of"));
    assert!(player.press(Key::Left).wait(9 * STEP).shows("Step   5 of"), "a step pauses");
    assert!(player.press(Key::Right).keys("]]][").shows("Step   26 of"));
    assert!(player.click(Position::new(77, 22)).shows("Step   100 of"));
    assert!(player.click(Position::new(39, 22)).shows("Step   50 of"));
    assert!(player.press(Key::Home).keys("p").wait(100 * STEP).shows("End of the recording"));
}
