//! The subnet managers and their groups, from sminfo, saquery and OpenSM's log; and what a scan says of itself.

mod answers;
mod group;
mod log;
mod log_event;
mod log_line;
mod present;
mod run;
mod scan_note;

pub use answers::{Manager, ManagerList, ManagerState};
pub use group::{Group, GroupRate};
pub use log_event::{Reason, copy_known_lines};
pub use present::{DuplicateGuid, ManagerLog, OtherKey, Refusal};
pub use run::{FailedEngine, Routing};
pub use scan_note::{FailureKind, LocalPort, ScanNote, ToolFailure};

use super::line::{Line, Parser};
use super::topology::Topology;
use crate::fact::Fact;
use answers::AnswerParser;
use log::LogParser;

const MAX_RECORDS: usize = 200_000;

#[derive(Debug, Default)]
pub struct Managers {
    /// Those that sminfo or `saquery SMIR` shows, in the order of their GUIDs.
    pub managers: Vec<Manager>,
    pub lists: Vec<ManagerList>,
    /// IPoIB's broadcast groups, in the order of their P_Keys.
    pub groups: Vec<Group>,
    /// What each manager's log says of the present.
    pub logs: Vec<ManagerLog>,
    /// Not those that a restart, a later sweep or the topology outdates.
    pub duplicate_guids: Vec<DuplicateGuid>,
    pub scan_notes: Vec<Fact<ScanNote>>,
}

impl Managers {
    fn engines(&self) -> impl Iterator<Item = &Fact<String>> {
        self.logs.iter().filter_map(|log| log.routing.as_ref()?.used.as_ref())
    }

    /// The engine of the latest routing; with several subnets, that of the first.
    pub fn engine(&self) -> Option<&Fact<String>> {
        self.engines().next()
    }

    /// With these engines of NVIDIA's, a packet may leave by another port than the table gives.
    pub fn adaptive_engine(&self) -> Option<&Fact<String>> {
        let is_adaptive = |name: &String| ["ar_", "dfp", "kdor-hc"].iter().any(|start| name.starts_with(start));
        self.engines().find(|engine| engine.get().is_some_and(is_adaptive))
    }
}

#[derive(Default)]
pub struct ManagerParser {
    answers: AnswerParser,
    log: LogParser,
    scan_notes: Vec<Fact<ScanNote>>,
}

impl Parser for ManagerParser {
    fn read(&mut self, line: &Line) -> Option<&'static str> {
        if let Some(note) = ScanNote::read(line) {
            self.scan_notes.push(note);
            return Some("advisor's scan");
        }
        self.answers.read(line).or_else(|| self.log.read(line))
    }

    fn end_file(&mut self) {
        self.answers.end_file();
        self.log.end_file();
    }

    fn refusal(&self) -> Option<String> {
        let records = self.answers.records() + self.log.records() + self.scan_notes.len();
        (records > MAX_RECORDS).then(|| format!("more than {MAX_RECORDS} records of subnet managers and their groups"))
    }
}

impl ManagerParser {
    pub fn finish(self, topology: &Topology) -> Managers {
        let (managers, lists, groups) = self.answers.finish(topology);
        let runs = present::still_in_charge(self.log.finish(), &managers, topology);
        Managers {
            duplicate_guids: present::duplicate_guids(&runs, topology),
            logs: runs.into_iter().map(|run| ManagerLog::of(run, topology)).collect(),
            managers,
            lists,
            groups,
            scan_notes: self.scan_notes,
        }
    }
}
