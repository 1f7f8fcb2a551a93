//! A fat tree for a rule's cases, printed as ibnetdiscover would.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Deserialize;

use crate::survey::{LinkRate, SavedFile, Survey, SurveyReader};

const MAX_PORTS: usize = 254;
const FIRST_GUID: u64 = 0x0002_c903_0000_0000;

/// Two levels. Each leaf has its hosts on the low ports, then its uplinks spine by spine.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    leaves: u8,
    spines: u8,
    /// On each leaf.
    hosts: u8,
    /// Between each leaf and each spine.
    cables: u8,
}

/// A node's description, and a port of it.
type End = (String, usize);

#[derive(Clone, Default)]
pub struct ConstructedFabric {
    /// A node's place here, from 1, is its LID.
    nodes: Vec<String>,
    /// Each cable is here from both ends, with the far end and the rate.
    cables: BTreeMap<End, (End, LinkRate)>,
}

impl ConstructedFabric {
    pub fn of(tree: Tree) -> Result<Self, String> {
        let [leaves, spines, hosts, cables] = [tree.leaves, tree.spines, tree.hosts, tree.cables].map(usize::from);
        let nodes =
            (1..=spines).map(|spine| format!("spine{spine}")).chain((1..=leaves).map(|leaf| format!("leaf{leaf}")));
        let mut fabric = Self { nodes: nodes.collect(), cables: BTreeMap::new() };
        for leaf in 0..leaves {
            let port = |number: usize| format!("leaf{}/{}", leaf + 1, number + 1);
            for host in 0..hosts {
                fabric.apply(&format!("{} -- cn{:02} mlx5_0/1", port(host), leaf * hosts + host + 1))?;
            }
            for uplink in 0..spines * cables {
                let (spine, far_port) = (uplink / cables + 1, leaf * cables + uplink % cables + 1);
                fabric.apply(&format!("{} -- spine{spine}/{far_port}", port(hosts + uplink)))?;
            }
        }
        Ok(fabric)
    }

    /// Each line is `PORT -- PORT`, `PORT = RATE` or `PORT = none`.
    pub fn apply(&mut self, changes: &str) -> Result<(), String> {
        for line in changes.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            self.change(line).ok_or_else(|| {
                format!("`{line}` should be like `leaf1/9 -- oss01 mlx5_0/1`, or for a port with a cable, `leaf1/2 = 1xHDR` or `leaf1/2 = none`")
            })?;
        }
        Ok(())
    }

    fn change(&mut self, line: &str) -> Option<()> {
        if let Some((near, far)) = line.split_once(" -- ") {
            self.connect(end(near)?, end(far)?, LinkRate::parse("4xHDR")?);
            return Some(());
        }
        let (near, rate) = line.split_once(" = ")?;
        let far = self.unplug(&end(near)?)?;
        if rate != "none" {
            self.connect(end(near)?, far, LinkRate::parse(rate)?);
        }
        Some(())
    }

    fn unplug(&mut self, near: &End) -> Option<End> {
        let (far, _) = self.cables.remove(near)?;
        self.cables.remove(&far);
        Some(far)
    }

    fn connect(&mut self, near: End, far: End, rate: LinkRate) {
        for end in [&near, &far] {
            self.unplug(end);
            if !self.nodes.contains(&end.0) {
                self.nodes.push(end.0.clone());
            }
        }
        self.cables.extend([(near.clone(), (far.clone(), rate)), (far, (near, rate))]);
    }

    pub fn ibnetdiscover(&self) -> String {
        let mut text = String::from("#\n# Topology file: constructed\n#\n");
        for name in &self.nodes {
            let cables = Vec::from_iter(self.cables.range((name.clone(), 0)..=(name.clone(), MAX_PORTS)));
            let Some(((_, last_port), _)) = cables.last() else { continue };
            let (lid, guid, id) = (self.lid(name), self.guid(name), self.id(name));
            text += &if is_adapter(name) {
                format!("\nvendid=0x2c9\ndevid=0x101b\ncaguid={guid:#x}\nCa\t{last_port} {id}\t\t# \"{name}\"\n")
            } else {
                let ports = (*last_port).max(40);
                format!(
                    "\nvendid=0x2c9\ndevid=0xd2f0\nswitchguid={guid:#x}({guid:x})\n\
                     Switch\t{ports} {id}\t\t# \"{name}\" base port 0 lid {lid} lmc 0\n"
                )
            };
            for (near, (far, rate)) in cables {
                let (own_port, far_id, far_port) = (self.port(near), self.id(&far.0), self.port(far));
                let own_lid =
                    if is_adapter(name) { format!("lid {} lmc 0 ", self.port_lid(near)) } else { String::new() };
                let peer = format!("\"{}\" lid {} {}x{}", far.0, self.port_lid(far), rate.width, rate.speed.name());
                let _ = writeln!(text, "{own_port}\t{far_id}{far_port}\t\t# {own_lid}{peer}");
            }
        }
        text
    }

    fn lid(&self, name: &str) -> usize {
        self.nodes.iter().position(|node| node == name).unwrap_or_default() + 1
    }

    /// An adapter's second port has its first one's LID plus 1000.
    fn port_lid(&self, (name, port): &End) -> usize {
        self.lid(name) + if is_adapter(name) { (port - 1) * 1000 } else { 0 }
    }

    fn guid(&self, name: &str) -> u64 {
        FIRST_GUID + self.lid(name) as u64 * 0x100
    }

    fn id(&self, name: &str) -> String {
        format!("\"{}-{:016x}\"", if is_adapter(name) { 'H' } else { 'S' }, self.guid(name))
    }

    fn port(&self, (name, port): &End) -> String {
        if is_adapter(name) { format!("[{port}]({:x}) ", self.guid(name) + *port as u64) } else { format!("[{port}]") }
    }
}

/// Reads each text as one file.
pub fn survey_of<'a>(outputs: impl IntoIterator<Item = &'a String>) -> Survey {
    let mut reader = SurveyReader::default();
    for (number, output) in (1..).zip(outputs) {
        reader.add(SavedFile { name: format!("output{number}.txt"), modified: None }, Ok(&mut output.as_bytes()));
    }
    reader.finish()
}

/// As in `cn01 mlx5_0`.
fn is_adapter(description: &str) -> bool {
    description.contains(' ')
}

fn end(text: &str) -> Option<End> {
    let (name, port) = text.trim().rsplit_once('/')?;
    Some((name.to_owned(), port.parse().ok().filter(|port| (1..=MAX_PORTS).contains(port))?))
}
