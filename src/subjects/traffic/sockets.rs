//! The interfaces that a stack's TCP connections use, for stacks whose configuration names only hosts.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use super::{Flow, Stack, Via};
use crate::fact::{Fact, List};
use crate::subjects::storage::Context;

const ESTABLISHED: &str = "01";

/// The table is slow to read on a large node, so ask only for a stack that is there.
pub fn flows(context: &Context, stack: Stack, port: u16) -> List<Fact<Flow>> {
    let mut flows = List::default();
    for path in ["/proc/net/tcp", "/proc/net/tcp6"] {
        let addresses =
            context.node.required_text(path).assume_if_absent(String::new()).map(|table| local_ends(table, port));
        for address in flows.needs(&addresses).into_iter().flatten() {
            let interface = context.network.addresses.holder_of(*address).assume_if_absent(None);
            let interface = flows.needs(&interface).cloned().flatten();
            flows
                .items
                .extend(interface.map(|name| Fact::known(Flow { stack, is_rdma: false, via: Via::Interface(name) })));
        }
    }
    flows
}

fn local_ends(table: &str, port: u16) -> BTreeSet<IpAddr> {
    let local_end = |line: &str| match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        [_, local, remote, ESTABLISHED] => {
            let (local, remote) = (end(local)?, end(remote)?);
            (local.1 == port || remote.1 == port).then_some(local.0)
        }
        _ => None,
    };
    table.lines().filter_map(local_end).collect()
}

/// Each 32 bits of the address are printed as a little-endian number.
fn end(text: &str) -> Option<(IpAddr, u16)> {
    let (address, port) = text.split_once(':')?;
    let words = (0..address.len()).step_by(8).map(|at| u32::from_str_radix(address.get(at..at + 8)?, 16).ok());
    let bytes: Vec<u8> = words.collect::<Option<Vec<u32>>>()?.into_iter().flat_map(u32::to_le_bytes).collect();
    let address = match <[u8; 4]>::try_from(&bytes[..]) {
        Ok(octets) => Ipv4Addr::from(octets).into(),
        Err(_) => Ipv6Addr::from(<[u8; 16]>::try_from(bytes).ok()?).to_canonical(),
    };
    Some((address, u16::from_str_radix(port, 16).ok()?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_established_connections_on_the_port_count() {
        let table = "0: 0B0200C0:03FF 010200C0:5DC7 01\n1: 0C0200C0:5DC7 00000000:0000 0A\n\
                     2: 0000000000000000FFFF00000D0200C0:5DC7 0000000000000000FFFF0000010200C0:03FF 01\n3: 0E0200C0:0016 010200C0:03FF 01";
        let found: Vec<String> = super::local_ends(table, 24007).iter().map(ToString::to_string).collect();
        assert_eq!(found, ["192.0.2.11", "192.0.2.13"]);
    }
}
