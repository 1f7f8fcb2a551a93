//! The saved output of the simulated fabrics in testdata/fabric, and ways to run `advisor fabric` on it.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{Output, advisor, repository};

/// The path of a folder or file, as in `faulty/ibnetdiscover.txt`.
pub fn saved(name: &str) -> String {
    repository().join("testdata/fabric").join(name).display().to_string()
}

pub fn saved_text(name: &str) -> String {
    fs::read_to_string(saved(name)).unwrap()
}

pub fn fabric(arguments: &[&str]) -> Output {
    advisor(&[&["fabric"], arguments].concat())
}

pub fn report(arguments: &[&str]) -> Value {
    fabric(&[arguments, &["--format", "json"]].concat()).json()
}

/// Files that a test writes.
pub struct Files(TempDir);

impl Files {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Gives the file's path.
    pub fn add(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, content).unwrap();
        path.display().to_string()
    }
}
