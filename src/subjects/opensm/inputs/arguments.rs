//! What a capture keeps of OpenSM's arguments.

use crate::source::declared::Watchlist;
use crate::source::filters::{daemon_arguments, each_line};

/// The long options that name one of its files or its routing engine.
const USED_OPTIONS: [&str; 4] = ["config", "Pconfig", "qos_policy_file", "routing_engine"];
const SHORT_FLAGS: &str = "QBANWIVzevoryx";

pub fn used_value(word: &str) -> Option<&str> {
    let option = word.strip_prefix('-')?;
    let long = option.strip_prefix('-').unwrap_or(option);
    let (name, value) = long.split_once('=').unwrap_or((long, ""));
    if name.len() > 1 && name != "qos" && USED_OPTIONS.iter().any(|known| known.starts_with(name)) {
        return Some(value);
    }
    option.trim_start_matches(|letter| SHORT_FLAGS.contains(letter)).strip_prefix(['F', 'P', 'Y', 'R'])
}

/// Those in the start script's settings.
pub fn saved(text: &str, watchlist: &Watchlist) -> String {
    each_line(text, |line| {
        let words = shlex::split(line.trim().strip_prefix("OPTIONS=")?)?.join(" ");
        let kept = daemon_arguments(["opensm"].into_iter().chain(words.split_whitespace()), watchlist);
        Some(format!("OPTIONS={}", shlex::try_quote(&kept[1..].join(" ")).ok()?))
    })
}
