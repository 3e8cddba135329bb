//! Runs: lives, stages, records, and leaving at any moment.

use std::time::Duration;

use nibbles_play::{Campaign, Command, Difficulty, Error, Phase, Refusal, Session, Shelf};

use crate::{disk::Disk, player::Player};

fn campaign() -> Campaign {
    let stage =
        |goal| format!("goal = {goal}\nspeed = 0.2\n.......\n.......\n..>....\n.......\n.......");
    Campaign::new("mine", [("1".into(), stage(2)), ("2".into(), stage(3))]).unwrap()
}

/// The first stage of [`campaign`], so many times over.
fn copies(source: &str, stages: usize) -> Result<Campaign, Error> {
    let text = campaign().stages()[0].level().to_string();
    Campaign::new(source, (1..=stages).map(|name| (name.to_string(), &text)))
}

fn starting(disk: &Disk, difficulty: Difficulty, id: u64) -> Player {
    let session =
        Session::new(campaign().start(1, difficulty).unwrap(), Some(7), id, Duration::ZERO);
    Player::of(disk, session.with_campaign(&campaign()))
}

fn resuming(disk: &Disk) -> Player {
    let entry = disk.library().run_to_carry_on(&campaign()).unwrap().clone();
    Player::of(disk, Session::resume(entry, Duration::ZERO).with_campaign(&campaign()))
}

/// The stage, the lives and the score.
fn standing(player: &Player) -> (usize, u32, u32) {
    player.session.run().map(|run| (run.stage, run.lives, run.score)).unwrap()
}

#[test]
fn a_crash_costs_a_life_and_a_win_moves_on_and_gives_one_back() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Hard, 1);
    assert_eq!(player.session.round().setup().pace().seconds(), 0.15);
    assert_eq!(standing(player.go_straight(9).order(Command::Restart { random: 2 })), (1, 2, 0));
    assert_eq!(standing(player.eat_until(2).order(Command::Restart { random: 4 })), (2, 3, 2));
    assert_eq!(disk.counts()[0], 1, "a run has one save");

    assert_eq!(standing(player.eat_until(3)), (3, 3, 5));
    let library = disk.library();
    assert!(player.session.run().unwrap().is_complete() && library.unfinished().is_empty());
    assert_eq!(library.best_run(&campaign(), Difficulty::Hard).unwrap().score, 5);
    assert_eq!(library.stage_results(&campaign(), Difficulty::Hard)[1].best.unwrap().score(), 3);
    assert!(
        library.stage_results(&campaign(), Difficulty::Easy)[1].best.is_none()
            && library.tables().len() == 0
    );
}

#[test]
fn the_last_life_ends_the_run_and_what_was_reached_stays_open() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Hard, 1);
    assert!(!disk.library().stage_results(&campaign(), Difficulty::Easy)[1].is_open);
    player.eat_until(2);
    for id in 2..5 {
        player.order(Command::Restart { random: id }).go_straight(9);
    }
    assert!(!player.session.has_sequel() && disk.library().unfinished().is_empty());
    assert!(
        disk.library().stage_results(&campaign(), Difficulty::Easy)[1].is_open
            && !disk.library().stage_results(&Campaign::built_in(), Difficulty::Easy)[1].is_open
    );
    assert_eq!(standing(player.order(Command::Restart { random: 5 })), (2, 3, 0));
}

#[test]
fn a_kill_at_any_point_of_the_step_to_the_next_stage_keeps_the_run() {
    for calls in 0..24 {
        let disk = Disk::default();
        let mut player = starting(&disk, Difficulty::Normal, 1);
        player.eat_until(1).leave().disk.calls_left.set(Some(calls));
        player.eat_until(2);
        let kept = standing(&resuming(&disk));
        assert!(kept == (2, 5, 2) || kept == (1, 5, 0) && calls < 12, "{calls}: {kept:?}");
    }
}

#[test]
fn a_run_outlasts_a_frontend_that_does_not_have_its_campaign() {
    let disk = Disk::default();
    starting(&disk, Difficulty::Normal, 1)
        .go_straight(9)
        .order(Command::Restart { random: 2 })
        .leave();
    Player::resuming(&disk, &disk.library().unfinished()[0]).eat_until(2);
    assert_eq!(standing(&resuming(&disk)), (1, 4, 0));
}

#[test]
fn a_stage_that_a_pilot_wins_opens_the_next_but_scores_nothing() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Normal, 1);
    assert_eq!(standing(player.order(Command::TogglePilot).go_straight(99)), (2, 5, 0));
    let is_assisted = || {
        disk.library().stage_results(&campaign(), Difficulty::Normal)[0]
            .best
            .unwrap()
            .was_assisted()
    };
    assert!(is_assisted());
    starting(&disk, Difficulty::Normal, 2).go_straight(1).eat_until(2);
    assert!(!is_assisted());
}

#[test]
fn giving_up_costs_a_life_but_never_the_last() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Hard, 1);
    assert_eq!(
        standing(player.order(Command::Restart { random: 2 })),
        (1, 3, 0),
        "it had not begun"
    );
    assert_eq!(standing(player.go_straight(1).order(Command::Restart { random: 3 })), (1, 2, 0));
    assert_eq!(standing(player.go_straight(1).order(Command::Restart { random: 4 })), (1, 1, 0));
    let answer =
        player.go_straight(1).session.command(Command::Restart { random: 5 }, Duration::ZERO);
    assert_eq!(answer, Err(Refusal::LastLife));
    assert_eq!((standing(&resuming(&disk)), disk.counts()[0]), ((1, 1, 0), 1));
}

#[test]
fn a_run_keeps_its_old_save_for_as_long_as_the_new_one_cannot_be_written() {
    for wins in [false, true] {
        let disk = Disk::default();
        let mut player = starting(&disk, Difficulty::Normal, 1);
        player.eat_until(1).leave().disk.full_shelf.set(Some(Shelf::Unfinished));
        player.eat_until(if wins { 2 } else { 1 }).order(Command::Restart { random: 2 }).leave();
        assert_eq!(standing(&resuming(&disk)), (1, 5, 0));

        player.disk.full_shelf.set(None);
        player.leave();
        assert_eq!(standing(&resuming(&disk)), if wins { (2, 5, 2) } else { (1, 4, 0) });
        assert_eq!(disk.counts()[0], 1);
    }
}

#[test]
fn a_record_that_cannot_be_written_holds_up_no_save() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Normal, 1);
    player.disk.full_shelf.set(Some(Shelf::Bests));
    player.eat_until(2).order(Command::Restart { random: 2 }).go_straight(99);
    assert_eq!(standing(&resuming(&disk)), (2, 4, 2));
    assert!(disk.library().stage_results(&campaign(), Difficulty::Easy)[1].is_open);
}

#[test]
fn a_later_run_does_not_hide_a_better_one() {
    let disk = Disk::default();
    starting(&disk, Difficulty::Normal, 1).eat_until(2);
    starting(&disk, Difficulty::Normal, 2).go_straight(1).leave();
    assert_eq!(
        (standing(&resuming(&disk)), disk.library().next_stage(&campaign())),
        ((2, 5, 2), 2)
    );
}

#[test]
fn only_a_bot_can_resign() {
    let mut player = starting(&Disk::default(), Difficulty::Normal, 1);
    player.go_straight(1).order(Command::Resign { worm: 0 }).order(Command::Resign { worm: 99 });
    assert_eq!(standing(&player), (1, 5, 0));
}

#[test]
fn a_stage_at_another_pace_is_an_ordinary_game() {
    let stage = campaign().start(1, Difficulty::Hard).unwrap();
    assert_eq!(stage.with_pace("1".parse().unwrap()).run(), None);
}

#[test]
fn a_run_ends_with_the_last_stage_that_its_campaign_still_has() {
    let disk = Disk::default();
    starting(&disk, Difficulty::Hard, 1).eat_until(1).leave();
    let mut player = resuming(&disk);
    player.session = player.session.with_campaign(&copies("mine", 1).unwrap());
    assert!(player.eat_until(2).session.run().unwrap().is_complete());
    assert!(disk.library().unfinished().is_empty());
}

#[test]
fn a_stage_that_was_lost_while_pilots_lived_is_not_resumed() {
    let (disk, scramble) = (Disk::default(), Campaign::built_in().start(18, Difficulty::Hard));
    let mut player = Player::of(&disk, Session::new(scramble.unwrap(), Some(7), 1, Duration::ZERO));
    let lost = player.go_straight(99).session.entry();
    assert!(!lost.save().replay().end().is_finished() && !lost.save().is_won());
    let resumed = Player::resuming(&disk, &lost);
    assert_eq!((resumed.session.phase(), standing(&resumed)), (Phase::Ended, (18, 2, 0)));
}

#[test]
fn the_stage_to_offer_is_the_first_that_was_never_won() {
    let (disk, second) = (Disk::default(), campaign().start(2, Difficulty::Easy).unwrap());
    Player::of(&disk, Session::new(second, Some(7), 1, Duration::ZERO)).eat_until(3);
    assert_eq!(disk.library().next_stage(&copies("mine", 3).unwrap()), 1);
}

#[test]
fn a_source_that_a_save_could_not_hold_is_refused() {
    for source in ["", "maps ", " maps", "two\nlines"] {
        let refusal = copies(source, 1).unwrap_err().to_string();
        assert!(refusal.starts_with("a save cannot name the place"), "{refusal}");
    }
}

#[test]
fn the_built_in_campaign_need_not_be_given_to_a_session() {
    let first = Campaign::built_in().start(1, Difficulty::Normal).unwrap();
    let mut player = Player::of(&Disk::default(), Session::new(first, Some(7), 1, Duration::ZERO));
    player.eat_until(3).order(Command::Restart { random: 2 });
    assert_eq!(player.session.round().setup().level_name(), Some("Picnic"));
}

#[test]
fn a_run_is_kept_once_it_has_moved_scored_or_lost_a_life() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Hard, 1);
    let is_kept = |player: &mut Player| {
        let is_kept = player.leave().session.can_be_carried_on();
        assert_eq!(disk.counts()[0], usize::from(is_kept));
        is_kept
    };
    assert!(!is_kept(&mut player) && is_kept(player.go_straight(1)));
    assert!(is_kept(player.go_straight(9)), "a life is lost");
    for random in 2..4 {
        player.order(Command::Restart { random }).go_straight(9);
    }
    assert!(!is_kept(&mut player), "and so is the last");
    assert_eq!(disk.library().best_run(&campaign(), Difficulty::Hard), None, "it never scored");
}

#[test]
fn a_run_that_goes_on_is_no_record_and_opens_only_the_stage_that_it_has_won_its_way_to() {
    let (disk, second) = (Disk::default(), campaign().start(2, Difficulty::Easy).unwrap());
    Player::of(&disk, Session::new(second, Some(7), 1, Duration::ZERO)).go_straight(1).leave();
    assert!(!disk.library().stage_results(&campaign(), Difficulty::Easy)[1].is_open);
    starting(&disk, Difficulty::Easy, 2).eat_until(2);
    assert_eq!(disk.library().best_run(&campaign(), Difficulty::Easy), None);
}

#[test]
fn a_win_and_a_run_stay_with_their_levels_when_a_file_is_added_or_the_folder_moves() {
    let disk = Disk::default();
    starting(&disk, Difficulty::Hard, 1).eat_until(2);
    let levels: Vec<String> =
        campaign().stages().iter().map(|stage| stage.level().to_string()).collect();
    for source in ["mine", "moved"] {
        let files = [("0", &levels[1]), ("1", &levels[0]), ("2", &levels[1])];
        let (now, library) =
            (Campaign::new(source, files.map(|it| (it.0.into(), it.1))).unwrap(), disk.library());
        let won =
            library.stage_results(&now, Difficulty::Hard).into_iter().map(|it| it.best.is_some());
        assert_eq!((won.collect(), library.next_stage(&now)), (vec![false, true, false], 3));
    }
}

#[test]
fn a_slower_win_has_fewer_stars() {
    let level = "goal = 2\nwrap = yes\n.....\n.....\n..>..\n.....\n.....";
    let campaign = Campaign::new("mine", [("1".into(), level)]).unwrap();
    let stars = [0, 5, 10].map(|wasted| {
        let session =
            Session::new(campaign.start(1, Difficulty::Easy).unwrap(), Some(7), 1, Duration::ZERO);
        let game =
            Player::of(&Disk::default(), session).go_straight(wasted).eat_until(2).session.entry();
        campaign.stages()[0].stars(game.save())
    });
    assert_eq!((campaign.stages()[0].par(), stars), (10, [3, 2, 1]));
}

#[test]
fn a_long_title_is_cut_with_a_mark() {
    let level = format!("name = {}\n.....\n.....\n..>..\n.....\n.....", "Long ".repeat(20));
    let setup = Campaign::new("mine", [("1".into(), level)]).unwrap().start(1, Difficulty::Easy);
    assert!(setup.unwrap().title().ends_with("Long Lo..."));
}
