//! Lustre and its network layer.

mod credits;
mod import;
pub mod inputs;
mod interface;
mod ip2nets;
mod limits;
mod networks;
mod queues;
mod release;
mod running;
mod syntax;
mod tunables;
mod tuning;
mod yaml;

use std::cell::OnceCell;
use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::Node;
use crate::subjects::modprobe::{Module, Modules, Parameter};
use crate::subjects::storage::Context;
use crate::subjects::traffic::{Flow, Stack, Traffic, Via};
use credits::{Starvation, Tables};
use import::LnetConf;
use interface::LnetInterface;
use limits::Limits;
use networks::{Attachment, Configured, NetworkOptions};
use release::{Era, Release};
use running::Up;
use tunables::Tunables;
use tuning::O2ibTuning;

/// What Lustre itself sets for fast fabrics.
const USUAL_PEER_CREDITS: i64 = 32;
const SERVER_MODULES: [&str; 5] = ["ofd", "mdt", "mgs", "osd_ldiskfs", "osd_zfs"];

#[derive(Debug, Serialize, JsonSchema)]
pub struct LnetFacts {
    pub lustre: Lustre,
    pub lnet_options: NetworkOptions,
    pub lnet_conf: LnetConf,
    pub lnet_interface: List<LnetInterface>,
    pub o2ib_tuning: List<O2ibTuning>,
    /// What an interface that no file names would run with.
    #[serde(skip)]
    unnamed: Tunables,
}

/// Lustre on this node.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Lustre {
    /// Lustre or LNet is loaded.
    pub is_present: Fact<bool>,
    /// Compare it with `is older_than("2.12.3")`.
    pub version: Fact<String>,
    /// Server modules are loaded.
    pub is_server: Fact<bool>,
    /// An o2ib network is configured, or ko2iblnd is loaded.
    pub uses_o2ib: Fact<bool>,
    /// An o2ib network is configured or runs.
    pub has_o2ib_network: Fact<bool>,
    /// LNet has started, if only its loopback.
    pub lnet_is_up: Fact<bool>,
    /// It runs some other network.
    pub runs_a_network: Fact<bool>,
    /// LNet has logged that it could not load ko2iblnd, which is still not loaded, and no option explains that.
    pub driver_failed_to_load: Fact<bool>,
    /// The node is an LNet router, or has routes through one.
    pub is_routed: Fact<bool>,
    /// `map_on_demand` is only on or off, as it is from 2.11.
    pub map_on_demand_is_a_switch: Fact<bool>,
    /// The release heeds `concurrent_sends`, unlike 2.11 and 2.12.0.
    pub heeds_concurrent_sends: Fact<bool>,
    /// ko2iblnd registers memory with FastReg, not FMR.
    pub uses_fast_registration: Fact<bool>,
    /// The largest `peer_credits` that every card under o2ib holds.
    pub most_peer_credits: Fact<i64>,
    /// What to try on a fast link: 32, or less where a card is known to hold less.
    pub advised_peer_credits: i64,
    /// The peers for whose credits messages waited in every sample.
    pub starved_peers: Fact<Vec<String>>,
    /// LNet's count of errors and dropped messages rose between the samples.
    pub drops_rise: Fact<bool>,
}

/// All that is read once, for the lists to draw on.
struct Lnet<'a> {
    context: &'a Context<'a>,
    release: Release,
    configured: Configured,
    is_up: Fact<bool>,
    running: Fact<Vec<Up>>,
    /// The loaded module's values.
    loaded: Tunables,
    /// Linux has had no global memory region since 4.9.
    must_register: Fact<bool>,
    /// Some o2ib interface holds the module.
    driver_is_started: Fact<bool>,
    /// Unknown where nothing can be predicted.
    is_predictable: Fact<()>,
    /// From the kernel log, which is searched only once for each.
    unfound: OnceCell<HashMap<String, Evidence>>,
    pool_was_refused: OnceCell<Fact<bool>>,
}

pub fn sampled_paths(node: &Node, modules: &Modules) -> Vec<String> {
    if modules.is_loaded("lnet").holds(false) { Vec::new() } else { Tables::find(node).sampled_paths() }
}

impl<'a> Lnet<'a> {
    fn read(context: &'a Context<'a>, tables: &Tables) -> Self {
        let Context { node, modules, .. } = *context;
        let release = Release::read(node, modules);
        let configured = Configured::read(context, &release);
        let running = |name: &str| {
            let missing = || Fact::unknown(Gap::new(Cause::Missing, format!("/sys/module/ko2iblnd/parameters/{name}")));
            modules.is_loaded("ko2iblnd").uncited().and_then(|&is_loaded| {
                if !is_loaded {
                    return Fact::undecided("ko2iblnd is not loaded");
                }
                modules
                    .value("ko2iblnd", name)
                    .and_then(|text| text.as_ref().map_or_else(missing, |text| tunables::number(name, text)))
            })
        };
        let holders = |module: &str| node.number::<u32>(&format!("/sys/module/{module}/refcnt"));
        let has_valid_mtu = running("ib_mtu").assume_if_absent(0).and_then(|mtu| match mtu {
            0 | 256 | 512 | 1024 | 2048 | 4096 => Fact::known(()),
            _ => Fact::undecided("with this ib_mtu the interface is never set up"),
        });
        let up = running::read(context, tables, &configured.attachments.items);
        Self {
            is_up: up.map(Option::is_some).uncited(),
            running: up.map(|all| all.clone().unwrap_or_default()),
            loaded: tunables::for_each_key(|key| running(key.name)),
            must_register: (!context.host.kernel_is_before("4.9")).uncited(),
            driver_is_started: holders("ko2iblnd")
                .or_else(|| holders("in_kernel_ko2iblnd"))
                .map(|&count| count > 0)
                .assume_if_absent(true)
                .uncited(),
            is_predictable: has_valid_mtu.zip(&configured.conf, |_, _| ()).uncited(),
            unfound: OnceCell::new(),
            pool_was_refused: OnceCell::new(),
            context,
            release,
            configured,
        }
    }

    fn clamped(&self, asked: &Tunables) -> Tunables {
        tunables::clamped(&self.release, asked, &self.must_register)
    }

    fn is_routed(&self, tables: &Tables) -> Fact<bool> {
        let option = |name: &str, test: fn(&str) -> bool| {
            self.context.modules.next_value("lnet", name).map(|value| value.as_deref().is_some_and(test))
        };
        let table = self.context.node.text_or_empty(&tables.path("routes"));
        Fact::any([
            option("routes", |routes| !matches!(routes, "" | "(null)")),
            option("forwarding", |forwarding| forwarding == "enabled"),
            self.configured.conf.map(|conf| conf.has_routing).assume_if_absent(false),
            table.map(|table| table.contains('@') || table.starts_with("Routing enabled")).assume_if_absent(false),
        ])
    }

    fn driver_failed_to_load(&self, is_present: &Fact<bool>) -> Fact<bool> {
        let Context { node, modules, .. } = *self.context;
        let is_missing = is_present.clone().and(!modules.is_loaded("ko2iblnd")).assume_if_absent(false).uncited();
        // Only what another rule is sure to report counts as explained.
        let lacks_program =
            |module: &Module| module.has_install_program.holds(true) && module.install_program_exists.holds(false);
        let is_refused = |found: &Parameter| {
            found.module == "ko2iblnd"
                && found.is_configured.holds(true)
                && found.invalid.get().is_some_and(|words| !words.is_empty())
        };
        let is_explained =
            modules.get("ko2iblnd").is_some_and(lacks_program) || modules.parameter.items.iter().any(is_refused);
        if is_missing.holds(false) || is_explained {
            Fact::known(false)
        } else {
            is_missing.and(node.logged("Can't load LND o2ib"))
        }
    }
}

impl LnetFacts {
    pub fn collect(context: &Context, traffic: &mut Traffic) -> Self {
        let modules = context.modules;
        let tables = Tables::find(context.node);
        let lnet = Lnet::read(context, &tables);
        let is_present = modules.is_loaded("lnet").or(lnet.release.version.map(|_| true).assume_if_absent(false));
        let lnet_is_up = lnet.is_up.clone().and(is_present.clone().assume_if_absent(false).uncited());
        let starvation = Starvation::read(context, &tables, &lnet_is_up);
        let interfaces = lnet.interfaces(&starvation);
        let has_o2ib_network = interfaces.any(|found| found.kind.is("o2ib".into()));
        let uses_o2ib = modules.is_loaded("ko2iblnd").or(has_o2ib_network.clone()).uncited();
        let limits = Limits::new(context);
        let o2ib: Vec<&Attachment> =
            lnet.configured.attachments.items.iter().filter(|named| named.kind() == "o2ib").collect();
        let for_o2ib = |fact: &dyn Fn() -> Fact<bool>| if uses_o2ib.holds(false) { Fact::known(false) } else { fact() };

        traffic.add_gap(interfaces.gap.as_ref());
        for found in &interfaces.items {
            let via = Via::Interface(found.interface.clone());
            let is_known_to_use = |kind: &String| ["o2ib", "tcp"].contains(&kind.as_str());
            let was_left_out = lnet_is_up.holds(true) && found.is_running.holds(false);
            if found.kind.get().is_some_and(is_known_to_use) && !was_left_out {
                traffic.add(found.kind.map(|kind| Flow { stack: Stack::Lustre, is_rdma: kind == "o2ib", via }));
            }
        }
        let from_module = lnet.clamped(&lnet.loaded);
        let o2ib_tuning = lnet.tunings(&limits, &uses_o2ib);
        let most_peer_credits = lnet.most_peer_credits(&limits, &lnet.cards(&o2ib), &o2ib_tuning);
        Self {
            lustre: Lustre {
                is_server: Fact::any(SERVER_MODULES.map(|module| modules.is_loaded(module))),
                driver_failed_to_load: lnet.driver_failed_to_load(&is_present),
                is_routed: for_o2ib(&|| lnet.is_routed(&tables)),
                map_on_demand_is_a_switch: lnet.release.is_from(Era::V2_11),
                heeds_concurrent_sends: lnet.release.agreed(|era| Fact::known(era != Era::V2_11)),
                uses_fast_registration: for_o2ib(&|| limits.uses_fast_registration(&lnet.cards(&o2ib))),
                runs_a_network: lnet.running.map(|all| !all.is_empty()),
                advised_peer_credits: most_peer_credits
                    .get()
                    .map_or(USUAL_PEER_CREDITS, |most| USUAL_PEER_CREDITS.min(*most)),
                most_peer_credits,
                starved_peers: starvation.peers,
                drops_rise: starvation.drops_rise,
                version: lnet.release.version.clone(),
                uses_o2ib: uses_o2ib.clone(),
                is_present,
                has_o2ib_network,
                lnet_is_up,
            },
            o2ib_tuning,
            lnet_conf: lnet.conf(),
            unnamed: tunables::for_each_key(|key| {
                let is_started = lnet.is_predictable.and_then(|_| {
                    lnet.driver_is_started
                        .clone()
                        .and(!lnet.running.map(Vec::is_empty).or_on_any_gap(|| Fact::known(false)))
                });
                is_started.and_then(|&is| {
                    if is { tunables::get(&from_module, key.name) } else { Fact::undecided("no o2ib interface is up") }
                })
            }),
            lnet_interface: interfaces,
            lnet_options: lnet.configured.options,
        }
    }

    /// Whether the interface is certainly meant to carry LNet on this node. No configuration in a capture counts as none.
    pub fn needs(&self, interface: &str) -> Fact<bool> {
        let is_meant = |found: &LnetInterface| {
            found.should_run.clone().or(found.is_needed.clone()).or_on_any_gap(|| Fact::known(false))
        };
        let found = self
            .lnet_interface
            .any(|found| Fact::known(found.interface == interface).and(is_meant(found)))
            .assume_if_absent(false);
        if found.holds(true) { found } else { found.uncited() }
    }

    /// What ko2iblnd made of a parameter, if it is one that LNet shows, and how that is known.
    pub fn effective(&self, parameter: &str) -> Option<(Fact<String>, &'static str)> {
        let unnamed = self.unnamed.get(parameter)?;
        let is_o2ib = |found: &&LnetInterface| found.kind.holds("o2ib".into());
        let named = || self.lnet_interface.items.iter().filter(is_o2ib);
        // One that is only saved for the next load has no bearing on now.
        let may_run =
            |found: &&LnetInterface| found.is_running.get().copied().unwrap_or(!found.should_run.holds(false));
        let running: Vec<&LnetInterface> = named().filter(may_run).collect();
        let values = match &running[..] {
            [] if named().any(|found| !found.should_run.holds(false)) => Fact::undecided("no o2ib interface is up"),
            [] => unnamed.map(|value| vec![*value]),
            all => Fact::every(all.iter().map(|found| tunables::get(&found.effective, parameter))),
        };
        let value = values.and_then(|values| match values.iter().all(|value| Some(value) == values.first()) {
            true => Fact::known(values.first().map(i64::to_string).unwrap_or_default()),
            false => Fact::undecided("it differs between interfaces; see `lnet_interface` in `advisor facts`"),
        });
        let is_shown =
            !running.is_empty() && running.iter().all(|found| found.shown.iter().any(|key| key == parameter));
        Some((value, if is_shown { "as LNet shows it" } else { "predicted from the settings and the driver's limits" }))
    }
}
