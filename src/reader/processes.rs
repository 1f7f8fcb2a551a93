//! The node's processes by name, and the command lines of daemons.

pub use super::ProcessName as Named;
use super::{Node, garbled, one_line};
use crate::fact::{Evidence, Fact, List};
use crate::text::file_name;

impl Node<'_> {
    pub fn processes(&self) -> &List<Named> {
        self.processes.get_or_init(|| scan(self))
    }
}

fn scan(node: &Node) -> List<Named> {
    let mut found: List<Named> = List::default();
    let entries = node.names("/proc");
    let ids: Vec<&String> =
        found.needs(&entries).into_iter().flatten().filter(|name| name.parse::<u32>().is_ok()).collect();
    if ids.is_empty() {
        found.needs(&node.stat("/proc/1"));
    }
    let names = node.parse_each(&Vec::from_iter(ids.iter().map(|id| format!("/proc/{id}/comm"))), one_line);
    for (id, name) in ids.into_iter().zip(names) {
        // sosreports have `status` but no `comm`.
        let name = name
            .or_on_any_gap(|| field(node, &format!("/proc/{id}/status"), "Name:", |name| Some(name.to_owned())))
            .or_else(|| program(node, id));
        // It may have exited since the listing.
        if name.get().is_some() || !node.exists(&format!("/proc/{id}")).holds(false) {
            found.add_gap(name.gap());
            found.items.push(Named { id: id.clone(), name });
        }
    }
    found
}

/// For a capture that kept only the command line.
fn program(node: &Node, id: &str) -> Fact<String> {
    node.required_bytes(&format!("/proc/{id}/cmdline")).map(|bytes| {
        file_name(String::from_utf8_lossy(bytes).split(['\0', ' ', '\n']).next().unwrap_or_default()).to_owned()
    })
}

/// What `parse` makes of a running daemon's arguments, without its own name; `None` if there is no such process.
/// There is often one for each port, and they must agree.
///
/// Only root's count: the arguments name files to read, and any user can give a process any name.
pub fn daemon_arguments<T: Clone + PartialEq>(
    node: &Node,
    daemon: &str,
    parse: impl Fn(&[String]) -> T,
) -> Fact<Option<T>> {
    let all = node.processes();
    let named = all.items.iter().filter(|found| found.name.get().is_some_and(|name| name == daemon));
    let each = named.map(|Named { id, .. }| {
        let is_roots = field(node, &format!("/proc/{id}/status"), "Uid:", |user| Some(user == "0"));
        is_roots.assume_if_absent(true).uncited().and_then(|&is_roots| match is_roots {
            true => arguments(node, &format!("/proc/{id}/cmdline")).map(|words| Some(parse(words))),
            false => Fact::known(None),
        })
    });
    Fact::every(each).and_then(|each| match &Vec::from_iter(each.iter().flatten())[..] {
        [] => all.gap.clone().map_or(Ok(None), Err).into(),
        [first, others @ ..] if others.iter().all(|other| other == first) => Fact::known(Some((*first).clone())),
        _ => Fact::undecided(format!("several {daemon} processes run, with different files or settings")),
    })
}

fn arguments(node: &Node, path: &str) -> Fact<Vec<String>> {
    node.required_bytes(path).and_then(|bytes| {
        let text = String::from_utf8_lossy(bytes);
        // A copy made with `ps` or an editor has spaces.
        let words: Vec<&str> =
            if text.contains('\0') { text.split_terminator('\0').collect() } else { text.split_whitespace().collect() };
        match words.split_first() {
            Some((_, rest)) if !text.contains(char::REPLACEMENT_CHARACTER) => Fact::known(
                rest.iter().map(|&word| word.to_owned()).collect(),
            )
            .citing([Evidence::new(path, None, words.join(" "))]),
            _ => garbled(path, &text),
        }
    })
}

/// The first word after `label`.
pub fn field<T>(node: &Node, path: &str, label: &str, parse: impl FnOnce(&str) -> Option<T>) -> Fact<T> {
    node.required_text(path).and_then(|text| {
        let found = (1..).zip(text.lines()).find(|(_, line)| line.starts_with(label));
        let parsed = found.and_then(|(number, line)| {
            let value = parse(line[label.len()..].split_whitespace().next()?)?;
            Some(Fact::known(value).citing([Evidence::new(
                path,
                Some(number),
                line.split_whitespace().collect::<Vec<_>>().join(" "),
            )]))
        });
        parsed.unwrap_or_else(|| garbled(path, text))
    })
}
