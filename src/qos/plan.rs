//! The settings that `--want` prints, and the shares that they would give.

use serde::Serialize;

use super::arbitration;
use super::scale_move::ScaleMove;
use super::shares::{self, Row};
use super::want::Want;
use crate::fact::Fact;
use crate::facts::Facts;
use crate::subjects::opensm::{File, Options, PortHardware, Setup, User, levels_in_use};

#[derive(Debug, Serialize)]
pub struct Plan {
    pub wanted: Vec<Want>,
    /// To replace the lines with the same keys, or to go at the end of opensm.conf.
    pub opensm_lines: Vec<String>,
    /// For Storage Scale; `None` if no wanted level is for it.
    pub verbs_ports: Option<String>,
    /// What the lines give.
    pub levels: Vec<Row>,
}

impl Plan {
    /// The error says why no settings give the wanted shares.
    pub fn of(
        wanted: &[Want],
        setup: Option<&Setup>,
        mut users: Vec<User>,
        hardware: PortHardware,
        facts: &Facts,
    ) -> Result<Self, String> {
        if let Some(gap) = setup.and_then(|setup| setup.decides_lanes.gap()) {
            return Err(format!("{gap}, so new tables could harm the fabric"));
        }
        let scale_move = ScaleMove::towards(wanted, &users);
        // Any other level keeps its lane, since Scale goes on using it until it is restarted everywhere, if ever.
        for user in users.iter_mut().filter(|user| user.is_scale() && user.level.holds(0)) {
            user.level = Fact::known(scale_move.as_ref().map_or(0, |planned| planned.level));
        }
        let options = setup.map(|setup| setup.options.clone()).unwrap_or_default();
        let opensm_lines = arbitration::opensm_lines(wanted, &levels_in_use(&users), &options, hardware)?;

        for want in wanted.iter().filter(|want| want.service_level > 0) {
            if !users.iter().any(|user| user.level.holds(want.service_level)) {
                let (name, level) = ("those that will ask for it".into(), Fact::known(want.service_level));
                users.push(User { name, level, is_storage: false, is_certain: false });
            }
        }
        let planned = Options::read(&File { path: String::new(), text: opensm_lines.join("\n") });
        Ok(Self {
            wanted: wanted.to_vec(),
            levels: shares::rows(Some(&planned.fabric_tables(hardware)), &users, hardware.mtu),
            verbs_ports: scale_move.map(|planned| planned.verbs_ports(facts)),
            opensm_lines,
        })
    }

    pub fn takes_links_down(&self) -> bool {
        self.opensm_lines.iter().any(|line| line.starts_with("max_op_vls"))
    }
}
