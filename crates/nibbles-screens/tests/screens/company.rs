//! Several worms: whose is whose, slips, endings and matches.

use super::*;

fn duel() -> Player {
    Player::of(setup(Arena::classic(), "you,you"))
}

#[test]
fn the_arrows_steer_the_worm_on_the_right() {
    assert_eq!(duel().press(Key::Down).keys("w").wait(COUNTDOWN + STEP).moves(), "UD");
    let mut mirrored = Player::of(setup(
        "....<..\n.......\n.......\n.......\n..>....".parse::<Level>().unwrap().into_arena(),
        "you,you",
    ));
    assert_eq!(mirrored.press(Key::Down).keys("w").wait(COUNTDOWN + STEP).moves(), "DU");
}

#[test]
fn the_countdown_tags_each_worm_with_its_keys_in_any_arena() {
    for width in [19, 38, 76] {
        let mut player = Player::of(setup(Arena::open(width, 19).unwrap(), "you,you"));
        let tags = ["1: wasd  ", "2: arrows  "].map(|keys| player.find(keys).unwrap().y);
        assert!(tags[0] < 8 && tags[1] > 12, "{}", player.screen());
        assert!(!player.keys("d").wait(COUNTDOWN + STEP).shows("1: wasd  "));
    }
}

#[test]
fn a_slip_from_wasd_only_pauses() {
    for slip in [Key::Char('q'), Key::Char('r'), Key::Tab] {
        let mut player = Player::classic();
        assert!(player.keys("w").wait(6 * STEP).press(slip).shows("in case that was a slip"));
        assert!(player.having([]).keys("a").wait(20 * STEP).shows("A new best score!"));
    }
    assert!(!Player::classic().keys("w").wait(STEP).keys("qq").is_open());
    assert!(!Player::classic().press(Key::Up).wait(STEP).keys("q").is_open());
    assert!(!Player::classic().keys("w").wait(STEP).click_on("Quit").is_open());
}

#[test]
fn a_crash_says_who_hit_what_and_the_end_says_why() {
    let mut player = Player::of(setup(Arena::classic(), "you,you,you"));
    assert!(player.keys("w").wait(COUNTDOWN + 4 * STEP).shows("Player 1 hit the wall."));
    player.wait(20 * STEP);
    assert!(
        player.shows("A draw") && player.shows("Player 3 hit the wall."),
        "{}",
        player.screen()
    );

    let mut player = Player::of(setup(Arena::open(76, 5).unwrap(), "you,you"));
    player.keys("s").wait(COUNTDOWN + 4 * STEP).keys("d").wait(30 * STEP);
    assert!(
        player.shows("A draw") && player.shows("Out together, with equal scores."),
        "{}",
        player.screen()
    );
    assert!(player.keys("rw").wait(COUNTDOWN + STEP).shows("No other worm is left. Player 1 hit"));
}

#[test]
fn a_match_is_kept_between_its_games_and_ends_with_a_winner() {
    let mut player = Player::of(setup(Arena::classic(), "you,you").with_match(Some(2)));
    assert!(player.keys("w").wait(COUNTDOWN + 10 * STEP).shows("[r] Next game"));
    let kept = player.changes().into_iter().map(|change| change.entry().clone());
    let next = kept.rev().find(|entry| entry.save().is_unfinished()).unwrap();

    let mut player = Player::opening(Opening::Resume(next, None), LINE);
    assert!(player.keys("w").wait(COUNTDOWN + 20 * STEP).shows("Player 2 wins the match!"));
    assert_eq!(player.keys("r").quit().tally(), [0, 0]);
}

#[test]
fn the_reason_for_a_refusal_goes_when_the_game_ends() {
    let mut player = Player::of(setup(Arena::classic(), "you,you").with_match(Some(2)));
    assert!(player.keys("w").wait(COUNTDOWN + STEP).keys("rr").shows("play it out"));
    assert!(!player.keys("p").wait(12 * STEP).shows("play it out") && player.shows("Next game"));
}

#[test]
fn a_tag_never_hides_the_food() {
    for seed in 0..100 {
        let duel = Opening::Play(setup(Arena::open(9, 9).unwrap(), "you,you"), Some(seed));
        let mut player = Player::opening(duel, ASCII);
        assert!(player.shows("*") && player.shows("2: arrows  "), "{}", player.screen());
    }
}

#[test]
fn only_a_match_that_was_kept_is_offered_on_leaving() {
    // Going up loses the first game. With no steering it is a draw, and there is nothing to keep.
    for (steering, afterwards, is_kept) in
        [("w", "", true), ("w", "r", true), ("", "", false), ("", "r", false)]
    {
        let mut player = Player::of(setup(Arena::classic(), "you,you").with_match(Some(2)));
        player.keys(steering).wait(40 * STEP).keys(afterwards).give(Input::Quit);
        assert_eq!(player.exit().unwrap().1, is_kept, "{steering}{afterwards}");
    }
}

#[test]
fn one_players_key_does_not_end_the_others_countdown() {
    assert!(duel().keys("w").wait(STEP).shows("Starting in 3"));
}

#[test]
fn names_are_asked_once_and_go_with_the_winners_score() {
    let mut player = Player::at_menu(LINE);
    player.app.recall(Memory::Menu, "nibbles menu 1\nopponent you\nduel-goal 1").unwrap();
    player
        .having([])
        .click_on("A duel")
        .press(Key::Enter)
        .keys("Ann")
        .press(Key::Enter)
        .keys("Zoë");
    assert!(
        player.press(Key::Enter).press(Key::Enter).shows("Ann: wasd")
            && player.shows("Zoë: arrows")
    );
    assert!(
        player.keys("w").wait(COUNTDOWN + 10 * STEP).shows("Zoë wins!")
            && player.shows("Ann hit the wall")
    );
    let kept = player.changes().pop().unwrap().entry().save().clone();
    assert!(Player::at_menu(LINE).having([kept]).click_on("Recent games").shows("Zoë wins!"));
    assert!(!player.shows("score for") && player.keys("r").shows("Starting in 3"));
    assert!(player.press(Key::Esc).press(Key::Enter).shows("Zoë: arrows"));
    assert!(player.keys("nBo").click_on("Done").shows("Bo: wasd"));
    let farewell = player.keys("q").exit().unwrap().0.unwrap();
    assert!(farewell.starts_with("Nibbles: Ann 0, Zoë 0, seed"), "{farewell}");
}

#[test]
fn a_name_keeps_its_letters_in_ascii_unless_the_terminal_cannot_show_them() {
    for (unicode_names, shown) in [(true, "Zoë: wasd"), (false, "Zo?: wasd")] {
        let mut player =
            Player::opening(Opening::Play(setup(Arena::classic(), "you,you"), None), ASCII);
        let mut settings = Settings::default();
        settings.unicode_names = Some(unicode_names);
        player.app.apply(&settings);
        player.app.recall(Memory::Menu, "nibbles menu 1\nplayer1 Zoë").unwrap();
        assert!(player.shows(shown));
    }
}
