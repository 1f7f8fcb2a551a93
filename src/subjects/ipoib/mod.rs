//! IP over InfiniBand interfaces.

mod bond;
pub mod inputs;
pub mod port_interfaces;
mod saved;

pub use bond::Bond;
pub use saved::Owner;

use schemars::JsonSchema;
use serde::Serialize;

use super::hca::{self, Driver, Link, LinkLayer, Reading};
use super::modprobe::Modules;
use super::net::{Network, path};
use super::traffic::{Stack, Traffic};
use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::Node;
use saved::{Identity, Profiles, Saved};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Datagram,
    Connected,
}

impl Mode {
    fn parse(text: &str) -> Option<Self> {
        match text {
            "datagram" => Some(Self::Datagram),
            "connected" => Some(Self::Connected),
            _ => None,
        }
    }
}

/// An IPoIB interface. Bonds of them are in `bond`.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Ipoib {
    /// Its name, which can be anything.
    pub name: String,
    /// The mode that it runs in.
    pub mode: Fact<Mode>,
    /// In datagram mode the subnet manager sets the upper limit.
    pub mtu: Fact<u32>,
    /// The driver can do connected mode on it.
    pub can_connect: Fact<bool>,
    /// It uses mlx5's offloaded, datagram-only IPoIB.
    pub is_enhanced: Fact<bool>,
    /// Its card could do that, but `ipoib_enhanced=0` is running.
    pub enhanced_is_off: Fact<bool>,
    /// It is administratively up.
    pub is_up: Fact<bool>,
    /// It has joined the fabric.
    pub has_carrier: Fact<bool>,
    /// With prefix lengths; link-local ones are left out.
    pub addresses: Fact<Vec<String>>,
    /// Storage uses it to set up RDMA connections, and none is known to run TCP over it.
    pub only_sets_up_rdma: Fact<bool>,
    /// The stacks that set up RDMA connections through it.
    pub rdma_stacks: Fact<Vec<Stack>>,
    /// It has carrier, and is not known to lack an address or to serve RDMA set-up alone.
    pub carries_ip: Fact<bool>,
    /// It has joined an IPv4 multicast group that is not link-local.
    pub uses_multicast: Fact<bool>,
    /// Its port, as in `mlx5_0/1`.
    pub port: Fact<String>,
    /// That port is active.
    pub port_is_active: Fact<bool>,
    /// The family of its card.
    pub family: Fact<String>,
    /// The driver of its card.
    pub driver: Fact<Driver>,
    /// Its P_Key without the membership bit, as in `0x7fff`.
    pub partition: Fact<String>,
    /// The subnet manager has given the port that partition.
    pub port_has_partition: Fact<bool>,
    /// It was made on another IPoIB interface, for a partition.
    pub is_child: Fact<bool>,
    /// That interface.
    pub parent: Fact<String>,
    /// The parent is administratively up.
    pub parent_is_up: Fact<bool>,
    /// The parent's MTU.
    pub parent_mtu: Fact<u32>,
    /// The bond that it is a member of, or the empty string.
    pub bond: Fact<String>,
    /// Where its MTU is set: on its bond if that has the same MTU, or else on itself.
    pub mtu_interface: Fact<String>,
    pub saved: Saved,
}

impl Ipoib {
    /// Traffic is known only later, since finding it takes the interfaces' ports.
    pub fn account_for(&mut self, traffic: &Traffic) {
        let holder = self.bond.map(|bond| if bond.is_empty() { self.name.clone() } else { bond.clone() }).uncited();
        let has =
            |is_rdma: bool| holder.and_then(|name| traffic.any(|flow| flow.is_rdma == is_rdma && flow.is_on(name)));
        self.only_sets_up_rdma = has(true).and(!has(false));
        self.rdma_stacks = holder.and_then(|name| traffic.stacks(|flow| flow.is_rdma && flow.is_on(name)));
        self.carries_ip = self.carries_ip.clone().and(!self.only_sets_up_rdma.clone()).uncited();
    }
}

/// The last 8 of the 20 bytes of an IPoIB hardware address.
fn port_guid(address: &str) -> Option<u64> {
    let bytes = address.split(':').map(|byte| u8::from_str_radix(byte, 16).ok()).collect::<Option<Vec<u8>>>()?;
    Some(u64::from_be_bytes(*bytes.last_chunk()?))
}

pub struct Collector<'a> {
    pub node: &'a Node<'a>,
    pub network: &'a Network<'a>,
    pub ports: &'a List<Reading>,
    pub modules: &'a Modules,
}

impl Collector<'_> {
    pub fn collect(&self) -> (List<Ipoib>, List<Bond>) {
        let all = self.network.infiniband_interfaces();
        let mut interfaces = List { items: Vec::new(), gap: all.gap.clone() };
        let (mut names, mut bonds) = (Vec::new(), Vec::new());
        for name in &all.items {
            match interfaces.needs(&self.network.is_bond(name)) {
                Some(true) => bonds.push(name.as_str()),
                Some(false) => names.push(name.as_str()),
                None => {}
            }
        }
        if !names.is_empty() {
            let profiles = Profiles::read(self.node);
            let groups = self.node.text_or_empty("/proc/net/igmp");
            let indexes: Vec<(&str, Fact<u32>)> =
                names.iter().map(|name| (*name, self.node.number(&path(name, "ifindex")))).collect();
            interfaces.items =
                indexes.iter().map(|(name, index)| self.interface(name, index, &indexes, &profiles, &groups)).collect();
        }
        let bonds =
            List { items: bonds.iter().map(|name| Bond::of(name, &interfaces)).collect(), gap: interfaces.gap.clone() };
        (interfaces, bonds)
    }

    /// A fixed IPoIB address is saved, and all ports are Ethernet. A shared image has no fixed addresses, so this node
    /// once had a port on the fabric.
    pub fn has_lost_fabric(&self) -> Fact<bool> {
        let is_ethernet = |port: &Reading| port.link.link_layer.holds(LinkLayer::Ethernet);
        let is_all_ethernet = self.ports.gap.is_none() && self.ports.items.iter().all(is_ethernet);
        if self.ports.items.is_empty() || !is_all_ethernet {
            return Fact::known(false);
        }
        let address = Profiles::read(self.node).ipoib_address();
        Fact::known(address.is_some()).citing(address)
    }

    fn interface(
        &self,
        name: &str,
        index: &Fact<u32>,
        all: &[(&str, Fact<u32>)],
        profiles: &Profiles,
        groups: &Fact<String>,
    ) -> Ipoib {
        let Self { node, network, .. } = *self;
        let address = node.parse(&path(name, "address"), |text| {
            Some((u8::from_str_radix(text.get(..2)?, 16).ok()?, port_guid(text).filter(|_| text.len() == 59)?))
        });
        let guid = address.map(|(_, guid)| *guid).uncited();
        let mode = node.parse(&path(name, "mode"), Mode::parse);
        // A kernel built without connected mode has no `mode` file.
        let lacks_mode = mode.gap().is_some_and(|gap| gap.cause == Cause::Missing)
            && address.get().is_some_and(|(flags, _)| flags & 0x80 == 0);
        let can_connect = address.map(|(flags, _)| flags & 0x80 != 0);
        let parent = self.parent(name, index, all);
        let parent_name = parent.and_then(|parent| {
            parent.clone().map_or_else(|| Fact::undecided(format!("{name} has no parent")), Fact::known)
        });
        let port = self.port(parent.get().and_then(Option::as_deref).unwrap_or(name), &guid);
        let family = port.and_then(|port| port.hca.family.clone());
        let driver = port.and_then(|port| port.hca.driver.clone());
        let could_be_enhanced = driver.is(Driver::Mlx5).and(!family.is("Connect-IB".into()));
        let pkey = node.hex(&path(name, "pkey"));
        let bond = network.master(name).map(|master| master.clone().unwrap_or_default());
        // The address sits on the bond.
        let holder = bond.map(|bond| if bond.is_empty() { name.to_owned() } else { bond.clone() }).uncited();

        let mtu = network.mtu(name);
        // A bond passes an MTU on to its members only when its own changes.
        let mtu_interface = holder.and_then(|holder| {
            let is_same = network.mtu(holder).zip(&mtu, |holders, own| holders == own).assume_if_absent(true);
            is_same.map(|&is_same| if is_same { holder.clone() } else { name.to_owned() }).uncited()
        });

        let has_carrier = network.has_carrier(name);
        let has_address = holder.and_then(|holder| network.has_address(holder).assume_if_absent(true));

        Ipoib {
            name: name.to_owned(),
            mode: if lacks_mode { Fact::known(Mode::Datagram) } else { mode },
            mtu,
            mtu_interface,
            is_enhanced: (!can_connect.clone()).and(could_be_enhanced.clone()),
            enhanced_is_off: self
                .modules
                .value("ib_ipoib", "ipoib_enhanced")
                .is(Some("0".into()))
                .and(could_be_enhanced)
                .and(can_connect.clone()),
            is_up: network.is_up(name),
            addresses: network.addresses.of(name).map(|all| all.iter().map(ToString::to_string).collect()),
            carries_ip: has_carrier.clone().and(has_address).uncited(),
            uses_multicast: groups
                .clone()
                .assume_if_absent(String::new())
                .zip(&holder, |groups, holder| uses_multicast(groups, holder)),
            port: port.map(|port| port.name.clone()),
            port_is_active: port.and_then(|port| port.is_active()),
            partition: pkey.map(|pkey| format!("{:#06x}", pkey & 0x7fff)),
            port_has_partition: pkey.and_then(|&pkey| match pkey & 0x7fff {
                // The interface took its key from an empty entry of the table.
                0 => Fact::known(false),
                _ => port.and_then(|port| hca::has_partition(node, &port.path("pkeys"), pkey)),
            }),
            is_child: parent.map(Option::is_some).uncited(),
            parent_is_up: parent_name.clone().uncited().and_then(|parent| network.is_up(parent)),
            parent_mtu: parent_name.clone().uncited().and_then(|parent| network.mtu(parent)),
            saved: profiles
                .saved(node, &Identity { name, index, port_guid: &guid, is_child: parent.map(Option::is_some) }),
            parent: parent_name.uncited(),
            can_connect,
            has_carrier,
            only_sets_up_rdma: Fact::known(false),
            rdma_stacks: Fact::known(Vec::new()),
            family,
            driver,
            bond,
        }
    }

    fn parent(&self, name: &str, index: &Fact<u32>, all: &[(&str, Fact<u32>)]) -> Fact<Option<String>> {
        let link_path = path(name, "iflink");
        let by_index =
            self.node.number::<u32>(&link_path).zip(index, |link, index| (link != index).then_some(*link)).and_then(
                |link| match link {
                    None => Fact::known(None),
                    Some(link) => match all.iter().find(|(_, index)| index.holds(*link)) {
                        Some((parent, _)) => Fact::known(Some((*parent).to_owned())),
                        None => Fact::undecided(format!("the parent of {name} is not visible")),
                    },
                },
            );
        by_index
            .or_else(|| self.node.required_line(&path(name, "parent")).map(|parent| Some(parent.clone())))
            .assume_if_absent(None)
    }

    /// By the port's GUID, or else by the card and port number. A child is looked up through its parent.
    fn port(&self, interface: &str, guid: &Fact<u64>) -> Fact<&Link> {
        let links = || self.ports.items.iter().map(|port| &port.link);
        if let Some(link) =
            links().find(|link| link.gids.items.first().is_some_and(|gid| gid.index == 0 && guid.holds(gid.port_guid)))
        {
            return Fact::known(link);
        }
        let node = self.node;
        // Old kernels count ports in `dev_id`. Reading that logs a notice on new ones, so it comes last.
        let dev_port = node.number::<u32>(&path(interface, "dev_port"));
        let number = if dev_port.is_omitted() { node.hex(&path(interface, "dev_id")) } else { dev_port };
        let card = node.resolve(&path(interface, "device"));
        let found = card.zip(&number, |card, &number| {
            links().find(|link| {
                u32::from(link.number) == number.saturating_add(1)
                    && node.resolve(&link.hca.path("device")).get() == Some(card)
            })
        });
        let unmatched = || {
            self.ports.gap.clone().unwrap_or_else(|| Gap::new(Cause::Undecided, format!("no port matches {interface}")))
        };
        found.uncited().and_then(|link| link.ok_or_else(unmatched).into())
    }
}

/// In /proc/net/igmp each interface's line is followed by its groups, indented and with their bytes reversed.
fn uses_multicast(table: &str, interface: &str) -> bool {
    let is_heading = |line: &&str| !line.starts_with(char::is_whitespace);
    let from_interface = table.lines().skip_while(|line| {
        !is_heading(line) || line.split([' ', '\t', ':']).filter(|word| !word.is_empty()).nth(1) != Some(interface)
    });
    let mut groups =
        from_interface.skip(1).take_while(|line| !is_heading(line)).filter_map(|line| line.split_whitespace().next());
    groups.any(|group| !group.ends_with("0000E0") && !group.starts_with("E00000"))
}
