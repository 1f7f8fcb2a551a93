//! Which ports a probe may use, and how each is addressed.

use std::net::{IpAddr, Ipv6Addr};

use crate::fact::Fact;
use crate::probe_protocol::Endpoint;
use crate::subjects::hca::{Card, Fabric};
use crate::subjects::net::Network;
use crate::subjects::usage::port::Port;

/// Why a port cannot be probed at all.
pub fn unsupported(port: &Port) -> Option<&'static str> {
    match port.link.fabric.get() {
        Some(Fabric::Iwarp) => Some("iWARP connects only through the connection manager, which the probe does not use"),
        Some(Fabric::Other) => Some("the device has no reliable connections"),
        _ if u8::try_from(port.link.number).is_err() => Some("verbs cannot address a port above 255"),
        _ => None,
    }
}

/// The lower of the link's and the PCIe path's rate.
pub fn ceiling_gbps(port: &Port, card: Option<&Card>) -> Fact<f64> {
    match card.filter(|card| card.has_physical_pcie.holds(true)) {
        Some(card) => port.link.data_gbps.zip(&card.function.pcie.gbps, |link, pcie| link.min(*pcie)),
        None if port.link.hca.is_software.holds(true) => Fact::undecided("a software device has no link rate"),
        None => port.link.data_gbps.clone(),
    }
}

/// The ways to use a port, best first. `gid_index` overrides the choice.
pub fn endpoints(network: &Network, port: &Port, card: Option<&Card>, gid_index: Option<u8>) -> Vec<Endpoint> {
    let link = &port.link;
    let is_ethernet = link.fabric.holds(Fabric::Roce);
    let endpoint = |index: usize, address| Endpoint {
        device: link.hca.name.clone(),
        port: u8::try_from(link.number).unwrap_or(0),
        is_ethernet,
        gid_index: gid_index.unwrap_or(u8::try_from(index).unwrap_or(0)),
        address,
        cpus: card.and_then(|card| card.function.local_cpus.get()).map(|list| cpu_numbers(list)).unwrap_or_default(),
        ceiling_gbps: ceiling_gbps(port, card).get().copied(),
    };
    let mut all: Vec<Endpoint> = if is_ethernet {
        let mut gids: Vec<_> =
            link.gids.items.iter().filter_map(|gid| Some((gid, gid.gid.parse::<Ipv6Addr>().ok()?))).collect();
        gids.sort_by_key(|(gid, address)| gid_rank(gid.kind.holds("RoCE v2".into()), *address));
        gids.iter()
            .map(|(gid, address)| {
                endpoint(gid.index, (!address.is_unicast_link_local()).then(|| IpAddr::V6(*address).to_canonical()))
            })
            .collect()
    } else {
        let interfaces = port.usage.interfaces.get().into_iter().flatten();
        let addresses = interfaces.flat_map(|name| network.addresses.of(name).get().cloned().unwrap_or_default());
        addresses.map(|address| endpoint(0, Some(address.addr()))).collect()
    };
    if all.is_empty() {
        all.push(endpoint(0, None));
    }
    all
}

/// RoCE v2 can be routed, and is what storage uses. A link-local GID works on one segment at best.
fn gid_rank(is_v2: bool, gid: Ipv6Addr) -> (bool, bool, bool) {
    (gid.is_unicast_link_local(), !is_v2, gid.to_ipv4_mapped().is_none())
}

/// From the kernel's list format.
fn cpu_numbers(list: &str) -> Vec<usize> {
    let span = |span: &str| {
        let (first, last) = span.split_once('-').unwrap_or((span, span));
        Some(usize::from(first.parse::<u16>().ok()?)..=usize::from(last.parse::<u16>().ok()?))
    };
    list.split(',').filter_map(span).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_routable_v2_gid_comes_first() {
        let mut gids = [
            (false, "fe80::1"),
            (true, "fe80::1"),
            (true, "2001:db8::1"),
            (false, "::ffff:192.0.2.1"),
            (true, "::ffff:192.0.2.1"),
        ];
        gids.sort_by_key(|(is_v2, gid)| gid_rank(*is_v2, gid.parse().unwrap()));
        assert_eq!(gids[..3], [(true, "::ffff:192.0.2.1"), (true, "2001:db8::1"), (false, "::ffff:192.0.2.1")]);
    }

    #[test]
    fn cpu_lists_are_expanded() {
        assert_eq!(cpu_numbers("0-2,16"), [0, 1, 2, 16]);
    }
}
