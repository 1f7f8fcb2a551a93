//! Sorts the lines of mlxlink and ethtool into one record for each port.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::json::Document;
use super::origin::{Surroundings, is_name};
use super::reading::Optics;
use super::record::{Field, Record};
use super::{ethtool, mlxlink};
use crate::fact::{Cause, Gap};
use crate::survey::line::{Line, Parser, SavedFile};
use crate::survey::topology::Topology;
use crate::text::{excerpt, natural_order};

const MAX_RECORDS: usize = 50_000;

/// clush and pdsh mix the lines of several hosts, so whatever is open is kept by the prefix of its lines.
#[derive(Default)]
pub struct OpticsParser {
    records: Vec<Record>,
    /// An index into `records`.
    open: BTreeMap<String, usize>,
    documents: BTreeMap<String, (Document, Arc<SavedFile>)>,
    surroundings: Surroundings,
}

impl Parser for OpticsParser {
    fn read(&mut self, line: &Line) -> Option<&'static str> {
        let is_field = |name: &str| mlxlink::is_field(name) || name == ethtool::IDENTIFIER;
        let prefixed = line.text.split_once(": ").filter(|(host, _)| is_name(host) && !is_field(host));
        let (prefix, text) = prefixed.map_or(("", line.text), |(host, text)| (host, text.trim_start()));
        if Document::starts(text) || (Document::continues(text) && self.documents.contains_key(prefix)) {
            return self.read_json(line, prefix, text);
        }
        let tool = self.read_text(line, prefix, text);
        if tool.is_none() && self.surroundings.note(prefix, text, line.number) {
            self.open.remove(prefix);
            self.close_document(prefix);
        }
        tool
    }

    fn end_file(&mut self) {
        while let Some(prefix) = self.documents.keys().next().cloned() {
            self.close_document(&prefix);
        }
        self.open.clear();
        self.surroundings = Surroundings::default();
    }

    fn refusal(&self) -> Option<String> {
        (self.records.len() + self.documents.len() > MAX_RECORDS)
            .then(|| format!("more than {MAX_RECORDS} ports in the output of mlxlink and ethtool"))
    }
}

impl OpticsParser {
    fn start(&mut self, prefix: &str, file: &Arc<SavedFile>, line: usize) -> &mut Record {
        let (origin, at) = (self.surroundings.take(prefix), self.records.len());
        self.open.insert(prefix.into(), at);
        self.records.push(Record { origin, file: file.clone(), line, fields: Vec::new(), failure: None });
        &mut self.records[at]
    }

    fn read_text(&mut self, line: &Line, prefix: &str, text: &str) -> Option<&'static str> {
        let open = self.open.get(prefix).copied();
        if text.starts_with("-E-") && self.surroundings.is_after_mlxlink && open.is_none() {
            let cause = format!("mlxlink says {:?} at {}", excerpt(text, 200), line.evidence().place());
            self.start(prefix, line.file, line.number).failure = Some(Gap::new(Cause::Refused, cause));
            self.open.remove(prefix);
            return Some(mlxlink::TOOL);
        }
        let (name, value) = text.split_once(':').map_or((text, ""), |(name, value)| (name.trim(), value.trim()));
        let record = open.map(|at| &self.records[at]);
        let is_in_ethtool = record.is_some_and(|record| record.field(ethtool::IDENTIFIER).is_some());
        let (tool, starts) = if ethtool::starts(name, value) {
            (ethtool::TOOL, true)
        } else if mlxlink::SECTIONS.contains(&text) || mlxlink::is_own_field(name) {
            let is_repeated = record.is_none_or(|record| record.field(name).is_some());
            (mlxlink::TOOL, is_repeated || is_in_ethtool || text == mlxlink::SECTIONS[0])
        } else if is_in_ethtool && ethtool::is_field(name, value) {
            (ethtool::TOOL, false)
        } else if record.is_some() && !is_in_ethtool && mlxlink::is_field(name) {
            (mlxlink::TOOL, false)
        } else {
            return None;
        };
        let record = match open.filter(|_| !starts) {
            Some(at) => &mut self.records[at],
            None => self.start(prefix, line.file, line.number),
        };
        record.add(Field::new(name, value, line.file, line.number));
        Some(tool)
    }

    /// The first lines could be any JSON, so they are gathered without being claimed.
    fn read_json(&mut self, line: &Line, prefix: &str, text: &str) -> Option<&'static str> {
        let (document, _) =
            self.documents.entry(prefix.into()).or_insert_with(|| (Document::default(), line.file.clone()));
        document.add(line, text);
        let tool = document.is_from_mlxlink().then_some(mlxlink::TOOL);
        if document.has_ended() {
            self.close_document(prefix);
        }
        tool
    }

    fn close_document(&mut self, prefix: &str) {
        let Some((document, file)) = self.documents.remove(prefix) else { return };
        if document.is_from_mlxlink() {
            let record = self.start(prefix, &file, document.first_line());
            match document.fields(&file) {
                Ok(fields) => record.fields = fields,
                Err(gap) => record.failure = Some(gap),
            }
            self.open.remove(prefix);
        }
    }

    /// Several runs on one port make one reading, in which the latest value of each field counts.
    pub fn finish(mut self, topology: &Topology) -> Optics {
        let mut first_lines = BTreeMap::<String, Vec<usize>>::new();
        for record in &self.records {
            first_lines.entry(record.file.name.clone()).or_default().push(record.line);
        }
        self.records
            .sort_by(|a, b| (b.file.modified, &b.file.name, b.line).cmp(&(a.file.modified, &a.file.name, a.line)));
        let mut by_name = BTreeMap::<String, Record>::new();
        for record in self.records {
            let lines = first_lines.get(&record.file.name);
            let name = name_of(&record, lines.is_some_and(|lines| lines.first() == lines.last()));
            if let Some(later) = by_name.get_mut(&name) {
                record.fields.into_iter().for_each(|field| later.add(field));
            } else {
                by_name.insert(name, record);
            }
        }
        let mut readings = Vec::new();
        for (name, record) in by_name {
            let mut reading = mlxlink::reading(&record, name, record.origin.find(topology));
            if record.field(ethtool::IDENTIFIER).is_some() && reading.measures.is_err() {
                (reading.measures, reading.flags) = (ethtool::measures(&record), Ok(ethtool::flags(&record)));
            }
            readings.push(reading);
        }
        readings.sort_by(|a, b| natural_order(&a.name, &b.name));
        Optics { readings }
    }
}

/// A device without a host may be that of another host the next time, so its outputs are kept apart.
fn name_of(record: &Record, is_alone_in_file: bool) -> String {
    let (origin, file) = (&record.origin, &record.file.name);
    let place = if is_alone_in_file { file.clone() } else { format!("{file}:{}", record.line) };
    match (origin.name(), &origin.host) {
        (Some(name), host) if host.is_some() || origin.lid().is_some() => name,
        (Some(name), _) => format!("{name} in {place}"),
        (None, Some(host)) => format!("{host}'s port in {place}"),
        (None, None) => format!("the port in {place}"),
    }
}
