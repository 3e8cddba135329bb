//! The server: its address, its threads, and how it stops.

mod accept;
mod budget;
mod gate;
mod host;
mod outbox;
mod page;
mod rooms;
mod routes;
mod socket;

use std::{
    io::ErrorKind,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::Arc,
    thread,
    time::Duration,
};

use gate::Gate;
use nibbles_play::RoomRequest;
use rooms::Rooms;
pub(crate) use socket::CLOSED_FOR_GOOD;
use tokio::{net::TcpSocket, runtime::Runtime};

use crate::{Error, Link, Site};

/// How long the players have to hear that the server is stopping.
const GOODBYE_TIME: Duration = Duration::from_millis(500);

/// The connections that may wait to be taken, so that a burst of them delays nobody.
const BACKLOG: u32 = 4096;

/// How to run a [`Server`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Where to listen. Port 0 picks a free one.
    pub listen: SocketAddr,
    /// The address that a reverse proxy or a tunnel gives it.
    pub public_url: Option<Site>,
    /// The most rooms that requests can make: 1,000 unless it is changed.
    pub max_rooms: usize,
}

impl Options {
    /// The usual port.
    pub const PORT: u16 = 6425;

    /// The usual options, for listening here.
    pub fn new(listen: SocketAddr) -> Self {
        Self { listen, public_url: None, max_rooms: 1000 }
    }
}

/// Serves the page and rooms, on threads of its own. Dropping it tells the players, and stops it.
#[derive(Debug)]
pub struct Server {
    runtime: Option<Runtime>,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    address: SocketAddr,
    /// Where others reach it.
    site: Site,
    gate: Gate,
    rooms: Rooms,
}

impl Server {
    /// Begins to listen.
    ///
    /// # Errors
    ///
    /// If the address cannot be used.
    pub fn start(Options { listen, public_url, max_rooms }: Options) -> Result<Self, Error> {
        let refusal = |error: std::io::Error| {
            let advice = match error.kind() {
                ErrorKind::AddrInUse => {
                    "the port is in use, so end the program that has it, or choose another with --listen"
                }
                ErrorKind::AddrNotAvailable => {
                    "this machine has no such address, so choose another with --listen"
                }
                _ => &error.to_string(),
            };
            Error(format!("cannot listen on {listen}: {advice}"))
        };
        let socket = if listen.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() };
        let socket = socket.map_err(refusal)?;
        // On Windows this would let it take a port that another program is using.
        socket.set_reuseaddr(cfg!(unix)).and_then(|()| socket.bind(listen)).map_err(refusal)?;
        let address = socket.local_addr().map_err(refusal)?;
        let runtime = Runtime::new().map_err(refusal)?;
        let _inside = runtime.enter();
        let listener = socket.listen(BACKLOG).map_err(refusal)?;
        let shared = Arc::new(Shared {
            address,
            site: public_url.clone().unwrap_or_else(|| site_at(address, network_address)),
            gate: Gate::new(address, public_url),
            rooms: Rooms::new(max_rooms),
        });
        runtime.spawn(accept::serve(listener, routes::router(&shared), shared.site.path.clone()));
        Ok(Self { runtime: Some(runtime), shared })
    }

    /// Where others reach it.
    pub fn site(&self) -> &Site {
        &self.shared.site
    }

    /// Where a program on this machine reaches it.
    pub fn local_site(&self) -> Site {
        let is_v6 = self.shared.address.is_ipv6();
        site_at(self.shared.address, || is_v6.then_some(std::net::Ipv6Addr::LOCALHOST.into()))
    }

    /// Makes a room, whatever the limit on rooms.
    pub fn open_room(&self, request: RoomRequest) -> Link {
        let _inside = self.runtime.as_ref().map(Runtime::enter);
        let code = self.shared.rooms.open(request);
        Link { site: self.local_site(), shown: self.site().link(&code), code }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let Some(runtime) = self.runtime.take() else { return };
        let goodbye =
            async { tokio::time::timeout(GOODBYE_TIME, self.shared.rooms.close_all()).await };
        // On a thread of its own, since an async task may not block on another runtime.
        thread::scope(|scope| _ = scope.spawn(|| runtime.block_on(goodbye)));
        runtime.shutdown_background();
    }
}

/// For a server on every interface, `one_of_them` picks the address. If it cannot, that is loopback.
fn site_at(mut address: SocketAddr, one_of_them: impl FnOnce() -> Option<IpAddr>) -> Site {
    if address.ip().is_unspecified() {
        address.set_ip(one_of_them().unwrap_or(Ipv4Addr::LOCALHOST.into()));
    }
    Site::plain(
        SocketAddr::new(address.ip(), address.port())
            .to_string()
            .parse()
            .expect("an address is an authority"),
    )
}

/// The address that a friend on the same network is most likely to reach. It sends nothing.
fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local());
    // Home networks use 192.168 or 10, where containers and virtual machines favour 172.
    let rank = |address: Ipv4Addr| {
        [192, 10].iter().position(|&first| address.octets()[0] == first).unwrap_or(2)
    };
    let ranked = addresses.filter_map(|it| match it.ip() {
        IpAddr::V4(address) => {
            Some((!it.is_oper_up(), is_virtual(&it.name), rank(address), address))
        }
        IpAddr::V6(_) => None,
    });
    ranked.min().map(|best| best.3.into())
}

/// Whether an interface has the usual name of a container's, a virtual machine's or a tunnel's.
fn is_virtual(name: &str) -> bool {
    let starts = "docker br- bridge veth virbr lxc lxd cni podman vmnet vmware vbox virtualbox tun tap utun wg zt tailscale";
    starts.split(' ').any(|start| name.to_lowercase().starts_with(start))
}

#[test]
fn a_virtual_adapter_is_known_by_its_name() {
    assert!(
        ["docker0", "vEthernet (WSL)", "VirtualBox Host-Only Network", "virbr0"]
            .into_iter()
            .all(is_virtual)
    );
    assert!(!["eth0", "wlan0", "en0", "Wi-Fi", "br0"].into_iter().any(is_virtual));
}
