//! Names, ghosts, the campaign's map and the daily game.

use insta::assert_snapshot;
use nibbles_core::Game;
use nibbles_pilot::{Pilot, Rival};
use nibbles_play::{Campaign, Command, Daily, Difficulty, Session};

use super::*;

#[test]
fn a_name_is_given_by_choice_and_then_goes_with_every_game() {
    assert!(finished_game().having([]).shows("Press n to put your name"));
    assert!(finished_game().having([]).keys("r").shows("Starting in 3"), "no key is swallowed");
    let mut player = finished_game();
    assert!(player.having([]).keys("nQr vw").press(Key::Backspace).shows("Your name: Qr v_"));
    let named = player.press(Key::Enter).changes().pop().unwrap().entry().save().clone();
    assert_eq!(named.name(), Some("Qr v"));
    assert!(player.shows("A new best score for Qr v!") && !player.keys("q").is_open());

    let mut later = Player::classic();
    later.app.recall(Memory::Menu, "nibbles menu 1\nname Bo").unwrap();
    assert_eq!(later.keys("w").wait(20 * STEP).quit().name(), Some("Bo"));
    assert!(finished_game().having([named]).shows("Press n"), "that may have been someone else");
}

#[test]
fn the_sectors_are_shown_to_a_newcomer_who_has_not_taken_to_keys() {
    let mut player = Player::classic();
    assert_snapshot!("sectors", player.having([]).wait(COUNTDOWN + STEP).screen());
    assert!(!player.press(Key::Up).shows("╱") && player.click(Position::new(30, 10)).shows("╱"));
    assert!(!player.having([won_stage(2)]).shows("╱"));
}

/// The game of a person who steers as `rival` does.
fn won_stage(stage: usize) -> Save {
    let setup = Campaign::built_in().start(stage, Difficulty::Normal).unwrap();
    let (mut session, mut pilot) = (Session::new(setup, Some(7), 1, Duration::ZERO), Rival::new());
    while let Some(now) = session.deadline() {
        let input = pilot.steer(session.round().board().first_worm()).into();
        _ = session.command(Command::Steer { player: 0, input }, now);
        session.advance(session.deadline().unwrap());
    }
    session.entry().into_save()
}

#[test]
fn a_run_that_loses_its_last_life_is_summed_up() {
    let mut player = Player::at_menu(LINE);
    player.app.recall(Memory::Menu, "nibbles menu 1\ndifficulty hard").unwrap();
    player.having([]).app.open(Opening::Stage(Campaign::built_in(), 2, Some(7)), Duration::ZERO);
    (0..3).for_each(|_| _ = player.press(Key::Up).wait(40 * STEP).press(Key::Enter));
    assert_snapshot!("summary", player.screen());
    player.app.recall(Memory::Menu, "nibbles menu 1\ndifficulty easy").unwrap();
    assert!(player.keys("r").shows("Stage 2") && player.shows("Lives  3"));
}

#[test]
fn the_high_scores_have_the_campaign_and_a_calendar() {
    let daily = Daily::on("2027-01-01".parse().unwrap()).setup();
    let daily = Player::opening(Opening::Play(daily, None), LINE).wait(99 * STEP).quit();
    let mut player = Player::at_menu(LINE);
    player.having([won_stage(1), daily]).click_on("High scores");
    assert!(
        player.shows("of 60 stars") && player.shows("1. First bite     ★"),
        "{}",
        player.screen()
    );
    assert_snapshot!("calendar", player.click_on("Daily").screen());
    assert!(player.click_on("[ 1]").shows("Replay: Daily game"));
}

#[test]
fn one_key_shares_a_game_after_it_and_from_a_list() {
    let exported = |player: &mut Player| {
        let game = |effect| if let Effect::Export(game) = effect { Some(game) } else { None };
        player.keys("f").app.take_effects().into_iter().find_map(game).map(|game| game.score())
    };
    assert_eq!(exported(&mut finished_game()), Some(1));
    assert_eq!(exported(menu_with_games().click_on("Recent games")), Some(1));
    assert_eq!(exported(&mut Player::classic()), None);
}

#[test]
fn a_gif_has_a_frame_for_each_step_unless_the_game_is_long() {
    let frames = |game: &Save| {
        let bytes = nibbles_screens::gif(game);
        let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
        frames.map(|frame| u64::from(frame.unwrap().delay)).collect::<Vec<_>>()
    };
    assert_eq!(frames(&finished_game().quit()), [vec![25; 16], vec![250]].concat());
    let mut long = Player::of(setup(Arena::open(5, 5).unwrap().with_wrap(true), "you"));
    let delays = frames(&long.keys("w").wait(1300 * STEP).quit());
    assert!(delays.len() == 651 && delays.iter().sum::<u64>() < 6300, "{}", delays.len());
}

#[test]
fn the_best_run_of_a_seed_is_raced_and_can_be_hidden() {
    let mut player = Player::classic();
    player.having([finished_game().quit()]).press(Key::Down).wait(5 * STEP).press(Key::Right);
    assert_snapshot!("ghost", player.wait(5 * STEP).screen());
    assert!(!player.keys("g").shows("░") && !player.shows("behind"));
}

#[test]
fn the_map_shows_what_is_open_and_a_child_can_play_by_mouse() {
    let mut player = Player::opening(Opening::Map(Campaign::built_in(), Some(3)), LINE);
    assert!(player.having([]).click_on(" 02 ").click_on(" 02 ").shows("Win stage 1 to open"));
    assert!(player.click_on("Play stage 1").shows("Each click makes one turn"));
    assert!(player.wait(60 * STEP).shows("A life is lost"));
    assert!(player.click(Position::new(26, 10)).shows("Lives  4") && player.shows("Starting in 5"));

    let mut game = Game::new(Campaign::built_in().stages()[0].setup().rules(), 3);
    while !game.is_finished() {
        let worm = game.board().first_worm();
        let way = worm.safe_moves().min_by_key(|&way| {
            game.board()
                .rules()
                .arena()
                .distance(worm.head().step(way), game.board().food().unwrap())
        });
        let head = ["▲", "►", "▼", "◄"].into_iter().find_map(|head| player.find(head)).unwrap();
        let (dx, dy) = way.unwrap().offset();
        let cell =
            Position::new((i32::from(head.x) + 2 * dx) as u16, (i32::from(head.y) - dy) as u16);
        player.click(cell).wait(2 * STEP);
        game.step(way).unwrap();
    }
    assert!(player.shows("Stage won!"));
    let kept: Vec<Save> =
        player.changes().iter().rev().take(2).map(|it| it.entry().save().clone()).collect();
    assert_snapshot!("map", player.press(Key::Esc).having(kept).screen());
    assert!(player.keys("jj").shows("Best: 3 points in"));
}

#[test]
fn every_stage_shows_its_line_in_80_by_23() {
    let campaign = Campaign::built_in();
    for (number, stage) in (1..).zip(campaign.stages()) {
        let screen = Player::opening(Opening::Stage(campaign.clone(), number, None), "").screen();
        assert!(stage.intro().split(' ').all(|word| screen.contains(word)), "{screen}");
        assert!(screen.contains("Lives") && screen.contains("Goal"), "{screen}");
    }
}

#[test]
fn the_daily_game_ends_with_a_line_to_share() {
    let mut player = Player::opening(
        Opening::Play(Daily::on("2027-01-01".parse().unwrap()).setup(), Some(7)),
        LINE,
    );
    player.having([]).wait(99 * STEP).keys("q");
    assert_snapshot!(player.exit().unwrap().0.unwrap(), @"Nibbles 2027-01-01: 0 points, 0 of 60 pieces in 0:01.");
}

#[test]
fn a_race_shows_its_ghost_though_ghosts_were_hidden() {
    let ghost =
        nibbles_play::Ghost::new(finished_game().keys("nAnn").press(Key::Enter).quit()).unwrap();
    let mut player = Player::at_menu("");
    player.app.recall(Memory::Menu, "nibbles menu 1\nghost no").unwrap();
    player.app.open(Opening::Race(ghost.into(), None), player.now);
    assert!(player.shows("Beat   1 by Ann"));
    assert!(player.shows("level with you") && !player.keys("g").shows("level with you"));
}

#[test]
fn the_map_has_room_for_stages_with_three_digits() {
    let files = (1..=105).map(|name| (name.to_string(), ".....\n.....\n..>..\n.....\n....."));
    let campaign = Campaign::new("long", files).unwrap();
    let setup = campaign.start(104, Difficulty::Easy).unwrap();
    let mut session = Session::new(setup, Some(7), 1, Duration::ZERO);
    _ = session.command(Command::TogglePilot, Duration::ZERO);
    while let Some(deadline) = session.deadline() {
        session.advance(deadline);
    }
    let mut player = Player::opening(Opening::Map(campaign, None), LINE);
    player.having([session.entry().into_save()]);
    (0..30).for_each(|_| _ = player.press(Key::Down));
    assert!(player.shows("(104)━━(105)"), "{}", player.screen());
}
