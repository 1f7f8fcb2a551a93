//! A capture as a source. A file that someone added to it counts as the node's, whatever the manifest says.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;

use super::{FORMAT, MANIFEST, Manifest, kept_log, normal};
use crate::fact::Cause;
use crate::source::{Answer, Liveness, Observation, Observed, Source, Stat};
use crate::text::{file_name, parent};

pub struct Replay<S> {
    manifest: Manifest,
    files: S,
}

impl<S: Source> Replay<S> {
    pub(super) fn new(manifest: Manifest, files: S) -> Self {
        Self { manifest, files }
    }

    /// `manifest` is the content of that file in `files`.
    pub fn open(manifest: &[u8], files: S) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let damaged = |cause: serde_json::Error| format!("its {} is damaged: {cause}", file_name(MANIFEST));
        match serde_json::from_slice::<Versioned>(manifest).map_err(damaged)?.format {
            ..=FORMAT => Ok(Self::new(serde_json::from_slice(manifest).map_err(damaged)?, files)),
            newer => Err(format!("it is a capture of format {newer}, which needs a newer advisor")),
        }
    }

    /// A question that was never asked has an answer only if a listing shows that the path is not there.
    fn recorded<T: Clone>(&self, table: &BTreeMap<String, Answer<T>>, path: &str) -> Answer<T> {
        let key = normal(path);
        table.get(&key).cloned().unwrap_or_else(|| match self.manifest.lists.get(parent(&key)) {
            _ if self.manifest.cut_lists.contains(parent(&key)) => Answer::unknown(Cause::NotCaptured, path),
            Some(Answer::Content(names)) if !names.iter().any(|name| name == file_name(&key)) => Answer::Absent,
            _ => Answer::unknown(Cause::NotCaptured, path),
        })
    }
}

impl<S: Source> Source for Replay<S> {
    fn read(&self, path: &str) -> Answer<Vec<u8>> {
        self.files.read(&normal(path)).content().map_or_else(
            || self.recorded(&self.manifest.reads, path).and_then(|()| Answer::unknown(Cause::NotCaptured, path)),
            Answer::Content,
        )
    }

    fn list(&self, path: &str) -> Answer<Vec<String>> {
        let mut present = self.files.list(&normal(path)).content().unwrap_or_default();
        // Such as the `._name` files that macOS adds to archives.
        present.retain(|name| !name.starts_with('.'));
        match self.recorded(&self.manifest.lists, path) {
            Answer::Content(mut names) => {
                let listed: HashSet<&String> = names.iter().collect();
                present.retain(|name| !listed.contains(name));
                names.extend(present);
                Answer::Content(names)
            }
            Answer::Absent if !present.is_empty() => Answer::Content(present),
            other => other,
        }
    }

    fn link(&self, path: &str) -> Answer<String> {
        self.recorded(&self.manifest.links, path)
    }

    fn links(&self, folder: &str) -> Answer<Vec<String>> {
        self.recorded(&self.manifest.links_in_folders, folder)
    }

    fn resolve(&self, path: &str) -> Answer<String> {
        match self.recorded(&self.manifest.resolved, path) {
            Answer::Absent => self.files.resolve(&normal(path)).content().map_or(Answer::Absent, Answer::Content),
            recorded => recorded,
        }
    }

    fn stat(&self, path: &str) -> Answer<Stat> {
        let recorded = self.recorded(&self.manifest.stats, path);
        let is_missing = match &recorded {
            Answer::Content(_) => false,
            Answer::Absent => true,
            Answer::Unknown(_) => !self.manifest.stats.contains_key(&normal(path)),
        };
        let present = is_missing.then(|| self.files.stat(&normal(path)).content()).flatten();
        present.map_or(recorded, Answer::Content)
    }

    fn observe(&self, what: &Observation) -> Answer<Observed> {
        let path = what.captured_as();
        match self.read(&path) {
            Answer::Content(text) => {
                Answer::Content(Observed { origin: what.origin(), text: String::from_utf8_lossy(&text).into() })
            }
            Answer::Unknown(gap) if self.manifest.reads.contains_key(&path) => Answer::Unknown(gap),
            _ => Answer::unknown(Cause::NotCaptured, what.origin()),
        }
    }

    fn keeps_log_lines(&self, text: &str) -> bool {
        // If the log could not be read, one that is there now was added whole.
        self.manifest.reads.contains_key(&Observation::KernelLog.captured_as())
            || kept_log::is_complete(self.manifest.log_texts.as_ref(), text)
    }

    fn is_excerpt(&self) -> bool {
        self.manifest.log_texts.is_some()
    }

    fn liveness(&self) -> Liveness {
        Liveness::Frozen
    }
}
