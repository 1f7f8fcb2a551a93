//! Gluster's three descriptions of a volume: glusterd's `info` file, and `gluster volume info` as text or XML.
//!
//! `info` holds a password, so only named keys are taken and no other line is ever quoted.

use schemars::JsonSchema;
use serde::Serialize;

use crate::fact::Evidence;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Transport {
    Tcp,
    Rdma,
    Both,
}

impl Transport {
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "0" | "tcp" => Some(Self::Tcp),
            "1" | "rdma" => Some(Self::Rdma),
            "2" | "tcp,rdma" | "rdma,tcp" => Some(Self::Both),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Described {
    pub name: String,
    pub transport: Transport,
    pub is_started: Option<bool>,
    pub replicas: Option<u32>,
    /// The transport's line.
    pub evidence: Evidence,
}

impl Described {
    pub fn from_info_file(name: &str, path: &str, text: &str) -> Option<Self> {
        let value = |key: &str| {
            (1..)
                .zip(text.lines())
                .find_map(|(number, line)| Some((number, line.strip_prefix(key)?.strip_prefix('=')?.trim())))
        };
        let (line, transport) = value("transport-type")?;
        Some(Self {
            name: name.to_owned(),
            transport: Transport::parse(transport)?,
            is_started: value("status").map(|(_, status)| status == "1"),
            replicas: value("replica_count").and_then(|(_, count)| count.parse().ok()),
            evidence: Evidence::new(path, Some(line), format!("transport-type={transport}")),
        })
    }

    /// Other text may stand around the volumes.
    pub fn from_command<'a>(origin: &str, lines: impl IntoIterator<Item = &'a str>) -> Vec<Self> {
        let (mut volumes, mut name, mut is_started, mut replicas) = (Vec::new(), None, None, None);
        for (number, line) in (1..).zip(lines) {
            let line = line.trim();
            let element = line.strip_prefix('<').and_then(|rest| rest.split_once('>'));
            let element = element.map(|(key, rest)| (key, rest.split('<').next().unwrap_or_default()));
            match element.or_else(|| line.split_once(':')).map(|(key, value)| (key, value.trim())) {
                Some(("volume", _)) => (name, is_started, replicas) = (None, None, None),
                Some(("Volume Name", value)) => (name, is_started, replicas) = (Some(value), None, None),
                // Bricks and options have names too, further down.
                Some(("name", value)) => name = name.or(Some(value)),
                Some(("Status" | "statusStr", value)) => is_started = Some(value == "Started"),
                Some(("Type", value)) => replicas = (!value.contains("Replicate")).then_some(1),
                Some(("replicaCount", value)) => replicas = value.parse().ok(),
                // As in `2 x 3 = 6`. With an arbiter, `1 x (2 + 1) = 3`, the data is written twice.
                Some(("Number of Bricks", value)) => {
                    let copies = || value.rsplit_once(" x ")?.1.trim_start_matches('(').split(' ').next()?.parse().ok();
                    replicas = replicas.or_else(copies);
                }
                Some(("Transport-type" | "transport", value)) => {
                    volumes.extend(name.zip(Transport::parse(value)).map(|(name, transport)| Self {
                        name: name.to_owned(),
                        transport,
                        is_started,
                        replicas,
                        evidence: Evidence::new(origin, Some(number), line),
                    }));
                }
                _ => {}
            }
        }
        volumes
    }
}

/// Whether the output of `gluster volume info` is complete, given the number of volumes that were parsed from it.
pub fn is_whole(text: &str, volumes: usize) -> bool {
    let lines_with = |starts: [&str; 2]| {
        text.lines().filter(|line| starts.iter().any(|start| line.trim_start().starts_with(start))).count()
    };
    lines_with(["Volume Name:", "<volume>"]) == volumes
        && (volumes > 0 || lines_with(["No volumes present", "<count>0<"]) > 0)
}
