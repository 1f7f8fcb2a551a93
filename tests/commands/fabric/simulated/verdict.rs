//! Holds a report against what was planted.

use std::collections::BTreeMap;

use serde_json::Value;

use super::faults::{Fault, Kind, Planted};
use super::tree::Tree;

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Each fault that the report misses or misplaces, and each finding that neither a fault nor `also_expected` explains.
pub fn mistakes(planted: &Planted, report: &Value, also_expected: &[&str]) -> Vec<String> {
    let (findings, mut mistakes) = (items(&report["findings"]), Vec::new());
    for fault in &planted.faults {
        let is_about_it = |finding: &&Value| {
            subjects(finding).any(|subject| explains(&planted.tree, report, fault, finding, subject))
        };
        let mistake = match Vec::from_iter(findings.iter().filter(is_about_it))[..] {
            [] => Some("is missed".into()),
            [finding] => misdescription(&planted.tree, report, fault, finding)
                .or_else(|| wrong_end(&planted.tree, fault, report)),
            _ => Some("has several findings".into()),
        };
        let [sender, receiver] = [fault.sender, fault.receiver].map(|port| planted.tree.port_name(port));
        mistakes.extend(mistake.map(|mistake| format!("{:?} from {sender} to {receiver} {mistake}", fault.kind)));
    }
    for finding in findings.iter().filter(|finding| !also_expected.contains(&text(&finding["rule"]))) {
        if !subjects(finding)
            .all(|subject| planted.faults.iter().any(|fault| explains(&planted.tree, report, fault, finding, subject)))
        {
            mistakes.push(format!("{} on {} is false: {}", finding["rule"], finding["subject"], finding["summary"]));
        }
    }
    for finding in findings.iter().filter(|finding| items(&finding["evidence"]).is_empty()) {
        mistakes.push(format!("{} on {} cites nothing", finding["rule"], finding["subject"]));
    }
    for rule in also_expected.iter().filter(|&&rule| findings.iter().all(|finding| finding["rule"] != rule)) {
        mistakes.push(format!("{rule} is missed"));
    }
    let (planted, reported) = (missing_cables(planted), reported_missing_cables(report));
    if planted != reported {
        mistakes.push(format!("the missing cables are {planted:?}, and not {reported:?}"));
    }
    mistakes
}

fn subjects(finding: &Value) -> impl Iterator<Item = &str> {
    items(&finding["subjects"]).iter().map(text)
}

fn explains(tree: &Tree, report: &Value, fault: &Fault, finding: &Value, subject: &str) -> bool {
    let cable = &tree.cables[fault.cable];
    let is_at_port = [cable.lower, cable.upper].into_iter().any(|end| subject == tree.port_name(end));
    let is_its_pair = |pair: &Value| {
        pair["lower"] == tree.nodes[cable.lower.node].name && pair["upper"] == tree.nodes[cable.upper.node].name
    };
    finding["rule"] == fault.kind.rule()
        && match fault.kind {
            Kind::Missing => pairs_lacking_cables(report, subject).iter().any(is_its_pair),
            Kind::SilentHost => is_at_port || ["fabric", &tree.nodes[cable.upper.node].name].contains(&subject),
            _ => is_at_port,
        }
}

fn pairs_lacking_cables<'a>(report: &'a Value, subject: &str) -> &'a [Value] {
    let gap = items(&report["facts"]["cable_gap"]).iter().find(|gap| gap["name"] == subject);
    gap.map_or(&[], |gap| items(&gap["pair"]))
}

fn misdescription(tree: &Tree, report: &Value, fault: &Fault, finding: &Value) -> Option<String> {
    let [sender, receiver] = [fault.sender, fault.receiver].map(|port| tree.port_label(port));
    let phrases = match fault.kind {
        Kind::Missing => Vec::from([fault.sender, fault.receiver].map(|end| tree.nodes[end.node].name.clone())),
        Kind::SilentHost => vec![tree.port_label(tree.cables[fault.cable].upper)],
        _ => vec![sender, receiver],
    };
    // Several faults of one switch are one finding, which names the switch. Its subjects and facts still have each.
    let is_merged = subjects(finding).count() > 1
        || fault.kind == Kind::Missing && pairs_lacking_cables(report, text(&finding["subject"])).len() > 1;
    let summary = text(&finding["summary"]);
    if let Some(phrase) = phrases.iter().find(|phrase| !is_merged && !summary.contains(*phrase)) {
        return Some(format!("is told without `{phrase}`: {summary}"));
    }
    (fault.kind.deserves_warning() && finding["severity"] == "info").then(|| format!("is only an info: {summary}"))
}

/// Errors blame the direction towards the port that counts them.
fn wrong_end(tree: &Tree, fault: &Fault, report: &Value) -> Option<String> {
    let list = match fault.kind {
        Kind::RisingErrors => &report["facts"]["error_rise"],
        Kind::StuckCounter => &report["facts"]["stuck_counter"],
        _ => return None,
    };
    let is_right = |item: &Value| item["port"] == tree.port_label(fault.receiver);
    (!items(list).iter().any(is_right)).then(|| "is put at the wrong end".into())
}

/// How many, by the lower and the upper switch.
fn missing_cables(planted: &Planted) -> BTreeMap<[&str; 2], u64> {
    let mut missing = BTreeMap::new();
    for cable in planted.tree.cables.iter().filter(|cable| cable.is_missing) {
        *missing
            .entry([cable.lower, cable.upper].map(|end| planted.tree.nodes[end.node].name.as_str()))
            .or_default() += 1;
    }
    missing
}

fn reported_missing_cables(report: &Value) -> BTreeMap<[&str; 2], u64> {
    let mut missing = BTreeMap::new();
    for pair in items(&report["facts"]["cable_gap"]).iter().flat_map(|gap| items(&gap["pair"])) {
        let [usual, present] = ["usual", "present"].map(|key| pair[key].as_u64().unwrap());
        missing.insert(["lower", "upper"].map(|key| text(&pair[key])), usual - present);
    }
    missing
}

/// The hops of `--path` in each direction, in the form of `Tools::trace`.
pub fn traced(report: &Value) -> Vec<Vec<String>> {
    let port = |end: &Value| format!("{}/{}", text(&end["node"]), end["port"]);
    let hop = |hop: &Value| format!("{} > {}", port(&hop["from"]), port(&hop["to"]));
    items(&report["facts"]["path"]).iter().map(|path| items(&path["hop"]).iter().map(hop).collect()).collect()
}
