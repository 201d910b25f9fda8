//! Resolves a host that a client has named. This guards against requests to a private network (SSRF).

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ipnet::{Ipv4Net, Ipv6Net};
use url::{Host, Url};

use super::{Code, Error};

/// IANA's special-purpose ranges that are not globally reachable, then the multicast and reserved ranges.
const SPECIAL_V4: [Ipv4Net; 14] = [
    v4([0, 0, 0, 0], 8),
    v4([10, 0, 0, 0], 8),
    v4([100, 64, 0, 0], 10),
    v4([127, 0, 0, 0], 8),
    v4([169, 254, 0, 0], 16),
    v4([172, 16, 0, 0], 12),
    v4([192, 0, 0, 0], 24),
    v4([192, 0, 2, 0], 24),
    v4([192, 88, 99, 0], 24),
    v4([192, 168, 0, 0], 16),
    v4([198, 18, 0, 0], 15),
    v4([198, 51, 100, 0], 24),
    v4([203, 0, 113, 0], 24),
    v4([224, 0, 0, 0], 3),
];
const GLOBAL_V6: Ipv6Net = v6(0x2000, 0, 3);
/// Within the global range: protocols such as Teredo, 6to4, and two ranges for documentation.
const SPECIAL_V6: [Ipv6Net; 4] = [v6(0x2001, 0, 23), v6(0x2002, 0, 16), v6(0x2001, 0xdb8, 32), v6(0x3fff, 0, 20)];
const NAT64: Ipv6Net = v6(0x64, 0xff9b, 96);

const fn v4(octets: [u8; 4], prefix: u8) -> Ipv4Net {
    Ipv4Net::new_assert(Ipv4Addr::from_octets(octets), prefix)
}

const fn v6(first: u16, second: u16, prefix: u8) -> Ipv6Net {
    Ipv6Net::new_assert(Ipv6Addr::new(first, second, 0, 0, 0, 0, 0, 0), prefix)
}

/// The system's resolver.
pub async fn look_up(name: String) -> std::io::Result<Vec<IpAddr>> {
    Ok(tokio::net::lookup_host((name, 0)).await?.map(|address| address.ip()).collect())
}

/// The addresses of the URL's host. Unless the operator has listed that host, every one must be public.
pub async fn resolve<F>(url: &Url, is_listed: bool, look_up: impl FnOnce(String) -> F) -> Result<Vec<IpAddr>, Error>
where
    F: Future<Output = std::io::Result<Vec<IpAddr>>>,
{
    let addresses = match url.host() {
        Some(Host::Ipv4(address)) => vec![address.into()],
        Some(Host::Ipv6(address)) => vec![address.into()],
        Some(Host::Domain(name)) => look_up(name.to_owned()).await.unwrap_or_default(),
        None => Vec::new(),
    };
    if addresses.is_empty() {
        return Err(Code::Unavailable.because("The client_id's host has no address."));
    }
    if !is_listed && !addresses.iter().copied().all(is_public) {
        return Err(Code::InvalidClient
            .because("The client_id's host has an address that is not public. See MAPPY_MCP_CLIENT_HOSTS."));
    }
    Ok(addresses)
}

fn is_public(address: IpAddr) -> bool {
    match unwrapped(address) {
        IpAddr::V4(address) => SPECIAL_V4.iter().all(|range| !range.contains(&address)),
        IpAddr::V6(address) => GLOBAL_V6.contains(&address) && SPECIAL_V6.iter().all(|range| !range.contains(&address)),
    }
}

/// An IPv4-mapped or NAT64 address stands for the IPv4 address at its end.
fn unwrapped(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) if NAT64.contains(&address) => Ipv4Addr::from_bits(address.to_bits() as u32).into(),
        address => address.to_canonical(),
    }
}

/// The key under which a rate limit counts an address. For IPv6 it is the /64, which is what one subscriber gets.
pub(super) fn network(address: IpAddr) -> String {
    match unwrapped(address) {
        IpAddr::V4(address) => address.to_string(),
        IpAddr::V6(address) => Ipv6Net::new_assert(address, 64).trunc().to_string(),
    }
}
