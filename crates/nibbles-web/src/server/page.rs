//! The page's files, which are built into the program.

use std::sync::LazyLock;

use axum::{
    http::header,
    response::{Html, IntoResponse},
};
use nibbles_play::RoomRequest;
use serde_json::Value;

macro_rules! page_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &page_files![
    "base.css",
    "connection.js",
    "dom.js",
    "files.js",
    "forms.js",
    "game.js",
    "ground.js",
    "guard.js",
    "home.js",
    "http.js",
    "icon.svg",
    "input.js",
    "kept.js",
    "lobby.js",
    "main.js",
    "map.js",
    "memory.js",
    "offers.js",
    "panel.js",
    "plot.js",
    "records.js",
    "room.js",
    "screen.js",
    "server.js",
    "sound.js",
    "storage.js",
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
    static CATALOGUE: LazyLock<Value> = LazyLock::new(RoomRequest::catalogue);
    let mut games = CATALOGUE.clone();
    games["makes_rooms"] = makes_rooms.into();
    games
}
