//! What `advisor qos` shows: every service level with its lane, its share and its users.

use serde::Serialize;

use super::plan::{self, Plan, Want};
use super::scale_move::ScaleMove;
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::facts::Facts;
use crate::inputs;
use crate::source::Source;
use crate::subjects::opensm::manager::{self, Manager};
use crate::subjects::opensm::options::{Options, PortKind};
use crate::subjects::opensm::reading::{File, User};
use crate::subjects::opensm::setup::{Companion, Setup};
use crate::subjects::opensm::tables::{Hardware, Stated, Tables};
use crate::subjects::opensm::{OpenSmFacts, is_scale, levels, users};

/// Finds a file that the user has handed over, given the path at which OpenSM looks for it.
pub type Finder<'a> = &'a dyn Fn(Companion, &str) -> Option<Fact<Option<File>>>;

pub struct Request<'a> {
    /// In place of the node's opensm.conf.
    pub conf: Option<File>,
    /// Where it gives no answer, the node's file is read.
    pub find: Finder<'a>,
    pub enables_qos: bool,
    pub stated: Stated,
    pub wanted: &'a [Want],
}

#[derive(Debug, Serialize)]
pub struct Overview {
    pub files: Vec<String>,
    /// `None` without an opensm.conf.
    pub qos: Option<bool>,
    pub assumed: Hardware,
    /// What OpenSM programs, if the files decide that.
    pub adapter_tables: Option<Tables>,
    pub switch_tables: Option<Tables>,
    pub levels: Vec<Row>,
    pub plan: Option<Plan>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub service_level: u8,
    pub users: Vec<String>,
    pub adapter: Option<Standing>,
    pub switch: Option<Standing>,
}

/// Shares are fractions of the link, for the lane as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Standing {
    pub lane: u8,
    /// While this level and those in use are busy.
    pub share: f64,
    /// While every level is.
    pub least_share: f64,
}

fn rows(options: Option<&Options>, users: &[User], hardware: Hardware) -> Vec<Row> {
    let [adapter, switch] = PortKind::BOTH.map(|kind| options.map(|options| options.tables(kind).on(hardware)));
    let row = |level| {
        let standing = |tables: &Tables| {
            let share = |busy: Vec<u8>| (tables.share(tables.lane(level), &busy, hardware.mtu) * 1e4).round() / 1e4;
            Standing {
                lane: tables.lane(level),
                share: share(tables.lanes_of(levels::in_use(users))),
                least_share: share(tables.lanes_of(0..16)),
            }
        };
        Row {
            service_level: level,
            users: levels::names_on(users, level).into_value().unwrap_or_default(),
            adapter: adapter.as_ref().map(standing),
            switch: switch.as_ref().map(standing),
        }
    };
    (0..16).map(row).collect()
}

impl Overview {
    /// Also replaces the facts about QoS with those of the files that were asked about.
    pub fn of(source: &dyn Source, facts: &mut Facts, request: &Request) -> Result<Self> {
        let node = &inputs::node(source, &[]);
        let (own, is_master) = Manager::find(node, &facts.port.map(|port| &port.link));
        let (manager, is_in_force) = match (&request.conf, own.get().and_then(Option::as_ref)) {
            (None, _) => (
                own.into_value().map_err(|gap| Error::Other(format!("cannot read OpenSM's set-up: {gap}")))?,
                is_master,
            ),
            // The node's own file is read with the options that its OpenSM has.
            (Some(conf), own) => {
                let own = own.filter(|own| own.conf.path == conf.path).map(|own| own.arguments.clone());
                (Some(Manager { conf: conf.clone(), arguments: own.unwrap_or_default() }), Fact::known(true))
            }
        };
        let setup = manager.map(|mut manager| {
            manager.arguments.enables_qos |= request.enables_qos;
            Setup::read(&manager, &|which, path| {
                (request.find)(which, path).unwrap_or_else(|| manager::read(node, path))
            })
        });
        if setup.is_none() && request.wanted.is_empty() {
            return Err(Error::Other(
                "no opensm.conf was found on this node; copy it from the master subnet manager, and run `advisor qos FILE`"
                    .into(),
            ));
        }

        let hardware = request.stated.likeliest();
        let users = users(setup.as_ref(), &facts.storage.scale);
        let applied = setup.as_ref().filter(|setup| setup.qos_is_on.holds(true) && setup.decides_lanes.get().is_some());
        let options = applied.map(|setup| &setup.options);
        let [adapter_tables, switch_tables] =
            PortKind::BOTH.map(|kind| options.map(|options| options.tables(kind).on(hardware)));
        let mut overview = Self {
            files: setup.iter().flat_map(|setup| setup.paths.clone()).collect(),
            qos: setup.as_ref().map(|setup| setup.qos_is_on.holds(true)),
            assumed: hardware,
            adapter_tables,
            switch_tables,
            levels: rows(options, &users.items, hardware),
            plan: None,
            notes: setup.iter().flat_map(|setup| notes(setup, &is_in_force, hardware)).collect(),
        };
        overview.notes.extend(users.gap.iter().map(|gap| format!("There may be more users ({gap}).")));
        if !request.wanted.is_empty() {
            let plan = make_plan(request, setup.as_ref(), users.items, facts);
            overview.plan = Some(plan.map_err(|why| Error::Other(format!("--want: {why}")))?);
        }
        if overview.plan.iter().flat_map(|plan| &plan.opensm_lines).any(|line| line.starts_with("max_op_vls")) {
            overview
                .notes
                .push("OpenSM takes links down to change max_op_vls, so do that in a maintenance window.".into());
        }
        let sets_level = overview.plan.as_ref().is_some_and(|plan| plan.verbs_ports.is_some())
            || facts.storage.scale.scale_port.any(|port| port.service_level.map(|&level| level > 0)).holds(true);
        if sets_level && facts.storage.scale.scale.uses_cm.holds(true) {
            overview.notes.push("verbsRdmaCm is on, so the subnet manager's policy may choose Storage Scale's level in place of verbsPorts.".into());
        }
        facts.opensm = OpenSmFacts::of(&Fact::known(setup), is_in_force, &facts.storage.scale, request.stated);
        Ok(overview)
    }
}

fn notes(setup: &Setup, is_in_force: &Fact<bool>, hardware: Hardware) -> Vec<String> {
    let mut notes = Vec::new();
    if !is_in_force.holds(true) {
        notes.push(
            "OpenSM is not known to run here as the master, so the fabric may follow another node's files.".into(),
        );
    }
    notes.extend(setup.decides_lanes.gap().map(|gap| format!("Lanes and shares are unknown: {gap}.")));
    for (gap, option) in [(setup.partitions.gap(), "--partitions"), (setup.policy.gap(), "--policy")] {
        let unseen = gap.filter(|gap| gap.is_omission());
        notes.extend(
            unseen.map(|gap| {
                format!("{} was not read. If the subnet manager has it, give it with {option}.", gap.detail)
            }),
        );
    }
    if setup.qos_is_on.holds(false) {
        return notes;
    }
    let options = &setup.options;
    let is_cut = |kind: &PortKind| {
        let tables = options.tables(*kind);
        [("vlarb_high", tables.vlarb_high), ("vlarb_low", tables.vlarb_low)].iter().any(|(key, table)| {
            options.table_line(*kind, key).is_some()
                && table.iter().skip(hardware.table_entries).any(|turn| turn.weight > 0)
        })
    };
    if PortKind::BOTH.iter().any(is_cut) {
        notes.push(format!(
            "An arbitration table is longer than {} entries, and such ports never get the rest.",
            hardware.table_entries
        ));
    }
    let limits_lanes = |kind: &PortKind| {
        let most = options.table_line(*kind, "max_vls").and_then(|line| line.value.parse::<u8>().ok());
        most.is_some_and(|most| (1..hardware.lanes.min(options.most_lanes())).contains(&most))
    };
    if PortKind::BOTH.iter().any(limits_lanes) {
        notes.push("OpenSM reads qos_max_vls but never applies it. The number of lanes is set by max_op_vls.".into());
    }
    notes
}

fn make_plan(
    request: &Request,
    setup: Option<&Setup>,
    mut users: Vec<User>,
    facts: &Facts,
) -> std::result::Result<Plan, String> {
    if let Some(gap) = setup.and_then(|setup| setup.decides_lanes.gap()) {
        return Err(format!("{gap}, so new tables could harm the fabric"));
    }
    let move_of_scale = ScaleMove::towards(request.wanted, &users);
    // Any other level keeps its lane, since Scale goes on using it until it is restarted everywhere, if ever.
    for user in users.iter_mut().filter(|user| is_scale(user) && user.level.holds(0)) {
        user.level = Fact::known(move_of_scale.as_ref().map_or(0, |planned| planned.level));
    }

    let hardware = request.stated.likeliest();
    let options = setup.map(|setup| setup.options.clone()).unwrap_or_default();
    let opensm_lines = plan::opensm_lines(request.wanted, &levels::in_use(&users), &options, hardware)?;
    for want in request.wanted.iter().filter(|want| want.service_level > 0) {
        if !users.iter().any(|user| user.level.holds(want.service_level)) {
            let level = Fact::known(want.service_level);
            users.push(User { name: "those that will ask for it".into(), level, is_storage: false, is_certain: false });
        }
    }
    let planned = Options::read(&File { path: String::new(), text: opensm_lines.join("\n") });
    Ok(Plan {
        wanted: request.wanted.to_vec(),
        levels: rows(Some(&planned), &users, hardware),
        verbs_ports: move_of_scale.map(|planned| planned.verbs_ports(facts)),
        opensm_lines,
    })
}
