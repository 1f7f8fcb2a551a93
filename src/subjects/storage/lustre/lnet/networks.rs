//! Which LNet networks are configured on which interfaces.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::ip2nets;
use super::syntax::{self, Conditional, Network, Pattern, is_same_network};
use super::yaml::{self, Document, Entry};
use crate::fact::{Evidence, Fact, List};
use crate::subjects::storage::lustre::release::{Era, Release};
use crate::subjects::traffic::Context;

pub const CONF: &str = "/etc/lnet.conf";
/// The kernel takes a quarter of this.
const MAX_OPTION_BYTES: usize = 4096;
const ENABLED_UNITS: &str = "/etc/systemd/system/multi-user.target.wants";

/// One network on one interface. Which of its sources counts depends on how LNet is started.
#[derive(Clone, Debug)]
pub struct Attachment {
    /// As in `o2ib5`.
    pub network: String,
    pub interface: String,
    /// It is meant for this node, which an `ip2nets` entry need not be. Cites the setting.
    pub is_meant: Fact<bool>,
    pub in_conf: Option<Entry>,
    pub is_in_loaded_options: bool,
    pub is_in_next_options: bool,
    /// The next options name the network alone, and `ipif_name` gives the interface.
    pub is_bare: bool,
}

impl Attachment {
    pub fn kind(&self) -> &str {
        syntax::kind(&self.network)
    }

    pub fn name(&self) -> String {
        format!("{}({})", self.network, self.interface)
    }

    pub fn is(&self, network: &str, interface: &str) -> bool {
        self.interface == interface && is_same_network(&self.network, network)
    }
}

/// The `networks` and `ip2nets` options that lnet would get at its next load.
#[derive(Debug, Serialize, JsonSchema)]
pub struct NetworkOptions {
    /// `networks` is set.
    pub has_networks: Fact<bool>,
    /// `ip2nets` is set.
    pub has_ip2nets: Fact<bool>,
    /// /etc/lnet.conf names networks, so lnet.service may start LNet without these options.
    pub may_be_skipped: Fact<bool>,
    /// Why LNet cannot read one of them, or the empty string.
    pub mistake: Fact<String>,
    /// Some entry of `ip2nets` matches an address of this node.
    pub ip2nets_matches: Fact<bool>,
    /// An interface that two entries of `ip2nets` give to the same node, unless that is known not to be this one.
    pub repeated_interface: Fact<String>,
    /// Both entries match this node.
    pub repeats_here: Fact<bool>,
}

pub struct Configured {
    pub attachments: List<Attachment>,
    /// Those of the attachments, each once.
    pub networks: BTreeSet<String>,
    pub conf: Fact<Document>,
    /// Only where that is plain to see.
    pub service_is_disabled: Fact<bool>,
    pub options: NetworkOptions,
}

/// Gives a module's parameter.
type Lookup<'a> = &'a dyn Fn(&str, &str) -> Fact<String>;
/// Notes which source named an attachment.
type Mark = fn(&mut Attachment);

fn text_of(value: Fact<Option<String>>) -> Fact<String> {
    value.and_then(|value| match value.as_deref() {
        None | Some("(null)") => Fact::known(String::new()),
        Some(text) if text.len() > MAX_OPTION_BYTES => Fact::undecided("an option of LNet is longer than 4 KiB"),
        Some(text) => Fact::known(text.trim().to_owned()),
    })
}

impl Configured {
    pub fn read(context: &Context, release: &Release) -> Self {
        let modules = context.modules;
        let conf = context.node.text_or_empty(CONF).and_then(|text| yaml::parse(CONF, text));
        let matches = |patterns: &[Pattern]| ip2nets::matches_node(context, patterns);
        let mut all = Attachments::default();
        if let Some(conf) = all.0.needs(&conf) {
            all.add_conf(context, release, conf);
        }

        let loaded = |module: &str, name: &str| match modules.is_loaded("lnet").get() {
            Some(false) => Fact::known(String::new()),
            _ => text_of(modules.value(module, name)),
        };
        let next = |module: &str, name: &str| text_of(modules.next_value(module, name));
        let sources: [(Lookup, Mark); 2] =
            [(&next, |new| new.is_in_next_options = true), (&loaded, |new| new.is_in_loaded_options = true)];
        for (option, mark) in sources {
            let default = option("ko2iblnd", "ipif_name").assume_if_absent(String::new());
            let (networks, ip2nets) = (option("lnet", "networks"), option("lnet", "ip2nets"));
            let listed = all.0.needs(&networks).and_then(|text| syntax::networks(text).ok()).unwrap_or_default();
            listed.iter().for_each(|network| all.add_network(network, &default, &networks.map(|_| true), mark));
            let entries = all.0.needs(&ip2nets).and_then(|text| syntax::ip2nets(text).ok()).unwrap_or_default();
            for (at, entry) in entries.iter().enumerate() {
                for network in &entry.networks {
                    // RunningInterface to Lustre 2.12 only the first match of each network counts.
                    let names_it = |other: &&Conditional| {
                        other.networks.iter().any(|other| is_same_network(&other.name, &network.name))
                    };
                    let is_taken =
                        Fact::any(entries[..at].iter().filter(names_it).map(|earlier| matches(&earlier.patterns)));
                    let is_meant = matches(&entry.patterns).and((!is_taken).or(release.is_from(Era::V2_14).uncited()));
                    all.add_network(network, &default, &is_meant.because(&ip2nets), mark);
                }
            }
        }
        let options = NetworkOptions::of(&next("lnet", "networks"), &next("lnet", "ip2nets"), &conf, release, matches);
        let is_disabled = || {
            let enabled = context.node.names(ENABLED_UNITS).assume_if_absent(Vec::new());
            enabled.map(|units| !units.is_empty() && !units.iter().any(|unit| unit == "lnet.service"))
        };
        let service_is_disabled = if options.may_be_skipped.holds(true) { is_disabled() } else { Fact::known(false) };
        let networks = all.0.items.iter().map(|named| named.network.clone()).collect();
        Self { attachments: all.0, networks, options, conf, service_is_disabled }
    }

    /// Nothing is seen to import /etc/lnet.conf, and the module's options can start LNet without it.
    pub fn may_start_from_options(&self) -> bool {
        self.service_is_disabled.holds(true) && self.attachments.items.iter().any(|named| named.is_in_next_options)
    }
}

#[derive(Default)]
struct Attachments(List<Attachment>);

impl Attachments {
    fn add_conf(&mut self, context: &Context, release: &Release, conf: &Document) {
        for entry in &conf.entries {
            let interfaces = match &entry.rule {
                Some(rule) => ip2nets::interfaces(context, entry, rule),
                None => Fact::known(entry.interface.iter().map(|name| (name.clone(), Fact::known(true))).collect()),
            };
            self.0.add_gap(interfaces.gap().filter(|gap| !gap.is_omission()));
            for (interface, matches) in interfaces.get().into_iter().flatten() {
                if matches.holds(false) {
                    continue;
                }
                // From 2.17 only the first rule that matches counts for each network.
                let is_left = (!self.is_taken(entry)).or((!release.is_from(Era::V2_17)).uncited());
                let shown = Evidence::new(CONF, None, format!("{}({interface})", entry.network));
                let is_meant = matches.clone().and(is_left).citing([shown]);
                self.add(&entry.network, interface, is_meant, |new| new.in_conf = Some(entry.clone()));
            }
        }
    }

    /// An earlier rule of `ip2nets` has given the entry's network an interface.
    fn is_taken(&self, entry: &Entry) -> Fact<bool> {
        let Some(index) = entry.rule_index() else { return Fact::known(false) };
        let earlier = self.0.items.iter().filter(|old| {
            old.in_conf.as_ref().and_then(Entry::rule_index).is_some_and(|other| other < index)
                && is_same_network(&old.network, &entry.network)
        });
        Fact::any(earlier.map(|old| old.is_meant.value().copied().into()))
    }

    /// A bare `o2ib` takes ko2iblnd's default. A bare `tcp` takes whichever interface comes first, so it names none.
    fn add_network(&mut self, network: &Network, default: &Fact<String>, is_meant: &Fact<bool>, mark: Mark) {
        let is_bare = network.interfaces.is_empty() && syntax::kind(&network.name) == "o2ib";
        let default =
            is_bare.then(|| self.0.needs(default)).flatten().map(|name| if name.is_empty() { "ib0" } else { name });
        for interface in network.interfaces.iter().map(String::as_str).chain(default) {
            self.add(&network.name, interface, is_meant.clone(), |new| {
                let was_named = new.is_in_next_options;
                mark(new);
                new.is_bare |= is_bare && new.is_in_next_options && !was_named;
            });
        }
    }

    fn add(&mut self, network: &str, interface: &str, is_meant: Fact<bool>, mark: impl FnOnce(&mut Attachment)) {
        if is_meant.holds(false) {
            return;
        }
        match self.0.items.iter_mut().find(|old| old.is(network, interface)) {
            Some(old) => {
                old.is_meant = old.is_meant.clone().or(is_meant);
                mark(old);
            }
            None => {
                let mut new = Attachment {
                    network: network.to_owned(),
                    interface: interface.to_owned(),
                    is_meant,
                    in_conf: None,
                    is_in_loaded_options: false,
                    is_in_next_options: false,
                    is_bare: false,
                };
                mark(&mut new);
                self.0.items.push(new);
            }
        }
    }
}

impl NetworkOptions {
    fn of(
        networks: &Fact<String>,
        ip2nets: &Fact<String>,
        conf: &Fact<Document>,
        release: &Release,
        matches: impl Fn(&[Pattern]) -> Fact<bool>,
    ) -> Self {
        let parsed = ip2nets.map(|text| syntax::ip2nets(text));
        let entries = parsed
            .and_then(|parsed| parsed.clone().map_or_else(|_| Fact::undecided("ip2nets has a mistake"), Fact::known));
        let mistakes =
            [networks.map(|text| syntax::networks(text).err()), parsed.map(|parsed| parsed.as_ref().err().cloned())];
        let found = mistakes.iter().find(|mistake| mistake.get().is_some_and(Option::is_some)).cloned();

        let repeats = entries.map(|entries| {
            let pairs = entries
                .iter()
                .enumerate()
                .flat_map(|(at, later)| entries[..at].iter().map(move |earlier| (earlier, later)));
            let repeat = |(earlier, later): (&Conditional, &Conditional)| {
                let (ours, theirs) = (&earlier.patterns, &later.patterns);
                let shared = earlier.networks.iter().find_map(|one| {
                    let other = later.networks.iter().find(|other| is_same_network(&one.name, &other.name))?;
                    one.interfaces.iter().find(|name| other.interfaces.contains(name))
                })?;
                let overlap = ours.iter().any(|pattern| theirs.iter().any(|other| pattern.overlaps(other)));
                let is_here = matches(ours).and(matches(theirs));
                (is_here.holds(true) || (overlap && !is_here.holds(false))).then(|| (shared.clone(), is_here))
            };
            pairs.filter_map(repeat).next()
        });
        Self {
            has_networks: networks.map(|text| !text.is_empty()),
            has_ip2nets: ip2nets.map(|text| !text.is_empty()),
            may_be_skipped: conf.map(|conf| !conf.entries.is_empty()).assume_if_absent(false),
            mistake: found
                .unwrap_or_else(|| Fact::every(mistakes).map(|_| None))
                .map(|why| why.clone().unwrap_or_default()),
            ip2nets_matches: entries
                .and_then(|entries| Fact::any(entries.iter().map(|entry| matches(&entry.patterns)))),
            repeated_interface: repeats.and_then(|repeat| match repeat {
                Some((name, _)) => {
                    release.is_from(Era::V2_14).map(|&adds_up| if adds_up { name.clone() } else { String::new() })
                }
                None => Fact::known(String::new()),
            }),
            repeats_here: repeats
                .and_then(|repeat| repeat.as_ref().map_or(Fact::known(false), |(_, is_here)| is_here.clone())),
        }
    }
}
