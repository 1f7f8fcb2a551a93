//! Which interface traffic to an address leaves by, and whether each interface has a routing table of its own.

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr};

use ipnet::{IpNet, Ipv4Net};

use super::Network;
use crate::fact::{Evidence, Fact};
use crate::reader::garbled;
use crate::source::Observation;
use crate::text::word_after;

pub const PATH: &str = "/proc/net/route";

pub struct Route {
    pub interface: String,
    pub subnet: IpNet,
    pub has_gateway: bool,
}

/// The main IPv4 table.
pub fn parse(table: &str) -> Vec<Route> {
    let address = |hex: &str| u32::from_str_radix(hex, 16).ok().map(|number| Ipv4Addr::from(number.to_le_bytes()));
    let route = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [interface, destination, gateway, _, _, _, _, mask, ..] => Some(Route {
            interface: interface.to_owned(),
            subnet: Ipv4Net::with_netmask(address(destination)?, address(mask)?).ok()?.into(),
            has_gateway: !address(gateway)?.is_unspecified(),
        }),
        _ => None,
    };
    table.lines().filter_map(route).collect()
}

impl Network<'_> {
    /// Several where they share a subnet, since routing rules may then pick any of them.
    pub fn interfaces_towards(&self, address: IpAddr) -> Fact<Vec<String>> {
        self.addresses.subnets().and_then(|subnets| {
            let on_link = most_specific(subnets, address);
            if !on_link.is_empty() {
                return Fact::known(on_link);
            }
            let routes = self.routes.get_or_init(|| self.node.required_text(PATH));
            routes.and_then(|table| {
                let routes: Vec<_> = parse(table).into_iter().map(|route| (route.interface, route.subnet)).collect();
                match most_specific(&routes, address) {
                    found if found.is_empty() => Fact::undecided(format!("no route to {address} is known")),
                    found => Fact::known(found),
                }
            })
        })
    }

    /// The kernel lists a subnet's routes best first.
    pub fn preferred_interface(&self, subnet: IpNet) -> Fact<Option<String>> {
        let routes = self.routes.get_or_init(|| self.node.required_text(PATH));
        routes.map(|table| parse(table).into_iter().find(|route| route.subnet == subnet).map(|route| route.interface))
    }

    /// The next number for a routing table that neither the kernel nor a routing rule uses.
    pub fn next_free_table(&self, after: Option<u32>) -> u32 {
        const BEFORE_FIRST: u32 = 100;
        const RESERVED: [u32; 3] = [253, 254, 255];
        let rules = self.rules.get_or_init(|| self.node.observe(&Observation::RouteRules));
        let lines = rules.get().into_iter().flat_map(|rules| rules.text.lines());
        let used: HashSet<u32> =
            lines.filter_map(|line| word_after(line, "lookup")?.parse().ok()).chain(RESERVED).collect();
        let mut table = after.unwrap_or(BEFORE_FIRST) + 1;
        while used.contains(&table) {
            table += 1;
        }
        table
    }

    /// A routing rule picks a table by this interface or by its address alone.
    pub fn has_source_route(&self, interface: &str, neighbours: &[&str]) -> Fact<bool> {
        let rules = self.rules.get_or_init(|| self.node.observe(&Observation::RouteRules));
        rules.and_then(|rules| {
            if !rules.text.contains("from ") {
                return garbled(&rules.origin, &rules.text);
            }
            let holds = |name: &str, range: IpNet| {
                self.addresses.of(name).map(|all| all.iter().any(|own| range.contains(&own.addr()))).uncited()
            };
            let picks = |line: &str| {
                let after = |key: &str| word_after(line, key);
                let range = after("from")
                    .and_then(|from| from.parse().ok().or_else(|| from.parse::<IpAddr>().ok().map(IpNet::from)));
                let by_address = range.map_or(Fact::known(false), |range| {
                    holds(interface, range).and(!Fact::any(neighbours.iter().map(|other| holds(other, range))))
                });
                Fact::known(after("oif") == Some(interface)).or(by_address)
            };
            let found = Fact::any(rules.text.lines().map(picks));
            let missing = found.holds(false).then(|| format!("no rule for {interface}"));
            found.citing(missing.map(|text| Evidence::new(&rules.origin, None, text)))
        })
    }
}

fn most_specific(routes: &[(String, IpNet)], address: IpAddr) -> Vec<String> {
    let matching = || routes.iter().filter(|(_, subnet)| subnet.contains(&address));
    let longest = matching().map(|(_, subnet)| subnet.prefix_len()).max();
    let mut names: Vec<String> =
        matching().filter(|(_, subnet)| Some(subnet.prefix_len()) == longest).map(|(name, _)| name.clone()).collect();
    names.sort();
    names.dedup();
    names
}
