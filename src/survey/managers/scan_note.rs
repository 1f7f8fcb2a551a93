//! The lines that a scan adds to the tools' output, so that a saved scan tells all that a fresh one does.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use strum::{EnumString, IntoStaticStr};

use crate::fact::{Cause, Fact, Gap};
use crate::survey::guid::Guid;
use crate::survey::line::Line;

const RAN: &str = "advisor scan ran ";
const LOCAL_PORT: &str = "advisor scan ran on a host with the active port ";

#[derive(Clone, Debug)]
pub enum ScanNote {
    Failure(ToolFailure),
    LocalPort(LocalPort),
}

#[derive(Clone, Debug)]
pub struct ToolFailure {
    /// Without the choice of port, as in `saquery -s`.
    pub command: String,
    pub kind: FailureKind,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, EnumString, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FailureKind {
    Missing,
    // The program may not be run.
    Denied,
    // It could not open the InfiniBand port.
    NoPort,
    TimedOut,
    Failed,
}

impl FailureKind {
    pub fn remedy(self) -> &'static str {
        match self {
            Self::Missing => "Install infiniband-diags, or put its folder in PATH.",
            Self::Denied => "Run the scan as root, and see that the tools are executable.",
            Self::NoPort => {
                "Run the scan as root, with the module ib_umad loaded, on a host whose InfiniBand port has a link and is \
                 no virtual function. --port picks the port."
            }
            Self::TimedOut => {
                "Scan again with a larger --timeout; each tool gets half of the time that is left. A large fabric, or \
                 nodes that do not answer, take longer."
            }
            Self::Failed => "Run that command yourself, to see all that it says.",
        }
    }
}

/// An active InfiniBand port of the host that scanned.
#[derive(Clone, Debug, PartialEq)]
pub struct LocalPort {
    /// As in `mlx5_0/1`.
    pub name: String,
    pub guid: Guid,
}

impl ScanNote {
    /// Unknown if the line is damaged, or is from a later version.
    pub(super) fn read(line: &Line) -> Option<Fact<Self>> {
        let garbled = || Fact::unknown(Gap::new(Cause::Garbled, line.evidence().place()));
        line.text.starts_with(RAN).then(|| Self::parse(line.text).map_or_else(garbled, |note| line.shows(note)))
    }

    fn parse(text: &str) -> Option<Self> {
        if let Some(port) = text.strip_prefix(LOCAL_PORT) {
            let (name, guid) = port.split_once(' ')?;
            return Some(Self::LocalPort(LocalPort { name: name.into(), guid: Guid::parse(guid)? }));
        }
        let (command, outcome) = text.strip_prefix(RAN)?.split_once(": ")?;
        let (kind, detail) = outcome.split_once(": ")?;
        Some(Self::Failure(ToolFailure { command: command.into(), kind: kind.parse().ok()?, detail: detail.into() }))
    }
}

impl fmt::Display for ScanNote {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failure(ToolFailure { command, kind, detail }) => {
                write!(out, "{RAN}{command}: {}: {detail}", <&str>::from(kind))
            }
            Self::LocalPort(LocalPort { name, guid }) => write!(out, "{LOCAL_PORT}{name} {guid}"),
        }
    }
}
