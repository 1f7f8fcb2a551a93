//! The IP addresses of each interface.

use std::collections::HashMap;
use std::net::IpAddr;

use ipnet::IpNet;

use super::inputs;
use super::route_table::{self, PATH as ROUTES, Route};
use crate::fact::{Evidence, Fact};
use crate::reader::{Node, garbled};
use crate::source::Observed;

type ByInterface = HashMap<String, Vec<IpNet>>;

pub struct Addresses {
    assigned: Fact<ByInterface>,
    /// The subnets of routes without a gateway. A copy of /proc has no addresses, but such a route implies one.
    on_link: ByInterface,
}

impl Addresses {
    pub fn read(node: &Node) -> Self {
        let assigned = node.output(&inputs::ADDRESSES).and_then(parse_ip_address);
        let on_link = if assigned.is_omitted() { on_link_subnets(node) } else { ByInterface::new() };
        Self { assigned, on_link }
    }

    /// Link-local addresses are left out.
    pub fn of(&self, interface: &str) -> Fact<Vec<IpNet>> {
        self.assigned.and_then(|all| {
            let addresses = all.get(interface).cloned().unwrap_or_default();
            let shown: Vec<String> = addresses.iter().map(IpNet::to_string).collect();
            let shown = if shown.is_empty() { "no address".into() } else { shown.join(" ") };
            Fact::known(addresses).citing([Evidence::new(&format!("ip address show {interface}"), None, shown)])
        })
    }

    pub fn all(&self) -> Fact<Vec<IpAddr>> {
        self.assigned.map(|all| all.values().flatten().map(IpNet::addr).collect())
    }

    /// The interface that has the address.
    pub fn holder_of(&self, address: IpAddr) -> Fact<Option<String>> {
        self.assigned.map(|all| {
            all.iter()
                .filter(|(_, own)| own.iter().any(|own| own.addr() == address))
                .map(|(name, _)| name)
                .min()
                .cloned()
        })
    }

    /// Each interface with each subnet that it is in.
    pub fn subnets(&self) -> Fact<Vec<(String, IpNet)>> {
        let pairs = |all: &ByInterface| {
            all.iter().flat_map(|(name, own)| own.iter().map(|own| (name.clone(), own.trunc()))).collect()
        };
        if self.on_link.is_empty() { self.assigned.map(pairs) } else { Fact::known(pairs(&self.on_link)) }
    }

    pub fn subnets_of(&self, interface: &str) -> Fact<Vec<IpNet>> {
        match self.on_link.get(interface) {
            Some(subnets) => Fact::known(subnets.clone())
                .citing(subnets.iter().map(|subnet| Evidence::new(ROUTES, None, format!("{subnet} dev {interface}")))),
            None => self.of(interface).map(|addresses| addresses.iter().map(IpNet::trunc).collect()),
        }
    }
}

/// Reads `ip address`, with or without `-o`.
fn parse_ip_address(seen: &Observed) -> Fact<ByInterface> {
    let mut all = ByInterface::new();
    let mut interface = "";
    for line in seen.text.lines() {
        let mut words = line.split_whitespace().peekable();
        if words.next_if(|word| word.strip_suffix(':').is_some_and(|index| index.parse::<u32>().is_ok())).is_some() {
            interface = words.next().and_then(|name| name.split(['@', ':']).next()).unwrap_or_default();
            all.entry(interface.to_owned()).or_default();
        }
        if let (Some("inet" | "inet6"), Some(address)) = (words.next(), words.next()) {
            let address = parse_address(address);
            all.entry(interface.to_owned()).or_default().extend(address.filter(|address| !is_link_local(address)));
        }
    }
    if all.is_empty() { garbled(&seen.origin, &seen.text) } else { Fact::known(all) }
}

/// `ip` prints a single address without a prefix length.
pub fn parse_address(text: &str) -> Option<IpNet> {
    text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from))
}

fn on_link_subnets(node: &Node) -> ByInterface {
    let mut all = ByInterface::new();
    for Route { interface, subnet, has_gateway } in route_table::read(node).into_value().unwrap_or_default() {
        if !has_gateway && subnet.prefix_len() > 0 && !subnet.addr().is_multicast() && !is_link_local(&subnet) {
            all.entry(interface).or_default().push(subnet);
        }
    }
    all
}

fn is_link_local(address: &IpNet) -> bool {
    match address.addr() {
        IpAddr::V4(v4) => v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_unicast_link_local(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_of_ip_address_give_the_same() {
        let long = "4: ib0.8001@ib0: <UP> mtu 2044\n    link/infiniband 80:00\n    inet 192.0.2.1/24 scope global\n    inet6 fe80::1/64 scope link\n";
        let short =
            "4: ib0.8001    inet 192.0.2.1/24 brd 192.0.2.255 scope global ib0.8001\\       valid_lft forever\n";
        for text in [long, short] {
            let all = parse_ip_address(&Observed { origin: "ip".into(), text: text.into() });
            assert_eq!(all.get().unwrap()["ib0.8001"], ["192.0.2.1/24".parse::<IpNet>().unwrap()]);
        }
    }
}
