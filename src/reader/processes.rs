//! The node's processes by name, and the command lines of daemons.

use super::{Node, ProcessName, garbled, one_line};
use crate::fact::{Evidence, Fact, List};
use crate::text::file_name;

impl Node<'_> {
    pub fn processes(&self) -> &List<ProcessName> {
        self.processes.get_or_init(|| scan(self))
    }
}

fn scan(node: &Node) -> List<ProcessName> {
    let mut found: List<ProcessName> = List::default();
    let entries = node.names("/proc");
    let ids: Vec<&String> =
        found.needs(&entries).into_iter().flatten().filter(|name| name.parse::<u32>().is_ok()).collect();
    // Every node has a process 1, so a tree without any has left them out.
    if ids.is_empty() {
        found.needs(&node.stat("/proc/1"));
    }
    let names = node.parse_each(&Vec::from_iter(ids.iter().map(|id| format!("/proc/{id}/comm"))), one_line);
    for (id, name) in ids.into_iter().zip(names) {
        // sosreports have `status` but no `comm`.
        let name = name
            .or_on_any_gap(|| {
                labelled_value(node, &format!("/proc/{id}/status"), "Name:", |name| Some(name.to_owned()))
            })
            .or_else(|| name_from_command_line(node, id));
        // It may have exited since the listing.
        if name.get().is_some() || !node.exists(&format!("/proc/{id}")).holds(false) {
            found.add_gap(name.gap());
            found.items.push(ProcessName { id: id.clone(), name });
        }
    }
    found
}

/// For a capture that kept only the command line.
fn name_from_command_line(node: &Node, id: &str) -> Fact<String> {
    node.required_bytes(&format!("/proc/{id}/cmdline")).map(|bytes| {
        file_name(String::from_utf8_lossy(bytes).split(['\0', ' ', '\n']).next().unwrap_or_default()).to_owned()
    })
}

/// Parses a running daemon's arguments, without the program's name; `None` if there is no such process.
/// A node often runs one process for each port, and the result is unknown unless they agree.
///
/// Only root's processes count: the arguments name files to read, and any user can give a process any name.
pub fn daemon_arguments<T: Clone + PartialEq>(
    node: &Node,
    daemon: &str,
    parse: impl Fn(&[String]) -> T,
) -> Fact<Option<T>> {
    let all = node.processes();
    let named = all.items.iter().filter(|found| found.name.get().is_some_and(|name| name == daemon));
    let parsed = Fact::every(named.map(|ProcessName { id, .. }| {
        runs_as_root(node, id).assume_if_absent(true).uncited().and_then(|&is_root| match is_root {
            true => arguments(node, &format!("/proc/{id}/cmdline")).map(|words| Some(parse(words))),
            false => Fact::known(None),
        })
    }));
    parsed.and_then(|parsed| match &Vec::from_iter(parsed.iter().flatten())[..] {
        [] => all.gap.clone().map_or(Ok(None), Err).into(),
        [first, others @ ..] if others.iter().all(|other| other == first) => Fact::known(Some((*first).clone())),
        _ => Fact::undecided(format!("several {daemon} processes run, with different files or settings")),
    })
}

/// Goes by the real user id.
pub fn runs_as_root(node: &Node, id: &str) -> Fact<bool> {
    labelled_value(node, &format!("/proc/{id}/status"), "Uid:", |user| Some(user == "0"))
}

fn arguments(node: &Node, path: &str) -> Fact<Vec<String>> {
    node.required_bytes(path).and_then(|bytes| {
        let text = String::from_utf8_lossy(bytes);
        // A copy made with `ps` or an editor has spaces.
        let words: Vec<&str> =
            if text.contains('\0') { text.split_terminator('\0').collect() } else { text.split_whitespace().collect() };
        match words.split_first() {
            Some((_, rest)) if !text.contains(char::REPLACEMENT_CHARACTER) => {
                let arguments = rest.iter().map(|&word| word.to_owned()).collect();
                Fact::known(arguments).citing([Evidence::new(path, None, words.join(" "))])
            }
            _ => garbled(path, &text),
        }
    })
}

/// Parses the first word after `label` in a process's `status` or `limits`, and cites its line.
///
/// procfs's `Status` and `Limits` refuse a file that lacks any line, as those in captures and rule tests do.
/// `Status` also cuts a name at its first colon, and `Limits` panics on a short line.
pub fn labelled_value<T>(node: &Node, path: &str, label: &str, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
    node.required_text(path).and_then(|text| {
        let Some((number, line)) = (1..).zip(text.lines()).find(|(_, line)| line.starts_with(label)) else {
            return garbled(path, text);
        };
        let Some(value) = line[label.len()..].split_whitespace().next().and_then(parse) else {
            return garbled(path, text);
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        Fact::known(value).citing([Evidence::new(path, Some(number), words.join(" "))])
    })
}
