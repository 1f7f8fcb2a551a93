//! The rules, nodes and files that the fuzz targets start from.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::check::load_rules;
use crate::engine::Rules;
use crate::source::Source;
use crate::source::constructed::Constructed;

pub static RULES: LazyLock<Rules> = LazyLock::new(|| load_rules(&[]).unwrap());

pub fn write(folder: &Path, name: &str, content: &[u8]) -> PathBuf {
    let file = folder.join(name);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, content).unwrap();
    file
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The content of a file of the repository, or of each file below a folder, in order of name.
pub fn stored(path: impl AsRef<Path>) -> Vec<Vec<u8>> {
    let path = repository("").join(path);
    let Ok(entries) = fs::read_dir(&path) else { return vec![fs::read(path).unwrap()] };
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.into_iter().flat_map(stored).collect()
}

pub fn built_in(name: &str) -> impl Source + use<> {
    Constructed::from_text(&format!("use {name}")).into_source()
}
