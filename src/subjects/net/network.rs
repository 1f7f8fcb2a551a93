//! The interfaces in /sys/class/net: their state, and the bonds and VLANs that they are part of.

use std::cell::OnceCell;

use super::addresses::Addresses;
use super::inputs;
use super::route_table::{self, Route};
use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::Node;
use crate::source::Observed;

const FOLDER: &str = "/sys/class/net";
/// ARPHRD_INFINIBAND.
const INFINIBAND: u32 = 32;
const IFF_UP: u32 = 1;

/// Reads on demand: a node can have thousands of interfaces, and few of them matter.
pub struct Network<'a> {
    pub(super) node: &'a Node<'a>,
    pub addresses: Addresses,
    names: OnceCell<Fact<Vec<String>>>,
    routes: OnceCell<Fact<Vec<Route>>>,
    rules: OnceCell<Fact<Observed>>,
}

pub fn path(interface: &str, file: &str) -> String {
    format!("{FOLDER}/{interface}/{file}")
}

impl<'a> Network<'a> {
    pub fn read(node: &'a Node<'a>) -> Self {
        Self {
            node,
            addresses: Addresses::read(node),
            names: OnceCell::new(),
            routes: OnceCell::new(),
            rules: OnceCell::new(),
        }
    }

    pub(super) fn routes(&self) -> &Fact<Vec<Route>> {
        self.routes.get_or_init(|| route_table::read(self.node))
    }

    /// The output of `ip rule`.
    pub(super) fn rules(&self) -> &Fact<Observed> {
        self.rules.get_or_init(|| self.node.output(&inputs::ROUTE_RULES))
    }

    /// IPoIB interfaces, and bonds of them. They are found by their type, since they can have any name.
    pub fn infiniband_interfaces(&self) -> List<String> {
        let mut found = List::default();
        for name in found.needs(self.names()).into_iter().flatten() {
            // `bonding_masters` is a file among the interfaces.
            if name != "bonding_masters" && found.needs(&self.is_infiniband(name)) == Some(&true) {
                found.items.push(name.clone());
            }
        }
        found
    }

    pub fn is_infiniband(&self, interface: &str) -> Fact<bool> {
        self.node.number::<u32>(&path(interface, "type")).is(INFINIBAND).uncited()
    }

    pub fn names(&self) -> &Fact<Vec<String>> {
        self.names.get_or_init(|| self.node.names(FOLDER))
    }

    /// Administratively up.
    pub fn is_up(&self, interface: &str) -> Fact<bool> {
        let flags = self.node.hex(&path(interface, "flags")).map(|flags| flags & IFF_UP != 0);
        // Where a copy lacks `flags`, carrier shows that the interface is up. No carrier does not show that it is down.
        flags.clone().or_else(|| self.has_carrier(interface).or(flags))
    }

    pub fn has_carrier(&self, interface: &str) -> Fact<bool> {
        // `carrier` cannot be read while the interface is down, so it comes second.
        let state = self.node.parse(&path(interface, "operstate"), |state| match state {
            "up" => Some(Some(true)),
            "down" | "lowerlayerdown" | "dormant" | "notpresent" | "testing" => Some(Some(false)),
            "unknown" => Some(None),
            _ => None,
        });
        let carrier = || self.node.number::<u8>(&path(interface, "carrier")).is(1);
        state.assume_if_absent(None).and_then(|is_up| is_up.map_or_else(carrier, Fact::known))
    }

    pub fn mtu(&self, interface: &str) -> Fact<u32> {
        self.node.number(&path(interface, "mtu"))
    }

    /// The bond, bridge or VRF that the interface belongs to.
    pub fn master(&self, interface: &str) -> Fact<Option<String>> {
        self.node.link_name(&path(interface, "master")).assume_if_absent(None)
    }

    pub fn is_bond(&self, interface: &str) -> Fact<bool> {
        let is_listed =
            || self.node.names(&path(interface, "")).map(|names| names.iter().any(|name| name == "bonding"));
        self.node.exists(&path(interface, "bonding")).or_else(is_listed).assume_if_absent(false)
    }

    /// The bond or team that the interface is, or is a member of. A bridge or a VRF is a master too, but gives no failover.
    pub fn bond_of(&self, interface: &str) -> Fact<Option<String>> {
        let fails_over = |master: &str| {
            let is_team = || {
                let uevent = self.node.required_text(&path(master, "uevent"));
                uevent.map(|text| text.lines().any(|line| line == "DEVTYPE=team")).assume_if_absent(false)
            };
            // Only a bond or a team takes on the type of IPoIB members.
            let is_bond = self.is_bond(master).or(self.is_infiniband(master).assume_if_absent(false));
            if is_bond.holds(true) { is_bond } else { is_bond.or(is_team()) }
        };
        self.is_bond(interface).and_then(|&is_bond| {
            if is_bond {
                return Fact::known(Some(interface.to_owned()));
            }
            self.master(interface).and_then(|master| match master {
                Some(master) => fails_over(master).map(|does| does.then(|| master.clone())),
                None => Fact::known(None),
            })
        })
    }

    pub fn bond_members(&self, bond: &str) -> Fact<Vec<String>> {
        let listed = path(bond, "bonding/slaves");
        let members = self.node.parse(&listed, |text| Some(text.split_whitespace().map(str::to_owned).collect()));
        // A copied tree may lack that file, and still have each member's `master` link.
        members.or_else(|| {
            let if_member = |name: &String| {
                self.master(name).map(|master| master.as_ref().filter(|master| *master == bond).map(|_| name.clone()))
            };
            let found = self.names().and_then(|names| Fact::found_by(names.iter().map(if_member)));
            if found.get().is_some_and(Vec::is_empty) {
                Fact::unknown(Gap::new(Cause::Missing, &*listed))
            } else {
                found
            }
        })
    }

    /// The interface, and the bonds and VLANs built on it.
    pub fn stack(&self, interface: &str) -> Fact<Vec<String>> {
        let mut stack = vec![interface.to_owned()];
        let mut next = 0;
        while let Some(lower) = stack.get(next) {
            let entries = self.node.names(&path(lower, "")).assume_if_absent(Vec::new());
            let above = entries.zip(&self.master(lower), |entries, master| {
                entries
                    .iter()
                    .filter_map(|entry| entry.strip_prefix("upper_"))
                    .map(str::to_owned)
                    .chain(master.clone())
                    .collect::<Vec<_>>()
            });
            let Some(above) = above.get() else { return above };
            for upper in above {
                if !stack.contains(upper) {
                    stack.push(upper.clone());
                }
            }
            next += 1;
        }
        Fact::known(stack)
    }

    pub fn has_address(&self, interface: &str) -> Fact<bool> {
        self.addresses.subnets_of(interface).map(|subnets| !subnets.is_empty())
    }
}
