//! Racing an earlier run.

use nibbles_core::{Board, Recorder};
use nibbles_play::{Command, Ghost, Pace, Save};

use crate::{
    disk::Disk,
    player::{Player, setup},
};

#[test]
fn the_best_unaided_run_of_the_same_seed_is_the_ghost() {
    let disk = Disk::default();
    let mut player = Player::starting(&disk, 7);
    player.eat_until(2).crash().order(Command::Retry { random: 1 }).eat_until(4).crash();
    player.order(Command::Retry { random: 2 }).order(Command::TogglePilot).go_straight(99);
    player.order(Command::Restart { random: 8 }).eat_until(6).crash();
    let best =
        |player: &Player| disk.library().best_earlier_run(&player.session.entry()).map(Save::score);
    assert_eq!(best(&player), None, "a game is not its own ghost");
    assert_eq!(best(&Player::starting(&disk, 1_000_000_007)), Some(4));
}

#[test]
fn a_ghost_keeps_step_touches_nothing_and_says_who_leads() {
    let disk = Disk::default();
    let earlier = Player::starting(&disk, 7).eat_until(3).crash().session.entry().into_save();
    let (ticks, mut ghost) = (earlier.replay().ticks() as usize, Ghost::new(earlier).unwrap());

    let mut player = Player::starting(&disk, 7);
    assert!(ghost.follow(player.eat_until(2).session.round()));
    assert!(ghost.lead() == 0 && ghost.worm().unwrap().body().eq(player.worm().body()));
    ghost.follow(player.eat_until(5).session.round());
    assert!(ghost.lead() == 2 && ghost.worm().is_none());

    let mut idler = Player::starting(&disk, 7);
    ghost.follow(idler.go_straight(ticks).session.round());
    assert_eq!(ghost.lead(), i64::from(idler.worm().score()) - 3);
    assert!(!ghost.follow(Player::starting(&disk, 8).session.round()));
}

#[test]
fn a_friends_duel_is_raced_against_pilots_and_a_given_position_not_at_all() {
    let rules = setup("you,you").rules().clone();
    let ghost =
        |recorder: Recorder| Ghost::new(Save::of_replay(recorder.into_replay(), Pace::default()));
    assert_eq!(
        ghost(Recorder::new(&rules, 7)).unwrap().setup().seats(),
        setup("you,rival").seats()
    );

    let mut position = Board::new(&rules).position();
    position.worms.reverse();
    assert!(ghost(Recorder::from_position(&rules, &position, 7).unwrap()).is_none());
}
