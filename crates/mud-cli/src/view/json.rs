//! A game as one JSON object a line.

use mud_core::{Action, Change, Event, Match};

use crate::json::Object;

fn named(event: &str) -> Object {
    Object::new().with("event", event)
}

pub fn start(seed: Option<String>, players: &[String]) -> Object {
    named("start").with("seed", seed).with("players", players)
}

/// `name` is that of the event's player.
pub fn played(event: &Event, name: &str) -> Object {
    let of_player = |kind| named(kind).with("round", event.round).with("player", event.player);
    let object = match &event.action {
        Action::Throw(throw) => of_player("throw")
            .with("faces", Vec::from_iter(throw.faces()))
            .with("dice", Vec::from_iter(throw.dice().map(|die| die.face)))
            .with("stuck", throw.stuck())
            .with("points", throw.points())
            .with("turn_score", throw.turn_score()),
        &Action::Turn(points) => of_player("turn").with("points", points),
        Action::Change(Change::Join { .. } | Change::Return { .. }) => {
            of_player("join").with("name", name)
        }
        Action::Change(Change::Leave { .. }) => of_player("leave"),
        Action::Change(Change::LastRound) => return named("finish").with("round", event.round),
    };
    object.with("total", event.total)
}

pub fn undone(event: &Event) -> Object {
    let of = match event.action {
        Action::Throw(_) => None,
        Action::Turn(_) => Some("turn"),
        Action::Change(Change::Join { .. } | Change::Return { .. }) => Some("join"),
        Action::Change(Change::Leave { .. }) => Some("leave"),
        Action::Change(Change::LastRound) => Some("finish"),
    };
    named("undo")
        .with_any("of", of)
        .with("round", event.round)
        .with("player", event.player)
        .with("faces", Vec::from_iter(event.throw().iter().flat_map(|throw| throw.faces())))
        .with("turn_score", event.throw().map_or(0, |throw| throw.turn_score() - throw.points()))
        .with("total", event.total - event.points())
}

pub fn renamed(player: usize, name: &str) -> Object {
    named("rename").with("player", player).with("name", name)
}

pub fn end(game: &Match) -> Object {
    named("end").with("totals", game.totals()).with("winners", Vec::from_iter(game.winners()))
}
