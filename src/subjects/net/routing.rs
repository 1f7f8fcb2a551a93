//! Which interface traffic to an address leaves by, and whether each interface has a routing table of its own.

use std::collections::HashSet;
use std::net::IpAddr;

use ipnet::IpNet;

use super::addresses::parse_address;
use super::network::Network;
use crate::fact::{Evidence, Fact};
use crate::reader::garbled;
use crate::text::word_after;

/// A rule with one of these words gives the traffic that it names no routing table.
const NOT_A_SOURCE_ROUTE: [&str; 5] = ["not", "blackhole", "unreachable", "prohibit", "nop"];

impl Network<'_> {
    /// The interfaces that traffic to `address` can leave by: several if they share a subnet, since routing rules may
    /// then pick any of them.
    pub fn interfaces_towards(&self, address: IpAddr) -> Fact<Vec<String>> {
        self.addresses.subnets().and_then(|subnets| {
            let on_link = most_specific(subnets.iter().map(|(interface, subnet)| (interface, subnet)), address);
            if !on_link.is_empty() {
                return Fact::known(on_link);
            }
            self.routes().and_then(|routes| {
                match most_specific(routes.iter().map(|route| (&route.interface, &route.subnet)), address) {
                    found if found.is_empty() => Fact::undecided(format!("no route to {address} is known")),
                    found => Fact::known(found),
                }
            })
        })
    }

    /// The interface of the main table's best route to `subnet`.
    pub fn preferred_interface(&self, subnet: IpNet) -> Fact<Option<String>> {
        self.routes()
            .map(|routes| routes.iter().find(|route| route.subnet == subnet).map(|route| route.interface.clone()))
    }

    /// The next number for a routing table that neither the kernel nor a routing rule uses.
    pub fn next_free_table(&self, after: Option<u32>) -> u32 {
        const FIRST: u32 = 101;
        const RESERVED: [u32; 3] = [253, 254, 255];
        let lines = self.rules().get().into_iter().flat_map(|rules| rules.text.lines());
        let used: HashSet<u32> =
            lines.filter_map(|line| word_after(line, "lookup")?.parse().ok()).chain(RESERVED).collect();
        let mut table = after.map_or(FIRST, |after| after + 1);
        while used.contains(&table) {
            table += 1;
        }
        table
    }

    /// Whether a routing rule picks a table for this interface, and not for the `others` in its subnet as well.
    pub fn has_source_route(&self, interface: &str, others: &[&str]) -> Fact<bool> {
        self.rules().and_then(|rules| {
            if !rules.text.contains("from ") {
                return garbled(&rules.origin, &rules.text);
            }
            let found = Fact::any(rules.text.lines().map(|rule| self.is_source_route(rule, interface, others)));
            let missing = found.holds(false).then(|| format!("no rule for {interface}"));
            found.citing(missing.map(|text| Evidence::new(&rules.origin, None, text)))
        })
    }

    fn is_source_route(&self, rule: &str, interface: &str, others: &[&str]) -> Fact<bool> {
        if rule.split_whitespace().any(|word| NOT_A_SOURCE_ROUTE.contains(&word)) {
            return Fact::known(false);
        }
        if word_after(rule, "oif") == Some(interface) {
            return Fact::known(true);
        }
        let Some(sources) = word_after(rule, "from").and_then(parse_address) else { return Fact::known(false) };
        let is_source = |name: &str| {
            self.addresses.of(name).map(|all| all.iter().any(|own| sources.contains(&own.addr()))).uncited()
        };
        is_source(interface).and(!Fact::any(others.iter().map(|other| is_source(other))))
    }
}

/// The interfaces of the longest prefixes that contain `address`.
fn most_specific<'a>(routes: impl Iterator<Item = (&'a String, &'a IpNet)>, address: IpAddr) -> Vec<String> {
    let mut matching: Vec<_> = routes.filter(|(_, subnet)| subnet.contains(&address)).collect();
    let longest = matching.iter().map(|(_, subnet)| subnet.prefix_len()).max();
    matching.retain(|(_, subnet)| Some(subnet.prefix_len()) == longest);
    let mut names: Vec<String> = matching.into_iter().map(|(name, _)| name.clone()).collect();
    names.sort();
    names.dedup();
    names
}
