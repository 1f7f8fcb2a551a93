//! IBM Storage Scale (GPFS).

pub mod inputs;
mod listing;
mod ports;
mod scope;
mod settings;

pub use ports::{Condition, Entry, ScalePort};

use schemars::JsonSchema;
use serde::Serialize;

use super::Context;
use crate::fact::{Fact, List};
use crate::reader::garbled;
use crate::subjects::traffic::{Flow, Stack, Via};
use settings::Settings;

/// The daemon reads these only when it starts.
const READ_AT_START: [&str; 3] = ["verbsRdma", "verbsPorts", "verbsRdmaCm"];

#[derive(Debug, Serialize, JsonSchema)]
pub struct ScaleFacts {
    pub scale: Scale,
    pub scale_port: List<ScalePort>,
    #[serde(skip)]
    pub flows: List<Fact<Flow>>,
}

/// IBM Storage Scale (GPFS). A setting is the running daemon's, or else the one saved for this node.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Scale {
    /// Its kernel module or its configuration is on the node.
    pub is_present: Fact<bool>,
    /// `verbsRdma` is on.
    pub wants_rdma: Fact<bool>,
    /// The entries of `verbsPorts`, as written.
    pub verbs_ports: Fact<Vec<String>>,
    /// `verbsRdmaSend` is on. Unknown where it is neither set nor shown by the daemon.
    pub sends_over_rdma: Fact<bool>,
    /// `verbsRdmaCm` is on.
    pub uses_cm: Fact<bool>,
    /// The daemon answers.
    pub is_running: Fact<bool>,
    /// The daemon has started RDMA.
    pub has_started_rdma: Fact<bool>,
    /// Some entry of `verbsPorts` names an active port.
    pub has_active_port: Fact<bool>,
    /// Some entry names an active port that can connect: on RoCE that takes `verbsRdmaCm` and an IP address.
    pub has_usable_port: Fact<bool>,
    /// Those of `verbsRdma`, `verbsPorts` and `verbsRdmaCm` whose saved value is not the running one.
    pub pending_settings: Fact<Vec<String>>,
    /// The entries of the saved `verbsPorts`, which the next start will use. None if the saved `verbsRdma` is off.
    pub next_ports: Fact<Vec<String>>,
    /// Some entry of those names an active port.
    pub has_active_next_port: Fact<bool>,
}

fn ask<T>(settings: &Fact<Option<Settings>>, question: impl FnOnce(&Settings) -> Fact<T>) -> Fact<T> {
    settings
        .and_then(|found| found.as_ref().map_or_else(|| Fact::undecided("Storage Scale is not on this node"), question))
}

impl ScaleFacts {
    pub fn collect(context: &Context) -> Self {
        let settings = &Settings::read(context);
        let is_present = settings.map(Option::is_some);
        let wants_rdma = is_present.clone().and(ask(settings, |settings| settings.switch("verbsRdma")));
        let uses_cm = ask(settings, |settings| settings.switch("verbsRdmaCm"));
        let verbs_ports = ask(settings, verbs_ports);
        let node_level = ask(settings, node_level);
        let next_ports = ask(settings, |settings| settings.next_ports());

        let mut scale_port = List::default();
        if scale_port.needs(&wants_rdma) == Some(&true) {
            let words = scale_port.needs(&verbs_ports).into_iter().flatten();
            let read = |word: &String| ScalePort::read(context, word, &verbs_ports.map(|_| ()), &node_level, &uses_cm);
            scale_port.items.extend(words.map(read));
        }
        let read = |word: &String| ScalePort::read(context, word, &Fact::known(()), &node_level, &uses_cm);
        let status = ask(settings, |settings| settings.is_started.clone());
        let scale = Scale {
            sends_over_rdma: ask(settings, |settings| {
                let unset = || Fact::undecided("verbsRdmaSend is not set, and its default depends on the release");
                let key = "verbsRdmaSend";
                settings
                    .text(key)
                    .and_then(|value| value.as_ref().map_or_else(unset, |_| settings.switch(key).uncited()))
            }),
            is_running: status.map(Option::is_some),
            has_started_rdma: status.is(Some(true)),
            has_active_port: scale_port.any(|port| port.condition.is(Condition::Active)),
            has_usable_port: scale_port.any(|port| is_usable(port, &uses_cm)),
            pending_settings: ask(settings, |settings| {
                Fact::found_by(READ_AT_START.map(|key| settings.is_pending(key).map(|is| is.then(|| key.to_owned()))))
            }),
            has_active_next_port: next_ports
                .and_then(|words| Fact::any(words.iter().map(|word| read(word).condition.is(Condition::Active)))),
            next_ports,
            is_present,
            wants_rdma,
            verbs_ports,
            uses_cm,
        };
        let mut flows = List::default();
        if let Some(Some(settings)) = flows.needs(settings) {
            flows = scale.flows(context, settings, &scale_port);
        }
        Self { scale, scale_port, flows }
    }
}

fn verbs_ports(settings: &Settings) -> Fact<Vec<String>> {
    settings.text("verbsPorts").and_then(|value| match value {
        Some(value) => Fact::known(ports::words(value).map(str::to_owned).collect()),
        None => Fact::known(Vec::new()).citing(settings.unset("verbsPorts")),
    })
}

/// An undocumented setting, taken as 0 wherever it does not appear.
fn node_level(settings: &Settings) -> Fact<u8> {
    const KEY: &str = "verbsRdmaQpRtrSl";
    if !settings.mentions(KEY) {
        return Fact::known(0);
    }
    settings.text(KEY).and_then(|value| {
        let value = value.as_deref().unwrap_or("0");
        value.parse().ok().filter(|level| *level < 16).map_or_else(|| garbled(KEY, value), Fact::known)
    })
}

fn is_usable(port: &ScalePort, uses_cm: &Fact<bool>) -> Fact<bool> {
    let suits_roce = uses_cm.clone().and(port.has_address.clone().assume_if_absent(true));
    port.condition.is(Condition::Active).and((!port.is_roce.clone()).or(suits_roce))
}

impl Scale {
    fn flows(&self, context: &Context, settings: &Settings, ports: &List<ScalePort>) -> List<Fact<Flow>> {
        let mut flows = List::default();
        if settings.is_started.holds(None) {
            return flows;
        }
        let flow = |is_rdma, via| Flow { stack: Stack::Scale, is_rdma, via };
        let is_on_rdma = self.has_usable_port.clone().and(self.has_started_rdma.clone().assume_if_absent(true));
        match flows.needs(&is_on_rdma) {
            Some(true) => {
                for port in &ports.items {
                    if flows.needs(&is_usable(port, &self.uses_cm)) == Some(&true) {
                        flows.items.push(port.port.map(|name| flow(true, Via::Port(name.clone()))));
                    }
                }
            }
            // TCP goes through the interface that has the daemon's address.
            Some(false) => {
                let own = flows.needs(&settings.identity.own_names).into_iter().flatten();
                let own: Vec<std::net::IpAddr> = own.filter_map(|name| name.parse().ok()).collect();
                for name in context.ports.items.iter().filter_map(|port| port.interfaces.get()).flatten() {
                    let has_it =
                        context.network.addresses.of(name).map(|all| all.iter().any(|net| own.contains(&net.addr())));
                    let found = flow(false, Via::Interface(name.clone()));
                    if flows.needs(&has_it) == Some(&true)
                        && !flows.items.iter().any(|known| known.get() == Some(&found))
                    {
                        flows.items.push(has_it.map(|_| found));
                    }
                }
            }
            None => {}
        }
        flows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Facts;
    use crate::source::constructed::Constructed;

    fn flows(changes: &str) -> Vec<(bool, Via)> {
        let node = Constructed::from_text(&format!("use connectx7\n{changes}")).into_source();
        let flows = Facts::of(&node).storage.scale.flows;
        assert_eq!(flows.gap, None);
        flows.items.into_iter().map(|flow| flow.into_value().unwrap()).map(|flow| (flow.is_rdma, flow.via)).collect()
    }

    #[test]
    fn traffic_takes_the_listed_ports_that_work() {
        assert_eq!(flows("use parts/scale ports=\"mlx5_0 mlx5_9\""), [(true, Via::Port("mlx5_0/1".into()))]);
    }

    #[test]
    fn without_rdma_traffic_takes_the_interface_of_the_daemons_address() {
        let not_started = "use parts/scale ports=mlx5_0\n/cmd/mmfsadm-verbs-status.txt = VERBS RDMA status: disabled";
        for changes in ["use parts/scale ports=mlx5_9", not_started] {
            assert_eq!(flows(changes), [(false, Via::Interface("ib0".into()))]);
        }
    }

    #[test]
    fn no_daemon_has_no_traffic() {
        assert_eq!(flows(""), []);
        assert_eq!(flows("use parts/scale-saved ports=mlx5_0"), []);
    }
}
