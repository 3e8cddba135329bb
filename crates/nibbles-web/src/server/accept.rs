//! Taking connections, so that those that say nothing cannot keep the players out.

use std::{collections::VecDeque, time::Duration};

use axum::{Router, extract::ConnectInfo};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, task::JoinHandle};

/// How long a request's head may take to arrive, and how long a connection may lie idle.
pub const REQUEST_TIME: Duration = Duration::from_secs(5);
const MAX_PLAIN_CONNECTIONS: u64 = 1024;

/// `prefix` is the path of the public address. A proxy may pass it on or take it off.
pub async fn serve(listener: TcpListener, router: Router, prefix: String) {
    let most = (allow_many_files() / 2).min(MAX_PLAIN_CONNECTIONS) as usize;
    // Oldest first. One that becomes a WebSocket leaves its task, and so is not among them.
    let mut plain: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        plain.retain(|task| !task.is_finished());
        if accepted.is_err() || plain.len() >= most {
            match plain.pop_front() {
                Some(oldest) => {
                    oldest.abort();
                    let _ = oldest.await;
                }
                None => tokio::time::sleep(Duration::from_millis(50)).await,
            }
        }
        let Ok((stream, peer)) = accepted else { continue };
        // A step is a few bytes, and must not wait for the next to fill a packet.
        let _ = stream.set_nodelay(true);
        let (router, prefix) = (TowerToHyperService::new(router.clone()), prefix.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(ConnectInfo(peer));
            let rest =
                request.uri().path_and_query().and_then(|it| it.as_str().strip_prefix(&prefix));
            if let Some(Ok(uri)) = rest.filter(|rest| rest.starts_with('/')).map(str::parse) {
                *request.uri_mut() = uri;
            }
            router.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME);
        plain.push_back(tokio::spawn(
            http.serve_connection(TokioIo::new(stream), service).with_upgrades(),
        ));
    }
}

/// Each player is an open file, of which a program may often have only 256 or 1,024 unless it asks.
/// It gives how many it may have now.
fn allow_many_files() -> u64 {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Nofile);
        let _ = setrlimit(Nofile, Rlimit { current: limit.maximum.or(Some(10_240)), ..limit });
        getrlimit(Nofile).current.unwrap_or(u64::MAX)
    }
    #[cfg(not(unix))]
    u64::MAX
}
