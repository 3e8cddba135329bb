//! A match has one save, from its first win to its last.

use std::time::Duration;

use nibbles_play::{Command, Phase, Refusal, Session};

use crate::{
    disk::Disk,
    player::{Player, setup},
};

fn tallies(disk: &Disk) -> Vec<Vec<u32>> {
    disk.library().unfinished().iter().map(|entry| entry.save().tally().to_vec()).collect()
}

fn watch_to_the_end(player: &mut Player) {
    while player.session.phase() != Phase::Ended {
        player.go_straight(1);
    }
}

fn among_pilots(disk: &Disk) -> Player {
    let setup = setup("you,greedy,rival").with_match(Some(2));
    Player::of(disk, Session::new(setup, Some(7), 1, Duration::ZERO))
}

#[test]
fn a_match_is_kept_while_pilots_play_on_and_goes_when_one_takes_it() {
    let disk = Disk::default();
    let mut player = among_pilots(&disk);
    watch_to_the_end(player.crash());
    let after_one = player.session.tally().to_vec();
    assert_eq!(after_one.iter().sum::<u32>(), 1);

    player.order(Command::Restart { random: 2 }).crash();
    assert_eq!((player.session.phase(), tallies(&disk)), (Phase::Running, vec![after_one]));
    watch_to_the_end(&mut player);
    assert!(player.session.match_winner().is_some() && tallies(&disk).is_empty());
}

#[test]
fn restarting_between_games_leaves_one_save() {
    let disk = Disk::default();
    watch_to_the_end(among_pilots(&disk).crash());
    let before = tallies(&disk);
    Player::resuming(&disk, &disk.library().unfinished()[0]).order(Command::Restart { random: 2 });
    assert_eq!((tallies(&disk), before.len()), (before, 1));
}

#[test]
fn a_person_cannot_restart_to_dodge_a_loss() {
    let mut player = among_pilots(&Disk::default());
    let restart = |player: &mut Player| {
        player.session.command(Command::Restart { random: 2 }, Duration::ZERO).err()
    };
    assert_eq!(restart(&mut player), None, "it had not begun");
    assert_eq!(restart(player.go_straight(1)), Some(Refusal::MidMatch));
    assert_eq!(restart(player.crash()), None, "only pilots are left");
}
