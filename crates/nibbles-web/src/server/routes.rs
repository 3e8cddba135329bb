//! What the server answers over HTTP.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Extension, Json, Router,
    body::Bytes,
    extract::{
        ConnectInfo, DefaultBodyLimit, FromRequestParts, Path, RawQuery, Request, State,
        WebSocketUpgrade, rejection::BytesRejection, ws::rejection::WebSocketUpgradeRejection,
    },
    http::{Extensions, HeaderMap, HeaderValue, StatusCode, Uri, header, request::Parts},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use nibbles_play::RoomRequest;
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    time::timeout,
};

use super::{
    Shared,
    accept::REQUEST_TIME,
    gate,
    host::{Call, in_background},
    page,
    rooms::CODE_LENGTH,
    socket,
};

const MAX_REQUEST: usize = 256 << 10;
/// A message past the room's limit gets an error. One past this ends the connection.
const MAX_FRAME: usize = 64 << 10;

const SAFETY_HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    // A link is the key to its room.
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

pub fn router(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/", get(async || page::index("./")))
        .route(
            "/games",
            get(async |State(it): State<Arc<Shared>>| Json(page::games(it.rooms.max > 0))),
        )
        .route("/rooms", post(create_room).layer(DefaultBodyLimit::max(MAX_REQUEST)))
        .route("/describe", post(describe).layer(DefaultBodyLimit::max(MAX_REQUEST)))
        .route("/r/{code}", get(async |_: InRoom| page::index("../")))
        .route("/r/{code}/ws", get(connect))
        .route("/r/{code}/replay", get(replay))
        .route("/r/{code}/invite", get(invite))
        .method_not_allowed_fallback(async || {
            HttpError(
                StatusCode::METHOD_NOT_ALLOWED,
                "use POST for /rooms and /describe, and GET for the rest".into(),
            )
        })
        .fallback(file)
        .layer(middleware::from_fn_with_state(Arc::clone(shared), guard))
        .with_state(Arc::clone(shared))
}

#[derive(Clone)]
struct HttpError(StatusCode, String);

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, Extension(self.clone()), Json(json!({ "error": self.1 }))).into_response()
    }
}

fn nothing_here() -> HttpError {
    HttpError(StatusCode::NOT_FOUND, "there is nothing at this address".into())
}

async fn file(uri: Uri) -> Result<impl IntoResponse, HttpError> {
    page::file(&uri.path()[1..]).ok_or_else(nothing_here)
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let accepted = request.headers().get(header::ACCEPT).and_then(|it| it.to_str().ok());
    let is_browser = accepted.is_some_and(|it| it.contains("text/html"));
    let (path, guesser) =
        (request.uri().path().to_owned(), shared.guesser(request.extensions(), request.headers()));
    let too_slow =
        || HttpError(StatusCode::REQUEST_TIMEOUT, "the request did not arrive in time".into());
    let mut response = match shared.gate.check_site(request.headers()) {
        Ok(()) => timeout(2 * REQUEST_TIME, next.run(request))
            .await
            .map_err(|_| too_slow())
            .into_response(),
        Err(reason) => HttpError(StatusCode::FORBIDDEN, reason.into()).into_response(),
    };
    if let Some(refusal) = response.extensions_mut().remove().filter(|_| is_browser) {
        response = shared.way_on(refusal, &path, guesser);
    }
    for (name, value) in SAFETY_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The room that a request's path names.
struct InRoom {
    code: String,
    calls: mpsc::Sender<Call>,
}

impl FromRequestParts<Arc<Shared>> for InRoom {
    type Rejection = HttpError;

    async fn from_request_parts(
        parts: &mut Parts,
        shared: &Arc<Shared>,
    ) -> Result<Self, HttpError> {
        let Path(code) =
            Path::<String>::from_request_parts(parts, shared).await.map_err(|_| nothing_here())?;
        let guesser = shared.guesser(&parts.extensions, &parts.headers);
        match shared.gate.guess(guesser, || shared.rooms.find(&code)) {
            Some(Some(calls)) => Ok(Self { code: code.to_ascii_lowercase(), calls }),
            Some(None) => Err(HttpError(
                StatusCode::NOT_FOUND,
                "there is no such room: check the link, or ask the host for a new one".into(),
            )),
            None => Err(HttpError(
                StatusCode::TOO_MANY_REQUESTS,
                "too many wrong links have come from your address: wait a minute, and try again"
                    .into(),
            )),
        }
    }
}

impl Shared {
    fn guesser(&self, extensions: &Extensions, headers: &HeaderMap) -> IpAddr {
        let peer = extensions.get::<ConnectInfo<SocketAddr>>().map_or(self.address, |it| it.0);
        self.gate.guesser(peer, headers)
    }

    /// For a person: the room that their link nearly names, or else a page that says what to do.
    fn way_on(
        &self,
        HttpError(status, reason): HttpError,
        path: &str,
        guesser: IpAddr,
    ) -> Response {
        let root = format!("{}/", self.site.path);
        let words = path.split(|letter: char| !letter.is_ascii_alphanumeric());
        let code = words.rev().find(|word| word.len() == CODE_LENGTH).map(str::to_lowercase);
        // A link of the right form has had its guess already.
        let is_near =
            |code: &String| path.to_lowercase() != format!("/r/{code}") || path.starts_with("/R");
        let exists =
            |code: &String| self.gate.guess(guesser, || self.rooms.find(code)).flatten().is_some();
        match code
            .filter(|code| {
                status == StatusCode::NOT_FOUND && !path.ends_with("/replay") && is_near(code)
            })
            .filter(exists)
        {
            Some(code) => Redirect::temporary(&format!("{root}r/{code}")).into_response(),
            None if path == self.site.path => Redirect::temporary(&root).into_response(),
            None => (status, page::refusal(&root, &reason, self.rooms.max > 0)).into_response(),
        }
    }

    /// The link to give to friends. They can use the address that this request came to, unless
    /// that is loopback.
    fn link(&self, code: &str, headers: &HeaderMap) -> String {
        let host = gate::host_of(headers)
            .filter(|host| self.gate.public_url.is_none() && !host.is_loopback());
        host.as_ref().unwrap_or(&self.site).link(code)
    }
}

async fn read_request(body: Result<Bytes, BytesRejection>) -> Result<RoomRequest, HttpError> {
    let body = body.map_err(|error| {
        HttpError(error.status(), "the request must arrive whole, and the limit is 256 KiB".into())
    })?;
    // Checking a large maze or a long game takes milliseconds.
    let request =
        in_background(move || nibbles_core::text::decode(&body).parse::<RoomRequest>()).await;
    request
        .ok_or_else(nothing_here)?
        .map_err(|error| HttpError(StatusCode::BAD_REQUEST, error.to_string()))
}

async fn describe(body: Result<Bytes, BytesRejection>) -> Result<Json<Value>, HttpError> {
    Ok(Json(read_request(body).await?.summary()))
}

async fn create_room(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<(StatusCode, Json<Value>), HttpError> {
    if shared.rooms.max == 0 {
        return Err(HttpError(StatusCode::FORBIDDEN, "this server makes no new rooms".into()));
    }
    let request = read_request(body).await?;
    let code = shared
        .rooms
        .admit(request)
        .map_err(|reason| HttpError(StatusCode::TOO_MANY_REQUESTS, reason))?;
    Ok((StatusCode::CREATED, Json(json!({ "link": shared.link(&code, &headers) }))))
}

async fn connect(
    room: InRoom,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, HttpError> {
    let upgrade = upgrade
        .map_err(|error| HttpError(error.status(), "this address is for a WebSocket".into()))?;
    let upgrade =
        upgrade.max_message_size(MAX_FRAME).max_frame_size(MAX_FRAME).read_buffer_size(512);
    Ok(upgrade.on_upgrade(|socket| socket::run(socket, room.calls)))
}

async fn replay(
    room: InRoom,
    RawQuery(query): RawQuery,
    headers: HeaderMap,
) -> Result<Response, HttpError> {
    let unknown = || HttpError(StatusCode::BAD_REQUEST, "the only query is `game=NUMBER`".into());
    let number = |query: String| query.strip_prefix("game=")?.parse().ok();
    let game = query.map(|query| number(query).ok_or_else(unknown)).transpose()?;
    let (answer, replay) = oneshot::channel();
    let _ = room.calls.send(Call::Save(game, answer)).await;
    let reason = game.map_or(
        "no game has ended in this room yet",
        |_| "that is not one of the last four games to end",
    );
    let none_yet = HttpError(StatusCode::NOT_FOUND, reason.into());
    let save = replay.await.ok().flatten().ok_or(none_yet)?;
    // The terminal of an earlier release names no agent, and would not keep a game that has a header.
    let text = match headers.contains_key(header::USER_AGENT) {
        true => save.to_string(),
        false => save.replay().to_string(),
    };
    let name = format!("attachment; filename=\"{}\"", save.file_name());
    Ok(([(header::CONTENT_DISPOSITION, name)], text).into_response())
}

async fn invite(
    State(shared): State<Arc<Shared>>,
    room: InRoom,
    headers: HeaderMap,
) -> Json<Value> {
    let link = shared.link(&room.code, &headers);
    let code = qrcode::QrCode::new(&link)
        .map(|it| it.render().quiet_zone(false).dark_color('1').light_color('0').build());
    Json(json!({ "link": link, "qr": Vec::from_iter(code.unwrap_or_default().lines()) }))
}
