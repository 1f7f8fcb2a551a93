//! Quality of service, as OpenSM sets it up.

pub mod inputs;
pub mod levels;
pub mod manager;
pub mod options;
mod partitions;
mod policy;
pub mod reading;
pub mod setup;
pub mod tables;

pub use tables::{DROP, Stated};

use schemars::JsonSchema;
use serde::Serialize;

use super::inventory::Line;
use super::storage::scale;
use super::traffic::Context;
use crate::fact::{Fact, List};
use levels::ServiceLevel;
use manager::Manager;
use reading::{Mistake, User};
use setup::Setup;

const SCALE: &str = "Storage Scale";

#[derive(Debug, Serialize, JsonSchema)]
pub struct OpenSmFacts {
    pub opensm: OpenSm,
    pub opensm_mistake: List<Mistake>,
    pub service_level: List<ServiceLevel>,
}

/// The subnet manager OpenSM, from its files and its command line.
#[derive(Debug, Serialize, JsonSchema)]
pub struct OpenSm {
    /// It runs on the node, or has an opensm.conf there.
    pub is_present: Fact<bool>,
    /// It runs here as the master, or its files were given to `advisor qos`.
    pub is_in_force: Fact<bool>,
    /// `qos` is `TRUE`, or it is started with `-Q`.
    pub qos_is_on: Fact<bool>,
    /// What has no effect without QoS: tables other than the default ones, and users of a level above 0.
    pub needs_qos: Fact<Vec<String>>,
    /// Something needs it besides a level of Storage Scale's that other settings may overrule.
    pub surely_needs_qos: bool,
    /// The packet size that shares are modelled with.
    pub modelled_mtu: u32,
    /// Pairs of lanes whose weights differ, but send the same number of such packets.
    pub rounded_weights: Fact<Vec<String>>,
}

impl OpenSmFacts {
    pub fn collect(context: &Context, scale: &scale::ScaleFacts) -> Self {
        let (manager, is_master) = Manager::find(context.node, &context.ports.map(|port| port.link));
        let read = |manager: &Manager| Setup::read(manager, &|_, path| manager::read(context.node, path));
        Self::of(&manager.map(|manager| manager.as_ref().map(read)), is_master, scale, Stated::default())
    }

    pub fn inventory(&self) -> Option<Line> {
        let is_present = self.opensm.is_present.holds(true);
        is_present.then(|| Line::new("opensm", "").with("its configuration is here; see advisor qos"))
    }

    pub fn of(setup: &Fact<Option<Setup>>, is_in_force: Fact<bool>, scale: &scale::ScaleFacts, stated: Stated) -> Self {
        let is_present = setup.map(Option::is_some);
        let setup = setup
            .and_then(|setup| setup.clone().map_or_else(|| Fact::undecided("OpenSM is not on this node"), Fact::known));
        let qos_is_on = is_present.clone().and(setup.and_then(|setup| setup.qos_is_on.clone()));
        let mut opensm_mistake = List { items: Vec::new(), gap: is_present.gap().cloned() };
        let mut service_level = List { items: Vec::new(), gap: is_present.gap().cloned() };
        if let Some(setup) = setup.get() {
            opensm_mistake = setup.mistakes();
            // In force, it is among the reasons why QoS should be on.
            let switch = setup.failed_switch().filter(|_| !is_in_force.holds(true));
            opensm_mistake
                .items
                .extend(switch.map(|line| Mistake::new(line, "only the exact word TRUE switches QoS on")));
            if qos_is_on.holds(true) {
                service_level = levels::collect(setup, &users(Some(setup), scale), stated, is_in_force.holds(true));
            }
        }
        let opensm = OpenSm {
            needs_qos: setup.and_then(|setup| needs_qos(setup, &users(Some(setup), scale))),
            surely_needs_qos: setup.get().is_some_and(|setup| {
                let mut users = users(Some(setup), scale);
                users.items.retain(|user| user.is_certain || !is_scale(user));
                needs_qos(setup, &users).get().is_some_and(|needs| !needs.is_empty())
            }),
            modelled_mtu: stated.likeliest().mtu,
            rounded_weights: setup.and_then(|setup| levels::rounded_weights(setup, stated.likeliest())),
            is_in_force: is_present.clone().and(is_in_force),
            is_present,
            qos_is_on,
        };
        Self { opensm, opensm_mistake, service_level }
    }
}

pub fn users(setup: Option<&Setup>, scale: &scale::ScaleFacts) -> List<User> {
    let mut users = setup.map(Setup::users).unwrap_or_default();
    users.add_gap(scale.scale_port.gap.as_ref());
    for port in &scale.scale_port.items {
        if users.needs(&port.is_infiniband) == Some(&true) && users.needs(&port.service_level).is_some() {
            let name = format!("{SCALE} on {}", port.port.get().unwrap_or(&port.name));
            let level = port.service_level.clone();
            users.items.push(User { name, level, is_storage: true, is_certain: port.is_level_certain });
        }
    }
    users
}

pub fn is_scale(user: &User) -> bool {
    user.name.starts_with(SCALE)
}

fn needs_qos(setup: &Setup, users: &List<User>) -> Fact<Vec<String>> {
    let switch =
        setup.failed_switch().map(|line| Fact::known("the qos line, where only TRUE counts".into()).citing([line]));
    let tables = Some(setup.has_own_tables()).filter(|has| has.holds(true));
    let tables = tables.map(|has| has.map(|_| "the lane and arbitration tables".into()));
    let levels = levels::in_use(&users.items).into_iter().skip(1);
    let levels = levels.map(|level| {
        levels::names_on(&users.items, level).map(|names| format!("SL{level} for {}", names.join(" and ")))
    });
    match (Fact::every(switch.into_iter().chain(levels).chain(tables)), &users.gap) {
        (found, Some(gap)) if found.holds(Vec::new()) => Fact::unknown(gap.clone()),
        (found, _) => found,
    }
}
