//! A match has one save, from its first win to its last.

use std::time::Duration;

use nibbles_core::Direction;
use nibbles_play::{Command, Phase, Refusal, Session};

use crate::{
    disk::Disk,
    player::{Player, setup},
};

fn tallies(disk: &Disk) -> Vec<Vec<u32>> {
    disk.library().unfinished().iter().map(|entry| entry.save().tally().to_vec()).collect()
}

fn among_pilots(disk: &Disk) -> Player {
    let setup = setup("you,greedy,rival").with_match(Some(2));
    Player::of(disk, Session::new(setup, Some(7), 1, Duration::ZERO))
}

#[test]
fn a_game_goes_to_the_leading_pilot_when_the_person_is_out_and_the_match_is_kept_until_it_is_taken()
{
    let disk = Disk::default();
    let mut player = among_pilots(&disk);
    assert_eq!(player.crash().session.phase(), Phase::Ended);
    assert_eq!(player.session.verdict().unwrap().headline, "Gobble wins!");
    assert_eq!(tallies(&disk), [[0, 1, 0]]);

    player.order(Command::Restart { random: 2 }).crash();
    assert_eq!(player.session.verdict().unwrap().headline, "Gobble wins the match!");
    assert!(player.session.match_winner() == Some(1) && tallies(&disk).is_empty());
}

#[test]
fn a_bot_can_neither_search_for_the_seed_nor_meet_it_twice_in_a_match() {
    let seeds = |seats: &str, chosen| {
        let session =
            Session::new(setup(seats).with_match(Some(3)), chosen, u64::MAX, Duration::ZERO);
        let mut player = Player::of(&Disk::default(), session);
        [(); 3].map(|()| {
            let seed = player.session.round().seed();
            player.crash().order(Command::Restart { random: 2 });
            seed
        })
    };
    assert_eq!(seeds("you,bot", Some(7)), [7, 8, 9]);
    assert_eq!(seeds("you,rival", Some(7)), [7, 7, 7]);
    assert!(seeds("you,bot", None).iter().all(|&seed| seed > 1 << 40));
    assert!(seeds("you,rival", None).iter().all(|&seed| seed < 1_000_000_000));
}

#[test]
fn restarting_between_games_leaves_one_save() {
    let disk = Disk::default();
    among_pilots(&disk).crash();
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
    assert_eq!(restart(player.crash()), None, "it has ended");
}

#[test]
fn a_match_keeps_its_tally_through_a_save_and_the_next_match_starts_level() {
    let (disk, duel) = (Disk::default(), setup("you,you").with_match(Some(2)));
    let mut player = Player::of(&disk, Session::new(duel, Some(7), 1, Duration::ZERO));
    assert!(!player.leave().session.can_be_carried_on() && tallies(&disk).is_empty());
    player.crash();
    let mut player = Player::resuming(&disk, &disk.library().unfinished()[0]);
    assert_eq!(player.crash().session.match_winner(), Some(1));
    assert_eq!(player.order(Command::Restart { random: 2 }).session.tally(), [0, 0]);
    assert!(tallies(&disk).is_empty());
}

#[test]
fn rematches_outside_a_match_are_not_kept_before_they_move() {
    let disk = Disk::default();
    let mut player = Player::of(&disk, Session::new(setup("you,you"), None, 1, Duration::ZERO));
    player.crash().order(Command::Restart { random: 2 }).leave();
    assert!(player.session.tally() == [0, 1] && tallies(&disk).is_empty());
}

#[test]
fn a_game_that_two_copies_finish_with_different_winners_goes_on_both_ways() {
    for random in 0..8 {
        let (disk, duel) = (Disk::default(), setup("you,you").with_match(Some(2)));
        let copy =
            || Player::of(&disk, Session::new(duel.clone(), Some(7), random, Duration::ZERO));
        copy().crash();
        copy().order(Command::Steer { player: 0, input: Direction::Right.into() }).go_straight(1);
        assert_eq!(tallies(&disk), [[1, 0], [0, 1]]);
    }
}

#[test]
fn a_match_has_one_save_while_any_of_its_people_plays_on() {
    let (disk, three) = (Disk::default(), setup("you,you,rival").with_match(Some(2)));
    Player::of(&disk, Session::new(three, Some(7), 1, Duration::ZERO)).crash();
    assert_eq!(tallies(&disk).len(), 1);
}

#[test]
fn a_person_who_is_out_cannot_restart_to_dodge_the_loss() {
    let mut player = among_pilots(&Disk::default());
    let tally = player.crash().order(Command::Restart { random: 2 }).session.tally();
    assert_eq!((tally[0], tally.iter().sum::<u32>()), (0, 1));
}
