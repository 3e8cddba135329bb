//! Formats that do not name their fields. JSON is tested from outside the crate.

use crate::{Direction, Game, Position, Rules, Tick};

#[test]
fn a_compact_format_keeps_the_plain_layout_and_refuses_twists() {
    // Width, height, wrap, no walls, no starts, one worm, and the first kind of reversal.
    assert_eq!(postcard::to_allocvec(&Rules::classic()).unwrap(), [19, 19, 0, 0, 0, 1, 0]);

    let mut game = Game::classic(7);
    let values = (Rules::classic(), game.step(Direction::Up).unwrap(), game.board().position());
    let bytes = postcard::to_allocvec(&values).unwrap();
    assert_eq!(postcard::from_bytes::<(Rules, Tick, Position)>(&bytes).unwrap(), values);

    assert!(postcard::to_allocvec(&Rules::classic().with_bonus(true)).is_err());
}
