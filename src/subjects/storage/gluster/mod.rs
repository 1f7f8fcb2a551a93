//! Gluster's volumes, as servers and clients see them, and its version.

mod described;
pub mod inputs;

pub use described::{Described, Transport};

use std::collections::{HashMap, HashSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::Context;
use crate::fact::{Cause, Evidence, Fact, Gap, List};
use crate::reader::mounts::{self, Mount};
use crate::reader::{Node, garbled};
use crate::source::{Observation, Program};
use crate::subjects::traffic::{Stack, Traffic, sockets};

const VOLUMES: &str = "/var/lib/glusterd/vols";
const GLUSTERD_PORT: u16 = 24007;
const FSTAB: &str = "/etc/fstab";

#[derive(Debug, Serialize, JsonSchema)]
pub struct GlusterFacts {
    pub gluster: Gluster,
    pub gluster_volume: List<Volume>,
}

/// Gluster on this node.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Gluster {
    /// Compare it with `is older_than("8")`.
    pub version: Fact<String>,
    /// The version is known, and is 8 or later, which has no RDMA transport.
    pub is_known_to_lack_rdma: bool,
}

/// A Gluster volume that the node serves or mounts, or that a result file describes.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Volume {
    /// The volume's name.
    pub name: String,
    /// What the servers offer, or else what the mount asks for. A plain mount does not tell.
    pub transport: Fact<Transport>,
    /// It is started.
    pub is_started: Fact<bool>,
    /// How many times a client sends each write.
    pub replicas: Fact<u32>,
    /// Where it is mounted, or will be at boot.
    pub mount_points: Vec<String>,
    /// One of those mounts asks for rdma.
    pub is_mounted_over_rdma: Fact<bool>,
}

impl GlusterFacts {
    pub fn collect(context: &Context, mounts: &Fact<Vec<Mount>>, pasted: &[Described], traffic: &mut Traffic) -> Self {
        let node = context.node;
        let mut volumes = served(node).map(Volume::described);
        let saved = node.text_or_empty(FSTAB).and_then(|text| mounts::parse(FSTAB, text));
        let lacks_fuse = context.modules.is_loaded("fuse").holds(false);
        let mut places = (0..).zip(&volumes.items).map(|(at, volume)| (volume.name.clone(), at)).collect();
        let mut seen = HashSet::new();
        for table in [mounts, &saved] {
            volumes.add_gap(table.gap().filter(|gap| !(gap.is_omission() || gap.cause == Cause::Hidden && lacks_fuse)));
            for mount in table.get().into_iter().flatten().filter(|mount| mount.kind.ends_with("glusterfs")) {
                add_mount(&mut volumes.items, &mut places, &mut seen, mount);
            }
        }
        if let Some(gap) = mounts.gap().or(saved.gap()) {
            let others = volumes.items.iter_mut().filter(|volume| volume.is_mounted_over_rdma.holds(false));
            others.for_each(|volume| volume.is_mounted_over_rdma = Fact::unknown(gap.clone()));
        }
        let is_present = !volumes.items.is_empty();
        if is_present {
            traffic.extend(&sockets::flows(context, Stack::Gluster, GLUSTERD_PORT));
        }
        // The node's own word is newer than a pasted one. Of those, one on rdma is the one to speak of.
        let mut pasted: Vec<&Described> = pasted.iter().collect();
        pasted.sort_by_key(|described| described.transport == Transport::Tcp);
        for described in pasted {
            match volumes.items.iter_mut().find(|volume| volume.name == described.name) {
                Some(volume) if volume.transport.get().is_none() => {
                    volume.transport = Volume::described(described).transport
                }
                Some(_) => {}
                None => volumes.items.push(Volume::described(described)),
            }
        }
        let version = if is_present { version(node) } else { Fact::undecided("the node has no Gluster volume") };
        let major = version.get().and_then(|version| version.split('.').next()?.parse::<u32>().ok());
        Self { gluster: Gluster { is_known_to_lack_rdma: major >= Some(8), version }, gluster_volume: volumes }
    }
}

fn served(node: &Node) -> List<Described> {
    let mut found = List::default();
    for name in found.needs(&node.names(VOLUMES).assume_if_absent(Vec::new())).into_iter().flatten() {
        let path = format!("{VOLUMES}/{name}/info");
        let described = node.required_bytes(&path).and_then(|bytes| {
            Described::from_info_file(name, &path, &String::from_utf8_lossy(bytes))
                .map_or_else(|| garbled(&path, "no transport-type"), Fact::known)
        });
        let described = found.needs(&described).cloned();
        found.items.extend(described);
    }
    if found.items.is_empty() {
        let seen = node.observe(&Observation::GlusterVolumes);
        found.add_gap(seen.gap().filter(|gap| !gap.is_omission()));
        if let Some(seen) = seen.get() {
            found.items = Described::from_command(&seen.origin, seen.text.lines());
            if !described::is_whole(&seen.text, found.items.len()) {
                found.add_gap(Some(&Gap::new(Cause::Garbled, format!("{} failed, or is cut short", seen.origin))));
            }
        }
    }
    // A container cannot see the folder, but that is no sign of Gluster.
    found.gap = found.gap.filter(|gap| gap.cause != Cause::Hidden);
    found
}

impl Volume {
    fn described(described: &Described) -> Self {
        let name = &described.name;
        let unsaid = |what: &str| format!("the description of {name} lacks its {what}");
        Self {
            name: name.clone(),
            transport: Fact::known(described.transport).citing([described.evidence.clone()]),
            is_started: described.is_started.map_or_else(|| Fact::undecided(unsaid("status")), Fact::known),
            replicas: described.replicas.map_or_else(|| Fact::undecided(unsaid("replica count")), Fact::known),
            mount_points: Vec::new(),
            is_mounted_over_rdma: Fact::known(false),
        }
    }
}

/// `-o transport=rdma` shows as an option only in fstab. Once mounted, it is a suffix of the volume's name.
/// `places` has each volume's place in `volumes`, and `seen` each place with its mount points.
fn add_mount(
    volumes: &mut Vec<Volume>,
    places: &mut HashMap<String, usize>,
    seen: &mut HashSet<(usize, String)>,
    mount: &Mount,
) {
    let path = mount.source.rsplit(':').next().unwrap_or_default().trim_start_matches('/');
    let written = path.split('/').next().unwrap_or_default();
    let (name, suffix) = written.rsplit_once('.').filter(|(_, suffix)| ["tcp", "rdma"].contains(suffix)).unzip();
    let name = name.unwrap_or(written);
    let asked = suffix.or(mount.option("transport")).and_then(Transport::parse);
    let at = *places.entry(name.to_owned()).or_insert_with(|| {
        let unseen = || format!("only the servers know how {name} is set up; pass `gluster volume info` with --result");
        volumes.push(Volume {
            name: name.to_owned(),
            transport: Fact::undecided(unseen()),
            is_started: Fact::undecided(unseen()),
            replicas: Fact::undecided(unseen()),
            mount_points: Vec::new(),
            is_mounted_over_rdma: Fact::known(false),
        });
        volumes.len() - 1
    });
    let volume = &mut volumes[at];
    if seen.insert((at, mount.target.clone())) {
        volume.mount_points.push(mount.target.clone());
    }
    if let Some(asked) = asked.filter(|_| volume.transport.get().is_none()) {
        volume.transport = Fact::known(asked).citing([mount.evidence.clone()]);
    }
    if asked == Some(Transport::Rdma) {
        volume.is_mounted_over_rdma = Fact::known(true).citing([mount.evidence.clone()]);
    }
}

/// The first line is `glusterfs 3.4.0 built on ...`.
fn version(node: &Node) -> Fact<String> {
    node.observe(&Observation::Output(Program::GlusterVersion)).and_then(|seen| {
        match seen.text.split_whitespace().take(2).collect::<Vec<_>>()[..] {
            ["glusterfs", version] if version.starts_with(|c: char| c.is_ascii_digit()) => {
                Fact::known(version.to_owned()).citing([Evidence::new(&seen.origin, None, version)])
            }
            _ => garbled(&seen.origin, &seen.text),
        }
    })
}
