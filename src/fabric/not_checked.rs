//! What was not checked for lack of input, and the command that would bring it in.

use serde::Serialize;

use crate::check::Unknown;

/// A word in what is needed, and what that input would tell.
const TOPICS: [(&str, &str); 8] = [
    ("ibnetdiscover", "links and cabling"),
    ("ibqueryerrors", "error counters"),
    ("perfquery", "error counters"),
    ("dump_fts", "routes"),
    ("sminfo", "subnet managers"),
    ("saquery -s", "subnet managers"),
    ("saquery", "IPoIB groups"),
    ("log", "the routing engine"),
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

/// One for each input that is missing.
pub fn not_checked(unknown: &[Unknown]) -> Vec<NotChecked> {
    let mut all: Vec<NotChecked> = Vec::new();
    for Unknown { rule, reason, .. } in unknown.iter().filter(|unknown| lacks_input(unknown)) {
        if all.iter().all(|listed| listed.reason != *reason) {
            let topic = TOPICS.iter().find(|(word, _)| reason.contains(word));
            all.push(NotChecked { what: topic.map_or(rule.as_str(), |(_, what)| what).into(), reason: reason.clone() });
        }
    }
    all
}
