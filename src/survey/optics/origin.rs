//! Neither tool names the port that it reads, so this is taken from prompts, banners and the prefixes of clush and pdsh.

use std::collections::{HashMap, HashSet};

use crate::survey::topology::{NodeId, NodeKind, PortId, Topology};
use crate::text::word_after;

/// Beyond Quantum's 41 ports, mlxlink's numbers are those on the panel and differ from InfiniBand's.
const MAX_PLAINLY_NUMBERED_PORTS: u8 = 41;
const MAX_NAME_BYTES: usize = 255;

#[derive(Clone, Default)]
pub struct Origin {
    pub host: Option<String>,
    /// As the command names it: `mlx5_0`, `mt4123_pciconf0`, `lid-4` or `ib0`.
    pub device: Option<String>,
    /// mlxlink's `-p`.
    pub port: Option<String>,
}

impl Origin {
    /// `None` if it does not tell one port from another.
    pub fn name(&self) -> Option<String> {
        let device = self.device.as_ref()?;
        let host = self.host.as_ref().filter(|_| self.lid().is_none());
        let name = host.map_or_else(|| device.clone(), |host| format!("{host} {device}"));
        Some(self.port.iter().fold(name, |name, port| format!("{name} port {port}")))
    }

    pub fn lid(&self) -> Option<u16> {
        let number = self.device.as_ref()?.rsplit_once("lid-")?.1;
        number.strip_prefix("0x").map_or(number.parse().ok(), |hex| u16::from_str_radix(hex, 16).ok())
    }

    pub fn find(&self, topology: &Topology) -> Option<PortId> {
        let number = self.port.as_ref().and_then(|port| port.parse().ok());
        let port = match self.lid() {
            Some(lid) => {
                let &[owner] = topology.ports_with_lid(lid) else { return None };
                let node = &topology[owner.node];
                if node.kind == NodeKind::Switch {
                    node.port_count.filter(|count| *count <= MAX_PLAINLY_NUMBERED_PORTS)?;
                    PortId { number: number?, ..owner }
                } else {
                    owner
                }
            }
            None => {
                let device = self.device.as_deref()?;
                let is_named = |id: &&NodeId| topology[**id].description.split_whitespace().nth(1) == Some(device);
                let adapter = topology.adapters_of(self.host.as_ref()?).iter().find(is_named)?;
                PortId { node: *adapter, number: number.unwrap_or(1) }
            }
        };
        topology.port(port).map(|_| port)
    }
}

/// What the lines so far say of the output that comes next.
#[derive(Default)]
pub struct Surroundings {
    command: Origin,
    pub is_after_mlxlink: bool,
    /// The prefixes that have had their output of that command. More output is of some other port.
    answered: HashSet<String>,
    /// For each prefix, the device that a loop has announced.
    announced: HashMap<String, String>,
    /// The number of the last line of dashes.
    dashes: Option<usize>,
}

impl Surroundings {
    /// Takes note of a line that is no output. It is true if the output before it has ended.
    pub fn note(&mut self, prefix: &str, text: &str, number: usize) -> bool {
        if text.bytes().all(|byte| byte == b'-') {
            self.dashes = Some(number);
        }
        if let Some(command) = command_in(text) {
            *self = Self { command, is_after_mlxlink: text.contains("link"), ..Self::default() };
        } else if let Some(device) = announced_in(text) {
            self.announced.insert(prefix.into(), device.into());
        } else if self.dashes.is_some_and(|dashes| dashes + 1 == number) && is_name(text) {
            // The heading of `clush -b` and dshbak.
            self.command.host = Some(text.into());
            self.answered.clear();
        } else {
            return false;
        }
        true
    }

    /// For the output that starts now.
    pub fn take(&mut self, prefix: &str) -> Origin {
        let mut origin = self.command.clone();
        if !self.answered.insert(prefix.into()) {
            (origin.device, origin.port) = (None, None);
        }
        origin.device = self.announced.remove(prefix).or(origin.device);
        origin.host = Some(prefix.to_owned()).filter(|host| !host.is_empty()).or(origin.host);
        origin
    }
}

pub fn is_name(word: &str) -> bool {
    word.len() <= MAX_NAME_BYTES
        && word.starts_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
}

/// A device alone on its line, or in a banner such as `=== counters of mlx5_0 ===`.
fn announced_in(text: &str) -> Option<&str> {
    let is_banner = ["==", "--", "**", "##"].iter().any(|start| text.starts_with(start));
    if is_banner { text.split_whitespace().find_map(as_device) } else { as_device(text) }
}

fn as_device(word: &str) -> Option<&str> {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    let word = word.strip_prefix("dev/mst/").unwrap_or(word);
    let is_device = word.starts_with("mlx5_") || (word.starts_with("mt") && word.contains("_pci"));
    (is_device && is_name(word)).then_some(word)
}

/// As in `[root@cn01 ~]# mlxlink -d mlx5_0 -m -c` or `ssh cn01 ethtool -m ib0`.
fn command_in(text: &str) -> Option<Origin> {
    let (before, arguments, device_options) = ["mlxlink ", "mstlink "]
        .iter()
        .find_map(|tool| text.split_once(tool))
        .map(|(before, arguments)| (before, arguments, ["-d", "--device"]))
        .or_else(|| {
            text.split_once("ethtool ").map(|(before, arguments)| (before, arguments, ["-m", "--module-info"]))
        })?;
    // A variable's value is not in the file.
    let value = |options: [&str; 2]| {
        let word = options.iter().find_map(|option| word_after(arguments, option))?.trim_matches(['"', '\'', ';']);
        let word = word.strip_prefix("/dev/mst/").unwrap_or(word);
        word.split(['/', ':']).all(is_name).then(|| word.to_owned())
    };
    let remote = ["ssh", "-w"].iter().find_map(|word| word_after(before, word));
    let host = match remote {
        Some(target) => target.rsplit('@').next(),
        None if ["clush", "pdsh", "srun"].iter().any(|tool| before.contains(tool)) => None,
        None => before.split_once('@').and_then(|(_, rest)| rest.split([' ', ':', ']', '#', '$']).next()),
    };
    let port = value(["-p", "--port"]);
    let is_port_unknown = port.is_none() && word_after(arguments, "-p").is_some();
    let device = value(device_options).filter(|_| !is_port_unknown);
    Some(Origin { host: host.filter(|host| is_name(host)).map(str::to_owned), device, port })
}
