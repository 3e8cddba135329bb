//! Runs: lives, stages, records, and leaving at any moment.

use std::time::Duration;

use nibbles_play::{Campaign, Command, Difficulty, Session};

use crate::{disk::Disk, player::Player};

fn campaign() -> Campaign {
    let stage =
        |goal| format!("goal = {goal}\nspeed = 0.2\n.......\n.......\n..>....\n.......\n.......");
    Campaign::new("mine", [("1".into(), stage(2)), ("2".into(), stage(3))]).unwrap()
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
    assert_eq!(standing(player.go_straight(9).order(Command::Restart(2))), (1, 2, 0));
    assert_eq!(
        standing(player.go_straight(1).order(Command::Restart(3))),
        (1, 2, 0),
        "giving up is free"
    );
    assert_eq!(standing(player.eat_until(2).order(Command::Restart(4))), (2, 3, 2));
    assert_eq!(disk.counts()[0], 1, "a run has one save");

    assert_eq!(standing(player.eat_until(3)), (3, 3, 5));
    let library = disk.library();
    assert!(player.session.run().unwrap().is_complete() && library.unfinished().is_empty());
    assert_eq!(library.best_run(&campaign(), Difficulty::Hard).unwrap().score, 5);
    assert_eq!(library.stage_best(&campaign(), Difficulty::Hard, 2).unwrap().score(), 3);
    assert!(
        library.stage_best(&campaign(), Difficulty::Easy, 2).is_none()
            && library.tables().len() == 0
    );
}

#[test]
fn the_last_life_ends_the_run_and_what_was_reached_stays_open() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Hard, 1);
    assert!(!disk.library().is_open(&campaign(), 2));
    player.eat_until(2);
    for id in 2..5 {
        player.order(Command::Restart(id)).go_straight(9);
    }
    assert!(!player.session.has_sequel() && disk.library().unfinished().is_empty());
    assert!(
        disk.library().is_open(&campaign(), 2) && !disk.library().is_open(&Campaign::built_in(), 2)
    );
    assert_eq!(standing(player.order(Command::Restart(5))), (2, 3, 0));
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
    starting(&disk, Difficulty::Normal, 1).go_straight(9).order(Command::Restart(2)).leave();
    Player::resuming(&disk, &disk.library().unfinished()[0]).eat_until(2);
    assert_eq!(standing(&resuming(&disk)), (1, 4, 0));
}

#[test]
fn a_stage_that_a_pilot_wins_opens_the_next_but_scores_nothing() {
    let disk = Disk::default();
    let mut player = starting(&disk, Difficulty::Normal, 1);
    assert_eq!(standing(player.order(Command::TogglePilot).go_straight(99)), (2, 5, 0));
    let is_assisted =
        || disk.library().stage_best(&campaign(), Difficulty::Normal, 1).unwrap().was_assisted();
    assert!(is_assisted());
    starting(&disk, Difficulty::Normal, 2).go_straight(1).eat_until(2);
    assert!(!is_assisted());
}
