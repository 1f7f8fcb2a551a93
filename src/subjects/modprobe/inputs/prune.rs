//! Removes from a capture the files in modprobe's folders that say nothing about a watched module, with their names.

use std::collections::BTreeSet;

use super::configuration::{has_suffix_that_is_read, is_configuration, says_anything};
use crate::source::Answer;
use crate::source::declared::Watchlist;
use crate::source::recording::Recording;
use crate::text::file_name;

pub fn forget_other_files(recording: &mut Recording, _: &Watchlist) {
    for (path, cause) in recording.failed_reads() {
        if is_configuration(&path) && !has_suffix_that_is_read(&path) {
            recording.replace_by_stand_in(&path, "name-left-out", Some(cause));
        }
    }
    let names = names_that_matter(recording);
    for folder in recording.folders_from_inside() {
        if is_configuration(&format!("{folder}/")) {
            recording.cut_listing(&folder, |recording, name| {
                names.contains(name) || !recording.names(&format!("{folder}/{name}")).is_empty()
            });
        }
    }
}

/// By name, since a file that says nothing may still mask one that does.
fn names_that_matter(recording: &Recording) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (path, kept) in &recording.files {
        if is_configuration(path) && says_anything(path, kept) {
            names.insert(file_name(path).to_owned());
        }
    }
    for (path, answer) in &recording.manifest.reads {
        if is_configuration(path) && *answer != Answer::Absent {
            names.insert(file_name(path).to_owned());
        }
    }
    names
}
