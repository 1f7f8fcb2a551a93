//! What was not checked for lack of input, and the command that would bring it in.

use std::collections::HashMap;

use serde::Serialize;

use super::context::Question;
use crate::check::Unknown;
use crate::survey::Survey;
use crate::survey::topology::NodeKind;

const MAX_UNSETTLED_PER_RULE: usize = 5;
const TOPOLOGY: &str = "links and cabling";
/// The input that a reason names first, and what that input would tell. Reports list them in this order.
const TOPICS: [(&str, &str); 11] = [
    ("ibnetdiscover", TOPOLOGY),
    ("iblinkinfo", "the ports' states"),
    ("ibqueryerrors", "error counters"),
    ("a second output", "whether errors rise"),
    ("perfquery", "the cause of errors"),
    ("mlxlink", "bit errors and optics"),
    ("dump_fts", "routes"),
    ("saquery -s", "standby and rival managers"),
    ("saquery -g", "IPoIB groups"),
    ("smpquery", "the ports' settings"),
    ("OpenSM", "what the manager reports"),
];

#[derive(Serialize)]
pub struct NotChecked {
    pub what: String,
    /// As in `needs the output of dump_fts`.
    pub reason: String,
}

/// Input that was not given, as opposed to input that does not settle the question.
pub fn lacks_input(unknown: &Unknown) -> bool {
    unknown.reason.starts_with("needs ")
}

/// The first few of each rule that had its input and still could not tell, and how many more there are.
pub fn unsettled(unknown: &[Unknown]) -> (Vec<Unknown>, usize) {
    let (mut shown, mut left_out, mut counts) = (Vec::new(), 0, HashMap::new());
    for one in unknown.iter().filter(|one| !lacks_input(one)) {
        let count = counts.entry(&one.rule).or_insert(0);
        *count += 1;
        if *count <= MAX_UNSETTLED_PER_RULE {
            shown.push(one.clone());
        } else {
            left_out += 1;
        }
    }
    (shown, left_out)
}

/// One for each input that is missing. Input that has no topic goes by the first rule that needs it.
pub fn not_checked(unknown: &[Unknown], survey: &Survey, question: &Question) -> Vec<NotChecked> {
    let mut all: Vec<NotChecked> = Vec::new();
    for Unknown { rule, reason, .. } in unknown.iter().filter(|unknown| lacks_input(unknown)) {
        if all.iter().all(|listed| listed.reason != *reason) {
            let topic = TOPICS.iter().filter_map(|(input, what)| Some((reason.find(input)?, *what))).min();
            all.push(NotChecked { what: topic.map_or(rule.as_str(), |(_, what)| what).into(), reason: reason.clone() });
        }
    }
    all.sort_by_key(|one| TOPICS.iter().position(|(_, what)| one.what == *what).unwrap_or(TOPICS.len()));
    if survey.topology.nodes.is_empty() {
        // Who asks about one port has no use for a list of all other tools.
        let tools = Vec::from_iter(survey.files.iter().flat_map(|file| &file.tools));
        all.retain(|one| one.what != TOPOLOGY && tools.iter().any(|tool| one.reason.to_lowercase().contains(*tool)));
        let reason = "needs --scan, or the output of ibnetdiscover or iblinkinfo --line";
        all.push(NotChecked { what: "the rest of the fabric".into(), reason: reason.into() });
    } else if question.servers.is_empty() && survey.topology.ids_of(NodeKind::Switch).nth(1).is_some() {
        all.push(NotChecked {
            what: "storage traffic".into(),
            reason: "needs --servers, as in --servers 'oss[01-16]'".into(),
        });
    }
    all
}
