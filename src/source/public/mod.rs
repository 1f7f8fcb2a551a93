//! A node as any of its users may read it, although we read it as root.

mod permissions;
mod remembered;

pub use permissions::Permissions;
pub use remembered::Remembered;

use super::answer::Answer;
use super::declared::{Observation, Signature};
use super::log::LogCoverage;
use super::questions::{Liveness, Observed, Source, Stat};
use crate::fact::Cause;
use crate::text::parent;

pub struct Public<'a> {
    pub source: &'a dyn Source,
    pub permissions: &'a Permissions<'a>,
}

pub fn withheld<T>(what: &str) -> Answer<T> {
    Answer::unknown(Cause::Hidden, format!("{what} (only root may read it)"))
}

/// That something is absent, or could not be read, quotes nothing.
fn only_if<T>(answer: Answer<T>, what: &str, is_public: impl FnOnce() -> bool) -> Answer<T> {
    answer.and_then(|content| if is_public() { Answer::Content(content) } else { withheld(what) })
}

impl Source for Public<'_> {
    fn read(&self, path: &str) -> Answer<Vec<u8>> {
        only_if(self.source.read(path), path, || self.permissions.anyone_reads(path))
    }

    fn list(&self, path: &str) -> Answer<Vec<String>> {
        only_if(self.source.list(path), path, || self.permissions.anyone_reads(path))
    }

    fn link(&self, path: &str) -> Answer<String> {
        only_if(self.source.link(path), path, || self.permissions.anyone_enters(parent(path)))
    }

    /// These are a process's open files, of which a report tells only whether one is an RDMA device.
    fn links(&self, folder: &str) -> Answer<Vec<String>> {
        self.source.links(folder)
    }

    fn resolve(&self, path: &str) -> Answer<String> {
        self.source.resolve(path)
    }

    fn stat(&self, path: &str) -> Answer<Stat> {
        self.source.stat(path)
    }

    fn observe(&self, what: &Observation<'static>) -> Answer<Observed> {
        only_if(self.source.observe(what), &what.origin(), || self.permissions.anyone_observes(what))
    }

    fn log_coverage(&self, signature: &Signature) -> LogCoverage {
        self.source.log_coverage(signature)
    }

    fn is_excerpt(&self) -> bool {
        self.source.is_excerpt()
    }

    fn liveness(&self) -> Liveness {
        self.source.liveness()
    }
}
