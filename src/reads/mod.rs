//! What a rule reads beyond the facts: a file under /sys, a sysctl, a module or the kernel log.

mod file;
mod log;
mod module;
mod refusals;

use std::collections::{BTreeSet, HashMap};

use minijinja::Value;
use minijinja::value::Serde;

use crate::engine::schema::{self, Type};
use crate::engine::{Read, Rule};
use crate::fact::Fact;
use crate::reader::Node;
use crate::source::log::KERNEL_LOG_NAME;
use crate::text::file_name;
use file::{FileFacts, Place};
use log::LogFacts;
use module::ModuleFacts;

/// The type of a read's answer, or why no rule may read that.
pub fn check(read: &Read) -> Result<Type, String> {
    // No file or message of the kernel has one, so the rule would find nothing and say so.
    if let Some(odd) = read.written().chars().find(|c| !c.is_ascii()) {
        return Err(format!("it holds U+{:04X}, as text from a web page may; type it in ASCII", u32::from(odd)));
    }
    // An archive is read once, before the items are known, and its files are picked by their names.
    if path_pattern(read).is_some_and(|path| file_name(&path).contains('*')) && !read.placeholders().is_empty() {
        return Err("`{{ }}` can stand only in the names of folders".into());
    }
    if matches!(read, Read::Module(text) | Read::Log(text) if text.contains("{{") && text.contains("}}")) {
        return Err("`{{ }}` works only in `file` and `sysctl`, for the name of a folder".into());
    }
    let fields = match read.with_name("name") {
        Read::File(path) => Place::of_file(&path).check().map(|()| schema::of::<FileFacts>()),
        Read::Sysctl(key) => Place::of_sysctl(&key).check().map(|()| schema::of::<FileFacts>()),
        Read::Module(name) => module::check(&name).map(|()| schema::of::<ModuleFacts>()),
        Read::Log(pattern) => log::checked(&pattern).map(|_| schema::of::<LogFacts>()),
    };
    fields.map(Type::Record)
}

/// Answers each read once. `kernel` is the running kernel's release.
pub fn collect(node: &Node, kernel: &Fact<String>, reads: Vec<Read>) -> HashMap<Read, Value> {
    let mut answers = HashMap::new();
    for read in reads {
        answers.entry(read).or_insert_with_key(|read| match read {
            Read::File(path) => Serde(Place::of_file(path).read(node)).into(),
            Read::Sysctl(key) => Serde(Place::of_sysctl(key).read(node)).into(),
            Read::Module(name) => Serde(ModuleFacts::read(node, kernel, name)).into(),
            Read::Log(pattern) => Serde(LogFacts::read(node, pattern)).into(),
        });
    }
    answers
}

/// The files that these rules add to the inputs of a check. A folder's name has `*` where a rule fills in a fact.
pub fn files(rules: &[Rule]) -> Vec<String> {
    all(rules).filter_map(path_pattern).collect()
}

fn path_pattern(read: &Read) -> Option<String> {
    match read.with_name("*") {
        Read::File(path) => Some(Place::of_file(&path).path),
        Read::Sysctl(key) => Some(Place::of_sysctl(&key).path),
        Read::Module(_) | Read::Log(_) => None,
    }
}

/// The regular expressions that these rules look for in the kernel log.
pub fn log_patterns(rules: &[Rule]) -> Vec<String> {
    let pattern = |read: &Read| if let Read::Log(pattern) = read { log::checked(pattern).ok() } else { None };
    all(rules).filter_map(pattern).collect()
}

/// What these rules add to a capture, in words for someone who reviews it.
pub fn added_to_capture(rules: &[Rule]) -> BTreeSet<String> {
    let describe = |read: &Read| match read {
        Read::Log(pattern) => Some(format!("the lines of /cmd/{KERNEL_LOG_NAME} that match `{pattern}`")),
        _ => path_pattern(read),
    };
    all(rules).filter_map(describe).collect()
}

fn all(rules: &[Rule]) -> impl Iterator<Item = &Read> {
    rules.iter().flat_map(|rule| rule.reads.values())
}
