//! The main IPv4 routing table.

use ipnet::{IpNet, Ipv4Net};
use procfs::FromBufRead;
use procfs::net::RouteEntries;

use crate::fact::Fact;
use crate::reader::Node;

pub const PATH: &str = "/proc/net/route";

pub struct Route {
    pub interface: String,
    pub subnet: IpNet,
    pub has_gateway: bool,
}

/// In the kernel's order, which has the best route to a subnet first.
pub fn read(node: &Node) -> Fact<Vec<Route>> {
    node.required_text(PATH).map(|table| table.lines().filter_map(parse_line).collect())
}

/// `None` for the heading, and for a damaged line.
fn parse_line(line: &str) -> Option<Route> {
    // procfs expects a heading and the three columns after the mask, which an excerpt may lack. It also refuses a
    // negative metric, which is how many kernels print one of 2^31 or more.
    let completed = format!("\n{} 0 0 0", line.replace("\t-", "\t"));
    let entry = RouteEntries::from_buf_read(completed.as_bytes()).ok()?.0.pop()?;
    Some(Route {
        interface: entry.iface,
        subnet: Ipv4Net::with_netmask(entry.destination, entry.mask).ok()?.into(),
        has_gateway: !entry.gateway.is_unspecified(),
    })
}

#[cfg(test)]
mod tests {
    use super::parse_line;

    #[test]
    fn a_route_needs_only_the_columns_up_to_its_mask() {
        let subnet = |line| parse_line(line).map(|route| route.subnet.to_string());
        for line in [
            "ib0\t000200C0\t00000000\t0001\t0\t0\t150\t00FFFFFF\t0\t0\t0",
            "ib0\t000200C0\t00000000\t0001\t0\t0\t-1\t00FFFFFF\t0\t0\t0",
            "ib0 000200C0 00000000 0001 0 0 150 00FFFFFF",
        ] {
            assert_eq!(subnet(line).as_deref(), Some("192.0.2.0/24"), "{line}");
        }
        assert_eq!(subnet("ib0 000200C0 00000000 0001 0 0 150"), None);
        assert_eq!(subnet("Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT"), None);
    }
}
