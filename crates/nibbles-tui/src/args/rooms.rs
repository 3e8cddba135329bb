//! The flags for playing with friends.

use std::net::SocketAddr;

use clap::Args;
use nibbles_web::{Link, Site};

use super::{LiveArgs, LookArgs};

const WORMS_HELP: &str = "Who steers each worm: greedy, rival, master, perfect, or `you` for a seat \
    that a person or a bot takes [default: you,you]";

#[derive(Args)]
#[command(mut_arg("worms", |worms| worms.help(WORMS_HELP)))]
pub struct HostArgs {
    /// Where to listen. Port 0 picks a free one [default: 0.0.0.0:6425]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub listen: Option<SocketAddr>,
    /// Make the room on this server instead
    #[arg(long, value_name = "URL", conflicts_with = "listen")]
    pub server: Option<Site>,
    #[command(flatten)]
    pub guest: GuestArgs,
    #[command(flatten, next_help_heading = "The game")]
    pub live: LiveArgs,
}

#[derive(Args)]
pub struct JoinArgs {
    /// The link that the host's screen shows
    pub link: Link,
    #[command(flatten)]
    pub guest: GuestArgs,
}

#[derive(Args)]
pub struct GuestArgs {
    /// Your name in the room [default: as last given in the menu]
    #[arg(long)]
    pub name: Option<String>,
    /// Take no seat
    #[arg(long, conflicts_with = "bot")]
    pub watch: bool,
    /// Let this program steer. It reads states as `pipe` prints them, and needs no terminal
    #[arg(long, value_name = "COMMAND")]
    pub bot: Option<String>,
    #[command(flatten)]
    pub look: LookArgs,
}
