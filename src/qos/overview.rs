//! What `advisor qos` shows: OpenSM's files, every service level, the plan that was asked for, and notes on them.

use serde::Serialize;

use super::plan::Plan;
use super::shares::{self, Row};
use super::want::Want;
use crate::error::{Error, Result};
use crate::facts::Facts;
use crate::subjects::opensm::{
    Companion, File, Finder, Installation, PortHardware, Setup, StatedHardware, Tables, level_users,
};
use crate::subjects::storage::scale::ScaleFacts;

const NO_CONF: &str =
    "no opensm.conf was found on this node; copy it from the master subnet manager, and run `advisor qos FILE`";

pub struct Request<'a> {
    /// In place of the node's opensm.conf.
    pub conf: Option<File>,
    /// Where it gives no answer, the node's file is read.
    pub find: Finder<'a>,
    pub enables_qos: bool,
    pub stated: StatedHardware,
    pub wanted: &'a [Want],
}

#[derive(Debug, Serialize)]
pub struct Overview {
    pub files: Vec<String>,
    /// `None` without an opensm.conf.
    pub qos: Option<bool>,
    pub assumed: PortHardware,
    /// What OpenSM programs, if the files decide that.
    pub adapter_tables: Option<Tables>,
    pub switch_tables: Option<Tables>,
    pub levels: Vec<Row>,
    pub plan: Option<Plan>,
    pub notes: Vec<String>,
}

impl Overview {
    pub fn of(installation: &Installation, facts: &Facts, request: &Request) -> Result<Self> {
        let setup = match installation.setup.value() {
            Err(gap) => return Err(Error::Other(format!("cannot read OpenSM's set-up: {gap}"))),
            Ok(None) if request.wanted.is_empty() => return Err(Error::Other(NO_CONF.into())),
            Ok(setup) => setup.as_ref(),
        };
        let (hardware, scale) = (request.stated.likeliest(), &facts.storage.scale);
        let users = level_users(setup, scale);
        let tables = setup.and_then(|setup| setup.programmed_tables(hardware));
        let plan = match request.wanted {
            [] => None,
            wanted => Some(
                Plan::of(wanted, setup, users.items.clone(), hardware, facts)
                    .map_err(|why| Error::Other(format!("--want: {why}")))?,
            ),
        };

        let is_in_force = installation.is_in_force.holds(true);
        let mut notes = setup.map(|setup| notes_on_files(setup, is_in_force, hardware)).unwrap_or_default();
        notes.extend(users.gap.iter().map(|gap| format!("There may be more users ({gap}).")));
        notes.extend(notes_on_changes(plan.as_ref(), scale));
        Ok(Self {
            files: setup.map(|setup| setup.paths.clone()).unwrap_or_default(),
            qos: setup.map(|setup| setup.qos_is_on.holds(true)),
            assumed: hardware,
            levels: shares::rows(tables.as_ref(), &users.items, hardware.mtu),
            adapter_tables: tables.clone().map(|tables| tables.adapter),
            switch_tables: tables.map(|tables| tables.switch),
            plan,
            notes,
        })
    }
}

fn notes_on_files(setup: &Setup, is_in_force: bool, hardware: PortHardware) -> Vec<String> {
    let mut notes = Vec::new();
    if !is_in_force {
        notes.push(
            "OpenSM is not known to run here as the master, so the fabric may follow another node's files.".into(),
        );
    }
    notes.extend(setup.decides_lanes.gap().map(|gap| format!("Lanes and shares are unknown: {gap}.")));
    for (file, flag) in [(Companion::Partitions, "--partitions"), (Companion::Policy, "--policy")] {
        if let Some(path) = setup.unseen_file(file) {
            notes.push(format!("{path} was not read. If the subnet manager has it, give it with {flag}."));
        }
    }
    if setup.qos_is_on.holds(false) {
        return notes;
    }
    let entries = hardware.table_entries;
    if setup.options.has_table_longer_than(entries) {
        notes
            .push(format!("An arbitration table is longer than {entries} entries, and such ports never get the rest."));
    }
    if setup.options.asks_in_vain_for_fewer_lanes(hardware) {
        notes.push("OpenSM reads qos_max_vls but never applies it. The number of lanes is set by max_op_vls.".into());
    }
    notes
}

fn notes_on_changes(plan: Option<&Plan>, scale: &ScaleFacts) -> Vec<String> {
    let mut notes = Vec::new();
    if plan.is_some_and(Plan::takes_links_down) {
        notes.push("OpenSM takes links down to change max_op_vls, so do that in a maintenance window.".into());
    }
    let scale_sets_level = plan.is_some_and(|plan| plan.verbs_ports.is_some())
        || scale.scale_port.any(|port| port.service_level.map(|&level| level > 0)).holds(true);
    if scale_sets_level && scale.scale.uses_cm.holds(true) {
        let note = "verbsRdmaCm is on, so the subnet manager's policy may choose Storage Scale's level in place of verbsPorts.";
        notes.push(note.into());
    }
    notes
}
