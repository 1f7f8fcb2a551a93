//! Which of a setting's values is this node's. A section names nodes or node classes, and does not say which.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::listing::Setting;
use crate::fact::Fact;
use crate::reader::{Node, garbled};
use crate::text::nodeset::short_name;

const OWN_RECORD: &str = "/var/mmfs/gen/mmfsNodeData";
const ALL_RECORDS: &str = "/var/mmfs/gen/mmsdrfs";
/// In a node's record: its short name, its address, and its names for administration and for the daemon.
const NAME_FIELDS: [usize; 5] = [5, 6, 7, 14, 15];

pub struct Identity<'a> {
    node: &'a Node<'a>,
    host_name: Fact<String>,
    /// What Scale calls this node, which is often not its host name.
    pub own_names: Fact<Vec<String>>,
    /// Short names.
    member_names: OnceCell<Fact<HashSet<String>>>,
}

fn names_in(node: &Node, path: &str) -> Fact<Vec<String>> {
    node.required_bytes(path).and_then(|bytes| {
        let text = String::from_utf8_lossy(bytes).to_lowercase();
        let records = text.lines().map(|line| line.split(':').take(16).collect::<Vec<_>>());
        let members = records.filter(|fields| fields.get(1) == Some(&"20_member_node"));
        let names = members.flat_map(|fields| NAME_FIELDS.map(|at| fields.get(at).copied().unwrap_or_default()));
        let names: Vec<String> = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
        if names.is_empty() { garbled(path, "") } else { Fact::known(names) }
    })
}

/// `node02` beside `node01`.
fn differ_in_digits(ours: &str, theirs: &str) -> bool {
    let shape = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "0");
    ours != theirs && shape(ours) == shape(theirs)
}

impl<'a> Identity<'a> {
    pub fn read(node: &'a Node<'a>, host_name: &Fact<String>) -> Self {
        let host_name = host_name.map(|name| name.to_lowercase()).uncited();
        // The file is one node's record.
        let own_names = names_in(node, OWN_RECORD).and_then(|names| {
            if names.len() > 64 { garbled(OWN_RECORD, "many nodes") } else { Fact::known(names.clone()) }
        });
        Self { node, host_name, own_names, member_names: OnceCell::new() }
    }

    /// The last value for this node, or else the last for all. `None` if there is neither.
    pub fn choose(&self, settings: &[&Setting]) -> Fact<Option<String>> {
        let (common, scoped): (Vec<&Setting>, Vec<_>) = settings.iter().partition(|setting| setting.scope.is_empty());
        let cited = |setting: &Setting| Fact::known(Some(setting.value.clone())).citing([setting.evidence.clone()]);
        scoped.into_iter().fold(common.last().copied().map_or(Fact::known(None), cited), |so_far, setting| {
            match Fact::any(setting.scope.iter().map(|name| self.is_meant_by(name))).into_value() {
                Ok(true) => cited(setting),
                Err(gap) if !so_far.holds(Some(setting.value.clone())) => Fact::unknown(gap),
                _ => so_far,
            }
        })
    }

    fn members(&self) -> &Fact<HashSet<String>> {
        self.member_names.get_or_init(|| {
            names_in(self.node, ALL_RECORDS).map(|names| names.iter().map(|name| short_name(name).to_owned()).collect())
        })
    }

    fn is_meant_by(&self, written: &str) -> Fact<bool> {
        let name = &written.to_lowercase();
        let ours = self.own_names.clone().or_else(|| self.host_name.map(|name| vec![name.clone()]));
        ours.and_then(|ours| {
            let is_among = |names: &[String]| names.iter().any(|known| short_name(known) == short_name(name));
            if name == "all" || is_among(ours) {
                return Fact::known(true);
            }
            // Without its own record, another member's name could be this node's too.
            let is_member = self.own_names.and_then(|_| self.members().map(|all| all.contains(short_name(name))));
            if is_member.gap().is_some() && ours.iter().any(|ours| differ_in_digits(short_name(ours), short_name(name)))
            {
                return Fact::known(false);
            }
            is_member.assume_if_absent(false).and_then(|&is_member| {
                if is_member {
                    return Fact::known(false);
                }
                Fact::undecided(format!(
                    "Storage Scale has a setting for [{written}], which may be a node class that includes this node"
                ))
            })
        })
    }
}
