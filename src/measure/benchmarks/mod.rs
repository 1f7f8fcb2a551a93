//! Users' own benchmark results, and where in the stack they show the bandwidth to go.

pub mod benchmark;
mod comparison;
mod pasted;
mod paths;
pub mod run;
mod tools;

use super::ladder::{self, Ladder};
pub use run::{Layer, MIB, Measurement};

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::ladder::hardware::Hardware;
use super::probe::Probe;
use crate::error::{Error, Result};
use crate::fact::{Evidence, Fact, List};
use crate::subjects::hca::Card;
use crate::subjects::storage::gluster::Described;
use crate::subjects::storage::scsi::IserSession;
use crate::subjects::usage::port::Port;
use crate::text::file_name;
use benchmark::Benchmark;
use comparison::Comparison;
use pasted::Pasted;
use run::{GIGABIT, KIB, LstTest, Run, Tool};

/// Each is judged by every rule, and is a row of the report.
const MAX_RUNS: usize = 10_000;

/// All that was read from result files.
#[derive(Default)]
pub struct Results {
    runs: Vec<Run>,
    pub gluster_volumes: Vec<Described>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Judged {
    pub benchmark: List<Benchmark>,
    pub comparison: List<Comparison>,
    pub ladder: List<Ladder>,
    pub workload: Workload,
}

/// What the result files show that the user cares about.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Workload {
    /// Storage was measured with blocks of 16 KiB or less, so requests per second matter.
    pub has_small_io: bool,
}

impl Results {
    /// From each file's name and text. What cannot be read without a guess is an error.
    pub fn read(files: &[(String, String)]) -> Result<Self> {
        let mut results = Self::default();
        for (file, text) in files {
            let pasted = Pasted::new(file, text);
            let mut found = tools::read(&pasted)?;
            let volumes = Described::from_command(file, pasted.all_lines());
            found.runs.retain(|run| !run.measurements.is_empty() || !run.lst_tests.is_empty());
            if found.runs.is_empty() && volumes.is_empty() {
                let cause = if found.notes.is_empty() {
                    format!("holds no output of {}", tools::NAMES)
                } else {
                    format!("holds no usable result ({})", found.notes.join("; "))
                };
                return Err(Error::in_file(file, cause));
            }
            results.runs.extend(found.runs);
            if results.runs.len() > MAX_RUNS {
                return Err(Error::in_file(file, "the results hold more than 10,000 runs"));
            }
            results.gluster_volumes.extend(volumes);
            results.notes.extend(found.notes);
        }
        results.share_lst_tests();
        results.name_runs();
        Ok(results)
    }

    /// `add_test` lines without statistics of their own describe the statistics that have none: in order where there are
    /// as many sessions of each, or else all of them together.
    fn share_lst_tests(&mut self) {
        let is_bare = |run: &Run| run.tool == Tool::Lst && run.lst_tests.is_empty();
        let bare_count = self.runs.iter().filter(|run| is_bare(run)).count();
        if bare_count == 0 {
            return;
        }
        let mut sessions =
            Vec::from_iter(self.runs.extract_if(.., |run| run.measurements.is_empty()).map(|run| run.lst_tests));
        if sessions.len() != bare_count {
            let mut together = Vec::new();
            LstTest::add_to(&mut together, sessions.into_iter().flatten());
            sessions = vec![together; bare_count];
        }
        for (run, tests) in self.runs.iter_mut().filter(|run| is_bare(run)).zip(sessions) {
            run.lst_tests = tests;
        }
    }

    /// The shortest name that tells each run from the others.
    fn name_runs(&mut self) {
        let names = |run: &Run| {
            let (path, short) = (&run.start.path, file_name(&run.start.path));
            let detail = run
                .port
                .clone()
                .or(run.address.map(|address| format!("to {address}")))
                .or(run.transport.clone())
                .unwrap_or(run.title.clone());
            [
                short.to_owned(),
                format!("{short} {detail}"),
                path.clone(),
                format!("{short} {} {detail}", run.title),
                format!("{} {}", run.start.place(), run.title),
            ]
        };
        let all: Vec<[String; 5]> = self.runs.iter().map(names).collect();
        let mut counts: HashMap<(usize, &String), usize> = HashMap::new();
        for name in all.iter().flat_map(|names| names.iter().enumerate()) {
            *counts.entry(name).or_default() += 1;
        }
        for (run, own) in self.runs.iter_mut().zip(&all) {
            let is_unique = |level: &usize| counts.get(&(*level, &own[*level])) == Some(&1);
            run.name = own[(0..own.len()).find(is_unique).unwrap_or(own.len() - 1)].clone();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.gluster_volumes.is_empty()
    }

    pub fn measurements(&self) -> Vec<Measurement> {
        self.runs.iter().flat_map(|run| run.measurements.clone()).collect()
    }

    /// Gives each run against an address its port: that of the node's session there, or of perftest into that subnet.
    fn placed_runs(&self, sessions: &[IserSession]) -> Vec<Run> {
        let (mut by_address, mut by_subnet) = (HashMap::<_, BTreeSet<_>>::new(), HashMap::<_, BTreeSet<_>>::new());
        for (address, port) in sessions.iter().filter_map(|session| session.address.get().zip(session.port.get())) {
            by_address.entry(address).or_default().insert(port);
        }
        for (subnet, port) in self.runs.iter().filter_map(|run| run.subnet().zip(run.port.as_ref())) {
            by_subnet.entry(subnet).or_default().insert(port);
        }
        let only = |ports: &BTreeSet<&String>| ports.first().filter(|_| ports.len() == 1).map(|port| (*port).clone());
        let port_of = |run: &Run| {
            by_address.get(&run.address?.to_string()).and_then(only).or_else(|| only(by_subnet.get(&run.subnet()?)?))
        };
        self.runs.iter().map(|run| Run { port: run.port.clone().or_else(|| port_of(run)), ..run.clone() }).collect()
    }

    pub fn judge(
        &self,
        ports: &List<Port>,
        cards: &List<Card>,
        probes: &List<Probe>,
        sessions: &[IserSession],
    ) -> Judged {
        let runs = self.placed_runs(sessions);
        let with_probes: Vec<Run> = runs.iter().cloned().chain(probes.items.iter().flat_map(probe_runs)).collect();
        let tables = paths::by_table(&runs);
        let mut storage = runs.iter().filter(|run| run.layer == Layer::FileSystem).flat_map(|run| &run.measurements);
        Judged {
            workload: Workload {
                has_small_io: storage.any(|found| found.message_bytes.is_some_and(|bytes| bytes <= 16.0 * KIB)),
            },
            benchmark: List {
                items: runs.iter().map(|run| Benchmark::of(run, tables.get(&paths::table_of(run)))).collect(),
                gap: None,
            },
            comparison: List { items: comparison::comparisons(&self.runs), gap: None },
            ladder: List { items: ladder::ladders(&with_probes, &Hardware { ports, cards }), gap: None },
        }
    }
}

/// A probe's verbs and TCP figures as runs.
fn probe_runs(probe: &Probe) -> [Run; 2] {
    let run = |layer, figures: &[(&str, &Fact<f64>)]| {
        let evidence = |text: String| Evidence::new(&format!("advisor probe {}", probe.name), None, text);
        let mut run = Run {
            layer,
            name: if probe.peer.is_empty() { "probe".into() } else { format!("probe to {}", probe.peer) },
            port: Some(probe.name.clone()),
            is_loopback: probe.peer.is_empty(),
            ..Run::new(Tool::Probe, "probe", evidence(String::new()))
        };
        for (operation, gbps) in figures.iter().filter_map(|(operation, gbps)| Some((operation, gbps.get()?))) {
            let measurement = run.add(operation, Some(gbps * GIGABIT), evidence(format!("{operation} {gbps} Gb/s")));
            measurement.message_bytes = probe.message_bytes.get().map(|&bytes| bytes.into());
        }
        run
    };
    [
        run(Layer::Verbs, &[("write", &probe.write_gbps), ("read", &probe.read_gbps), ("send", &probe.send_gbps)]),
        run(Layer::StorageNetwork, &[("TCP", &probe.tcp_gbps)]),
    ]
}
