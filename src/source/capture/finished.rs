//! A capture that has just been made, to be redacted, replayed or packed.

use std::io;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::redact::{self, Origins};
use super::replay::{MANIFEST, Replay};
use crate::source::memory::{Item, Memory};
use crate::source::questions::Source;
use crate::source::recording::{Recording, normal};
use crate::source::tree::Tree;

const TOP_FOLDER: &str = "capture";

#[derive(Clone, Default)]
pub struct Capture {
    pub recording: Recording,
    pub(super) origins: Origins,
}

impl Capture {
    /// Takes paths, and the names of commands. A file that was left out is not named.
    pub fn note_private(&mut self, sources: Vec<String>) {
        let Recording { manifest, files } = &mut self.recording;
        let is_held = |path: &str| files.contains_key(path) || manifest.lists.contains_key(path);
        let is_file = |source: &str| source.starts_with('/') && !source.starts_with("/dev/");
        manifest.private = sources.into_iter().filter(|source| !is_file(source) || is_held(&normal(source))).collect();
    }

    /// `None` if the system has no random numbers for a key. The key is kept nowhere.
    pub fn try_redacted(&self) -> Option<Self> {
        Some(Self { recording: redact::redacted(&self.recording, &self.origins)?, origins: self.origins.clone() })
    }

    #[cfg(any(test, fuzzing))]
    pub fn redacted(&self) -> Self {
        self.try_redacted().unwrap_or_default()
    }

    /// As a .tar.gz.
    pub fn pack(&self) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        let manifest = serde_json::to_vec_pretty(&self.recording.manifest)?;
        let files = self.recording.files.iter().map(|(path, content)| (path.as_str(), content));
        for (path, content) in [(MANIFEST, &manifest)].into_iter().chain(files) {
            let mut header = tar::Header::new_gnu();
            header.set_size(content.len() as u64);
            header.set_mode(0o644);
            header.set_mtime(self.recording.manifest.unix_seconds);
            header.set_uid(0);
            header.set_gid(0);
            archive.append_data(&mut header, format!("{TOP_FOLDER}{path}"), content.as_slice())?;
        }
        archive.into_inner()?.finish()
    }

    pub fn file_count(&self) -> usize {
        self.recording.files.len()
    }

    pub fn replay(&self) -> impl Source + use<> {
        let mut memory = Memory::default();
        self.recording.files.iter().for_each(|(path, content)| memory.insert(path, Item::File(content.clone())));
        Replay::new(self.recording.manifest.clone(), Tree::complete(memory))
    }
}
