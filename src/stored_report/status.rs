//! What the status of a stored report means, for `diff` and `fleet` alike.

use serde_json::Value;

use crate::changes::table::item_fact;
use crate::engine::Severity;
use crate::text::json::items;

fn is_word(status: &str, word: &str) -> bool {
    status.trim().eq_ignore_ascii_case(word)
}

/// Whether the check read enough to speak for the whole node.
pub fn was_judged(status: &str, unjudged: Option<&str>, facts: &Value) -> bool {
    // Some reports of 0.3.0 say `ok` although the state of a link could not be read.
    let is_unread_link = |port| item_fact(port, "port.state").is_null() && item_fact(port, "port.is_link") != false;
    let has_unread_link = items(&facts["port"]).any(is_unread_link);
    unjudged.is_none() && !is_word(status, "unknown") && !has_unread_link
}

/// The status, where it is worse than all the findings that are `shown`: some were then taken out.
pub fn worst_missing(status: &str, shown: impl Iterator<Item = Severity>) -> Option<Severity> {
    let (status, shown) = (Severity::ALL.into_iter().find(|severity| is_word(status, severity.name())), shown.max());
    status.filter(|&status| Some(status) > shown)
}
