//! What `--root` opens: archives, captures, sosreports and manifests.

use super::fixtures::{stored, write};
use super::renderings::check_renderings;
use crate::check::{Check, Scope};
use crate::facts::Options;
use crate::inputs;
use crate::report::Report;
use crate::source::constructed::Constructed;
use crate::source::{self, Answer};

/// Larger manifests are legal, but slow.
const MAX_FILES: usize = 2000;

pub fn archive_seeds() -> Vec<Vec<u8>> {
    let long_name = format!("/sys/{}mtu = 1\n/sys/a -> {0}", "devices/".repeat(20));
    let plain = Constructed::from_text(&long_name).pack();
    stored("testdata/seeds/archives").into_iter().chain([plain]).collect()
}

pub fn check_archive(input: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "archive", input);
    match inputs::open(Some(&file), &[]) {
        Ok(source) => {
            // The archive lies at that path on this machine, and must not be found there through itself.
            assert!(!matches!(source.read(file.to_str().unwrap()), Answer::Content(_)));
            check_renderings(&Report::from(Check::run(Scope::Node, &*source, &[], &Options::default())));
        }
        Err(error) => assert!(error.to_string().starts_with(file.to_str().unwrap()), "{error}"),
    }
}

pub fn manifest_seeds() -> Vec<Vec<u8>> {
    ["testdata/seeds/sosreport.node", "testdata/seeds/capture.node", "testdata/nodes/connectx3.node"]
        .into_iter()
        .flat_map(stored)
        .collect()
}

/// Packs the manifest's tree, which may be a sosreport or a capture, and checks the archive against it.
pub fn check_manifest(input: &[u8]) {
    let mut node = Constructed::default();
    if node.apply(&String::from_utf8_lossy(input), None).is_err() || node.paths().len() > MAX_FILES {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let Ok(source) = inputs::open(Some(&write(folder.path(), "archive", &node.pack())), &[]) else { return };
    check_renderings(&Report::from(Check::run(Scope::Node, &*source, &[], &Options::default())));

    let whole = node.clone().into_source();
    let is_plain = |path: &str| path.starts_with("/etc/") && !path.contains('\0') && !path.contains("/sys/");
    for (path, content) in node.files().filter(|(path, _)| is_plain(path) && inputs::is_read(path)) {
        if source::Source::read(&whole, &path) == Answer::Content(content.into()) {
            match source.read(&path) {
                Answer::Content(found) => assert!(content.starts_with(&found), "{path}"),
                // Only a capture's own record can hide a file that it holds.
                hidden => {
                    assert!(node.files().any(|(path, _)| path == source::capture::MANIFEST), "{path}: {hidden:?}")
                }
            }
        }
    }
}
