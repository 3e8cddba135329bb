//! Whole games, written out. A change to one of these breaks the promise that a seed keeps its
//! game, so they are compared with plain files that no tool offers to update.

use nibbles_core::{
    Aim, Arena, BonusEvent, Click, Direction, Event, Game, Input, Level, Rules, Status, Worm,
};

use crate::circuit::Circuit;

const TWISTS: &str = include_str!("samples/twists-level.txt");

/// Plays a game to its end or its thousandth tick, and tells everything but the plain moves.
fn story(mut game: Game, steer: impl Fn(Worm<'_>) -> Input) -> String {
    let mut story = format!("seed {}\n{}", game.seed(), game.board());
    while !game.is_finished() && game.board().ticks() < 1000 {
        let inputs: Vec<Input> = game.board().worms().map(&steer).collect();
        let tick = game.step_all(&inputs).unwrap();
        for event in tick.bonus_events() {
            let news = match event {
                BonusEvent::Fell { at, .. } => format!("falls on {at}"),
                BonusEvent::Taken { worm, points, .. } => format!("gives worm {worm} {points}"),
                _ => "expires".into(),
            };
            story += &format!("tick {}: the bonus {news}\n", game.board().ticks());
        }
        for (worm, event) in tick.events() {
            let news = match (event, tick.new_food()) {
                (Event::Ate { head, .. }, Some(food)) => {
                    format!("eats at {head}; food falls on {food}")
                }
                (Event::Ate { head, .. }, None) if game.board().food().is_some() => {
                    format!("eats at {head}")
                }
                (Event::Ate { head, .. }, None) => format!("eats the last piece at {head}"),
                (Event::Crashed(crash), _) => format!("hits {} at {}", crash.obstacle, crash.at),
                _ => continue,
            };
            story += &format!("tick {}: worm {worm} {news}\n", game.board().ticks());
        }
    }
    let winners: Vec<usize> = game.board().winners().collect();
    format!("{story}{}{}, winners {winners:?}", game.board(), game.board().status())
}

fn assert_golden(story: &str, golden: &str) {
    assert!(story.lines().eq(golden.lines()), "this game has changed; it is now:\n{story}");
}

/// Clicks on the food, unless that would crash.
fn click_on_the_food(worm: Worm<'_>) -> Input {
    let click = Click::from(worm.board().food().unwrap());
    match worm.aim(click) {
        Aim::Toward(way) if worm.safe_moves().contains(way) => click.into(),
        _ => worm.safe_moves().next().into(),
    }
}

#[test]
fn a_classic_game_by_clicks() {
    assert_golden(
        &story(Game::classic(7), click_on_the_food),
        include_str!("golden/a_classic_game_by_clicks.txt"),
    );
}

#[test]
fn four_worms_in_a_maze_that_wraps() {
    let rules = Rules::new(Level::built_in("tunnels").unwrap().into_arena(), 4).unwrap();
    assert_golden(
        &story(Game::new(&rules, u64::MAX), click_on_the_food),
        include_str!("golden/four_worms_in_a_maze_that_wraps.txt"),
    );
}

#[test]
fn a_small_board_filled() {
    let rules = Rules::new(Arena::open(7, 5).unwrap(), 1).unwrap();
    let circuit = Circuit::new(rules.arena());
    let follow = |worm: Worm<'_>| circuit.steer(worm.board(), worm.head()).into();
    assert_golden(
        &story(Game::new(&rules, 0), follow),
        include_str!("golden/a_small_board_filled.txt"),
    );
}

#[test]
fn the_classic_board_filled() {
    let (mut game, circuit) = (Game::classic(2026), Circuit::new(&Arena::classic()));
    game.step(Direction::Up).unwrap();
    while game.step(circuit.steer(game.board(), game.board().first_worm().head())).is_ok() {}
    assert_eq!((game.board().status(), game.score()), (Status::Won, 358));
    assert_eq!(game.board().ticks(), 34_356);
}

/// Heads for the bonus, or else the oldest piece.
fn chase(worm: Worm<'_>) -> Input {
    let (board, arena) = (worm.board(), worm.board().rules().arena());
    let goal = board.bonus().map(|bonus| bonus.at).or(board.food()).unwrap();
    let distance =
        |&way: &Direction| arena.distance(arena.neighbour(worm.head(), way).unwrap(), goal);
    worm.safe_moves().min_by_key(distance).into()
}

#[test]
fn a_duel_with_every_twist() {
    let rules = TWISTS.parse::<Level>().unwrap().with_wrap(true).rules(2).unwrap();
    assert_golden(
        &story(Game::new(&rules, 8), chase),
        include_str!("golden/a_duel_with_every_twist.txt"),
    );
}

#[test]
fn a_small_board_filled_with_several_foods_and_bonuses() {
    let rules =
        Rules::new(Arena::open(6, 6).unwrap(), 1).unwrap().with_foods(4).unwrap().with_bonus(true);
    let circuit = Circuit::new(rules.arena());
    let follow = |worm: Worm<'_>| circuit.steer(worm.board(), worm.head()).into();
    assert_golden(
        &story(Game::new(&rules, 1), follow),
        include_str!("golden/a_small_board_filled_with_several_foods_and_bonuses.txt"),
    );
}

#[test]
fn a_goal_reached() {
    let rules = Rules::classic().with_growth(3).unwrap().with_goal(Some(8)).unwrap();
    assert_golden(&story(Game::new(&rules, 7), chase), include_str!("golden/a_goal_reached.txt"));
}
