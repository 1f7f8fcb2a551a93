//! The steps of a scan, in their order.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, thread};

use jiff::Timestamp;
use nix::unistd::geteuid;

use super::host::{self, HostPort};
use super::outputs::Outputs;
use super::port::ScanPort;
use super::tool::{self, Tool};
use crate::error::{Error, Result};
use crate::reader::Node;
use crate::source::progress::Task;
use crate::survey::SurveyReader;
use crate::survey::managers::{FailureKind, ManagerState, Managers, ScanNote, ToolFailure, copy_known_lines};
use crate::text::listed;

const MANAGER_LIST: &str = "saquery-managers.txt";
const MANAGERS: &str = "sminfo.txt";
const MAX_MANAGERS: usize = 64;
/// The end of a larger log is read.
const MAX_LOG_BYTES: u64 = 256 << 20;

pub struct ScanOptions<'a> {
    pub port: Option<&'a ScanPort>,
    /// From the start of one reading of the counters to that of the next.
    pub sample_period: Duration,
    /// For the whole scan, apart from its wait for the second reading.
    pub timeout: Duration,
    pub save: Option<&'a Path>,
}

/// Adds all that it read to `reader`. `show` is given each step's name, and what it returns is dropped at the step's end.
pub fn scan<Shown>(
    options: &ScanOptions,
    node: &Node,
    show: impl Fn(&str) -> Shown,
    reader: &mut SurveyReader,
) -> Result<()> {
    let ports = host::ports(node);
    options.port.map_or(Ok(()), |port| check_port(port, &ports))?;
    let (outputs, deadline) = (Outputs::new(options.save)?, Instant::now() + options.timeout);
    let mut scan = Scan { options, show, outputs, deadline, failures: Vec::new(), has_output: false };
    scan.run_tools()?;
    if !scan.has_output {
        scan.outputs.discard();
        return Err(nothing_read(&scan.failures, &ports));
    }
    scan.add_host(node, &ports)?;
    scan.outputs.read(reader, |_| true);
    Ok(())
}

struct Scan<'a, Show> {
    options: &'a ScanOptions<'a>,
    show: Show,
    outputs: Outputs,
    deadline: Instant,
    failures: Vec<ToolFailure>,
    has_output: bool,
}

impl<Shown, Show: Fn(&str) -> Shown> Scan<'_, Show> {
    fn run_tools(&mut self) -> Result<()> {
        self.run(Tool::Topology, "ibnetdiscover.txt")?;
        self.run(Tool::States, "iblinkinfo.txt")?;
        let first_reading = Instant::now();
        let has_counters = self.run(Tool::Counters, "ibqueryerrors-1.txt")?;
        self.run(Tool::Routes, "dump_fts.txt")?;
        self.run(Tool::Groups, "saquery-groups.txt")?;
        self.run(Tool::ManagerList, MANAGER_LIST)?;
        self.ask_managers()?;
        if has_counters {
            let rest = self.options.sample_period.saturating_sub(first_reading.elapsed());
            let waiting = Task::sampling(Duration::from_secs_f64(rest.as_secs_f64().ceil()));
            thread::sleep(rest);
            drop(waiting);
            self.deadline += rest;
            self.run(Tool::Counters, "ibqueryerrors-2.txt")?;
        }
        // Two masters, or none, may be a handover that is over by now.
        if self.managers().managers.iter().filter(|manager| manager.state == ManagerState::Master).count() != 1 {
            self.ask_managers()?;
        }
        Ok(())
    }

    /// Says whether it succeeded.
    fn run(&mut self, tool: Tool, file: &'static str) -> Result<bool> {
        let _shown = (self.show)(&format!("scanning the fabric with {}", tool.label()));
        let heading = if tool == Tool::Counters { format!("# saved {:.0}\n", Timestamp::now()) } else { String::new() };
        // Half of the time that is left, so that one tool that hangs does not cost the others theirs.
        let timeout = self.deadline.saturating_duration_since(Instant::now()) / 2;
        let finished = tool::run(tool, self.options.port, timeout);
        let finished = finished.map_err(|cause| Error::in_file(env::temp_dir(), cause))?;
        self.outputs.add_run(file, &heading, &finished)?;
        let has_printed = finished.stdout.metadata().is_ok_and(|metadata| metadata.len() > 0);
        let is_cut = |failure: &ToolFailure| failure.kind == FailureKind::TimedOut;
        self.has_output |= has_printed && finished.failure.as_ref().is_none_or(is_cut);
        let has_succeeded = finished.failure.is_none();
        self.failures.extend(finished.failure);
        Ok(has_succeeded)
    }

    /// The master's own records leave out a manager with another key, so each is asked itself.
    fn ask_managers(&mut self) -> Result<()> {
        let lids = BTreeSet::from_iter(self.managers().lists.into_iter().flat_map(|list| list.lids));
        let mut queries = Vec::from_iter(lids.into_iter().take(MAX_MANAGERS).map(Tool::ManagerAt));
        if queries.is_empty() {
            queries.push(Tool::Master);
        }
        for query in queries {
            // Whatever kept sminfo from running or ending would do so for each manager.
            let has_stalled =
                |failure: &ToolFailure| failure.command.starts_with("sminfo") && failure.kind != FailureKind::Failed;
            if !self.failures.iter().any(has_stalled) {
                self.run(query, MANAGERS)?;
            }
        }
        Ok(())
    }

    fn managers(&self) -> Managers {
        let mut reader = SurveyReader::default();
        self.outputs.read(&mut reader, |name| [MANAGER_LIST, MANAGERS].contains(&name));
        reader.finish().managers
    }

    fn add_host(&mut self, node: &Node, ports: &[HostPort]) -> Result<()> {
        let managers = self.managers().managers;
        let mut files = Vec::new();
        for HostPort { port, .. } in ports.iter().filter(|port| port.is_active) {
            self.outputs.append("host.txt", |file| writeln!(file, "{}", ScanNote::LocalPort(port.clone())))?;
            if managers.iter().any(|found| found.guid == port.guid && found.state == ManagerState::Master) {
                files.extend(host::manager_files(node, port));
            }
        }
        // Its content tells which is the log. One that cannot be read is like one on another host: the report asks for it.
        match files.iter().filter_map(|file| self.known_lines(file).ok()).find(|lines| !lines.is_empty()) {
            Some(lines) => self.outputs.append("opensm.log", |file| file.write_all(&lines)),
            None => Ok(()),
        }
    }

    fn known_lines(&self, log: &str) -> io::Result<Vec<u8>> {
        let _shown = (self.show)(&format!("reading {log}"));
        let (metadata, mut lines) = (fs::metadata(log)?, Vec::new());
        if metadata.is_file() {
            let mut file = File::open(log)?;
            file.seek(io::SeekFrom::Start(metadata.len().saturating_sub(MAX_LOG_BYTES)))?;
            copy_known_lines(&mut file.take(MAX_LOG_BYTES), &mut lines)?;
        }
        Ok(lines)
    }
}

fn check_port(wanted: &ScanPort, ports: &[HostPort]) -> Result<()> {
    let names = Vec::from_iter(ports.iter().map(|found| &found.port.name));
    if names.is_empty() || names.contains(&&wanted.to_string()) {
        return Ok(());
    }
    Err(Error::Other(format!("--port: {wanted} is no InfiniBand port of this host, which has {}", listed(&names))))
}

fn nothing_read(failures: &[ToolFailure], ports: &[HostPort]) -> Error {
    let Some(ToolFailure { command, kind, detail }) = failures.first() else {
        return Error::Other("the scan read nothing".into());
    };
    let remedy = match kind {
        FailureKind::Missing | FailureKind::NoPort if ports.is_empty() => {
            "This host shows no InfiniBand port. Scan as root on one that has, with infiniband-diags installed. RoCE \
             and Omni-Path cannot be scanned."
        }
        FailureKind::NoPort if !geteuid().is_root() => "Run the scan as root.",
        _ => kind.remedy(),
    };
    Error::Other(format!("the scan read nothing: {command}: {detail}. {remedy}"))
}
