//! Reads all files of results, and gives each run its name.

use std::collections::HashMap;

use super::result_file::ResultFile;
use super::run::{LstTest, Measurement, Run, Tool};
use super::tools;
use crate::error::{Error, Result};
use crate::subjects::storage::gluster::Described;
use crate::text::file_name;

/// Each run is judged by every rule, and is a row of the report.
const MAX_RUNS: usize = 10_000;

/// All that was read from result files.
#[derive(Default)]
pub struct Results {
    pub runs: Vec<Run>,
    pub gluster_volumes: Vec<Described>,
    pub notes: Vec<String>,
}

impl Results {
    /// From each file's name and text. What cannot be read without a guess is an error.
    pub fn read(files: &[(String, String)]) -> Result<Self> {
        let mut results = Self::default();
        for (file, text) in files {
            let text = ResultFile::new(file, text);
            let mut found = tools::read(&text)?;
            let volumes = Described::from_command(file, text.all_lines());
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
        let lacks_tests = |run: &Run| run.tool == Tool::Lst && run.lst_tests.is_empty();
        let lacking_count = self.runs.iter().filter(|run| lacks_tests(run)).count();
        if lacking_count == 0 {
            return;
        }
        let mut sessions =
            Vec::from_iter(self.runs.extract_if(.., |run| run.measurements.is_empty()).map(|run| run.lst_tests));
        if sessions.len() != lacking_count {
            let mut together = Vec::new();
            LstTest::add_to(&mut together, sessions.into_iter().flatten());
            sessions = vec![together; lacking_count];
        }
        for (run, tests) in self.runs.iter_mut().filter(|run| lacks_tests(run)).zip(sessions) {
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
}
