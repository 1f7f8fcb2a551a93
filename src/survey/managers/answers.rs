//! What sminfo and saquery print. A record's lines are cited one by one, so that none with a key is.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::group::{Group, GroupRate, broadcast_pkey, mtu_bytes};
use crate::fact::{Evidence, Fact};
use crate::survey::guid::Guid;
use crate::survey::lid::assigned;
use crate::survey::line::Line;
use crate::survey::topology::{PortId, Topology};
use crate::text::word_after;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ManagerState {
    Inactive,
    Discovering,
    Standby,
    Master,
}

/// A manager in its latest answer.
#[derive(Debug)]
pub struct Manager {
    /// Of its port.
    pub guid: Guid,
    pub port: Option<PortId>,
    pub lid: u16,
    pub priority: u8,
    pub state: ManagerState,
    pub record: Fact<()>,
    /// The lines of its earliest and its latest answer as master.
    pub as_master: Option<[Evidence; 2]>,
}

/// The ports that run a manager, from `saquery -s`.
#[derive(Debug)]
pub struct ManagerList {
    /// With the master that each of them obeys.
    pub lids: BTreeSet<u16>,
    /// Known if the list is whole.
    pub record: Fact<()>,
}

struct Answer {
    lid: u16,
    /// It rises for as long as a manager runs.
    activity: u32,
    priority: u8,
    state: ManagerState,
    line: Evidence,
}

#[derive(Default)]
struct OpenList {
    lids: BTreeSet<u16>,
    masters: BTreeSet<u16>,
    lines: Vec<Evidence>,
}

#[derive(Default)]
enum Record {
    #[default]
    None,
    Manager {
        lid: Option<u16>,
        guid: Option<Guid>,
        activity: Option<u32>,
        priority: Option<u8>,
    },
    Group {
        pkey: Option<u16>,
        mtu: Option<Fact<u16>>,
    },
    Port,
}

#[derive(Default)]
pub struct AnswerParser {
    record: Record,
    list: Option<OpenList>,
    /// The ports that follow have their manager switched off.
    is_after_list: bool,
    answers: Vec<(Guid, Answer)>,
    lists: Vec<ManagerList>,
    /// A trusted query repeats a group for each member.
    groups: BTreeMap<(u16, GroupRate, u16), Group>,
}

impl AnswerParser {
    pub fn read(&mut self, line: &Line) -> Option<&'static str> {
        if let Some(answer) = sminfo(line) {
            self.answers.push(answer);
            return Some("sminfo");
        }
        if !matches!(self.record, Record::None) && self.read_field(line).is_some() {
            return Some("saquery");
        }
        self.record = Record::None;
        match line.text {
            "SMInfoRecord dump:" => {
                self.record = Record::Manager { lid: None, guid: None, activity: None, priority: None };
            }
            "MCMember Record dump:" | "MCMemberRecord group dump:" => {
                self.record = Record::Group { pkey: None, mtu: None };
            }
            "PortInfoRecord dump:" if self.list.is_some() || self.is_after_list => self.record = Record::Port,
            "IsSM ports" => {
                self.end_list(false);
                self.list = Some(OpenList::default());
            }
            "IsSMdisabled ports" => self.end_list(true),
            _ => {
                self.is_after_list = false;
                return None;
            }
        }
        Some("saquery")
    }

    /// `None` if the line is no part of a record.
    fn read_field(&mut self, line: &Line) -> Option<()> {
        if matches!(line.text, "RID" | "SMInfo dump:") {
            return Some(());
        }
        let (name, value) = line.text.split_once("..")?;
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_').then_some(())?;
        let value = value.trim_start_matches('.');
        let hex = || u8::from_str_radix(value.strip_prefix("0x").filter(|digits| digits.len() == 2)?, 16).ok();
        match (&mut self.record, name) {
            (Record::Manager { lid, .. }, "LID") => *lid = value.parse().ok(),
            (Record::Manager { guid, .. }, "GUID") => *guid = Guid::parse(value),
            (Record::Manager { activity, .. }, "ActCount") => *activity = value.parse().ok(),
            (Record::Manager { priority, .. }, "Priority") => *priority = value.parse().ok(),
            (
                &mut Record::Manager {
                    lid: Some(lid),
                    guid: Some(guid),
                    activity: Some(activity),
                    priority: Some(priority),
                },
                "SMState",
            ) => {
                let answer = |state| (guid, Answer { lid, activity, priority, state, line: line.evidence() });
                self.answers.extend(state(value).map(answer));
            }
            (Record::Group { pkey, .. }, "MGID") => *pkey = broadcast_pkey(value),
            (Record::Group { mtu, .. }, "mtu" | "Mtu") => *mtu = hex().and_then(mtu_bytes).map(|mtu| line.shows(mtu)),
            (Record::Group { pkey: Some(pkey), mtu: Some(mtu) }, "rate" | "Rate") => {
                if let (Some(rate), Some(&bytes)) = (hex().and_then(GroupRate::from_field), mtu.get()) {
                    let group = || Group { pkey: *pkey, rate: line.shows(rate), mtu: mtu.clone() };
                    self.groups.entry((*pkey, rate, bytes)).or_insert_with(group);
                }
            }
            (Record::Port, _) => self.list.iter_mut().for_each(|list| list.add(name, value, line)),
            _ => {}
        }
        Some(())
    }

    fn end_list(&mut self, has_end: bool) {
        self.is_after_list = has_end;
        let Some(OpenList { mut lids, masters, lines }) = self.list.take() else { return };
        // A list that lacks the master itself was cut on its way.
        let is_whole = has_end && !lids.is_empty() && masters.is_subset(&lids);
        let record = if is_whole { Fact::known(()) } else { Fact::undecided("the output of saquery -s is cut short") };
        lids.extend(masters);
        self.lists.push(ManagerList { lids, record: record.citing(lines) });
    }

    pub fn end_file(&mut self) {
        self.record = Record::None;
        self.end_list(false);
    }

    pub fn records(&self) -> usize {
        self.answers.len() + self.lists.len() + self.groups.len()
    }

    pub fn finish(self, topology: &Topology) -> (Vec<Manager>, Vec<ManagerList>, Vec<Group>) {
        let mut answers = self.answers;
        answers.sort_by_key(|(guid, answer)| (*guid, answer.activity, answer.state));
        let managers = answers.chunk_by(|a, b| a.0 == b.0).filter_map(|answers| manager(answers, topology));
        (managers.collect(), self.lists, self.groups.into_values().collect())
    }
}

impl OpenList {
    fn add(&mut self, name: &str, value: &str, line: &Line) {
        let Some(lid) = value.parse().ok().and_then(assigned) else { return };
        match name {
            "EndPortLid" if self.lids.insert(lid) => self.lines.push(line.evidence()),
            "master_sm_base_lid" => _ = self.masters.insert(lid),
            _ => {}
        }
    }
}

/// From one manager's answers, earliest first.
fn manager(answers: &[(Guid, Answer)], topology: &Topology) -> Option<Manager> {
    let (guid, latest) = answers.last()?;
    let first_as_master = answers.iter().map(|(_, answer)| answer).find(|answer| answer.state == ManagerState::Master);
    Some(Manager {
        guid: *guid,
        port: topology.port_with_guid(*guid),
        lid: latest.lid,
        priority: latest.priority,
        state: latest.state,
        record: Fact::known(()).citing([latest.line.clone()]),
        as_master: first_as_master.map(|first| [first.line.clone(), latest.line.clone()]),
    })
}

/// `sminfo: sm lid 1 sm guid 0x2c90300000401, activity count 852 priority 0 state 3 SMINFO_MASTER`
fn sminfo(line: &Line) -> Option<(Guid, Answer)> {
    let (_, text) = line.text.split_once("sminfo: sm ")?;
    let answer = Answer {
        lid: word_after(text, "lid")?.parse().ok()?,
        activity: word_after(text, "count")?.parse().ok()?,
        priority: word_after(text, "priority")?.parse().ok()?,
        state: state(word_after(text, "state")?)?,
        line: line.evidence(),
    };
    Some((Guid::parse(word_after(text, "guid")?.trim_end_matches(','))?, answer))
}

fn state(number: &str) -> Option<ManagerState> {
    use ManagerState::{Discovering, Inactive, Master, Standby};
    [Inactive, Discovering, Standby, Master].get(number.parse::<usize>().ok()?).copied()
}
