//! An entry of a rule's `reads`. The engine knows its form alone; src/reads/ checks and answers it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// Something that a rule reads beyond the facts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "lowercase", try_from = "Written")]
#[strum(serialize_all = "lowercase")]
#[schemars(!try_from)]
pub enum Read {
    /// A path under /sys.
    File(String),
    /// A sysctl's key, with dots or slashes.
    Sysctl(String),
    /// A kernel module's name.
    Module(String),
    /// A regular expression for messages in the kernel log.
    Log(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "one of `file`, `sysctl`, `module` and `log`, as in { module: ib_core }")]
struct Written {
    file: Option<String>,
    sysctl: Option<String>,
    module: Option<String>,
    log: Option<String>,
}

impl TryFrom<Written> for Read {
    type Error = &'static str;

    fn try_from(Written { file, sysctl, module, log }: Written) -> Result<Self, Self::Error> {
        match (file, sysctl, module, log) {
            (Some(path), None, None, None) => Ok(Self::File(path)),
            (None, Some(key), None, None) => Ok(Self::Sysctl(key)),
            (None, None, Some(name), None) => Ok(Self::Module(name)),
            (None, None, None, Some(pattern)) => Ok(Self::Log(pattern)),
            _ => Err("a read takes exactly one of `file`, `sysctl`, `module` and `log`, with a value"),
        }
    }
}

impl Read {
    /// The key that it is written with, such as `file`.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// The path, key, name or pattern, as the rule has it.
    pub fn written(&self) -> &str {
        let (Self::File(written) | Self::Sysctl(written) | Self::Module(written) | Self::Log(written)) = self;
        written
    }
}
