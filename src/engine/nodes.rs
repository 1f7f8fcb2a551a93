//! The nodes that a waiver or an expectation is for.

use schemars::JsonSchema;
use serde::de::{self, Deserializer};
use serde::{Deserialize, Serialize};

use crate::fact::Fact;
use crate::text::nodeset;

/// A node set, as in `oss[01-64],mds1`. Only its text is kept, since each of many waivers may name a whole cluster.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Nodes(String);

impl Nodes {
    /// Either side may leave the domain out, but one domain is not taken for another.
    pub fn contains(&self, host: &str) -> bool {
        let host = host.to_lowercase();
        let Ok(set) = nodeset::checked(&self.0.to_lowercase()) else { return false };
        if self.0.contains('.') && !host.contains('.') {
            return set.iter().any(|name| nodeset::short_name(&name) == host);
        }
        nodeset::holds(&set, &host) || nodeset::holds(&set, nodeset::short_name(&host))
    }

    /// Unknown for a node that has not been given its name.
    pub fn has_node(&self, host: &Fact<String>) -> Fact<bool> {
        host.and_then(|host| match self.contains(host) {
            false if nodeset::is_no_name(host) => Fact::undecided(format!("the node calls itself `{host}`")),
            is_in => Fact::known(is_in),
        })
    }
}

impl<'de> Deserialize<'de> for Nodes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if nodeset::checked(&text.to_lowercase()).map_err(de::Error::custom)?.is_empty() {
            return Err(de::Error::custom(format!("`{text}` names no node")));
        }
        Ok(Self(text))
    }
}
