//! The few lines that describe a fabric and the files that were read.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::fabric::report::FabricReport;
use crate::survey::FileSummary;
use crate::survey::topology::{NodeKind, Topology};
use crate::text::{counted, listed};

const MAX_FILES_DESCRIBED: usize = 3;
const MAX_FILES_NAMED: usize = 10;

pub struct Row {
    /// Of at most 8 characters.
    pub label: &'static str,
    pub text: String,
}

pub fn rows(report: &FabricReport) -> Vec<Row> {
    let topology = &report.topology;
    let mut rows = Vec::new();
    let mut add = |label, text: Option<String>| rows.extend(text.map(|text| Row { label, text }));
    if !topology.nodes.is_empty() {
        add("fabric", Some(size(report)));
        add("links", rates(topology));
    }
    rows.extend(report.facts.optics.overview().into_iter().map(|text| Row { label: "port", text }));
    files(&report.files, &mut rows);
    rows
}

/// `counted` cannot spell it.
pub fn switches(count: usize) -> String {
    format!("{count} switch{}", if count == 1 { "" } else { "es" })
}

fn size(report: &FabricReport) -> String {
    let FabricReport { topology, counts, .. } = report;
    let mut parts = vec![counted(counts.adapters, "adapter")];
    let routers = topology.ids_of(NodeKind::Router).count();
    parts.extend((routers > 0).then(|| counted(routers, "router")));
    parts.extend([switches(counts.switches), counted(counts.links, "link")]);
    let mut text = listed(&parts);
    let linked_ports = topology.links.iter().filter_map(|link| topology.port(link.ends[0]));
    let subnets = BTreeSet::from_iter(linked_ports.map(|port| port.subnet)).len();
    match (&topology.gap, subnets) {
        (Some(gap), _) => text += &format!(", and maybe more: {gap}"),
        (None, 2..) => text += &format!(", in {subnets} subnets"),
        (None, _) => {}
    }
    text
}

/// The commonest first.
fn rates(topology: &Topology) -> Option<String> {
    let mut counts = BTreeMap::new();
    for link in &topology.links {
        *counts.entry(link.rate.get()).or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let parts = counts.iter().map(|(rate, count)| match rate {
        Some(rate) => format!("{count} at {rate}"),
        None => format!("{count} of unknown rate"),
    });
    (!counts.is_empty()).then(|| Vec::from_iter(parts).join(", "))
}

fn files(files: &[FileSummary], rows: &mut Vec<Row>) {
    let recognised = Vec::from_iter(files.iter().filter(|file| !file.tools.is_empty()));
    if recognised.len() <= MAX_FILES_DESCRIBED {
        let describe = |file: &&FileSummary| format!("{}: {}", file.name, file.tools.join(", "));
        rows.extend(recognised.iter().map(|file| Row { label: "read", text: describe(file) }));
    } else {
        let tools = Vec::from_iter(BTreeSet::from_iter(recognised.iter().flat_map(|file| file.tools.iter().copied())));
        rows.push(Row { label: "read", text: format!("{} files: {}", recognised.len(), tools.join(", ")) });
    }

    let mut by_cause: BTreeMap<(&'static str, &str), Vec<&str>> = BTreeMap::new();
    for file in files {
        let cause = match &file.error {
            Some(error) => ("failed", error.as_str()),
            None if file.tools.is_empty() => ("skipped", "not the output of a tool that advisor reads"),
            None => continue,
        };
        by_cause.entry(cause).or_default().push(&file.name);
    }
    for ((label, cause), names) in by_cause {
        let (shown, rest) = names.split_at(names.len().min(MAX_FILES_NAMED));
        let rest = if rest.is_empty() { String::new() } else { format!(" and {} more in --format json", rest.len()) };
        rows.push(Row { label, text: format!("{}{rest}: {cause}", shown.join(", ")) });
    }
}
