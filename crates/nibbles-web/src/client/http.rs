//! Reaching a server, over `http` or `https`. It follows no redirect and uses no proxy, so it
//! contacts no host but the one that it is given.

use std::{fmt::Display, io::ErrorKind, sync::Arc, time::Duration};

use axum::{
    body::Body,
    http::{HeaderValue, Method, Request, StatusCode, header},
};
use hyper_util::rt::TokioIo;
use nibbles_play::RoomRequest;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};
use tokio_rustls::{
    TlsConnector,
    rustls::{ClientConfig, RootCertStore, crypto::ring, pki_types::ServerName},
};

use crate::{Error, Link, Site};

const ANSWER_TIME: Duration = Duration::from_secs(8);
/// Enough for the replay of the longest game that a room plays.
const MAX_ANSWER: usize = 16 << 20;

pub const AGENT: HeaderValue =
    HeaderValue::from_static(concat!("nibbles/", env!("CARGO_PKG_VERSION")));

pub trait Duplex: AsyncRead + AsyncWrite + Send + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Unpin> Duplex for T {}
pub type Stream = Box<dyn Duplex>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It may pass: the network, or a proxy on the way, did not get through to the server.
    #[error("{0}")]
    Unreachable(String),
    /// The server itself has said no, or cannot be trusted.
    #[error("{0}")]
    Refused(String),
}

impl Failure {
    pub fn unreachable(site: &Site, cause: impl Display) -> Self {
        let advice = "check the link, that you are on the host's network, and the host's firewall";
        Self::Unreachable(format!("cannot reach {} ({cause}): {advice}", site.authority))
    }

    fn no_server(site: &Site) -> Self {
        Self::Unreachable(format!(
            "no server answers at {}: check the link, and that the host is still running",
            site.authority
        ))
    }

    pub fn of_answer(site: &Site, status: StatusCode, body: &[u8]) -> Self {
        match field(body, "error") {
            // Only its own word that a room or a game is not there is final. A proxy's is not.
            Some(reason) if status == StatusCode::NOT_FOUND && reason.contains("room") => {
                Self::Refused(reason)
            }
            Some(reason) => Self::Unreachable(reason),
            None if status.is_redirection() && !site.is_secure => {
                Self::Unreachable(format!("{site} answered {status}: try the link with https"))
            }
            None if status.is_server_error() => Self::no_server(site),
            None => Self::Unreachable(format!(
                "{site} answered {status}, and not with a room: check the link"
            )),
        }
    }
}

fn field(json: &[u8], name: &str) -> Option<String> {
    let value: serde_json::Value = serde_json::from_slice(json).ok()?;
    Some(value.get(name)?.as_str()?.chars().take(500).collect())
}

pub fn block_on<T>(work: impl Future<Output = Result<T, Failure>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| Error(format!("cannot use the network: {error}")))?;
    let result = runtime.block_on(work);
    // Looking up a name cannot be cancelled, and must not be waited for.
    runtime.shutdown_background();
    result.map_err(|failure| Error(failure.to_string()))
}

pub async fn in_time<T>(
    site: &Site,
    work: impl Future<Output = Result<T, Failure>>,
) -> Result<T, Failure> {
    tokio::time::timeout(ANSWER_TIME, work)
        .await
        .map_err(|_| Failure::unreachable(site, "no answer"))?
}

pub async fn dial(site: &Site) -> Result<Stream, Failure> {
    let stream =
        TcpStream::connect((site.host(), site.port())).await.map_err(|error| {
            match error.kind() {
                ErrorKind::ConnectionRefused => Failure::no_server(site),
                _ => Failure::unreachable(site, error),
            }
        })?;
    // A turn is a few bytes, and must not wait for the next to fill a packet.
    let _ = stream.set_nodelay(true);
    if !site.is_secure {
        return Ok(Box::new(stream));
    }
    let insecure = |cause: &dyn Display| {
        Failure::Refused(format!("cannot make a secure connection to {}: {cause}", site.authority))
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[allow(deprecated, reason = "the other provider needs more than a C compiler on some systems")]
    let config = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions();
    let config = config
        .map_err(|error| insecure(&error))?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let name = ServerName::try_from(site.host().to_owned()).map_err(|error| insecure(&error))?;
    match TlsConnector::from(Arc::new(config)).connect(name, stream).await {
        Ok(stream) => Ok(Box::new(stream)),
        Err(error) if error.kind() == ErrorKind::InvalidData => Err(insecure(&error)),
        Err(error) => Err(Failure::unreachable(site, error)),
    }
}

/// Gives the body of a successful answer.
async fn request(
    site: &Site,
    method: Method,
    path: &str,
    body: String,
) -> Result<Vec<u8>, Failure> {
    let broken = |cause: &dyn Display| Failure::unreachable(site, cause);
    let exchange = async {
        let request = Request::builder().method(method).uri(format!("{}/{path}", site.path));
        let request = request
            .header(header::HOST, site.authority.as_str())
            .header(header::USER_AGENT, AGENT)
            .body(Body::from(body));
        let handshake = hyper::client::conn::http1::handshake(TokioIo::new(dial(site).await?));
        let (mut sender, connection) = handshake.await.map_err(|error| broken(&error))?;
        tokio::spawn(connection);
        let answer = sender.send_request(request.map_err(|error| broken(&error))?).await;
        let (head, body) = answer.map_err(|error| broken(&error))?.into_parts();
        let body = axum::body::to_bytes(Body::new(body), MAX_ANSWER)
            .await
            .map_err(|error| broken(&error))?;
        if head.status.is_success() {
            Ok(body.into())
        } else {
            Err(Failure::of_answer(site, head.status, &body))
        }
    };
    in_time(site, exchange).await
}

pub async fn replay(link: &Link, game: u64) -> Result<Vec<u8>, Failure> {
    let path = format!("r/{}/replay?game={game}", link.code);
    request(&link.site, Method::GET, &path, String::new()).await
}

/// Asks a server to make a room, and waits for its link.
///
/// # Errors
///
/// If the server cannot be reached, or refuses.
pub fn create_room(site: &Site, room: &RoomRequest) -> Result<Link, Error> {
    let answer = block_on(request(site, Method::POST, "rooms", room.to_string()))?;
    let link = field(&answer, "link").and_then(|link| link.parse::<Link>().ok());
    let link =
        link.ok_or_else(|| Error(format!("{site} is not a Nibbles server: check the address")))?;
    // The link is for friends, and may name the server by another of its addresses.
    Ok(if link.site.is_same_origin(site) { link } else { Link { site: site.clone(), ..link } })
}

impl Link {
    /// Asks its server whether the room is there, and waits for the answer.
    ///
    /// # Errors
    ///
    /// If it is not, or the server cannot be reached.
    pub fn check(&self) -> Result<(), Error> {
        block_on(request(
            &self.site,
            Method::GET,
            &format!("r/{}/invite", self.code),
            String::new(),
        ))
        .map(drop)
    }
}
