//! What the server answers over HTTP.

use std::{net::SocketAddr, sync::Arc};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{
        ConnectInfo, DefaultBodyLimit, FromRequestParts, Path, RawQuery, Request, State,
        WebSocketUpgrade, rejection::BytesRejection, ws::rejection::WebSocketUpgradeRejection,
    },
    http::{HeaderMap, HeaderValue, StatusCode, header, request::Parts},
    middleware::{self, Next},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use nibbles_play::RoomRequest;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};

use super::{
    Shared, gate,
    host::{Call, in_background},
    page, socket,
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
        .route(
            "/{file}",
            get(async |Path(file): Path<String>| page::file(&file).ok_or_else(nothing_here)),
        )
        .route("/rooms", post(create_room).layer(DefaultBodyLimit::max(MAX_REQUEST)))
        .route("/r/{code}", get(room_page))
        .route(
            "/r/{code}/",
            get(async |room: InRoom| Redirect::temporary(&format!("../{}", room.code))),
        )
        .route("/r/{code}/ws", get(connect))
        .route("/r/{code}/replay", get(replay))
        .route("/r/{code}/invite", get(invite))
        .method_not_allowed_fallback(async || {
            Refusal(
                StatusCode::METHOD_NOT_ALLOWED,
                "use POST for /rooms, and GET for the rest".into(),
            )
        })
        .fallback(async || nothing_here())
        .layer(middleware::from_fn_with_state(Arc::clone(shared), guard))
        .with_state(Arc::clone(shared))
}

struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

fn nothing_here() -> Refusal {
    Refusal(StatusCode::NOT_FOUND, "there is nothing at this address".into())
}

async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let mut response = match shared.gate.check_site(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => Refusal(StatusCode::FORBIDDEN, reason.into()).into_response(),
    };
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
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Refusal> {
        let Path(code) =
            Path::<String>::from_request_parts(parts, shared).await.map_err(|_| nothing_here())?;
        let ConnectInfo(peer) =
            parts.extensions.get::<ConnectInfo<SocketAddr>>().ok_or_else(nothing_here)?;
        match shared
            .gate
            .guess(shared.gate.guesser(*peer, &parts.headers), || shared.rooms.find(&code))
        {
            Some(Some(calls)) => Ok(Self { code: code.to_ascii_lowercase(), calls }),
            Some(None) => Err(Refusal(
                StatusCode::NOT_FOUND,
                "there is no such room: check the link, or ask the host for a new one".into(),
            )),
            None => Err(Refusal(
                StatusCode::TOO_MANY_REQUESTS,
                "too many wrong links have come from your address: wait a minute, and try again"
                    .into(),
            )),
        }
    }
}

impl Shared {
    /// The link to give to friends. They can use the address that this request came to, unless
    /// that is loopback.
    fn link(&self, code: &str, headers: &HeaderMap) -> String {
        let host = gate::host_of(headers)
            .filter(|host| self.gate.public_url.is_none() && !host.is_loopback());
        host.as_ref().unwrap_or(&self.site).link(code)
    }
}

async fn create_room(
    State(shared): State<Arc<Shared>>,
    headers: HeaderMap,
    body: Result<Bytes, BytesRejection>,
) -> Result<(StatusCode, Json<Value>), Refusal> {
    if shared.rooms.max == 0 {
        return Err(Refusal(StatusCode::FORBIDDEN, "this server makes no new rooms".into()));
    }
    let body = body.map_err(|error| {
        Refusal(error.status(), "the request must arrive whole, and the limit is 256 KiB".into())
    })?;
    // Checking a large maze takes milliseconds.
    let request =
        in_background(move || nibbles_core::text::decode(&body).parse::<RoomRequest>()).await;
    let request = request
        .ok_or_else(nothing_here)?
        .map_err(|error| Refusal(StatusCode::BAD_REQUEST, error.to_string()))?;
    let code = shared
        .rooms
        .admit(request)
        .map_err(|reason| Refusal(StatusCode::TOO_MANY_REQUESTS, reason))?;
    Ok((StatusCode::CREATED, Json(json!({ "link": shared.link(&code, &headers) }))))
}

async fn room_page(room: Result<InRoom, Refusal>) -> Response {
    match room {
        Ok(_) => page::index("../").into_response(),
        Err(Refusal(StatusCode::NOT_FOUND, _)) => {
            (StatusCode::NOT_FOUND, page::gone()).into_response()
        }
        Err(refusal) => refusal.into_response(),
    }
}

async fn connect(
    room: InRoom,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refusal> {
    let upgrade = upgrade
        .map_err(|error| Refusal(error.status(), "this address is for a WebSocket".into()))?;
    let upgrade =
        upgrade.max_message_size(MAX_FRAME).max_frame_size(MAX_FRAME).read_buffer_size(512);
    Ok(upgrade.on_upgrade(|socket| socket::run(socket, room.calls)))
}

async fn replay(room: InRoom, RawQuery(query): RawQuery) -> Result<Response, Refusal> {
    let unknown = || Refusal(StatusCode::BAD_REQUEST, "the only query is `game=NUMBER`".into());
    let number = |query: String| query.strip_prefix("game=")?.parse().ok();
    let game = query.map(|query| number(query).ok_or_else(unknown)).transpose()?;
    let (answer, replay) = oneshot::channel();
    let _ = room.calls.send(Call::Replay(game, answer)).await;
    let reason = game.map_or(
        "no game has ended in this room yet",
        |_| "the room has only the last four games that ended",
    );
    let none_yet = Refusal(StatusCode::NOT_FOUND, reason.into());
    let name = [(header::CONTENT_DISPOSITION, "attachment; filename=\"game.nibbles\"")];
    Ok((name, replay.await.ok().flatten().ok_or(none_yet)?).into_response())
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
