//! Pilots that give up.

use nibbles_core::{Arena, Direction, Game, Point, Pose, Position, Recorder, Replay, Rules, Worm};
use nibbles_pilot::{Ending, Outcome, Pilot, Stats, Trial, play_tick};

const NEVER: u64 = u64::MAX;

/// Goes round four points, and resigns instead of giving its answer for a tick.
struct Quitter {
    last_tick: u64,
    has_resigned: bool,
}

fn quitter(last_tick: u64) -> Box<Quitter> {
    Box::new(Quitter { last_tick, has_resigned: false })
}

impl Pilot for Quitter {
    fn steer(&mut self, worm: Worm<'_>) -> Direction {
        assert!(!self.has_resigned, "it is asked no more");
        self.has_resigned = worm.board().ticks() + 1 == self.last_tick;
        worm.heading().turn_left()
    }

    fn has_resigned(&self) -> bool {
        self.has_resigned
    }
}

fn classic(worms: usize) -> Rules {
    Rules::new(Arena::classic(), worms).unwrap()
}

#[test]
fn a_game_stops_when_too_few_play_on_and_counts_as_forfeited() {
    let cases: [(&[u64], u64, &[usize], u64); 5] = [
        (&[3], 2, &[], 0),
        (&[3, NEVER], 2, &[1], 0),
        (&[3, 3], 2, &[], 1),
        (&[1, NEVER, 3], 2, &[1], 0),
        (&[50, 2, 1, 50], 49, &[], 1),
    ];
    for (last_ticks, ticks, winners, draws) in cases {
        let trial = Trial::new(&classic(last_ticks.len()));
        let (outcome, replay) = trial.record(7, |worm| quitter(last_ticks[worm]));
        assert_eq!((outcome.ticks(), outcome.winners()), (ticks, winners), "{last_ticks:?}");
        let stored: Replay = replay.to_string().parse().unwrap();
        assert_eq!((&stored, &Outcome::of_replay(&stored)), (&replay, &outcome));
        assert_eq!(stored.forfeited_at(0), Some(last_ticks[0] - 1));
        let stats = Stats::from_iter([outcome]);
        assert_eq!(
            (stats.ended(Ending::Forfeited), stats.ended(Ending::Crashed), stats.draws()),
            (1, 0, draws),
            "{last_ticks:?}"
        );
    }
}

#[test]
fn a_resigned_worm_carries_straight_on_until_no_more_ticks_are_played() {
    let mut recorder = Recorder::new(&classic(3), 7);
    let start = recorder.game().board().first_worm();
    let (head, way) = (start.head(), start.heading());
    let mut pilots = [1, 3, NEVER].map(quitter);
    while play_tick(&mut recorder, &mut pilots).is_ok() {}
    assert_eq!(recorder.game().board().first_worm().head(), head.step(way).step(way));
}

#[test]
fn a_worm_that_resigned_wins_neither_by_outliving_nor_by_the_goal() {
    let row = |x, y, length| Pose::new((0..length).map(|back| (x - back, y)), Direction::Right);
    let verdict = |rules: &Rules, poses: &[Pose]| {
        let position = Position::new(poses.to_vec(), Some(Point::new(1, 0)));
        let mut game = Game::from_position(rules, &position, 7).unwrap();
        game.step(Direction::Right).unwrap();
        assert_eq!(Outcome::of(&game).winners(), [0]);
        assert_eq!(Outcome::decided(&game, |_| false), Some(Outcome::of(&game)));
        let outcome = Outcome::decided(&game, |worm| worm == 0).unwrap();
        assert_eq!(outcome.ending(), Ending::Forfeited);
        outcome.winners().to_vec()
    };
    assert_eq!(verdict(&classic(2), &[row(0, 0, 3), row(9, 2, 3)]), [1]);
    let race = |worms| classic(worms).with_goal(Some(3)).unwrap();
    assert_eq!(verdict(&race(3), &[row(0, 0, 5), row(0, 2, 3), row(0, 4, 4)]), [2]);
    assert!(verdict(&race(1), &[row(0, 0, 5)]).is_empty());
}
