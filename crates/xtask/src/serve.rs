//! Serving the built site on this machine.

use std::{fs, path::Path};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

/// Always the same, since a browser keeps games for each port apart.
const ADDRESS: &str = "127.0.0.1:6426";
const KINDS: [(&str, &str); 7] = [
    ("css", "text/css"),
    ("html", "text/html"),
    ("js", "text/javascript"),
    ("json", "application/json"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("wasm", "application/wasm"),
];

pub fn serve(site: &Path) -> Result<()> {
    let server =
        Server::http(ADDRESS).map_err(|why| anyhow!("cannot listen on {ADDRESS}: {why}"))?;
    eprintln!("Serving it at http://{ADDRESS}/ until you press Ctrl-C.");
    // The link is there for whoever has no browser to open.
    let _ = open::that_detached(format!("http://{ADDRESS}/"));
    let site = site.canonicalize()?;
    for request in server.incoming_requests() {
        let _ = match file(&site, request.url()) {
            Some((bytes, kind)) => request.respond(Response::from_data(bytes).with_header(kind)),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn file(site: &Path, address: &str) -> Option<(Vec<u8>, Header)> {
    let name = address.split('?').next()?.trim_start_matches('/');
    let path = site.join(name).canonicalize().ok().filter(|path| path.starts_with(site))?;
    let path = if path.is_dir() { path.join("index.html") } else { path };
    let (_, kind) = KINDS.iter().find(|kind| path.extension().is_some_and(|it| it == kind.0))?;
    Some((fs::read(path).ok()?, Header::from_bytes("content-type", *kind).ok()?))
}
