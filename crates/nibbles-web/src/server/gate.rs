//! Who is let in: not other sites' pages, and not someone who is guessing at codes.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::Mutex,
    time::{Duration, Instant},
};

use axum::http::{HeaderMap, header};

use crate::Site;

/// Each wrong guess is remembered for this much longer than the one before.
const GUESS_COST: Duration = Duration::from_secs(2);
const FREE_GUESSES: u32 = 20;
/// Past this many guessers, any new ones count as one.
const MAX_GUESSERS: usize = 10_000;

#[derive(Debug)]
pub struct Gate {
    is_on_loopback: bool,
    pub public_url: Option<Site>,
    /// When the wrong guesses from each address will all have been forgotten.
    guessers: Mutex<HashMap<IpAddr, Instant>>,
}

/// The site that a request says that it is for.
pub fn host_of(headers: &HeaderMap) -> Option<Site> {
    let site: Site = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
    Some(Site::plain(site.authority))
}

impl Gate {
    pub fn new(address: SocketAddr, public_url: Option<Site>) -> Self {
        Self { is_on_loopback: address.ip().is_loopback(), public_url, guessers: Mutex::default() }
    }

    /// Another site's page names itself in `Origin`. One that has pointed its own name at this
    /// machine names itself in `Host`.
    pub fn check_site(&self, headers: &HeaderMap) -> Result<(), &'static str> {
        let (host, public) = (host_of(headers), self.public_url.as_ref());
        let is_ours = |host: &Site| {
            host.is_loopback()
                || public.is_some_and(|it| it.host().eq_ignore_ascii_case(host.host()))
        };
        if self.is_on_loopback && !host.as_ref().is_some_and(is_ours) {
            return Err(
                "this server does not go by that name: behind a proxy, give it --public-url",
            );
        }
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let origin = origin.to_str().ok().and_then(|origin| origin.parse::<Site>().ok());
        let is_same =
            |origin: Site| host.iter().chain(public).any(|site| site.is_same_origin(&origin));
        if origin.is_some_and(is_same) {
            Ok(())
        } else {
            Err("another site's page may not use this server: behind a proxy, give it --public-url")
        }
    }

    /// Whom to hold to account for a guess. Only a proxy on this machine is believed about that.
    pub fn guesser(&self, peer: SocketAddr, headers: &HeaderMap) -> IpAddr {
        let forwarded = || {
            headers
                .get_all("x-forwarded-for")
                .iter()
                .next_back()?
                .to_str()
                .ok()?
                .rsplit(',')
                .next()?
                .trim()
                .parse()
                .ok()
        };
        let is_proxy = self.public_url.is_some() && peer.ip().is_loopback();
        match is_proxy.then(forwarded).flatten().unwrap_or(peer.ip()).to_canonical() {
            // One machine can have every address that begins with the same 64 bits.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }

    /// Makes a guess, unless there have been too many wrong ones. Then even a right one is
    /// refused, or the refusals would tell which is right.
    pub fn guess<T>(&self, guesser: IpAddr, look: impl FnOnce() -> Option<T>) -> Option<Option<T>> {
        let (mut guessers, now) = (game_os::locked(&self.guessers), Instant::now());
        if guessers.len() >= MAX_GUESSERS {
            guessers.retain(|_, forgotten| *forgotten > now);
        }
        let has_room = guessers.len() < MAX_GUESSERS || guessers.contains_key(&guesser);
        let guesser = if has_room { guesser } else { Ipv6Addr::UNSPECIFIED.into() };
        let forgotten = guessers.get(&guesser).map_or(now, |&it| it.max(now));
        if forgotten > now + GUESS_COST * FREE_GUESSES {
            return None;
        }
        let found = look();
        if found.is_none() {
            guessers.insert(guesser, forgotten + GUESS_COST);
        }
        Some(found)
    }
}
