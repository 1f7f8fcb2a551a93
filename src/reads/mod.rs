//! What a rule reads beyond the facts: a file under /sys, a sysctl, a module or the kernel log.

mod file;
mod log;
mod module;
mod refusals;

use std::collections::HashMap;

use minijinja::Value;
use minijinja::value::Serde;

use crate::engine::schema::{self, Type};
use crate::engine::{Read, Rule};
use crate::fact::Fact;
use crate::reader::Node;
use file::{FileFacts, Place};
use log::LogFacts;
use module::ModuleFacts;

/// The type of a read's answer, or why no rule may read that.
pub fn check(read: &Read) -> Result<Type, String> {
    let fields = match read {
        Read::File(path) => Place::of_file(path).check().map(|()| schema::of::<FileFacts>()),
        Read::Sysctl(key) => Place::of_sysctl(key).check().map(|()| schema::of::<FileFacts>()),
        Read::Module(name) => module::check(name).map(|()| schema::of::<ModuleFacts>()),
        Read::Log(pattern) => log::checked(pattern).map(|_| schema::of::<LogFacts>()),
    };
    fields.map(Type::Record).map_err(|cause| format!("`{}: {}` is refused: {cause}", read.kind(), read.written()))
}

/// Answers each read of these rules once. `kernel` is the running kernel's release.
pub fn collect(node: &Node, kernel: &Fact<String>, rules: &[Rule]) -> HashMap<Read, Value> {
    let mut answers = HashMap::new();
    for read in all(rules) {
        answers.entry(read.clone()).or_insert_with(|| match read {
            Read::File(path) => Serde(Place::of_file(path).read(node)).into(),
            Read::Sysctl(key) => Serde(Place::of_sysctl(key).read(node)).into(),
            Read::Module(name) => Serde(ModuleFacts::read(node, kernel, name)).into(),
            Read::Log(pattern) => Serde(LogFacts::read(node, pattern)).into(),
        });
    }
    answers
}

/// The files that these rules add to the inputs of a check.
pub fn files(rules: &[Rule]) -> Vec<String> {
    let file = |read: &Read| match read {
        Read::File(path) => Some(Place::of_file(path).path),
        Read::Sysctl(key) => Some(Place::of_sysctl(key).path),
        Read::Module(_) | Read::Log(_) => None,
    };
    all(rules).filter_map(file).collect()
}

/// The regular expressions that these rules look for in the kernel log.
pub fn log_patterns(rules: &[Rule]) -> Vec<String> {
    let pattern = |read: &Read| if let Read::Log(pattern) = read { log::checked(pattern).ok() } else { None };
    all(rules).filter_map(pattern).collect()
}

fn all(rules: &[Rule]) -> impl Iterator<Item = &Read> {
    rules.iter().flat_map(|rule| rule.reads.values())
}
