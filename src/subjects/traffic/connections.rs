//! Which port and interface a connection to an address uses: as the kernel shows it, or else by the route.

use std::collections::BTreeSet;
use std::net::IpAddr;

use super::{Flow, Stack, Via};
use crate::fact::{Cause, Evidence, Fact, List};
use crate::source::Observation;
use crate::subjects::hca::Link;
use crate::subjects::storage::Context;
use crate::text::{file_name, word_after};

/// The modules that own connections, initiators and targets alike. LNet shows its own.
const OWNERS: [(&str, Stack); 8] = [
    ("ib_iser", Stack::Iser),
    ("ib_isert", Stack::Iser),
    ("ib_srp", Stack::Srp),
    ("ib_srpt", Stack::Srp),
    ("nvme_rdma", Stack::Nvme),
    ("nvmet_rdma", Stack::Nvme),
    ("rpcrdma", Stack::Nfs),
    ("beegfs", Stack::Beegfs),
];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Connection {
    owner: &'static str,
    stack: Stack,
    port: String,
    source: IpAddr,
    destination: IpAddr,
}

pub struct Connections(List<Connection>);

/// The way that a connection takes out of the node.
pub struct Way<'a> {
    pub interface: Fact<String>,
    pub link: Fact<&'a Link>,
}

/// What is known of a connection beside its peer's address.
#[derive(Default)]
pub struct Hints<'a> {
    /// The module that owns it, if it is over RDMA.
    pub owner: &'a str,
    pub source: Option<IpAddr>,
    /// Its device's place in /sys/devices, which lies under its card.
    pub device_path: &'a str,
}

impl Connections {
    pub fn read(context: &Context) -> Self {
        let mut found = List::default();
        if OWNERS.iter().any(|(module, _)| !context.modules.is_loaded(module).holds(false)) {
            let seen = context.node.observe(&Observation::Connections);
            // Old kernels and most captures have no such list, and the routes stand in.
            found.add_gap(seen.gap().filter(|gap| !gap.is_omission() && gap.cause != Cause::Undecided));
            let unique: BTreeSet<Connection> =
                seen.get().iter().flat_map(|seen| seen.text.lines()).filter_map(parse).collect();
            found.items.extend(unique);
        }
        Self(found)
    }

    pub fn flows(&self, context: &Context) -> List<Fact<Flow>> {
        let ends: BTreeSet<_> = self.0.items.iter().map(|found| (found.stack, &found.port, found.source)).collect();
        let flows = ends.into_iter().flat_map(|(stack, port, source)| {
            let interface = context.network.addresses.holder_of(source).get().cloned().flatten();
            let vias = [Via::Port(port.clone())].into_iter().chain(interface.map(Via::Interface));
            vias.map(move |via| Fact::known(Flow { stack, is_rdma: true, via }))
        });
        List { items: flows.collect(), gap: self.0.gap.clone() }
    }

    pub fn way_to<'a>(&self, context: &Context<'a>, address: &Fact<IpAddr>, hints: &Hints) -> Way<'a> {
        let seen: Vec<&Connection> = (self.0.items.iter())
            .filter(|found| found.owner == hints.owner && address.holds(found.destination))
            .filter(|found| hints.source.is_none_or(|source| source == found.source))
            .collect();
        let source = hints.source.or(only(seen.iter().map(|found| found.source)));
        let holder = source.and_then(|source| context.network.addresses.holder_of(source).get().cloned().flatten());
        let interfaces = holder.map_or_else(
            || address.clone().uncited().and_then(|address| context.network.interfaces_towards(*address)),
            |holder| Fact::known(vec![holder]),
        );

        let all = || context.ports.items.iter().map(|port| port.link);
        let above_hosts: Vec<&str> = hints.device_path.rsplit("/host").skip(1).map(file_name).collect();
        let is_on_card =
            |link: &&Link| link.hca.pci_address.get().is_some_and(|card| above_hosts.contains(&card.as_str()));
        let has_card = all().any(|link| is_on_card(&link));
        let narrowed = |links: Vec<&'a Link>| {
            let links: Vec<_> = links.into_iter().filter(|link| !has_card || is_on_card(link)).collect();
            only(links.iter().map(|link| &link.name)).and(links.first().copied())
        };
        let shown = narrowed(all().filter(|link| seen.iter().any(|found| found.port == link.name)).collect());
        let ambiguous = || Fact::undecided("the route does not show which port the connection uses");
        let link = match shown {
            Some(link) => Fact::known(link).citing([Evidence::new(
                "rdma resource show cm_id",
                None,
                format!("link {} comm [{}]", link.name, hints.owner),
            )]),
            None => interfaces
                .and_then(|names| Fact::every(names.iter().map(|name| context.ports.under(name))))
                .and_then(|links| narrowed(links.concat()).map_or_else(ambiguous, Fact::known))
                .or_on_any_gap(|| {
                    let candidates = all().filter(is_on_card).filter(|link| !link.is_active().holds(false));
                    narrowed(candidates.collect()).map_or_else(ambiguous, Fact::known)
                }),
        };
        let interface = interfaces.and_then(|names| {
            let is_on_link = |name: &&String| {
                let under = context.ports.under(name);
                names.len() == 1
                    || under.zip(&link, |under, link| under.iter().any(|other| other.name == link.name)).holds(true)
            };
            only(names.iter().filter(is_on_link))
                .map_or_else(|| Fact::undecided("several interfaces lead there"), |name| Fact::known(name.clone()))
        });
        Way { interface, link }
    }
}

impl Way<'_> {
    pub fn port(&self) -> Fact<String> {
        self.link.map(|link| link.name.clone())
    }

    pub fn flows(&self, stack: Stack, is_rdma: bool) -> List<Fact<Flow>> {
        let flow = |via| Flow { stack, is_rdma, via };
        let by_port = is_rdma.then(|| self.port().map(|port| flow(Via::Port(port.clone()))));
        let all = by_port.into_iter().chain([self.interface.map(|name| flow(Via::Interface(name.clone())))]);
        let mut flows = List::default();
        for flow in all {
            flows.add_gap(flow.gap().filter(|gap| gap.cause != Cause::Undecided));
            flows.items.extend(flow.get().cloned().map(Fact::known));
        }
        flows
    }
}

/// The one value that all have.
fn only<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|other| other == *first))
}

fn parse(line: &str) -> Option<Connection> {
    let after = |key: &str| word_after(line, key);
    let address = |key: &str| after(key)?.rsplit_once(':')?.0.trim_matches(['[', ']']).parse().ok();
    after("state").filter(|state| *state == "CONNECT")?;
    let (owner, stack) = OWNERS
        .into_iter()
        .find(|(owner, _)| after("comm").and_then(|comm| comm.strip_prefix('[')?.strip_suffix(']')) == Some(owner))?;
    Some(Connection {
        owner,
        stack,
        port: after("link")?.into(),
        source: address("src-addr")?,
        destination: address("dst-addr")?,
    })
}
