//! Time and commands. `nibbles-tui` tests how they feel through its keys and screens.

use std::time::Duration;

use nibbles_core::{Direction, Input};
use nibbles_play::{Command, Cue, Event, Phase, Refusal, Session, Setup, Viewer};

use crate::{
    disk::Disk,
    player::{Player, setup},
};

#[test]
fn a_game_counts_down_runs_and_is_stored_every_two_seconds() {
    let mut session = Session::new(setup("you"), None, 7, Duration::ZERO);
    let (mut phases, mut stored) = (Vec::new(), Vec::new());
    while let Some(now) = session.deadline().filter(|now| now.as_secs() < 7) {
        session.advance(now - Duration::from_nanos(1));
        assert_eq!((session.take_events(), session.deadline()), (vec![], Some(now)), "too early");
        session.advance(now);
        phases.push((now.as_millis(), session.phase()));
        let is_store = |event: &Event| matches!(event, Event::Store(_));
        stored.extend(session.take_events().iter().any(is_store).then_some(now.as_millis()));
    }
    let counts = [(800, Phase::Countdown(2)), (1600, Phase::Countdown(1))];
    assert_eq!(phases[..4], [counts, [(2400, Phase::Running), (2650, Phase::Running)]].concat());
    assert_eq!(stored, [2650, 4650, 6650]);
}

#[test]
fn a_command_that_cannot_be_obeyed_says_why() {
    let now = Duration::ZERO;
    let mut session = Session::new(Setup::default(), None, 7, now);
    assert_eq!(session.command(Command::Faster, now), Err(Refusal::PersonIsSteering));
    session.command(Command::TogglePilot, now).unwrap();
    let steer = Command::Steer { player: 0, input: Direction::Up.into() };
    assert_eq!(session.command(steer, now), Err(Refusal::PilotIsSteering));

    let mut watched = Session::new(setup("greedy"), None, 7, now);
    assert_eq!(watched.command(Command::TogglePilot, now), Err(Refusal::NoWorm));
}

#[test]
fn a_rematch_keeps_the_tally_and_only_a_chosen_seed() {
    for (chosen, seeds) in [(Some(7), [7, 7]), (None, [1, 2])] {
        let session = Session::new(setup("you,you"), chosen, 1, Duration::ZERO);
        let mut player = Player::of(&Disk::default(), session);
        let first = player.crash().session.round().seed();
        let session = &player.order(Command::Restart { random: 2 }).crash().session;
        assert_eq!(([first, session.round().seed()], session.tally()), (seeds, &[0, 2][..]));
    }
}

#[test]
fn no_time_and_no_speed_is_out_of_range() {
    let mut session = Session::new(setup("greedy"), None, 7, Duration::MAX);
    for (command, doublings) in [(Command::Faster, 16), (Command::Slower, -2)] {
        for _ in 0..40 {
            session.command(command, Duration::MAX).unwrap();
            session.advance(Duration::MAX);
        }
        assert_eq!(session.doublings(), doublings);
    }
    let mut viewer = Viewer::new(session.entry().into_save(), Duration::MAX);
    viewer.seek(u64::MAX, Duration::ZERO);
    assert_eq!((viewer.game().board(), viewer.deadline()), (session.round().board(), None));
}

#[test]
fn speeding_up_shortens_the_step_to_a_floor_and_has_tables_of_its_own() {
    let (disk, setup) = (Disk::default(), setup("you").with_speed_up(true));
    let mut player = Player::of(&disk, Session::new(setup.clone(), None, 7, Duration::ZERO));
    for (score, microseconds) in [(1, 247_500), (20, 200_000), (60, 100_000), (62, 100_000)] {
        let due = player.eat_until(score).session.deadline().unwrap();
        assert_eq!(due - player.now, Duration::from_micros(microseconds));
    }
    player.crash();
    assert_eq!(
        [
            disk.library().table(&setup).len(),
            disk.library().table(&setup.with_speed_up(false)).len()
        ],
        [1, 0]
    );
}

#[test]
fn a_bot_that_is_late_goes_straight_on_and_one_that_resigns_loses() {
    let (disk, now) = (Disk::default(), Duration::from_secs(9));
    let mut player = Player::of(&disk, Session::new(setup("you,bot"), None, 7, Duration::ZERO));
    let answer = |way: Direction| Command::Answer { worm: 1, tick: 0, input: way.into() };
    player.order(answer(Direction::Up)).go_straight(1).order(answer(Direction::Left));
    player.session.advance(now);
    assert_eq!(player.session.round().board().worm(1).unwrap().heading(), Direction::Up);
    assert!(player.session.take_events().contains(&Event::Late(1)));

    assert_eq!(
        player.order(Command::Resign { worm: 0 }).session.phase(),
        Phase::Running,
        "it is no bot"
    );
    player.order(Command::Resign { worm: 1 });
    assert_eq!((player.session.phase(), player.session.tally()), (Phase::Ended, &[1, 0][..]));
    let library = disk.library();
    assert!(library.unfinished().is_empty());
    assert!(library.recent()[0].save().is_won());
}

#[test]
fn steering_ends_a_countdown_or_a_pause_unless_it_aims_nowhere() {
    let mut player = Player::starting(&Disk::default(), 7);
    let steer = |input| Command::Steer { player: 0, input };
    assert_eq!(player.order(steer(Input::Nothing)).session.phase(), Phase::Countdown(3));
    assert_eq!(player.order(steer(Direction::Up.into())).session.phase(), Phase::Running);
    player.order(Command::Pause);
    assert_eq!(player.order(steer(Input::Nothing)).session.phase(), Phase::Paused);
    assert_eq!(player.order(steer(Direction::Left.into())).session.phase(), Phase::Ready);
}

#[test]
fn a_pilot_keeps_its_worm_through_a_save_and_gives_it_back_with_a_warning() {
    let disk = Disk::default();
    Player::starting(&disk, 7).order(Command::TogglePilot).go_straight(1).leave();
    let mut player = Player::resuming(&disk, &disk.library().unfinished()[0]);
    assert!(player.go_straight(1).order(Command::Faster).session.is_handed_over());
    let session = &player.order(Command::TogglePilot).session;
    assert_eq!((session.phase(), session.doublings()), (Phase::Ready, 0));
}

#[test]
fn player_0_has_the_worm_on_the_right() {
    let session = Session::new(setup("you,you,rival"), None, 7, Duration::ZERO);
    assert_eq!(session.player_worms(), [1, 0]);
}

#[test]
fn a_wall_is_warned_of_from_four_steps_and_a_late_tick_is_made_up() {
    let mut player =
        Player::of(&Disk::default(), Session::new(Setup::default(), None, 7, Duration::ZERO));
    assert_eq!(Cue::steps_to_wall(player.go_straight(5).worm()), None);
    let due = player.session.deadline().unwrap();
    player.session.advance(due + Duration::from_millis(20));
    assert!(player.session.take_events().contains(&Event::Cue(Cue::Wall(4))));
    assert_eq!(player.session.deadline(), Some(due + Duration::from_millis(250)));
}

#[test]
fn a_command_for_someone_who_is_not_there_is_refused_and_changes_nothing() {
    let (now, input) = (Duration::ZERO, Direction::Up.into());
    let mut session = Session::new(setup("you,bot"), None, 7, now);
    for (command, refusal) in [
        (Command::Steer { player: 1, input }, Refusal::NoSuchPlayer(1)),
        (Command::Steer { player: 7, input }, Refusal::NoSuchPlayer(7)),
        (Command::Answer { worm: 0, tick: 0, input }, Refusal::NotABot(0)),
        (Command::Resign { worm: 7 }, Refusal::NotABot(7)),
    ] {
        assert_eq!(session.command(command, now), Err(refusal));
    }
    assert_eq!(session.phase(), Phase::Countdown(3));
    while session.round().board().ticks() == 0 {
        session.advance(session.deadline().unwrap());
    }
    assert_eq!(session.round().board().first_worm().heading(), Direction::Right);
}
