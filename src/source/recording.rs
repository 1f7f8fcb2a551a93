//! The content of a capture: the files, at the paths by which they were asked for, and a manifest of every other answer.
//! What is in neither was never asked, so a later release does not take it for absent.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::questions::Stat;
use crate::fact::Cause;
use crate::text::parent;

/// Stands for a name or a value that a capture does not keep.
pub const LEFT_OUT: &str = "left-out";

/// Fields may be added, never removed or changed.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub format: u32,
    pub made_by: String,
    pub unix_seconds: u64,
    pub is_redacted: bool,
    /// Those that gave no content.
    pub reads: BTreeMap<String, Answer<()>>,
    pub lists: BTreeMap<String, Answer<Vec<String>>>,
    pub links: BTreeMap<String, Answer<String>>,
    pub links_in_folders: BTreeMap<String, Answer<Vec<String>>>,
    pub resolved: BTreeMap<String, Answer<String>>,
    pub stats: BTreeMap<String, Answer<Stat>>,
    /// Folders whose listing lacks the names that were of no use.
    pub cut_lists: BTreeSet<String>,
    /// Every line of the kernel log that contains one of these was kept. Captures up to 0.3.0 lack it.
    pub log_texts: Option<BTreeSet<String>>,
    /// Likewise for regular expressions, each with the positions of its lines among those kept. The key is a digest,
    /// since a site's pattern may name its hosts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub log_patterns: BTreeMap<String, Vec<usize>>,
    /// A filter or redaction changed words in the log, so that those patterns may no longer find their lines.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_log_reworded: bool,
    /// In the service's history, the files, folders and commands that not everyone could read at the time.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub private: BTreeSet<String>,
}

#[derive(Clone, Default)]
pub struct Recording {
    pub manifest: Manifest,
    pub files: BTreeMap<String, Vec<u8>>,
}

/// One spelling for each path, which cannot climb out of the archive.
pub fn normal(path: &str) -> String {
    let mut names = Vec::new();
    for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
        if name == ".." {
            names.pop();
        } else {
            names.push(name);
        }
    }
    format!("/{}", names.join("/"))
}

impl Recording {
    /// Empty if the folder was not listed.
    pub fn names(&self, folder: &str) -> &[String] {
        match self.manifest.lists.get(folder) {
            Some(Answer::Content(names)) => names,
            _ => &[],
        }
    }

    /// Whether the check asked anything about the path.
    pub fn is_used(&self, path: &str) -> bool {
        let manifest = &self.manifest;
        self.files.contains_key(path)
            || manifest.reads.contains_key(path)
            || manifest.links.contains_key(path)
            || manifest.stats.contains_key(path)
            || manifest.lists.contains_key(path)
    }

    /// The files that could not be read, and why. A file that is masked by a link to /dev/null is not among them.
    pub fn failed_reads(&self) -> Vec<(String, Cause)> {
        let mut failed = Vec::new();
        for (path, answer) in &self.manifest.reads {
            let link = self.manifest.links.get(path);
            let is_masked = matches!(link, Some(Answer::Content(target)) if target.ends_with("/dev/null"));
            match answer {
                Answer::Unknown(gap) if !is_masked => failed.push((path.clone(), gap.cause)),
                _ => {}
            }
        }
        failed
    }

    pub fn forget(&mut self, path: &str) {
        let manifest = &mut self.manifest;
        self.files.remove(path);
        manifest.reads.remove(path);
        manifest.lists.remove(path);
        manifest.cut_lists.remove(path);
        manifest.links.remove(path);
        manifest.resolved.remove(path);
        manifest.stats.remove(path);
    }

    /// Forgets a file. A check must still see that its folder had such files, so one named `stand_in` takes the place
    /// of all. That one is empty, or cannot be read for the cause in `failure`.
    pub fn replace_by_stand_in(&mut self, path: &str, stand_in: &str, failure: Option<Cause>) {
        self.forget(path);
        let new_path = format!("{}/{stand_in}", parent(path));
        if self.is_used(&new_path) {
            return;
        }
        if let Some(cause) = failure {
            self.manifest.reads.insert(new_path.clone(), Answer::unknown(cause, new_path));
        } else {
            self.files.insert(new_path, "#\n".into());
        }
        if let Some(Answer::Content(names)) = self.manifest.lists.get_mut(parent(path)) {
            names.retain(|listed| listed != stand_in);
            names.push(stand_in.to_owned());
        }
    }

    /// The listed folders, each after those in it.
    pub fn folders_from_inside(&self) -> Vec<String> {
        self.manifest.lists.keys().rev().cloned().collect()
    }

    /// Forgets the entries of a folder whose names do not matter, and says whether there were any.
    pub fn cut_listing(&mut self, folder: &str, matters: impl Fn(&Self, &str) -> bool) -> bool {
        let (kept, others): (Vec<_>, Vec<_>) = self.names(folder).iter().cloned().partition(|name| matters(self, name));
        if others.is_empty() {
            return false;
        }
        others.iter().for_each(|name| self.forget(&format!("{folder}/{name}")));
        self.manifest.lists.insert(folder.to_owned(), Answer::Content(kept));
        self.manifest.cut_lists.insert(folder.to_owned());
        true
    }
}
