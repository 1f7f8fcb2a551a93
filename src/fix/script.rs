//! Writes the plan as a POSIX shell script. Whatever comes from the node is either quoted, or on one comment line.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::change::{Change, Guard, Key, Setting, Values};
use super::plan::{PlannedFix, plan};
use super::work::Work;
use crate::engine::Finding;
use crate::report::Report;
use crate::text::printable;

const WIDTH: usize = 116;
const AND: &str = " &&\n    ";

/// A script holds only the functions that it needs, so that there is less to read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Core,
    Live,
    Governor,
    DropIn,
    Modprobe,
    Profile,
    Netplan,
}

impl Part {
    fn text(self) -> &'static str {
        let file = match self {
            Self::Core => include_str!("sh/core.sh"),
            Self::Live => include_str!("sh/live.sh"),
            Self::Governor => include_str!("sh/governor.sh"),
            Self::DropIn => include_str!("sh/drop_in.sh"),
            Self::Modprobe => include_str!("sh/modprobe.sh"),
            Self::Profile => include_str!("sh/profile.sh"),
            Self::Netplan => include_str!("sh/netplan.sh"),
        };
        file.split_once("# ---\n").map_or(file, |(_, functions)| functions)
    }
}

/// Characters that a terminal would hide or obey are spelled out.
fn quoted(word: &str) -> String {
    let mut out = String::from("'");
    for character in word.chars().filter(|&character| character != '\0').map(String::from) {
        match character.as_str() {
            "'" => out.push_str(r"'\''"),
            "\n" => out.push_str(r#"'"$newline"'"#),
            plain if printable(plain) == plain => out.push_str(plain),
            hidden => {
                let octal = Vec::from_iter(hidden.bytes().map(|byte| format!("\\{byte:03o}")));
                let _ = write!(out, r#"'"$(printf '{}')"'"#, octal.concat());
            }
        }
    }
    out + "'"
}

fn call<'a>(function: &str, words: impl IntoIterator<Item = &'a str>) -> String {
    format!("{function} {}", Vec::from_iter(words.into_iter().map(quoted)).join(" "))
}

fn comment(out: &mut String, first: &str, text: &str) {
    let rest = format!("{}#", &first[..first.find('#').unwrap_or(0)]);
    let rest = format!("{rest:width$}", width = first.len());
    // A command stays on one line, to be copied.
    let width = if text.starts_with("Run: ") || text.starts_with("Measure: ") { usize::MAX } else { WIDTH };
    let options = textwrap::Options::new(width)
        .initial_indent(first)
        .subsequent_indent(&rest)
        .break_words(false)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    // shellcheck would take a comment that starts with its name for an order.
    let _ = writeln!(out, "{}", textwrap::fill(&printable(text).replace("shellcheck", "shell-check"), options));
}

fn title(finding: &Finding) -> String {
    format!("{}: {} ({})", finding.severity.name(), finding.summary, finding.rule)
}

fn with_values<'a>(first: &[&'a str], values: &'a Values) -> Vec<&'a str> {
    [first, &[&values.checked, &values.new]].concat()
}

fn with_key<'a>(key: &'a Key, values: &'a [String]) -> impl Iterator<Item = &'a str> {
    [&key.path, &key.section, key.name].into_iter().chain(values.iter().map(String::as_str))
}

fn guard_call(guard: &Guard) -> (Part, String) {
    match guard {
        Guard::Live { path, value } => (Part::Live, call("live_is", [path.as_str(), value])),
        Guard::Key { key, values } => (Part::Profile, call("key_is", with_key(key, values))),
        Guard::ModuleOption { module, parameter, values } => {
            (Part::Modprobe, call("option_is", with_values(&[module, parameter], values)))
        }
        Guard::NotSetSince { key, values, places } => {
            let in_place = |place| call("not_set_since", [place, key].into_iter().chain(values).map(String::as_str));
            (Part::DropIn, Vec::from_iter(places.iter().map(in_place)).join(AND))
        }
        Guard::Profile { path, id, interface } => {
            (Part::Profile, call("is_for", [path.as_str(), id, &interface.name, &interface.port_guid]))
        }
    }
}

/// The parts that it needs, the call that makes it, and the call that undoes it.
fn change_calls(change: &Change) -> (&'static [Part], [String; 2]) {
    match change {
        Change::Live { path, values } => {
            (&[Part::Live], ["set_live", "undo_live"].map(|function| call(function, with_values(&[path], values))))
        }
        Change::Governor { cpus, values } => {
            let cpus = Vec::from_iter(cpus.iter().map(u16::to_string)).join(" ");
            let each = |function| format!("each_governor {} {cpus}", call(function, with_values(&[], values)));
            let set = format!("{}{AND}mention_ondemand_service", each("set_live"));
            (&[Part::Live, Part::Governor], [set, each("undo_live")])
        }
        Change::DropIn { path, mode, lines } => {
            let lines = Vec::from_iter(lines.iter().map(|line| format!(" \\\n      {}", quoted(line))));
            let add = call("add_file", [path.as_str(), mode]) + &lines.concat();
            (&[Part::DropIn], [add, call("undo_file", [path.as_str()])])
        }
        Change::Key { key, value, interface } => {
            let words = || with_key(key, std::slice::from_ref(value));
            let undo = call("undo_key", words().chain([interface.name.as_str(), &interface.port_guid]));
            (&[Part::Profile], [call("set_key", words()), undo])
        }
    }
}

/// The bodies of `make_changes` and `undo_changes`.
#[derive(Default)]
struct Calls {
    make: String,
    /// In the order of the changes.
    undo: Vec<String>,
    parts: BTreeSet<Part>,
}

impl Calls {
    fn add(&mut self, setting: &Setting) {
        let (mut make, mut undo_saved, mut undo_live) = (Vec::new(), Vec::new(), Vec::new());
        for (part, call) in setting.guards.iter().map(guard_call) {
            self.parts.insert(part);
            make.push(call);
        }
        if setting.guards.iter().any(|guard| matches!(guard, Guard::Profile { id, .. } if !id.is_empty())) {
            self.parts.insert(Part::Netplan);
        }
        for change in &setting.changes {
            let (parts, [to_make, to_undo]) = change_calls(change);
            self.parts.extend(parts);
            make.push(to_make);
            if change.is_live() { &mut undo_live } else { &mut undo_saved }.push(to_undo);
        }
        let _ = writeln!(self.make, "  {}", make.join(AND));
        // What was edited since may depend on the changes before it, so those stay too.
        undo_saved.reverse();
        let lines = ["saved=''".into(), undo_saved.join(AND)].into_iter().chain(undo_live);
        self.undo.push(Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n  "));
    }
}

fn header(report: &Report, entries: &[PlannedFix], has_image: bool) -> String {
    let mut out = String::from("#!/bin/sh\n");
    let version = env!("CARGO_PKG_VERSION");
    comment(&mut out, "# ", &format!("Fixes for {}, from advisor {version}. Read it before you run it.", report.host));
    if entries.iter().any(|entry| !entry.work.settings.is_empty()) {
        out.push_str("#\n#   sh THIS_FILE           make the changes below, as root; safe to repeat\n");
        out.push_str("#   sh THIS_FILE --undo    take them back\n");
        if has_image {
            out.push_str("#   --image-only           change just the image, on any machine that has it\n");
        }
        out.push_str("#\n# Either way, a setting that someone has changed meanwhile is left alone.\n");
    }
    if entries.iter().any(|entry| !entry.work.steps.is_empty()) {
        out.push_str("#\n# Steps for a person. The script does none of these.\n");
    }
    for PlannedFix { finding, work: Work { steps, .. } } in entries.iter().filter(|entry| !entry.work.steps.is_empty())
    {
        out.push_str("#\n");
        comment(&mut out, "# ", &title(finding));
        steps.iter().for_each(|step| comment(&mut out, "#   - ", step));
    }
    if !report.unknown.is_empty() || report.unjudged.is_some() {
        out.push_str("#\n# Some rules could not be checked; `advisor check` says which, and why.\n");
    }
    out
}

/// `rules` narrows it to those rules' findings. `None` if there is something to change on a node that has no known name.
pub fn render(report: &Report, rules: &[String], image: Option<&str>) -> Option<String> {
    let entries = plan(report, rules);
    let header = header(report, &entries, image.is_some());
    let has_steps = entries.iter().any(|entry| !entry.work.steps.is_empty());
    let mut calls = Calls { parts: [Part::Core].into(), ..Calls::default() };
    for PlannedFix { finding, work: Work { settings, .. } } in
        entries.iter().filter(|entry| !entry.work.settings.is_empty())
    {
        calls.make.push('\n');
        comment(&mut calls.make, "  # ", &title(finding));
        comment(&mut calls.make, "  # ", &finding.why);
        comment(&mut calls.make, "  # The whole advice: ", &finding.fix.advice);
        settings.iter().for_each(|setting| calls.add(setting));
    }
    if calls.undo.is_empty() {
        let steps = if has_steps { " The steps for a person, at its top, remain." } else { "" };
        return Some(format!("{header}\necho 'There is nothing for this script to change.{steps}'\n"));
    }
    calls.undo.reverse();

    let (node, image) = (quoted(report.facts.host.name.get()?), quoted(image.unwrap_or_default()));
    let changes =
        format!("make_changes() {{{}}}\n\nundo_changes() {{\n  {}\n}}\n", calls.make, calls.undo.join("\n\n  "));
    // Two scripts share their records only if they make the same changes.
    let mut hasher = DefaultHasher::new();
    (&node, &image).hash(&mut hasher);
    changes.lines().filter(|line| !line.starts_with("  #")).for_each(|line| line.hash(&mut hasher));
    let needs_newline = [&node, &image, &changes].iter().any(|text| text.contains("\"$newline\""));
    Some(format!(
        "{header}\n# Quoted text is meant literally, and not every script uses every function.\n\
         # shellcheck disable=SC1003,SC1111,SC1112,SC2016,SC2034,SC2317,SC2329\n\
         {{\nset -u\n{}node={node}\nimage={image}\nname=fix-{:016x}\nsteps={}\n\n{changes}\n{}\nmain \"$@\"\n}}\n",
        if needs_newline { "newline='\n'\n" } else { "" },
        hasher.finish(),
        if has_steps { "yes" } else { "''" },
        Vec::from_iter(calls.parts.iter().map(|part| part.text())).join("\n"),
    ))
}
