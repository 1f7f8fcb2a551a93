//! OpenSM's files where they are named on the command line, and not found on the node.

use std::path::Path;

use crate::error::{Error, Result};
use crate::fact::{Cause, Fact, Gap};
use crate::source::paths;
use crate::subjects::opensm::{Companion, File};
use crate::text::file_name;
use crate::user_file;

pub struct Given<'a> {
    conf_path: Option<&'a Path>,
    pub conf: Option<File>,
    partitions: Option<File>,
    policy: Option<File>,
}

impl<'a> Given<'a> {
    pub fn read(conf: Option<&'a Path>, partitions: Option<&Path>, policy: Option<&Path>) -> Result<Self> {
        Ok(Self {
            conf_path: conf,
            partitions: partitions.map(read).transpose()?,
            policy: policy.map(read).transpose()?,
            conf: conf.map(read_conf).transpose()?,
        })
    }

    /// The file that was named, or else the one beside opensm.conf. `None` leaves it to the node.
    pub fn companion(&self, which: Companion, wanted: &str) -> Option<Fact<Option<File>>> {
        match if which == Companion::Partitions { &self.partitions } else { &self.policy } {
            Some(file) => Some(Fact::known(Some(file.clone()))),
            None => self.conf_path.map(|conf| beside(conf, wanted)),
        }
    }
}

/// Not decoded as our own files are: what an editor did to the file matters to OpenSM.
fn read(path: &Path) -> Result<File> {
    let bytes = user_file::open(path)
        .and_then(|file| paths::read_wanted("", file))
        .map_err(|cause| Error::in_file(path, cause))?;
    File::decode(&path.display().to_string(), &bytes).into_value().map_err(|gap| Error::Other(gap.detail.to_string()))
}

/// Another file would pass for an opensm.conf that leaves everything at its default.
fn read_conf(path: &Path) -> Result<File> {
    let file = read(path)?;
    let lines: Vec<String> =
        file.lines(usize::MAX).map(|(_, line)| line).filter(|line| !line.trim().is_empty()).collect();
    let is_option = |line: &String| {
        let key = line.split(|c: char| c.is_whitespace() || c == '=').find(|word| !word.is_empty()).unwrap_or_default();
        let key = key.trim_start_matches('\u{feff}').to_lowercase();
        key == "qos"
            || key.contains('_') && !line.contains(';') && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    if !lines.is_empty() && !lines.iter().any(is_option) {
        return Err(Error::in_file(
            path,
            "holds no OpenSM option; give the other files with --partitions and --policy",
        ));
    }
    Ok(file)
}

/// A copy of the file that OpenSM looks for at `wanted`. Only in OpenSM's own folder does its absence prove anything.
fn beside(conf: &Path, wanted: &str) -> Fact<Option<File>> {
    let copy = conf.with_file_name(file_name(wanted));
    match copy.try_exists() {
        Ok(false) if copy == Path::new(wanted) => Fact::known(None),
        Ok(false) => Fact::unknown(Gap::new(Cause::NotCaptured, wanted)),
        _ => read(&copy).map(Some).map_err(|error| Gap::new(Cause::Garbled, error.to_string())).into(),
    }
}
