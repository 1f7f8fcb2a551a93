//! Streams OpenSM's logs, and joins the files of each manager.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use super::log_event::Event;
use super::log_line::{LogLine, LogTime, YEAR, syslog_time};
use super::run::Run;
use crate::survey::guid::Guid;
use crate::survey::line::Line;

/// rsyslog's stand-in for a line break within a message.
const SYSLOG_BREAK: &str = "#012";

#[derive(Default)]
pub struct LogParser {
    /// Those of this file, by host.
    open: BTreeMap<String, Run>,
    /// That of the last line, which a line without a time continues.
    host: Option<String>,
    ended: Vec<(String, Run)>,
    /// The time of the last line of another program in the same syslog.
    syslog_time: Option<LogTime>,
    records: usize,
}

impl LogParser {
    pub fn read(&mut self, line: &Line) -> Option<&'static str> {
        if let Some(LogLine { host, time, message }) = LogLine::parse(line.text) {
            if self.host.as_deref() != Some(host) {
                self.host = Some(host.into());
                self.records += usize::from(!self.open.contains_key(host));
                self.open.entry(host.into()).or_default();
            }
            self.syslog_time = None;
            let run = self.open.get_mut(host)?;
            run.last_time = time.or(run.last_time);
            let mut parts = message.split(SYSLOG_BREAK);
            let first = parts.next().and_then(Event::parse);
            first.into_iter().chain(parts.filter_map(Event::continuation)).for_each(|event| self.add(event, line));
        } else if let Some(event) = self.host.as_ref().and_then(|_| Event::continuation(line.text)) {
            self.add(event, line);
        } else {
            if self.host.as_ref().is_some_and(|host| !host.is_empty()) {
                self.syslog_time = syslog_time(line.text).or(self.syslog_time);
            }
            return None;
        }
        Some("opensm")
    }

    fn add(&mut self, event: Event, line: &Line) {
        let Some(run) = self.host.as_ref().and_then(|host| self.open.get_mut(host)) else { return };
        let before = run.records();
        run.add(event, line);
        self.records = self.records + run.records() - before;
    }

    pub fn end_file(&mut self) {
        self.host = None;
        let syslog_time = self.syslog_time.take();
        for (host, mut run) in mem::take(&mut self.open) {
            run.last_time = syslog_time.or(run.last_time);
            run.end();
            self.ended.push((host, run));
        }
    }

    pub fn records(&self) -> usize {
        self.records
    }

    /// One run for each manager, the one whose log ends last at the end.
    pub fn finish(mut self) -> Vec<Run> {
        let times = || self.ended.iter().filter_map(|(_, run)| run.last_time);
        let spans_new_year = times().max().zip(times().min()).is_some_and(|(last, first)| last - first > YEAR / 2);
        let in_order = |time| if spans_new_year && time < YEAR / 2 { time + YEAR } else { time };
        self.ended.sort_by_key(|(host, run)| (run.last_time.map(in_order), run.port, host.clone()));

        let mut ports = BTreeMap::<String, BTreeSet<Guid>>::new();
        for (host, run) in &self.ended {
            ports.entry(host.clone()).or_default().extend(run.port);
        }
        let mut latest = BTreeMap::new();
        for (order, (host, mut run)) in self.ended.into_iter().enumerate() {
            // Only the first file of a run names its port.
            let only_port = ports.get(&host).filter(|ports| ports.len() == 1).and_then(|ports| ports.first().copied());
            let manager = (host, run.port.or(only_port));
            if let Some((_, earlier)) = latest.remove(&manager) {
                run.follow(earlier);
            }
            latest.insert(manager, (order, run));
        }
        BTreeMap::from_iter(latest.into_values()).into_values().collect()
    }
}
