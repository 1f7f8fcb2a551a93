//! tuned's active profiles.

use std::collections::HashSet;

use crate::fact::Fact;
use crate::reader::Node;

/// The active profiles, then those that they include. Only profiles in /etc are followed.
pub fn profiles(node: &Node) -> Fact<Vec<String>> {
    node.text_or_empty("/etc/tuned/active_profile").and_then(|active| {
        let mut profiles = Vec::from_iter(names_in(active));
        let mut seen: HashSet<String> = profiles.iter().cloned().collect();
        let mut next = 0;
        while let Some(profile) = profiles.get(next).cloned() {
            for folder in ["/etc/tuned", "/etc/tuned/profiles"] {
                let conf =
                    node.text_or_empty(&format!("{folder}/{profile}/tuned.conf")).assume_if_absent(String::new());
                let Some(conf) = conf.get() else { return conf.map(|_| Vec::new()) };
                profiles.extend(included_by(conf).filter(|name| seen.insert(name.clone())));
            }
            next += 1;
        }
        Fact::known(profiles)
    })
}

fn included_by(conf: &str) -> impl Iterator<Item = String> {
    let settings = conf.lines().filter_map(|line| line.split_once('='));
    settings.filter(|(key, _)| key.trim() == "include").flat_map(|(_, names)| names_in(names))
}

/// A name becomes part of a path, so one that could lead to another folder is skipped.
fn names_in(text: &str) -> impl Iterator<Item = String> {
    text.split([' ', ',', '\n', '\r']).filter(|name| !name.is_empty() && !name.contains(['/', '.'])).map(str::to_owned)
}
