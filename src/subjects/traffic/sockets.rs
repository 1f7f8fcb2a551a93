//! The interfaces that a stack's TCP connections use, for stacks whose configuration names only hosts.

use std::collections::BTreeSet;
use std::net::IpAddr;

use procfs::net::{TcpNetEntries, TcpNetEntry, TcpState};
use procfs::{ExplicitSystemInfo, FromBufReadSI};

use super::context::Context;
use super::flows::{Flow, Via};
use super::stack::Stack;
use crate::fact::{Fact, List};

/// The parser uses only the byte order, and that is the checked node's, which need not be this machine.
const LITTLE_ENDIAN: ExplicitSystemInfo =
    ExplicitSystemInfo { is_little_endian: true, boot_time_secs: 0, ticks_per_second: 0, page_size: 0 };

/// The table is slow to read on a large node, so ask only for a stack that is there.
pub fn flows(context: &Context, stack: Stack, port: u16) -> List<Fact<Flow>> {
    let mut flows = List::default();
    for path in ["/proc/net/tcp", "/proc/net/tcp6"] {
        let table = context.node.required_text(path).assume_if_absent(String::new());
        let Some(table) = flows.needs(&table) else { continue };
        for address in local_addresses(table, port) {
            let holder = context.network.addresses.holder_of(address).assume_if_absent(None);
            if let Some(Some(interface)) = flows.needs(&holder) {
                flows.items.push(Fact::known(Flow { stack, is_rdma: false, via: Via::Interface(interface.clone()) }));
            }
        }
    }
    flows
}

/// This node's addresses in the established connections that have `port` at either end.
fn local_addresses(table: &str, port: u16) -> BTreeSet<IpAddr> {
    let mut addresses = BTreeSet::new();
    for socket in table.lines().filter_map(parse_line) {
        let has_port = socket.local_address.port() == port || socket.remote_address.port() == port;
        if has_port && socket.state == TcpState::Established {
            addresses.insert(socket.local_address.ip().to_canonical());
        }
    }
    addresses
}

/// Lines go to procfs one by one, so that a damaged line costs only itself.
fn parse_line(line: &str) -> Option<TcpNetEntry> {
    // procfs skips a heading, and insists on the six columns after the state, which a capture leaves out.
    let table = format!("heading\n{line} 0:0 0 0 0 0 0");
    TcpNetEntries::from_buf_read(table.as_bytes(), &LITTLE_ENDIAN).ok()?.0.pop()
}

#[cfg(test)]
mod tests {
    fn addresses(table: &str) -> Vec<String> {
        super::local_addresses(table, 24007).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn only_established_connections_on_the_port_count() {
        let table = "0: 0B0200C0:03FF 010200C0:5DC7 01\n1: 0C0200C0:5DC7 00000000:0000 0A\n\
                     2: 0000000000000000FFFF00000D0200C0:5DC7 0000000000000000FFFF0000010200C0:03FF 01\n3: 0E0200C0:0016 010200C0:03FF 01";
        assert_eq!(addresses(table), ["192.0.2.11", "192.0.2.13"]);
    }

    #[test]
    fn a_whole_line_is_read_beside_any_part_of_one() {
        let line = "   0: 0B0200C0:03FF 010200C0:5DC7 01 00000000:00000000 02:000A7D1C 00000000     0        0 31337 2 \
                    ffff8f0c4d3a8000 20 4 30 10 -1";
        for (at, _) in line.char_indices() {
            let (start, end) = line.split_at(at);
            assert_eq!(addresses(&format!("{start}\n{start}é{end}\n{line}\n")), ["192.0.2.11"], "{start}");
        }
    }
}
