//! The terms in which a subject declares what it reads, and what a capture keeps of it.

mod signature;

pub use super::Observation as Command;
pub use signature::Signature;

pub struct NamedFile;

#[derive(Clone, Default)]
pub struct Watchlist;

impl Watchlist {
    pub fn has_module(&self, module: &str) -> bool {
        super::scope::is_watched_module(module)
    }

    pub fn has_mount_kind(&self, kind: &str) -> bool {
        super::scope::MOUNT_KINDS.contains(&kind)
    }

    pub fn mount_options<'a>(&self, options: &'a str) -> impl Iterator<Item = &'a str> {
        super::scope::mount_options(options)
    }
}
