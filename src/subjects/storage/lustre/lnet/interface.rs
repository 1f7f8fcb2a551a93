//! Each interface of LNet: whether it can start, whether it runs, and with which tunables.

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::credits::Starvation;
use super::import::Misplaced;
use super::inputs::INTERFACE_NOT_FOUND;
use super::networks::Attachment;
use super::reading::Lnet;
use super::running::RunningInterface;
use super::syntax;
use super::tunables::{self, KEYS, Tunables, get};
use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::Node;
use crate::subjects::net;
use crate::subjects::storage::lustre::release::Era;

/// An interface that an LNet network is configured on, or runs on.
#[derive(Debug, Serialize, JsonSchema)]
pub struct LnetInterface {
    /// As in `o2ib5(ib0)`.
    pub name: String,
    /// The network's type, as in `o2ib` or `tcp`.
    pub kind: Fact<String>,
    /// The network interface.
    pub interface: String,
    /// /etc/lnet.conf gives it tunables of its own.
    pub has_tunables: Fact<bool>,
    /// It is on a port of this node, and that port is neither Omni-Path nor TrueScale.
    pub is_on_other_card: Fact<bool>,
    /// The next start of LNet needs it. Module options do not count where lnet.service would import networks.
    pub is_needed: Fact<bool>,
    /// Both /etc/lnet.conf and the options name networks, only one names this, and lnet.service is not enabled.
    pub may_be_leftover: bool,
    /// The node has the interface. Known only on o2ib and tcp, or while it runs.
    pub exists: Fact<bool>,
    /// The interface that LNet tries in its place, because the options name the network alone; or the empty string.
    pub tried_instead: Fact<String>,
    /// The interface has an IP address.
    pub has_address: Fact<bool>,
    /// It is IPoIB, or a bond of that.
    pub is_ipoib: Fact<bool>,
    /// The rate of the slowest port under it. Software devices have none.
    pub rate_gbps: Fact<f64>,
    /// /etc/lnet.conf or the loaded module's options ask for it.
    pub should_run: Fact<bool>,
    /// LNet has started it.
    pub is_running: Fact<bool>,
    /// Its LNet address.
    pub nid: Fact<String>,
    /// LNet has marked it down.
    pub is_down: Fact<bool>,
    /// Messages waited for its own credits in every sample.
    pub is_starved: Fact<bool>,
    /// The tunables in use on o2ib, by the module parameters' names: as LNet shows them, or else as predicted.
    pub effective: Tunables,
    /// As in `peer_credits=64 (module: 16)`, for each that LNet shows at another value than the module's options give.
    pub differs_from_module: Fact<Vec<String>>,
    /// The same against its tunables in /etc/lnet.conf.
    pub differs_from_conf: Fact<Vec<String>>,
    /// Each key of its entry in /etc/lnet.conf that lnetctl does not read where it stands, and where it belongs.
    pub misplaced_keys: Fact<Vec<String>>,
    /// The interface gets the values of those keys anyway.
    pub misplaced_keys_are_harmless: Fact<bool>,
    #[serde(skip)]
    pub shown: Vec<String>,
}

impl Lnet<'_> {
    pub(super) fn interfaces(&self, starvation: &Starvation) -> List<LnetInterface> {
        let configured = &self.configured.attachments;
        let added_by_hand = self.running.get().into_iter().flatten().filter_map(|up| {
            let interface = up
                .interface
                .clone()
                .filter(|name| !configured.items.iter().any(|named| named.is(&up.network, name)))?;
            Some(Attachment {
                network: up.network.clone(),
                interface,
                is_meant: up.is_down.map(|_| true),
                in_conf: None,
                is_in_loaded_options: false,
                is_in_next_options: false,
                is_bare: false,
            })
        });
        let all = configured.items.iter().cloned().chain(added_by_hand);
        let mut found =
            List { items: all.map(|named| self.interface(&named, starvation)).collect(), gap: configured.gap.clone() };
        if found.items.is_empty() {
            found.add_gap(self.running.gap().filter(|gap| !gap.is_omission()));
        }
        found
    }

    fn interface(&self, named: &Attachment, starvation: &Starvation) -> LnetInterface {
        let (context, name) = (self.context, named.name());
        // `ib0:1` is a label on ib0.
        let device = named.interface.split(':').next().unwrap_or_default();
        let up = self.running_interface(named);
        let of_up = up
            .clone()
            .uncited()
            .and_then(|up| up.clone().map_or_else(|| Fact::undecided(format!("{name} does not run")), Fact::known));
        let nid = of_up.map(|up| up.nid.clone());
        let is_running = up.map(Option::is_some);
        let unless_running = |test: Fact<bool>| if is_running.holds(true) { Fact::known(true) } else { test };
        let has_tunables = named.in_conf.as_ref().is_some_and(super::yaml::Entry::has_tunables);
        let unread = self.configured.conf.gap().filter(|gap| !gap.is_omission()).cloned();
        let links = context.ports.under(device).uncited();
        let skipped = &self.configured.options.may_be_skipped;
        let service_is_disabled = &self.configured.service_is_disabled;
        let is_o2ib = named.kind() == "o2ib";
        let shown =
            up.get().and_then(Option::as_ref).filter(|_| is_o2ib).map(|up| up.tunables.clone()).unwrap_or_default();
        let predicted = self.predicted(named, &is_running);
        let from_conf = self.imported(named, &self.loaded).map(|asked| self.clamped(&asked));
        let misplaced = |keep: &dyn Fn(&Misplaced) -> bool| match &named.in_conf {
            Some(entry) if is_o2ib => self.misplaced_keys(entry, keep),
            _ => self.configured.conf.map(|_| Vec::new()).assume_if_absent(Vec::new()),
        };
        let changes_value = |found: &Misplaced| {
            let used = from_conf.as_ref().and_then(|used| get(used, found.key.name).get().copied());
            !used.is_some_and(|used| found.value.holds(used))
        };

        LnetInterface {
            kind: Fact::known(syntax::kind(&named.network).to_owned()).because(&named.is_meant),
            interface: named.interface.clone(),
            has_tunables: unread.map_or(Ok(has_tunables), Err).into(),
            is_on_other_card: links.and_then(|links| Fact::any(links.iter().map(|link| !link.hca.is_omni_path()))),
            is_needed: named.is_meant.clone().and(match named.in_conf {
                Some(_) => Fact::known(true),
                None => Fact::known(named.is_in_next_options).and((!skipped.clone()).or(service_is_disabled.clone())),
            }),
            may_be_leftover: self.configured.may_start_from_options()
                && named.in_conf.is_some() != named.is_in_next_options,
            exists: unless_running(self.exists(named, device)),
            tried_instead: match is_running.get() {
                Some(true) => Fact::known(String::new()),
                _ => self.tried_instead(named, device),
            },
            misplaced_keys: misplaced(&|_| true),
            misplaced_keys_are_harmless: misplaced(&changes_value).map(Vec::is_empty).uncited(),
            has_address: unless_running(context.network.has_address(device)),
            is_ipoib: context.network.is_infiniband(device),
            rate_gbps: links
                .and_then(|links| {
                    Fact::every(links.iter().map(|link| {
                        if link.hca.is_software.holds(true) { Fact::known(0.0) } else { link.rate_gbps.clone() }
                    }))
                })
                .map(|rates| rates.iter().copied().reduce(f64::min).unwrap_or_default()),
            should_run: named.is_meant.clone().and(Fact::known(named.in_conf.is_some() || named.is_in_loaded_options)),
            is_down: of_up.and_then(|up| up.is_down.clone()),
            is_starved: starvation.of_interface(&nid),
            effective: tunables::for_each_key(|key| match shown.get(key.name) {
                _ if !is_o2ib => Fact::undecided(format!("{name} is not on o2ib")),
                Some(value) => value.clone(),
                None => get(&predicted, key.name),
            }),
            differs_from_module: differences(&of_up, "module", &self.module_gives(&shown), |_| is_o2ib),
            differs_from_conf: match named.in_conf.as_ref().zip(from_conf.as_ref()) {
                Some((entry, used)) => differences(&of_up, "lnet.conf", used, |key| {
                    is_o2ib && entry.number(key.block(), key.yaml_name).is_some()
                }),
                None => self.configured.conf.map(|_| Vec::new()).assume_if_absent(Vec::new()),
            },
            shown: shown.into_keys().collect(),
            name,
            nid,
            is_running,
        }
    }

    /// From 2.16 a bare `o2ib` takes the node's first interface that has an address, and fails unless that is `ipif_name`.
    fn tried_instead(&self, named: &Attachment, device: &str) -> Fact<String> {
        let (node, network) = (self.context.node, self.context.network);
        let takes_first = Fact::known(named.is_bare).and(self.release.is_from(Era::V2_16));
        if takes_first.holds(false) {
            return Fact::known(String::new());
        }
        let first = network.addresses.subnets().and_then(|subnets| {
            let names: BTreeSet<&String> = subnets.iter().map(|(name, _)| name).collect();
            let is_candidate = |name: &&String| *name != "lo" && (*name == device || !network.is_up(name).holds(false));
            let indexed = names
                .into_iter()
                .filter(is_candidate)
                .map(|name| node.number::<u32>(&net::path(name, "ifindex")).map(|&index| (index, name.clone())));
            Fact::every(indexed).map(|all| all.iter().min().map(|(_, name)| name.clone()).filter(|name| name != device))
        });
        if first.holds(None) {
            return Fact::known(String::new());
        }
        takes_first.zip(&first, |_, first| first.clone().unwrap_or_default())
    }

    fn exists(&self, named: &Attachment, interface: &str) -> Fact<bool> {
        if !syntax::is_on_network_interface(&named.network) {
            return Fact::undecided(format!("on {}, {interface} need not be a network interface", named.network));
        }
        let (context, is_o2ib) = (self.context, named.kind() == "o2ib");
        context.network.names().and_then(|names| {
            let is_listed = |wanted: &str| names.iter().any(|name| name == wanted);
            // Every node has `lo`. A capture without it kept the RDMA interfaces at most.
            if !is_listed(interface) && !is_listed("lo") && (names.is_empty() || !is_o2ib) {
                return Fact::unknown(Gap::new(Cause::NotCaptured, format!("/sys/class/net/{interface}")));
            }
            let exists = Fact::known(is_listed(interface));
            if is_listed(interface) {
                return exists;
            }
            let logged =
                self.interfaces_not_found.get_or_init(|| interfaces_not_found(context.node)).get(interface).cloned();
            exists.citing([Evidence::new("/sys/class/net", None, names.join(" "))]).citing(logged)
        })
    }

    /// What the module's options give. Values that follow `peer_credits` are no difference of their own.
    fn module_gives(&self, shown: &Tunables) -> Tunables {
        let mut asked = self.loaded.clone();
        let is_credits = |(name, _): &(String, Fact<i64>)| ["peer_credits", "credits"].contains(&name.as_str());
        asked.extend(shown.clone().into_iter().filter(is_credits));
        let mut given = self.clamped(&asked);
        given.extend(self.clamped(&self.loaded).into_iter().filter(is_credits));
        given
    }

    /// Where both /etc/lnet.conf and the module's options name it, whichever came first holds.
    fn predicted(&self, named: &Attachment, is_running: &Fact<bool>) -> Tunables {
        let from_module = self.clamped(&self.loaded);
        let from_conf = self.imported(named, &self.loaded).map(|asked| self.clamped(&asked));
        let is_started = is_running.clone().uncited().or_on_any_gap(|| self.driver_is_started.clone());
        tunables::for_each_key(|key| {
            let (module, conf) = (get(&from_module, key.name), from_conf.as_ref().map(|conf| get(conf, key.name)));
            self.is_predictable.zip(&is_started, |_, is_started| *is_started).and_then(|&is_started| match conf {
                _ if !is_started => Fact::undecided(format!("{} does not run", named.name())),
                Some(conf) if !named.is_in_loaded_options || conf.get() == module.get() => conf,
                Some(_) => Fact::undecided(
                    "it depends on whether /etc/lnet.conf or the module's options started the interface",
                ),
                None if named.is_in_loaded_options => module,
                None => Fact::undecided(format!("{} was not started from a file", named.name())),
            })
        })
    }
}

/// The last line of the kernel log for each interface that LNet did not find.
fn interfaces_not_found(node: &Node) -> HashMap<String, Evidence> {
    let found = node.logged_lines(&[INTERFACE_NOT_FOUND]);
    let named = |line: &Evidence| {
        let name = INTERFACE_NOT_FOUND.rest_of(&line.value)?.split([' ', '@', ':']).next()?;
        Some((name.to_owned(), line.clone()))
    };
    found.get().into_iter().flat_map(|found| found.lines()).filter_map(named).collect()
}

/// `map_on_demand` is left out, since it is shown in several ways. So is an interface that was never set up.
fn differences(
    up: &Fact<RunningInterface>,
    source: &str,
    expected: &Tunables,
    is_wanted: impl Fn(&tunables::Key) -> bool,
) -> Fact<Vec<String>> {
    up.and_then(|up| {
        let is_set_up = !get(&up.tunables, "peer_credits").holds(-1);
        let keys = KEYS.iter().filter(|key| is_set_up && is_wanted(key) && key.name != "map_on_demand");
        Fact::found_by(keys.filter_map(|key| {
            Some(up.tunables.get(key.name)?.zip(&get(expected, key.name), |shown, expected| {
                (shown != expected).then(|| format!("{}={shown} ({source}: {expected})", key.name))
            }))
        }))
    })
}
