//! The parts of /sys that sos leaves out, while subjects rebuild them from the output of its commands.

use super::declared::{Command, Observation};
use super::memory::{Item, Memory};
use super::questions::Source;
use super::store::Store;

#[derive(Default)]
pub struct Rebuilt(pub(super) Memory);

impl Rebuilt {
    /// The first command to give a value is the one that counts.
    pub fn write(&mut self, path: &str, value: &str) {
        if self.0.get(path).is_none() && !value.is_empty() {
            self.0.insert(path, Item::File(format!("{value}\n").into()));
        }
    }

    pub fn add_link(&mut self, path: &str, target: String) {
        self.0.insert(path, Item::Link(target));
    }

    pub fn add_folder(&mut self, path: &str) {
        if self.0.get(path).is_none() {
            self.0.insert(path, Item::Folder);
        }
    }

    pub fn get(&self, path: &str) -> Option<&str> {
        match self.0.get(path)? {
            Item::File(content) => str::from_utf8(content).ok().map(str::trim_end),
            _ => None,
        }
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.0.names(folder).content().unwrap_or_default()
    }
}

/// What a sosreport has of a command; empty if it has nothing.
pub fn output(sosreport: &dyn Source, command: &'static Command, arguments: &[&str]) -> String {
    let observed = Observation::new(command, arguments).and_then(|what| sosreport.observe(&what).content());
    observed.map(|observed| with_plain_spaces(observed.text)).unwrap_or_default()
}

/// Output that was pasted into a mail or a web page has no-break spaces, in UTF-8 or in Latin-1.
pub fn with_plain_spaces(text: String) -> String {
    if text.is_ascii() { text } else { text.replace(['\u{fffd}', '\u{a0}'], " ") }
}

/// Whether a name from a command's output can be one part of a path. `ibstatus` complains of `*` if it finds none.
pub fn is_name(name: &str) -> bool {
    !name.is_empty() && !name.contains(['/', ' ', '*']) && !name.starts_with('.')
}
