//! Playing seeds, and counting the results.

use nibbles_core::{Arena, Direction, Game, Point, Pose, Position, PositionError, Rules, Worm};
use nibbles_pilot::{Ending, Greedy, Outcome, Perfect, Pilot, Stats, Trial};

use crate::{fly, open};

/// Goes round four points for ever.
struct Dizzy;

impl Pilot for Dizzy {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        worm.heading().turn_left()
    }
}

struct Asleep;

impl Pilot for Asleep {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        worm.heading()
    }
}

#[test]
fn a_game_is_the_one_that_its_seed_gives_and_its_replay_holds() {
    let (mut game, mut pilot) = (Game::classic(7), Greedy::new());
    while !game.is_finished() {
        fly(&mut game, &mut pilot);
    }
    let trial = Trial::new(&Rules::classic());
    let (outcome, replay) = trial.record(7, |_| Greedy::new());
    assert_eq!(replay.end(), &game);
    assert_eq!(outcome, trial.play(7, |_| Greedy::new()));
    assert_eq!((outcome.seed(), outcome.ticks()), (7, game.board().ticks()));
    assert_eq!((outcome.ending(), outcome.scores()), (Ending::Crashed, &[game.score()][..]));
    assert!(outcome.winners().is_empty());
}

#[test]
fn a_pilot_that_circles_is_timed_out_after_four_ticks_a_point() {
    let walls = [Point::new(5, 5), Point::new(6, 6)];
    let maze = Arena::maze(19, 19, walls, &[(Point::new(0, 0), Direction::Right)]).unwrap();
    for arena in [Arena::classic(), maze] {
        let outcome = Trial::new(&Rules::new(arena, 1).unwrap()).play(7, |_| Dizzy);
        assert_eq!((outcome.ending(), outcome.ticks()), (Ending::TimedOut, 4 * 361));
    }
}

#[test]
fn a_game_that_ends_on_the_last_tick_allowed_has_not_timed_out() {
    let ending = |max_ticks| {
        let outcome = Trial::new(&Rules::classic()).with_max_ticks(max_ticks).play(7, |_| Asleep);
        (outcome.ending(), outcome.ticks())
    };
    assert_eq!(ending(0), (Ending::TimedOut, 0));
    assert_eq!(ending(9), (Ending::TimedOut, 9));
    assert_eq!(ending(10), (Ending::Crashed, 10));
}

#[test]
fn a_lone_worm_wins_by_filling_the_board() {
    let stats = Trial::new(&open(6, 5)).play_all(0..4, |_| Perfect::new());
    assert_eq!((stats.games(), stats.filled(), stats.draws()), (4, 4, 0));
    assert_eq!((stats.scores(), stats.wins()), (&[4 * 27][..], &[4][..]));
}

#[test]
fn stats_are_the_sums_of_the_outcomes_however_they_are_split() {
    let rules = Rules::new(Arena::open(8, 8).unwrap(), 3).unwrap();
    let trial = Trial::new(&rules).with_max_ticks(40);
    let outcomes: Vec<Outcome> = (0..200).map(|seed| trial.play(seed, |_| Greedy::new())).collect();
    let sum = |part: &dyn Fn(&Outcome) -> u64| outcomes.iter().map(part).sum::<u64>();

    let stats = trial.play_all(0..200, |_| Greedy::new());
    assert_eq!(stats.games(), 200);
    assert_eq!(
        stats.ended(Ending::Crashed),
        sum(&|game| (game.ending() == Ending::Crashed).into())
    );
    assert_eq!(stats.timed_out(), sum(&|game| game.winners().is_empty().into()));
    assert_eq!(stats.ticks(), sum(&Outcome::ticks));
    assert_eq!(stats.ticks_squared(), sum(&|game| game.ticks().pow(2)).into());
    for worm in 0..3 {
        assert_eq!(stats.scores()[worm], sum(&|game| game.scores()[worm].into()));
        assert_eq!(stats.wins()[worm], sum(&|game| (game.winners() == [worm]).into()));
    }
    assert_eq!(stats.wins().iter().sum::<u64>() + stats.draws(), 200 - stats.timed_out());
    assert!(
        stats.ended(Ending::Crashed) > 0 && stats.timed_out() > 0 && stats.draws() > 0,
        "{stats:?}"
    );

    let mut merged = Stats::new();
    for part in outcomes.rchunks(7) {
        merged.merge(&part.iter().cloned().collect());
    }
    merged.merge(&Stats::new());
    assert_eq!(merged, stats);
}

#[test]
fn the_hunger_limit_counts_from_the_last_piece_of_a_given_start() {
    let worm = Pose::new([(-5, 3), (-6, 3), (-7, 3)], Direction::Right);
    let start = Position::new([worm], Some(Point::new(-2, 3)));
    let trial = Trial::new(&Rules::classic()).with_start(&start).unwrap();
    let play = |max_hunger| trial.clone().with_max_hunger(max_hunger).record(7, |_| Asleep);
    for (max_hunger, ticks, score) in [(2, 2, 0), (3, 6, 1)] {
        let (outcome, replay) = play(max_hunger);
        assert_eq!((outcome.ending(), outcome.ticks()), (Ending::TimedOut, ticks));
        assert_eq!(outcome.scores(), [score]);
        assert_eq!(replay.start().board().position(), start);
        assert_eq!(Outcome::of(replay.end()), outcome);
    }
    assert!(matches!(Trial::new(&open(5, 5)).with_start(&start), Err(PositionError::OnWall(_))));
}

#[test]
fn swapped_seats_turn_the_game_round_but_not_the_outcome() {
    let trial = Trial::new(&Rules::new(Arena::classic(), 2).unwrap());
    let seat = |seat| -> Box<dyn Pilot> {
        if seat == 0 { Box::new(Greedy::new()) } else { Box::new(Dizzy) }
    };
    let (plain, plain_replay) = trial.record(7, |worm| seat(1 - worm));
    let (swapped, replay) = trial.with_swapped_seats(true).record(7, seat);
    assert_eq!(replay, plain_replay);
    assert!(plain.scores()[1] > plain.scores()[0]);
    assert_eq!(swapped.scores(), [plain.scores()[1], plain.scores()[0]]);
    assert_eq!(swapped.winners(), [1 - plain.winners()[0]]);
}
