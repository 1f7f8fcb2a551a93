//! Whether a capture still says what it did before it was redacted.

use crate::engine::Rules;
use crate::error::Result;
use crate::facts::Options;
use crate::report::Report;
use crate::source::capture::Capture;

/// By rule and severity alone, since subjects hold names and addresses.
pub fn have_same_findings(one: &Capture, other: &Capture) -> Result<bool> {
    let rules = Rules::load(&[])?;
    let found = |capture: &Capture| {
        let findings = Report::of(&capture.replay(), &rules, &Options::default()).findings;
        Vec::from_iter(findings.into_iter().map(|finding| (finding.rule, finding.severity)))
    };
    Ok(found(one) == found(other))
}
