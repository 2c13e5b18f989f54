//! The rule that a site cannot steer the crawler into a network that it is not in itself.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use super::lock;

/// The kind of network that an address is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zone {
    Public,
    Private,
    Loopback,
    LinkLocal,
}

impl Zone {
    fn of(address: IpAddr) -> Self {
        match address {
            IpAddr::V4(address) => Self::of_v4(address),
            IpAddr::V6(address) => Self::of_v6(address),
        }
    }

    fn of_v4(address: Ipv4Addr) -> Self {
        match address.octets() {
            [0 | 127, ..] => Self::Loopback,
            [169, 254, ..] => Self::LinkLocal,
            [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..] | [224..=255, ..] => {
                Self::Private
            }
            _ if address.is_private() => Self::Private,
            _ => Self::Public,
        }
    }

    fn of_v6(address: Ipv6Addr) -> Self {
        let inner = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low));
        match address.segments() {
            // IPv4 inside IPv6: compatible (with `::` and `::1`), mapped, NAT64 and 6to4.
            [0, 0, 0, 0, 0, 0 | 0xffff, high, low]
            | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
            | [0x2002, high, low, ..] => Self::of_v4(inner(high, low)),
            [0x2000..=0x3fff, ..] => Self::Public,
            _ if address.is_unicast_link_local() => Self::LinkLocal,
            _ => Self::Private,
        }
    }

    /// The zone of a host that needs no look-up.
    fn of_literal(url: &Url) -> Option<Self> {
        match url.host()? {
            Host::Ipv4(address) => Some(Self::of_v4(address)),
            Host::Ipv6(address) => Some(Self::of_v6(address)),
            Host::Domain(name) => {
                let last = name.trim_end_matches('.').rsplit('.').next();
                (last == Some("localhost")).then_some(Self::Loopback)
            }
        }
    }

    /// Whether a site in this zone may send the crawler to that one.
    fn may_lead_to(self, target: Self) -> bool {
        target == Self::Public || target == self
    }
}

/// A name has no address that the site which named it may lead to.
#[derive(Debug, thiserror::Error)]
#[error("the name has only private addresses")]
pub(super) struct Forbidden;

/// Applies the rule at the moment of connecting, so that a second look-up cannot undo it.
///
/// Each name is bound to a zone. A name that the user gave is bound by its first answer.
#[derive(Debug, Default)]
pub(super) struct Resolver(Arc<Mutex<HashMap<String, Zone>>>);

impl Resolver {
    /// Whether the site at `from` may lead to `target`. A name is judged when it is looked up.
    pub fn admit(&self, from: &Url, target: &Url) -> bool {
        let mut zones = lock(&self.0);
        let known = || zones.get(from.host_str()?).copied();
        let from = Zone::of_literal(from).or_else(known).unwrap_or(Zone::Public);
        if let Some(zone) = Zone::of_literal(target) {
            return from.may_lead_to(zone);
        }
        let name = target.host_str().unwrap_or_default();
        from.may_lead_to(*zones.entry(name.to_owned()).or_insert(from))
    }

    /// Keeps the addresses that a name's zone allows.
    fn sift(zones: &mut HashMap<String, Zone>, name: &str, found: &mut Vec<SocketAddr>) {
        let inner = found.iter().map(|at| Zone::of(at.ip())).find(|&zone| zone != Zone::Public);
        let zone = *zones.entry(name.to_owned()).or_insert(inner.unwrap_or(Zone::Public));
        found.retain(|at| zone.may_lead_to(Zone::of(at.ip())));
    }
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let zones = Arc::clone(&self.0);
        Box::pin(async move {
            let mut found = tokio::net::lookup_host((name.as_str(), 0)).await?.collect();
            Self::sift(&mut lock(&zones), name.as_str(), &mut found);
            if found.is_empty() {
                Err(Forbidden.into())
            } else {
                Ok(Box::new(found.into_iter()) as Addrs)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(host: &str) -> Url {
        format!("http://{host}/").parse().unwrap()
    }

    fn sifted(resolver: &Resolver, name: &str, address: &str) -> usize {
        let mut found = vec![SocketAddr::new(address.parse().unwrap(), 0)];
        Resolver::sift(&mut lock(&resolver.0), name, &mut found);
        found.len()
    }

    #[test]
    fn a_public_site_cannot_lead_to_an_inner_address_in_any_spelling() {
        let inner = "127.0.0.1 2130706433 0x7f.1 0.0.0.0 localhost a.localhost. 10.1.2.3 \
            172.16.0.1 192.168.1.1 100.64.0.1 169.254.1.1 [::1] [::] [::ffff:10.0.0.1] \
            [64:ff9b::7f00:1] [2002:a00:1::] [fe80::1] [fd00::1]";
        for host in inner.split(' ') {
            assert!(!Resolver::default().admit(&url("docs.example"), &url(host)), "{host}");
        }
        for host in ["203.0.113.7", "172.32.0.1", "[2001:db8::1]", "other.example"] {
            assert!(Resolver::default().admit(&url("docs.example"), &url(host)), "{host}");
        }
    }

    #[test]
    fn an_inner_site_leads_only_within_its_own_zone() {
        let admit = |target| Resolver::default().admit(&url("127.0.0.1:8000"), &url(target));
        assert_eq!(["localhost:9", "10.0.0.1", "169.254.1.1"].map(admit), [true, false, false]);
    }

    #[test]
    fn a_name_that_a_public_site_gave_must_resolve_to_a_public_address() {
        let resolver = Resolver::default();
        assert!(resolver.admit(&url("docs.example"), &url("other.example")));
        assert_eq!(sifted(&resolver, "other.example", "10.0.0.1"), 0);
        assert_eq!(sifted(&resolver, "other.example", "203.0.113.7"), 1);
    }

    #[test]
    fn a_name_that_the_user_gave_keeps_the_zone_of_its_first_answer() {
        let resolver = Resolver::default();
        assert_eq!(sifted(&resolver, "wiki.example", "10.0.0.1"), 1);
        assert_eq!(sifted(&resolver, "docs.example", "203.0.113.7"), 1);
        assert_eq!(sifted(&resolver, "docs.example", "127.0.0.1"), 0);
        assert!(!resolver.admit(&url("docs.example"), &url("wiki.example")));
    }
}
