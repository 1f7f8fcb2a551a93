//! A constructed command with an argument: run by the reader, through a capture, and from a sosreport.

use std::fs;
use std::process;

use crate::inputs;
use crate::reader::Node;
use crate::source::capture::Recorder;
use crate::source::constructed::Constructed;
use crate::source::declared::{Command, InSosreport, Keep, Observation, OnLiveNode, Program, Rerun};
use crate::source::filters::without_other_lines;
use crate::source::live::reader::{self, Request};
use crate::source::{self, Answer, InputSet, Inputs, Liveness, Observed, Source, Stat};

/// It notes each run beside itself.
const STAND_IN: &str = r#"#!/bin/sh
echo "$#: $*" >> "$0.runs"
echo "rings of $2: 1024"
echo "serial: hunter2"
"#;

struct Subject {
    folder: tempfile::TempDir,
    command: &'static Command,
    inputs: InputSet,
}

impl Subject {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap().to_owned();
        // A program written by this process could still be open for writing in a child that another test is forking.
        fs::write(format!("{path}/source"), STAND_IN).unwrap();
        let installed = process::Command::new("install").args(["source", "stand-in"]).current_dir(&path).status();
        assert!(installed.unwrap().success());
        let program =
            Program { needs_root: false, needs_module: None, folder: Some(path.leak()), rerun: Rerun::EveryCheck };
        let commands: &'static [Command] = Vec::leak(vec![Command {
            line: "stand-in -g {interface}",
            live: OnLiveNode::Run(program),
            capture_name: Some("stand-in-g-{interface}.txt"),
            sosreport: InSosreport::Files(&["networking/stand-in_-g_{interface}"]),
            keep: Keep::text("the rings", |text, _| without_other_lines(text, |line| line.starts_with("rings"))),
        }]);
        let own: &'static Inputs = Box::leak(Box::new(Inputs { subject: "Constructed", commands, ..Inputs::NONE }));
        let inputs = InputSet::new([inputs::of(&[]).subjects, vec![own]].concat());
        Self { folder, command: &commands[0], inputs }
    }

    /// What a collector would do: the first line of the output for each interface.
    fn collect(&self, source: &dyn Source) -> Vec<Option<String>> {
        let node = Node::new(source, self.inputs.clone());
        node.required_line("/proc/sys/kernel/hostname");
        let first_line = |name: &String| {
            node.output_for(self.command, &[name]).get().map(|seen| seen.text.lines().next().unwrap().to_owned())
        };
        node.names("/sys/class/net").get().unwrap().iter().map(first_line).collect()
    }

    fn runs(&self) -> String {
        fs::read_to_string(self.folder.path().join("stand-in.runs")).unwrap_or_default()
    }
}

/// Constructed files, with commands answered as the reader process answers them. A test binary cannot be that process.
struct WithReader<'a>(&'a dyn Source, &'a InputSet);

impl Source for WithReader<'_> {
    fn observe(&self, what: &Observation<'static>) -> Answer<Observed> {
        let mut sent = Vec::new();
        reader::send(&mut sent, &Request::observe(what)).unwrap();
        let Request::Observe { line, arguments, .. } = reader::receive(&mut &sent[..]).unwrap() else { panic!() };
        reader::observe_declared(self.1, &line, &arguments).map(|text| Observed::new(what, text.as_bytes()))
    }

    fn read(&self, path: &str) -> Answer<Vec<u8>> {
        self.0.read(path)
    }

    fn list(&self, path: &str) -> Answer<Vec<String>> {
        self.0.list(path)
    }

    fn link(&self, path: &str) -> Answer<String> {
        self.0.link(path)
    }

    fn resolve(&self, path: &str) -> Answer<String> {
        self.0.resolve(path)
    }

    fn stat(&self, path: &str) -> Answer<Stat> {
        self.0.stat(path)
    }

    fn liveness(&self) -> Liveness {
        Liveness::Live
    }
}

fn rings(interface: &str) -> Option<String> {
    Some(format!("rings of {interface}: 1024"))
}

#[test]
fn a_program_is_run_for_each_plain_name_and_its_capture_is_renamed_with_the_interface() {
    let subject = Subject::new();
    let files = Constructed::from_text("/proc/sys/kernel/hostname = zeus01\n/sys/class/net/{-r,ib0,zeus01-ib}/mtu = 1");
    let files = files.into_source();
    let live = WithReader(&files, &subject.inputs);
    let recorder = Recorder::new(&live, &subject.inputs, None);
    let expected = [None, rings("ib0"), rings("zeus01-ib")];
    assert_eq!(subject.collect(&recorder), expected);
    assert_eq!(subject.runs(), "2: -g ib0\n2: -g zeus01-ib\n");

    let capture = recorder.finish();
    assert_eq!(capture.recording.files["/cmd/stand-in-g-ib0.txt"], b"rings of ib0: 1024\n");
    let file = subject.folder.path().join("capture.tar.gz");
    fs::write(&file, capture.pack().unwrap()).unwrap();
    assert_eq!(subject.collect(&*source::open(Some(&file), &subject.inputs).unwrap()), expected);

    let redacted = capture.redacted();
    assert_eq!(subject.collect(&redacted.replay()), [None, rings("hosta00-ib"), rings("ib0")]);
    assert!(redacted.recording.files.keys().all(|path| !path.contains("zeus")));
}

#[test]
fn the_reader_runs_only_declared_commands_with_plain_names() {
    let subject = Subject::new();
    for (line, argument) in [(subject.command.line, "--reset"), (subject.command.line, "a b"), ("stand-in {a}", "ib0")]
    {
        assert!(matches!(reader::observe_declared(&subject.inputs, line, &[argument.into()]), Answer::Unknown(_)));
    }
    assert_eq!(subject.runs(), "");
}

#[test]
fn a_sosreport_has_the_output_under_the_interfaces_name() {
    let subject = Subject::new();
    let sosreport = Constructed::from_text(
        "/top/sys/class/net/{ib0,ib1}/mtu = 1\n/top/sos_commands/networking/stand-in_-g_ib0 = rings of ib0: 1024",
    );
    let file = subject.folder.path().join("sosreport.tar");
    fs::write(&file, sosreport.pack()).unwrap();
    assert_eq!(subject.collect(&*source::open(Some(&file), &subject.inputs).unwrap()), [rings("ib0"), None]);
    assert_eq!(subject.runs(), "");
}
