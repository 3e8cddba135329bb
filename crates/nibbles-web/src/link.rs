//! The addresses of servers and of rooms.

use std::{fmt, str::FromStr};

use axum::http::{Uri, uri::Authority};

use crate::Error;

/// Where a server is, such as `https://example.org/nibbles`. Without a scheme it is `http`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub(crate) is_secure: bool,
    pub(crate) authority: Authority,
    /// Empty, or with a slash at its start and none at its end.
    pub(crate) path: String,
}

impl Site {
    pub(crate) fn plain(authority: Authority) -> Self {
        Self { is_secure: false, authority, path: String::new() }
    }

    /// Its name or address, without the brackets of IPv6.
    pub(crate) fn host(&self) -> &str {
        self.authority.host().trim_matches(['[', ']'])
    }

    pub(crate) fn port(&self) -> u16 {
        self.authority.port_u16().unwrap_or(if self.is_secure { 443 } else { 80 })
    }

    pub(crate) fn is_same_origin(&self, other: &Self) -> bool {
        (self.is_secure, self.port()) == (other.is_secure, other.port())
            && self.host().eq_ignore_ascii_case(other.host())
    }

    /// Whether it means whichever machine it is used on, as `[::]` does too.
    pub(crate) fn is_loopback(&self) -> bool {
        let address = self.host().parse::<std::net::IpAddr>();
        self.host().eq_ignore_ascii_case("localhost")
            || address.is_ok_and(|it| it.is_loopback() || it.is_unspecified())
    }

    pub(crate) fn link(&self, code: &str) -> String {
        format!("{self}r/{code}")
    }
}

impl FromStr for Site {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().trim_matches(['<', '>', '"', '\'']);
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let site = || {
            let is_secure =
                ["http", "https"].iter().position(|it| scheme.eq_ignore_ascii_case(it))? == 1;
            let uri: Uri = format!("http://{rest}").parse().ok()?;
            let authority = uri.authority().filter(|it| !it.host().is_empty())?.clone();
            let is_sound = authority.as_str() == authority.host()
                || authority.port().is_some() && !authority.as_str().contains('@');
            is_sound.then(|| Self {
                is_secure,
                authority,
                path: uri.path().trim_end_matches('/').into(),
            })
        };
        site().ok_or(Error(
            "an address looks like http://192.168.1.20:6425 or https://example.org/nibbles".into(),
        ))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "http{}://{}{}/",
            if self.is_secure { "s" } else { "" },
            self.authority,
            self.path
        )
    }
}

/// The link to a room, such as `http://192.168.1.20:6425/r/k7m2x9qpd`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Where this program reaches the room. On the server's own machine that is not the address
    /// that friends are given.
    pub(crate) site: Site,
    pub(crate) code: String,
    pub(crate) shown: String,
}

impl FromStr for Link {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let link = || {
            let mut site: Site = text.trim().trim_end_matches('.').parse().ok()?;
            let (path, code) = site.path.rsplit_once("/r/")?;
            let code =
                Some(code.to_lowercase()).filter(|it| it.chars().all(char::is_alphanumeric))?;
            site.path = path.into();
            Some(Self { shown: site.link(&code), site, code })
        };
        let advice =
            "a link looks like http://192.168.1.20:6425/r/k7m2x9qpd: ask the host for all of it";
        link().ok_or(Error(advice.into()))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

#[test]
fn a_link_is_read_as_people_paste_it() {
    let read = |text: &str| text.parse::<Link>().ok().map(|link| link.to_string());
    for text in [
        "http://a.org:1/n/r/abc",
        " a.org:1/n/r/ABC/\n",
        "<HTTP://a.org:1/n/r/abc?x#y>",
        "a.org:1/n/r/abc.",
    ] {
        assert_eq!(read(text).unwrap(), "http://a.org:1/n/r/abc", "{text}");
    }
    for text in [
        "",
        "abc",
        "http://a.org/",
        "ftp://a.org/r/abc",
        "a.org:99999/r/abc",
        "x@a.org/r/abc",
        "a.org/r/a/ws",
    ] {
        assert_eq!(read(text), None, "{text}");
    }
}
