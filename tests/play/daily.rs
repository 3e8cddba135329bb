//! The daily game.

use std::time::Duration;

use nibbles_core::Game;
use nibbles_pilot::{Rival, Trial};
use nibbles_play::{Archive, Command, Daily, Date, Session};

use crate::{disk::Disk, player::Player};

/// Every pair of a maze and a weekday.
fn cycle() -> impl Iterator<Item = Date> {
    (1..=3)
        .flat_map(|month| (1..=31).filter_map(move |day| Date::new(2027, month, day).ok()))
        .take(70)
}

fn january(day: i8) -> Date {
    Date::new(2027, 1, day).unwrap()
}

/// Since 1970.
fn noon_of(day: i8) -> Duration {
    Duration::from_secs(1_798_718_400 + 86_400 * day as u64)
}

fn play(disk: &Disk, day: i8, pieces: u32) -> Player {
    let id = u64::from(pieces) << 8 | day as u64;
    let mut player = Player::of(
        disk,
        Session::new(Daily::on(january(day)).setup(), Some(1), id, Duration::ZERO),
    );
    player.date = noon_of(day);
    player.eat_until(pieces);
    while !player.worm().board().is_finished() {
        let is_unsafe = |way: &_| !player.worm().safe_moves().contains(*way);
        let turns = [player.worm().heading().turn_left(), player.worm().heading().turn_right()];
        player.go(turns.into_iter().find(is_unsafe).unwrap_or(player.worm().heading()));
    }
    player
}

#[test]
fn the_game_of_each_date_never_changes() {
    let far = ["0001-01-01", "2000-02-29", "9999-12-31"].map(|date| date.parse().unwrap());
    let line = |date: Date| {
        let (daily, setup) = (Daily::on(date), Daily::on(date).setup());
        let key = Game::new(setup.rules(), daily.seed()).board().key();
        format!("{date} {} {key:016x} {} s, {}\n", daily.seed(), setup.pace(), setup.rules_name())
    };
    insta::assert_snapshot!(cycle().chain(far).map(line).collect::<String>());
}

#[test]
fn each_can_be_won_and_takes_a_minute_or_more() {
    for daily in cycle().map(Daily::on) {
        let trial = Trial::new(daily.setup().rules());
        let mut outcomes = (0..3).map(|more| trial.play(daily.seed() + more, |_| Rival::new()));
        let win = outcomes.find(|outcome| outcome.winners() == [0]).expect("a win");
        assert!((300..2000).contains(&win.ticks()), "{daily:?}: {} ticks", win.ticks());
    }
}

#[test]
fn each_day_keeps_its_best_and_days_in_a_row_are_a_streak() {
    let disk = Disk::default();
    for (day, pieces) in [(1, 1), (3, 1), (4, 9), (4, 1), (5, 1)] {
        assert_eq!(play(&disk, day, pieces).session.round().seed(), 20_270_100 + day as u64);
    }
    Archive::new(disk.twin()).tidy(&disk.library());
    let library = disk.library();
    assert!(library.daily_best(january(4)).unwrap().score() >= 9 && library.tables().len() == 0);
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7].map(|day| library.streak(january(day))),
        [1, 1, 1, 2, 3, 3, 0]
    );

    let game = play(&Disk::default(), 6, 1).session.entry().into_save();
    let line = Daily::on(january(6)).share(&game, &library).unwrap();
    assert!(line.starts_with("Nibbles 2027-01-06: ") && line.ends_with(". Streak: 4."), "{line}");
    assert_eq!(Daily::on(january(7)).share(&game, &library), None);

    let worse = play(&Disk::default(), 4, 1).session.entry().into_save();
    let share = |game| Daily::on(january(4)).share(game, &library).unwrap();
    assert_eq!(share(&worse), share(library.daily_best(january(4)).unwrap()));
}

#[test]
fn only_a_real_day_is_a_date() {
    for text in ["2027-02-29", "27-01-01", "0000-01-01", "2027-01", "01/02/2027", "2027-01-01T10"] {
        assert!(text.parse::<Daily>().is_err(), "{text}");
    }
    assert_eq!(" 2027-1-6 ".parse(), Ok(Daily::on(january(6))));
}

#[test]
fn a_day_that_a_pilot_helped_with_has_no_best() {
    let (disk, setup) = (Disk::default(), Daily::on(january(1)).setup());
    let mut player = Player::of(&disk, Session::new(setup, None, 1, Duration::ZERO));
    player.order(Command::TogglePilot).go_straight(1).order(Command::TogglePilot).go_straight(99);
    let library = disk.library();
    let game = library.recent()[0].save();
    assert_eq!(game.duration(), Duration::from_millis(200 * game.replay().ticks()));
    assert_eq!((library.daily_best(january(1)), library.streak(january(1))), (None, 0));
}

#[test]
fn a_streak_needs_a_score_on_the_day_itself() {
    let disk = Disk::default();
    play(&disk, 1, 0);
    let mut early =
        Player::of(&disk, Session::new(Daily::on(january(9)).setup(), None, 9, Duration::ZERO));
    early.date = noon_of(7);
    early.eat_until(1).go_straight(99);
    let library = disk.library();
    assert_eq!(
        [1, 9].map(|day| library.daily_best(january(day)).map(|it| it.score() > 0)),
        [Some(false), Some(true)]
    );
    assert_eq!([1, 9].map(|day| library.streak(january(day))), [0, 0]);
}
