//! The page's files, which are built into the program.

use std::sync::LazyLock;

use axum::{
    http::header,
    response::{Html, IntoResponse},
};
use nibbles_core::Level;
use nibbles_play::{Campaign, Seat};
use serde_json::{Value, json};

macro_rules! page_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &page_files![
    "connection.js",
    "dom.js",
    "game.js",
    "ground.js",
    "home.js",
    "icon.svg",
    "input.js",
    "lobby.js",
    "main.js",
    "memory.js",
    "panel.js",
    "plot.js",
    "room.js",
    "sound.js",
    "style.css",
    "worm.js"
];

/// `root` is the way from the page's own address to its files, which may be under any path.
pub fn index(root: &str) -> Html<String> {
    Html(include_str!("../../page/index.html").replace("{root}", root))
}

pub fn refusal(root: &str, reason: &str, makes_rooms: bool) -> Html<String> {
    let escaped =
        |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let page = include_str!("../../page/refusal.html").replace("{root}", &escaped(root));
    Html(
        page.replace("{hidden}", if makes_rooms { "" } else { "hidden" })
            .replace("{reason}", &escaped(reason)),
    )
}

pub fn file(name: &str) -> Option<impl IntoResponse + use<>> {
    let &(_, text) = FILES.iter().find(|file| file.0 == name)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some(([(header::CONTENT_TYPE, kind)], text))
}

/// What the page can offer.
pub fn games(makes_rooms: bool) -> Value {
    static LISTS: LazyLock<[Vec<Value>; 2]> = LazyLock::new(|| {
        let maze = |level| json!({ "level": level, "name": Level::built_in(level).as_ref().and_then(Level::name) });
        let stage = |stage: &nibbles_play::Stage| json!({ "name": stage.setup().level_name() });
        [
            Level::built_in_names().map(maze).collect(),
            Campaign::built_in().stages().iter().map(stage).collect(),
        ]
    });
    let opponent = |pilot: &str| {
        let (name, about) = pilot.parse::<Seat>().ok()?.character()?;
        Some(json!({ "pilot": pilot, "name": name, "about": about }))
    };
    let opponents = ["greedy", "rival", "master"].map(opponent);
    json!({ "opponents": opponents, "makes_rooms": makes_rooms, "mazes": LISTS[0], "stages": LISTS[1] })
}
