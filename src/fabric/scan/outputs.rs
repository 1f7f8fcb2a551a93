//! The files of a scan: in the folder of `--save`, or else without names.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::tool::Finished;
use crate::error::{Error, Result};
use crate::survey::managers::ScanNote;
use crate::survey::{SavedFile, SurveyReader};

/// The fields that hold keys. No tool prints them with our arguments, but a vendor's build might.
const KEY_FIELDS: [&str; 5] = ["sm_key", "sa_key", "m_key", "mkey", "qkey"];

pub struct Outputs {
    folder: Option<PathBuf>,
    /// In the order in which the folder would be read.
    files: BTreeMap<&'static str, File>,
}

impl Outputs {
    /// The folder must be new or empty: nothing is overwritten, and two scans are never mixed.
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        if let Some(folder) = folder {
            let prepare = || {
                DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
                if fs::read_dir(folder)?.next().is_some() {
                    return Err(io::Error::other("it is not empty; give --save a new folder"));
                }
                tempfile::tempfile_in(folder).map(drop)
            };
            prepare().map_err(|cause| Error::in_file(folder, cause))?;
        }
        Ok(Self { folder: folder.map(Path::to_owned), files: BTreeMap::new() })
    }

    fn shown_name(&self, name: &str) -> String {
        self.folder.as_ref().map_or_else(|| format!("scan:{name}"), |folder| folder.join(name).display().to_string())
    }

    pub fn append(&mut self, name: &'static str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let append = || {
            let file = match (self.files.remove(name), &self.folder) {
                (Some(file), _) => file,
                (None, None) => tempfile::tempfile()?,
                (None, Some(folder)) => {
                    File::options().read(true).write(true).create_new(true).mode(0o600).open(folder.join(name))?
                }
            };
            let mut file = BufWriter::new(file);
            file.seek(io::SeekFrom::End(0))?;
            write(&mut file)?;
            self.files.insert(name, file.into_inner()?);
            io::Result::Ok(())
        };
        append().map_err(|cause| Error::in_file(self.shown_name(name), cause))
    }

    /// `heading` is whole lines.
    pub fn add_run(&mut self, name: &'static str, heading: &str, run: &Finished) -> Result<()> {
        let is_empty = |file: &File| file.metadata().is_ok_and(|metadata| metadata.len() == 0);
        if run.failure.is_none() && is_empty(&run.stdout) {
            return Ok(());
        }
        self.append(name, |file| {
            file.write_all(heading.as_bytes())?;
            if let Some(failure) = &run.failure {
                writeln!(file, "{}", ScanNote::Failure(failure.clone()))?;
            }
            copy_lines(&run.stderr, file, run.failure.is_some())?;
            copy_lines(&run.stdout, file, run.failure.is_some())
        })
    }

    /// Gives the reader those files whose names are wanted.
    pub fn read(&self, reader: &mut SurveyReader, is_wanted: impl Fn(&str) -> bool) {
        for (name, mut file) in self.files.iter().filter(|(name, _)| is_wanted(name)) {
            let modified = file.metadata().and_then(|metadata| metadata.modified()).ok();
            let saved = SavedFile { name: self.shown_name(name), modified: modified.and_then(|at| at.try_into().ok()) };
            match file.rewind() {
                Ok(()) => reader.add(saved, Ok(&mut file)),
                Err(cause) => reader.add(saved, Err(cause)),
            }
        }
    }

    /// So that the same command can be tried again.
    pub fn discard(&self) {
        for file in self.folder.iter().flat_map(|folder| self.files.keys().map(|name| folder.join(name))) {
            let _ = fs::remove_file(file);
        }
    }
}

/// Half a line could pass for a whole one with another number, so that of a tool that was cut short is dropped.
fn copy_lines(from: &File, to: &mut dyn Write, may_be_cut: bool) -> io::Result<()> {
    let (mut from, mut line) = (BufReader::new(from), Vec::new());
    while from.read_until(b'\n', &mut line)? > 0 {
        let is_whole = line.pop_if(|last| *last == b'\n').is_some() || !may_be_cut;
        let starts_with = |field: &&str| {
            line.trim_ascii_start().get(..field.len()).is_some_and(|start| start.eq_ignore_ascii_case(field.as_bytes()))
        };
        if is_whole && !KEY_FIELDS.iter().any(starts_with) {
            to.write_all(&line)?;
            to.write_all(b"\n")?;
        }
        line.clear();
    }
    Ok(())
}
