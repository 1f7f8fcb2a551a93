//! The saved output of InfiniBand's tools, through a fabric's facts, its rules and each format.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::Timestamp;

use super::fixtures::stored;
use super::renderings::check_printable;
use crate::config::Config;
use crate::engine::Rules;
use crate::fabric::{FabricReport, Question, render};
use crate::report::{Layout, json_line};
use crate::survey::{SavedFile, Survey, SurveyReader};

static RULES: LazyLock<Rules> = LazyLock::new(|| Config::default().all_fabric_rules(&[]).unwrap());
static TOPOLOGY: LazyLock<Vec<u8>> = LazyLock::new(|| stored("testdata/fabric/faulty/ibnetdiscover.txt").concat());

#[derive(Clone, Copy)]
pub struct File<'a> {
    pub name: &'a str,
    pub content: &'a [u8],
    pub minute: i64,
}

pub fn survey(files: &[File]) -> Survey {
    let mut reader = SurveyReader::default();
    for &File { name, mut content, minute } in files {
        let modified = Timestamp::from_second(1_800_000_000 + minute * 60).ok();
        reader.add(SavedFile { name: name.into(), modified }, Ok(&mut content));
    }
    reader.finish()
}

pub fn report(files: &[File], question: &Question) -> FabricReport {
    FabricReport::of(survey(files), question, &RULES)
}

/// The servers of testdata/fabric.
pub fn about_servers() -> Question {
    Question { servers: ["oss01", "oss02", "oss03", "oss04"].map(String::from).into(), ..Question::default() }
}

/// Each rule with each of its subjects.
pub fn findings(report: &FabricReport) -> BTreeSet<(String, String)> {
    let mut found = BTreeSet::new();
    for finding in &report.outcomes.findings {
        found.extend(finding.subjects.iter().map(|subject| (finding.rule.clone(), subject.clone())));
    }
    found
}

/// The simulator's output, and the outputs in the rules' cases, which also hold what no simulator prints.
pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = BTreeSet::from_iter(stored("testdata/fabric/faulty"));
    for rule in RULES.iter() {
        let suite = stored(format!("testdata/rules/{}.yaml", rule.id)).concat();
        let suite: serde_yaml::Value = serde_yaml::from_slice(&suite).unwrap();
        for case in suite["cases"].as_sequence().unwrap() {
            let outputs = case["outputs"].as_sequence().into_iter().flatten();
            seeds.insert(outputs.flat_map(|output| output.as_str().unwrap().bytes().chain([b'\n'])).collect());
        }
    }
    seeds.into_iter().collect()
}

/// The input is judged against a sound topology as its baseline, and then together with it.
pub fn check(input: &[u8]) {
    let input = File { name: "input", content: input, minute: 1 };
    let topology = File { name: "topology", content: &TOPOLOGY, minute: 0 };
    let question = Question { path: Some(["cn0001", "oss04"].map(String::from)), ..about_servers() };
    let together = report(&[topology, input], &question);
    check_formats(&together);
    assert_eq!(findings(&report(&[input, topology], &question)), findings(&together), "the order of files matters");
    check_formats(&report(&[input], &Question { baseline: Some(survey(&[topology])), ..question }));
}

fn check_formats(report: &FabricReport) {
    check_printable(&render::text(report, Layout::new(Some(100))));
    assert_eq!(json_line(report).matches('\n').count(), 1);
    assert!(render::html(report).trim_end().ends_with("</html>"));
    let graph = render::dot(report);
    let quotes = graph.replace("\\\\", "").replace("\\\"", "").matches('"').count();
    assert!(quotes.is_multiple_of(2) && graph.trim_end().ends_with('}'), "{graph}");
}
