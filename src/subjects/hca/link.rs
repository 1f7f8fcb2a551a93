//! A port's state, rate and addresses.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::device::Hca;
use super::ethernet::Ethernet;
use super::family::Driver;
use super::pci::Function;
use super::rate::{Rate, Speed};
use super::role::Chosen;
use super::speed_names::SpeedNames;
use super::tables::{self, Gid};
use crate::fact::{Cause, Fact, Gap, List};
use crate::reader::Node;
use crate::subjects::host::Host;
use crate::subjects::net::Network;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Down,
    Init,
    Armed,
    Active,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PhysicalState {
    Sleep,
    Polling,
    Disabled,
    Training,
    LinkUp,
    ErrorRecovery,
    Test,
    Offline,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LinkLayer {
    Infiniband,
    Ethernet,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fabric {
    Infiniband,
    OmniPath,
    Roce,
    Iwarp,
    Other,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Link {
    /// `DEVICE/NUMBER`.
    pub name: String,
    /// Counted from 1.
    pub number: u16,
    pub hca: Arc<Hca>,
    /// The logical state. An InfiniBand port stays in `init` until a subnet manager has set it up.
    pub state: Fact<State>,
    /// The state of the link itself.
    pub physical_state: Fact<PhysicalState>,
    /// As sysfs names it. Omni-Path, and iWARP on old kernels, say `infiniband`.
    pub link_layer: Fact<LinkLayer>,
    /// What the port really speaks.
    pub fabric: Fact<Fabric>,
    /// The rate that sysfs prints, or on Ethernet the interface's speed where that is more exact. Unknown while the port is down.
    pub rate_gbps: Fact<f64>,
    /// What is left after encoding.
    pub data_gbps: Fact<f64>,
    /// The number of lanes. Ethernet ports borrow InfiniBand's widths and speeds.
    pub width: Fact<u8>,
    /// The speed of a lane.
    pub speed: Fact<Speed>,
    /// The card's family does FDR or better.
    pub family_does_fdr: Fact<bool>,
    /// Some models of the card's family do InfiniBand.
    pub family_does_infiniband: Fact<bool>,
    /// The local identifier.
    pub lid: Fact<u32>,
    /// That of the subnet manager.
    pub sm_lid: Fact<u32>,
    /// The entries of the GID table that are in use.
    pub gids: List<Gid>,
    /// The entries of the P_Key table up to the first run of unused ones, as in `0xffff`.
    pub pkeys: Fact<Vec<String>>,
    #[serde(skip)]
    pub ethernet: Ethernet,
}

pub(super) fn parse_state(text: &str) -> Option<State> {
    Some(match text {
        "1: DOWN" => State::Down,
        "2: INIT" => State::Init,
        "3: ARMED" => State::Armed,
        "4: ACTIVE" | "5: ACTIVE_DEFER" => State::Active,
        _ => return None,
    })
}

fn parse_physical_state(text: &str) -> Option<PhysicalState> {
    Some(match text {
        "1: Sleep" => PhysicalState::Sleep,
        "2: Polling" => PhysicalState::Polling,
        "3: Disabled" => PhysicalState::Disabled,
        "4: PortConfigurationTraining" => PhysicalState::Training,
        "5: LinkUp" => PhysicalState::LinkUp,
        "6: LinkErrorRecovery" => PhysicalState::ErrorRecovery,
        "7: Phy Test" => PhysicalState::Test,
        // Omni-Path's own state, for which the kernel has no name.
        "9: <unknown>" => PhysicalState::Offline,
        _ => return None,
    })
}

impl LinkLayer {
    pub(super) fn read(node: &Node, port_folder: &str) -> Fact<Self> {
        node.parse(&format!("{port_folder}/link_layer"), |text| match text {
            "InfiniBand" => Some(Self::Infiniband),
            "Ethernet" => Some(Self::Ethernet),
            "Unknown" => Some(Self::Other),
            _ => None,
        })
    }
}

pub struct Reader<'a> {
    pub node: &'a Node<'a>,
    pub network: &'a Network<'a>,
    pub host: &'a Host,
    pub speed_names: SpeedNames<'a>,
}

impl Reader<'_> {
    /// `functions` are those that the device stands for.
    pub fn read(&self, hca: &Arc<Hca>, port: &Chosen, functions: &[&Function]) -> Link {
        let (node, number) = (self.node, port.number);
        let folder = hca.path(&format!("ports/{number}"));
        let file = |name: &str| format!("{folder}/{name}");
        let name = format!("{}/{number}", hca.name);
        let state = node.parse(&file("state"), parse_state);
        let mut link_layer = LinkLayer::read(node, &folder);
        if hca.driver.holds(Driver::Mthca) || hca.driver.holds(Driver::Qib) {
            // These cards are older than the file, and do nothing else.
            link_layer = link_layer.assume_if_absent(LinkLayer::Infiniband);
        }
        let fabric = fabric(hca, &link_layer);
        // A port that is down still prints a rate, always SDR.
        let rate = state.clone().uncited().and_then(|state| match state {
            State::Down => Fact::undecided(format!("{name} is down")),
            _ => node.parse(&file("rate"), Rate::parse),
        });
        // ibstat, which is all that some sosreports have, shows no lanes.
        let bare_rate = || {
            node.parse(&file("rate"), |text| {
                text.strip_suffix(" Gb/sec")?.parse::<f64>().ok().filter(|gbps| gbps.is_normal())
            })
        };
        let bare_rate = rate
            .gap()
            .filter(|gap| gap.cause == Cause::Garbled)
            .map(|_| bare_rate())
            .filter(|gbps| gbps.get().is_some());
        let rate = if bare_rate.is_some() {
            Fact::unknown(Gap::new(Cause::NotCaptured, format!("the lanes of {name}")))
        } else {
            rate
        };
        // The lanes are right even where the speed is in doubt.
        let width = rate.map(|rate| rate.width);
        let rate = rate.and_then(|rate| self.believable(*rate, hca, &fabric));
        let is_ethernet = link_layer.holds(LinkLayer::Ethernet);
        let ethernet = if is_ethernet {
            Ethernet::read(node, self.network, hca, port, functions)
        } else {
            Ethernet::none(&name, &link_layer)
        };
        let printed_gbps = bare_rate.unwrap_or_else(|| rate.map(|rate| rate.printed_gbps));
        let rate_gbps = if is_ethernet { self.ethernet_gbps(printed_gbps, hca, &ethernet) } else { printed_gbps };
        let data_gbps = fabric.clone().uncited().and_then(|fabric| match fabric {
            Fabric::Infiniband => rate.map(|rate| rate.infiniband_data_gbps()),
            _ => rate_gbps.clone(),
        });
        let is_infiniband = link_layer.holds(LinkLayer::Infiniband);
        let lid = |name: &str| {
            if is_infiniband {
                node.hex(&file(name))
            } else {
                link_layer.and_then(|_| Fact::undecided("only InfiniBand has LIDs"))
            }
        };

        Link {
            number,
            hca: hca.clone(),
            physical_state: node.parse(&file("phys_state"), parse_physical_state),
            rate_gbps,
            data_gbps,
            width,
            speed: rate.map(|rate| rate.speed),
            family_does_fdr: hca
                .identity
                .map(|family| family.driver == Driver::Mlx5 || family.fastest >= Some(Speed::Fdr))
                .uncited(),
            family_does_infiniband: hca.identity.map(|family| family.fastest.is_some()).uncited(),
            lid: lid("lid"),
            sm_lid: lid("sm_lid"),
            gids: tables::gids(
                node,
                &folder,
                is_ethernet,
                state.holds(State::Active) && !hca.has_parent_here.holds(true),
            ),
            pkeys: tables::leading_pkeys(node, &folder),
            name,
            state,
            link_layer,
            fabric,
            ethernet,
        }
    }

    /// The kernel prints a speed that it has no name for as SDR.
    fn believable(&self, rate: Rate, hca: &Hca, fabric: &Fact<Fabric>) -> Fact<Rate> {
        let is_in_doubt = rate.speed == Speed::Sdr && fabric.holds(Fabric::Infiniband);
        let Some(family) = hca.identity.get().filter(|_| is_in_doubt) else { return Fact::known(rate) };
        self.speed_names.include(family.fastest.unwrap_or(Speed::Xdr)).and_then(|&has_name| {
            if has_name {
                Fact::known(rate)
            } else {
                Fact::undecided(format!("{} shows SDR, but so would a speed that is newer than this kernel", hca.name))
            }
        })
    }

    /// Most drivers round Ethernet's speed to one of InfiniBand's, and Linux 6.1 prints all above 40 Gb/s as 100.
    /// mlx5 is exact, except that it prints a speed that it does not know as 40.
    fn ethernet_gbps(&self, printed: Fact<f64>, hca: &Hca, ethernet: &Ethernet) -> Fact<f64> {
        let is_exact = hca.driver.holds(Driver::Mlx5) && !printed.holds(40.0);
        if is_exact || printed.get().is_none() || hca.is_software.holds(true) {
            return printed;
        }
        let may_be_rounded =
            printed.holds(100.0) && !hca.driver.holds(Driver::Mlx4) && self.host.kernel_is_before("6.6").holds(true);
        let speed = ethernet.speed_gbps(self.node);
        let speed = if may_be_rounded { speed } else { speed.assume_if_absent(None) };
        speed.and_then(|speed| speed.map_or(printed, Fact::known))
    }
}

impl Link {
    pub fn path(&self, file: &str) -> String {
        self.hca.path(&format!("ports/{}/{file}", self.number))
    }

    pub fn is_active(&self) -> Fact<bool> {
        self.state.is(State::Active)
    }
}

fn fabric(hca: &Hca, link_layer: &Fact<LinkLayer>) -> Fact<Fabric> {
    let family = hca.identity.map(|family| Some(family.clone())).assume_if_absent(None).uncited();
    let fabric = hca.is_iwarp.clone().uncited().and_then(|&is_iwarp| match link_layer.value() {
        _ if is_iwarp => Fact::known(Fabric::Iwarp),
        Err(gap) => Fact::unknown(gap),
        Ok(LinkLayer::Ethernet) => Fact::known(Fabric::Roce),
        Ok(LinkLayer::Other) => Fact::known(Fabric::Other),
        Ok(LinkLayer::Infiniband) => family.and_then(|family| match family {
            Some(family) if family.driver == Driver::Hfi1 => Fact::known(Fabric::OmniPath),
            Some(family) if family.is_ethernet_only => {
                Fact::undecided(format!("{} says InfiniBand, which a {} cannot do", hca.name, family.name))
            }
            _ => Fact::known(Fabric::Infiniband),
        }),
    });
    fabric.uncited()
}
