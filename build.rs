//! Embeds the built-in rules, their tests and the constructed nodes.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("rules.rs"), table("rules", "yaml")?)?;
    fs::write(out.join("rule_tests.rs"), table("testdata/rules", "yaml")?)?;
    fs::write(out.join("nodes.rs"), table("testdata/nodes", "node")?)?;
    Ok(())
}

/// Rust source for a slice of each file's name within `folder` and its text.
fn table(folder: &str, suffix: &str) -> Result<String> {
    let mut rows = String::new();
    for file in watched_files(folder, suffix)? {
        let name = file.strip_prefix(folder)?.with_extension("");
        rows += &format!("({name:?}, {:?}),", fs::read_to_string(&file)?);
    }
    Ok(format!("&[{rows}]"))
}

fn watched_files(folder: &str, suffix: &str) -> Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut files = Vec::new();
    collect(Path::new(folder), &mut files)?;
    files.retain(|file| file.extension().is_some_and(|found| found == suffix));
    files.sort();
    Ok(files)
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => collect(&path, files)?,
            path => files.push(path),
        }
    }
    Ok(())
}
