//! A rule's search of the kernel log.

use schemars::JsonSchema;
use serde::Serialize;

use crate::engine::pattern;
use crate::fact::{Evidence, Fact};
use crate::reader::Node;
use crate::reader::kernel_log::Logged;
use crate::source::declared::Signature;

const MAX_PATTERN_BYTES: usize = 1024;
/// The patterns of all rules are compiled together, and tried on every line.
const MAX_COMPILED_BYTES: usize = 256 << 10;

#[derive(Serialize, JsonSchema)]
pub struct LogFacts {
    /// How many messages in the kernel log match.
    count: Fact<usize>,
}

/// The pattern in the syntax of `regex`, or why it is refused.
pub fn checked(written: &str) -> Result<String, String> {
    if written.len() > MAX_PATTERN_BYTES {
        return Err("the pattern is longer than 1,024 bytes".into());
    }
    let regex = pattern::compile_within(written, MAX_COMPILED_BYTES)?;
    // An unset variable in a template gives such a pattern, and a capture would then keep the whole log.
    if regex.is_match("") {
        return Err("the pattern matches an empty message, so it may match every one".into());
    }
    Ok(regex.as_str().to_owned())
}

impl LogFacts {
    pub fn read(node: &Node, written: &str) -> Self {
        let count = match checked(written) {
            Ok(pattern) => node.logged_lines(&[Signature::regex(pattern)]).and_then(Logged::count),
            Err(cause) => Fact::undecided(cause),
        };
        let none = count.holds(0).then(|| Evidence::new("dmesg", None, format!("no message matches {written}")));
        Self { count: count.citing(none) }
    }
}
