//! Records what a check reads, and tells whether redaction changed what the record says.

use std::time::Duration;

use crate::check::{Check, Collected, Scope};
use crate::engine::Rule;
use crate::facts::Options;
use crate::inputs;
use crate::source::Source;
use crate::source::capture::{Capture, Recorder};

/// Everything that a check with these rules asks of a node, with the answers.
pub fn record(source: &dyn Source, rules: &[Rule], sample_period: Option<Duration>) -> Capture {
    let inputs = inputs::of(rules);
    let recorder = Recorder::new(source, &inputs, sample_period);
    Collected::read(&recorder, rules, &Options::default());
    recorder.finish()
}

/// By rule and severity alone, since subjects hold names and addresses.
pub fn have_same_findings(one: &Capture, other: &Capture, rules: &[Rule]) -> bool {
    let found = |capture: &Capture| {
        let findings = Check::run(Scope::Node, &capture.replay(), rules, &Options::default()).findings;
        Vec::from_iter(findings.into_iter().map(|finding| (finding.rule, finding.severity)))
    };
    found(one) == found(other)
}
