//! An entry of a rule's `reads`. The engine knows its form alone; src/reads/ checks and answers it.

use std::convert::Infallible;
use std::fmt;

use minijinja::Value;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{sysctl, view};
use crate::fact::Gap;

/// Something that a rule reads beyond the facts.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
#[serde(deny_unknown_fields)]
struct Written {
    file: Option<String>,
    sysctl: Option<String>,
    module: Option<String>,
    log: Option<String>,
}

impl<'de> Deserialize<'de> for Read {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(OneKey)
    }
}

/// Only an error from within a visitor gets the line of its own entry.
struct OneKey;

impl<'de> Visitor<'de> for OneKey {
    type Value = Read;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("one of `file`, `sysctl`, `module` and `log`, as in { module: ib_core }")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Read, A::Error> {
        let Written { file, sysctl, module, log } = Written::deserialize(MapAccessDeserializer::new(map))?;
        match (file, sysctl, module, log) {
            (Some(path), None, None, None) => Ok(Read::File(path)),
            (None, Some(key), None, None) => Ok(Read::Sysctl(key)),
            (None, None, Some(name), None) => Ok(Read::Module(name)),
            (None, None, None, Some(pattern)) => Ok(Read::Log(pattern)),
            _ => {
                Err(de::Error::custom("a read takes exactly one of `file`, `sysctl`, `module` and `log`, with a value"))
            }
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

    /// The facts that a path or key names in `{{ }}`, such as `ipoib.name`.
    pub fn placeholders(&self) -> Vec<String> {
        let mut facts = Vec::new();
        let Ok(_) = self.filled::<Infallible>(|fact| {
            facts.push(fact.to_owned());
            Ok(String::new())
        });
        facts
    }

    /// With `name` in the place of each placeholder.
    pub fn with_name(&self, name: &str) -> Self {
        let Ok(read) = self.filled::<Infallible>(|_| Ok(name.to_owned()));
        read
    }

    /// With the facts of the item of `each` filled in.
    pub(super) fn for_item(&self, item: Option<&Value>) -> Result<Self, Gap> {
        self.filled(|fact| {
            // The first name is that of the list.
            let name = view::fact_at(&item.cloned().unwrap_or_default(), fact.split('.').skip(1))?.to_string();
            if name.contains('/') || matches!(name.as_str(), "" | "." | "..") {
                return Err(Gap::undecided(format!("`{fact}` is {name:?}, which is no folder's name")));
            }
            Ok(name)
        })
    }

    fn filled<E>(&self, mut value_of: impl FnMut(&str) -> Result<String, E>) -> Result<Self, E> {
        let (Self::File(written) | Self::Sysctl(written)) = self else { return Ok(self.clone()) };
        let is_dotted = matches!(self, Self::Sysctl(key) if !sysctl::is_path(key));
        let (mut filled, mut rest) = (String::new(), written.as_str());
        while let Some((before, after)) = rest.split_once("{{")
            && let Some((fact, after)) = after.split_once("}}")
        {
            let value = value_of(fact.trim())?;
            filled.extend([before, &if is_dotted { value.replace('.', "/") } else { value }]);
            rest = after;
        }
        filled += rest;
        Ok(if matches!(self, Self::File(_)) { Self::File(filled) } else { Self::Sysctl(filled) })
    }
}
