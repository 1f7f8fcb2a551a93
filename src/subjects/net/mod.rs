//! Network interfaces, as far as RDMA ports and IPoIB need them.

mod addresses;
pub mod inputs;
mod routes;
mod subnet;

pub use subnet::{Subnet, subnets};

use std::cell::OnceCell;

use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::Node;
use crate::source::Observed;
use addresses::Addresses;

const FOLDER: &str = "/sys/class/net";
/// ARPHRD_INFINIBAND.
const INFINIBAND: u32 = 32;
const IFF_UP: u32 = 1;

/// Reads on demand: a node can have thousands of interfaces, and few of them matter.
pub struct Network<'a> {
    node: &'a Node<'a>,
    pub addresses: Addresses,
    names: OnceCell<Fact<Vec<String>>>,
    routes: OnceCell<Fact<String>>,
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

    /// IPoIB interfaces, and bonds of them. Names prove nothing.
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
        // Carrier implies it, but the lack of carrier does not tell.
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

    /// The bond or team that the interface is, or is a member of. A bridge or a VRF is a master too, but no failover.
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
        // Copied trees have the links to the bond, if not its list.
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
