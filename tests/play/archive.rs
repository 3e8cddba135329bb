//! What is kept, one case at a time. `nothing_is_lost.rs` mixes them at random.

use std::time::Duration;

use nibbles_core::Direction::{Down, Up};
use nibbles_play::{Archive, Change, Command, Entry, Session, Shelf};

use crate::{
    disk::Disk,
    player::{Player, setup},
};

fn seeds(games: &[Entry]) -> Vec<u64> {
    games.iter().map(|game| game.save().replay().start().seed()).collect()
}

fn ticks_left_at(disk: &Disk) -> Vec<u64> {
    disk.library().unfinished().iter().map(|game| game.save().replay().ticks()).collect()
}

fn scores(disk: &Disk) -> Vec<u32> {
    disk.library().tables().flatten().map(|game| game.save().score()).collect()
}

fn tidy(disk: &Disk) {
    Archive::new(disk.twin()).tidy(&disk.library());
}

/// A game that was left at tick 2, and two programs that have both taken it up.
fn two_copies() -> (Disk, Player, Player) {
    let disk = Disk::default();
    Player::starting(&disk, 1).go_straight(2).leave();
    let [one, other] = [(); 2].map(|()| Player::resuming(&disk, &disk.library().unfinished()[0]));
    (disk, one, other)
}

#[test]
fn every_game_that_is_left_stays_and_the_last_is_first_whatever_the_clock_says() {
    let disk = Disk::default();
    for seed in 0..150 {
        let mut player = Player::starting(&disk, seed);
        player.date -= Duration::from_secs(3600 * seed);
        player.go_straight(1).leave();
    }
    tidy(&disk);
    let newest = Archive::new(disk.twin()).library_of_newest(10);
    Archive::new(disk.twin()).tidy(&newest);
    assert!(seeds(newest.unfinished()).into_iter().eq((140..150).rev()));
    assert_eq!(newest.older_unfinished(), 140);
    assert!(seeds(disk.library().unfinished()).into_iter().eq((0..150).rev()));
}

#[test]
fn a_restart_drops_only_a_new_game_that_has_hardly_begun() {
    let (disk, mut resumed, _) = two_copies();
    resumed.order(Command::Restart { random: 2 }).eat_until(2).order(Command::Pause);
    assert_eq!(seeds(disk.library().unfinished()), [2, 1]);
    resumed
        .order(Command::Restart { random: 3 })
        .eat_until(3)
        .order(Command::Restart { random: 4 })
        .leave();
    assert_eq!(seeds(disk.library().unfinished()), [3, 1]);
    assert_eq!(disk.counts(), [2, 0, 0]);
}

#[test]
fn an_older_state_never_replaces_a_newer_one() {
    let (disk, mut one, mut other) = two_copies();
    one.go_straight(5).leave();
    other.go_straight(1).leave();
    assert_eq!((ticks_left_at(&disk), disk.counts()), (vec![7], [1, 0, 0]));

    one.crash();
    other.leave();
    assert_eq!(disk.counts()[0], 0, "a finished game does not come back");
}

#[test]
fn a_game_that_goes_two_ways_is_kept_both_ways() {
    let (disk, mut one, mut other) = two_copies();
    one.go(Up).go(Up).leave();
    other.go(Down).leave();
    assert_eq!(ticks_left_at(&disk), [3, 4]);
}

#[test]
fn two_saves_that_overlap_in_any_way_leave_the_further_state() {
    for (own_ticks, other_ticks) in [(0, 0), (1, 1), (0, 3), (3, 0), (1, 3)] {
        for calls in 0..8 {
            let (disk, mut one, mut other) = two_copies();
            one.go_straight(own_ticks);
            other.go_straight(other_ticks);
            let interrupt = move || tidy(&other.leave().disk);
            one.disk.interruption.replace(Some((calls, Box::new(interrupt))));
            one.leave();
            one.disk.interruption.take().into_iter().for_each(|(_, interrupt)| interrupt());
            tidy(&disk);
            assert_eq!(ticks_left_at(&disk), [2 + own_ticks.max(other_ticks) as u64]);
            assert_eq!(disk.counts(), [1, 0, 0]);
        }
    }
}

#[test]
fn a_game_that_moves_to_a_new_file_while_the_shelf_is_read_is_still_found() {
    let (disk, mut playing, _) = two_copies();
    let interrupt = move || _ = playing.go_straight(1).leave();
    disk.interruption.replace(Some((1, Box::new(interrupt))));
    assert_eq!(Archive::new(disk).library().unfinished()[0].save().replay().ticks(), 3);
}

#[test]
fn removing_a_game_spares_the_progress_of_another_copy() {
    let (disk, mut one, _) = two_copies();
    let remove = |entry: Entry| {
        let mut archive = Archive::new(disk.twin());
        archive.submit(Change::Remove(Box::new(entry)), Duration::ZERO);
        archive.flush().unwrap();
    };
    let listed = disk.library().unfinished()[0].clone();
    one.go_straight(1).leave();
    remove(listed);
    assert_eq!(ticks_left_at(&disk), [3]);
    remove(disk.library().unfinished()[0].clone());
    assert_eq!(disk.counts(), [0, 0, 0]);
}

#[test]
fn a_score_counts_once_the_person_is_out_though_pilots_are_left() {
    let disk = Disk::default();
    let start = |seed| Session::new(setup("you,rival,rival"), None, seed, Duration::ZERO);
    let plays_on = |player: &mut Player| {
        player.eat_until(1).worm().score() == 1 && !player.crash().worm().board().is_finished()
    };
    let seed = (0..).find(|&seed| plays_on(&mut Player::of(&Disk::default(), start(seed))));
    let mut player = Player::of(&disk, start(seed.unwrap()));
    player.eat_until(1).order(Command::Pause).crash();
    assert_eq!((scores(&disk), disk.counts()), (vec![1], [0, 1, 1]), "even a kill would keep it");
    player.order(Command::Restart { random: 0 }).leave();
    assert_eq!((scores(&disk), disk.counts()), (vec![1], [0, 1, 1]));
}

#[test]
fn a_write_that_fails_is_tried_again_and_is_in_the_library_meanwhile() {
    let disk = Disk::default();
    let mut player = Player::starting(&disk, 1);
    player.disk.calls_left.set(Some(0));
    player.eat_until(2).crash().order(Command::Restart { random: 2 }).go_straight(1).leave();
    assert_eq!(player.archive.flush(), Err("the disk is full"));
    let library = player.archive.library();
    assert_eq!(
        (seeds(library.table(&setup("you"))), seeds(library.unfinished())),
        (vec![1], vec![2])
    );

    player.disk.calls_left.set(None);
    assert_eq!(player.archive.flush(), Ok(()));
    assert_eq!((scores(&disk), disk.counts()), (vec![2], [1, 1, 1]));
}

#[test]
fn a_table_keeps_its_ten_best_and_the_earlier_of_equals_leads() {
    let (disk, score) = (Disk::default(), |seed: u64| 1 + seed as u32 % 7);
    for seed in 0..25 {
        let (mut player, before) = (Player::starting(&disk, seed), disk.library());
        player.date -= Duration::from_secs(seed);
        let entry = player.eat_until(score(seed)).crash().session.entry();
        let ahead = (0..seed).filter(|&earlier| score(earlier) >= score(seed)).count();
        let rank = (ahead < 10).then_some(ahead + 1);
        assert_eq!([before.rank_of(&entry), disk.library().rank_of(&entry)], [rank; 2]);
    }
    tidy(&disk);
    assert_eq!(seeds(disk.library().table(&setup("you"))), [6, 13, 20, 5, 12, 19, 4, 11, 18, 3]);
    assert!(seeds(disk.library().recent()).into_iter().eq((5..25).rev()));
    assert_eq!(disk.counts(), [0, 10, 20]);
}

#[test]
fn only_what_a_person_steered_unaided_is_a_high_score() {
    let disk = Disk::default();
    let mut player = Player::starting(&disk, 1);
    player.eat_until(2).order(Command::TogglePilot).go_straight(1);
    player.order(Command::TogglePilot).crash();
    let small = nibbles_core::Rules::new(nibbles_core::Arena::open(5, 5).unwrap(), 1).unwrap();
    let watched = nibbles_play::Setup::new(small).with_seats(&["perfect".parse().unwrap()]);
    Player::of(&disk, Session::new(watched.unwrap(), None, 2, Duration::ZERO)).go_straight(500);
    assert_eq!(disk.counts(), [0, 0, 2]);

    player.order(Command::Restart { random: 3 }).eat_until(1);
    player.order(Command::TogglePilot).order(Command::TogglePilot).crash();
    assert_eq!(scores(&disk), [1], "the pilot never moved");
}

#[test]
fn files_that_people_put_there_are_read_or_skipped_and_never_removed() {
    let (disk, elsewhere) = (Disk::default(), Disk::default());
    let mut player = Player::starting(&elsewhere, 1);
    disk.put(Shelf::Unfinished, "bare.nibbles", player.eat_until(1).session.round().replay());
    disk.put(Shelf::Unfinished, "over.nibbles", player.crash().session.round().replay());
    disk.put(Shelf::Scores, "bare.nibbles", player.session.round().replay());
    disk.put(Shelf::Unfinished, "newer.nibbles", "nibbles save 99\n");
    disk.put(Shelf::Unfinished, "damaged.nibbles", "nibbles save 1\ntime now\n\n");
    disk.put(Shelf::Unfinished, "notes.txt", "");
    tidy(&disk);

    let library = disk.library();
    assert_eq!(
        [library.unfinished().len(), library.recent().len(), library.tables().len()],
        [1, 2, 0]
    );
    let skipped = library.skipped().iter().map(|file| (file.name.as_str(), file.is_damaged));
    assert!(skipped.eq([("damaged.nibbles", true), ("newer.nibbles", false)]));
    assert_eq!(disk.counts(), [5, 1, 0]);

    Player::resuming(&disk, &library.unfinished()[0]).crash();
    assert_eq!(disk.counts(), [4, 1, 1], "carrying it on replaces it, and earns no score");
}

#[test]
fn a_name_joins_its_score_and_leaves_its_place_wherever_the_write_is_cut_off() {
    for calls in 0..12 {
        let disk = Disk::default();
        let [mut first, _] = [1, 2].map(|seed| {
            let mut player = Player::starting(&disk, seed);
            player.eat_until(2).crash();
            player
        });
        let named = first.named("  Ann\x1b[2J, \"the\" longest of names ");
        first.archive.submit(Change::Keep(Box::new(named)), Duration::ZERO);
        for calls_left in [Some(calls), None] {
            first.disk.calls_left.set(calls_left);
            _ = first.archive.flush();
            assert_eq!(seeds(disk.library().table(&setup("you"))), [1, 2]);
        }
        let library = disk.library();
        assert_eq!(library.table(&setup("you"))[0].save().name(), Some("Ann?[2J, \"the\" l"));
        assert_eq!((library.latest_name(), disk.counts()[1]), (Some("Ann?[2J, \"the\" l"), 2));
    }
}

#[test]
fn the_last_name_that_is_given_stands() {
    let disk = Disk::default();
    let mut player = Player::starting(&disk, 1);
    player.eat_until(2).crash();
    for name in ["Ann", "Bo", "Cy", "Di", "Ed", "Al"] {
        let named = player.named(name);
        player.archive.submit(Change::Keep(Box::new(named)), Duration::MAX);
        player.archive.flush().unwrap();
        let library = disk.library();
        assert_eq!(library.table(&setup("you"))[0].save().name(), Some(name));
        assert!(library.skipped().is_empty());
    }
}

#[test]
fn nothing_is_tidied_away_for_the_sake_of_a_write_that_has_failed() {
    let (disk, mut player, _) = two_copies();
    player.disk.full_shelf.set(Some(Shelf::Unfinished));
    let library = player.go_straight(3).leave().archive.library();
    player.archive.tidy(&library);
    assert_eq!(ticks_left_at(&disk), [2]);
}

#[test]
fn of_the_changes_that_wait_only_the_last_is_written_unless_it_lacks_the_name() {
    let (disk, elsewhere) = (Disk::default(), Disk::default());
    let (mut archive, mut player) = (Archive::new(disk.clone()), Player::starting(&elsewhere, 1));
    let early = player.eat_until(1).session.entry();
    let over = player.crash().session.entry();
    for entry in [early, player.named("Bo"), player.named("Ann"), over] {
        archive.submit(Change::Keep(Box::new(entry)), Duration::ZERO);
    }
    disk.full_shelf.set(Some(Shelf::Unfinished));
    assert_eq!(archive.flush(), Ok(()));
    assert_eq!(disk.library().table(&setup("you"))[0].save().name(), Some("Ann"));
}

#[test]
fn a_game_with_no_points_is_neither_a_score_nor_a_record_nor_a_ghost() {
    let disk = Disk::default();
    Player::starting(&disk, 1).crash();
    let shelves: Vec<&str> = disk.files.borrow().keys().map(|(shelf, _)| shelf.name()).collect();
    assert_eq!(shelves, ["replays"]);
    let again = Player::starting(&disk, 1_000_000_001).session.entry();
    assert_eq!(disk.library().best_earlier_run(&again), None);
}

#[test]
fn only_a_higher_score_with_no_help_beats_the_best() {
    let disk = Disk::default();
    Player::starting(&disk, 1).eat_until(2).crash();
    let library = disk.library();
    let beats = |player: &Player| library.is_beaten_by(player.session.entry().save());
    let mut player = Player::starting(&disk, 2);
    assert!(!beats(player.eat_until(1)) && !beats(player.eat_until(2)));
    assert!(beats(player.eat_until(3)));
    assert!(!beats(player.order(Command::TogglePilot).go_straight(1)));
}

#[test]
fn of_equal_scores_the_quicker_leads_only_if_it_reached_a_goal() {
    for (goal, order) in [(Some(2), [2, 1]), (Some(3), [1, 2]), (None, [1, 2])] {
        let (disk, rules) = (Disk::default(), setup("you").rules().clone().with_goal(goal));
        let setup = nibbles_play::Setup::new(rules.unwrap());
        for (seed, idling) in [(1, 45), (2, 0)] {
            let session = Session::new(setup.clone(), None, seed, Duration::ZERO);
            Player::of(&disk, session).go_straight(idling).eat_until(2).crash();
        }
        assert_eq!(seeds(disk.library().table(&setup)), order, "{goal:?}");
    }
}
