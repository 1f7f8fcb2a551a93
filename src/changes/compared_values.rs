//! The values of a node that are worth comparing, each under a key that outlasts renaming. Counters and states that
//! come and go are left out.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::Kind::{self, Configuration, Effective, Hardware, Other, Version};
use super::items;
use crate::text::thousands;

const PRESENCE: &str = "exists";

#[derive(Clone)]
pub struct Item {
    pub list: &'static str,
    pub fact: String,
    pub subject: String,
    pub label: String,
    /// `Effective` stands for any value that follows from `setting`.
    pub kind: Kind,
    pub value: Option<String>,
    /// The configuration behind it, if that is known; empty if there is none.
    pub setting: Option<String>,
}

impl Item {
    pub fn is_presence(&self) -> bool {
        self.fact.ends_with(PRESENCE)
    }

    /// Only a list that was read shows that something is not in it.
    pub fn absent_from(&self, facts: &Value) -> Self {
        Self { value: facts[self.list].is_array().then(|| "absent".into()), ..self.clone() }
    }
}

/// For each list or group: a fact's path, its label, its kind, and its unit.
type Fields = &'static [(&'static str, &'static str, Kind, &'static str)];

#[rustfmt::skip]
const COMPARED: &[(&str, Fields)] = &[
    ("host", &[
        ("kernel", "kernel", Version, ""), ("model", "machine", Hardware, ""), ("cpus", "CPUs", Other, ""),
        ("numa_nodes", "NUMA nodes", Other, ""), ("tuned_profiles", "tuned profiles", Other, ""),
        ("sysctl/zone_reclaim_mode", "vm.zone_reclaim_mode", Other, ""), ("sysctl/tcp_rmem", "net.ipv4.tcp_rmem", Other, ""),
        ("sysctl/tcp_wmem", "net.ipv4.tcp_wmem", Other, ""), ("sysctl/neighbour_limit", "gc_thresh3", Other, ""),
    ]),
    ("lustre", &[("version", "Lustre", Version, "")]),
    ("gluster", &[("version", "Gluster", Version, "")]),
    ("scale", &[("wants_rdma", "verbsRdma", Configuration, ""), ("verbs_ports", "verbsPorts", Configuration, "")]),
    ("hca", &[
        (PRESENCE, "", Hardware, ""), ("firmware", "firmware", Version, ""), ("guid", "GUID", Hardware, ""),
        ("pci_address", "PCI address", Hardware, ""), ("name", "name", Other, ""),
    ]),
    ("card", &[
        ("pcie/link", "PCIe link", Hardware, ""), ("numa_node", "NUMA node", Other, ""), ("iommu", "IOMMU mode", Other, ""),
        ("read_request_bytes", "PCIe read request", Other, " bytes"),
    ]),
    ("port", &[
        ("state", "state", Hardware, ""), ("rate_gbps", "rate", Hardware, " Gb/s"), ("link_layer", "link layer", Hardware, ""),
        ("ethernet_mtu", "MTU", Other, ""), ("pkeys", "partitions", Other, ""),
    ]),
    ("ipoib", &[("mode", "mode", Effective, ""), ("mtu", "MTU", Effective, ""), ("name", "name", Other, "")]),
    ("lnet_interface", &[
        (PRESENCE, "", Configuration, ""), ("effective/peer_credits", "peer_credits", Effective, ""),
        ("effective/peer_credits_hiw", "peer_credits_hiw", Effective, ""), ("effective/credits", "credits", Effective, ""),
        ("effective/concurrent_sends", "concurrent_sends", Effective, ""), ("effective/conns_per_peer", "conns_per_peer", Effective, ""),
        ("effective/ntx", "ntx", Effective, ""), ("effective/fmr_pool_size", "fmr_pool_size", Effective, ""),
    ]),
    ("srp_host", &[
        (PRESENCE, "", Hardware, ""), ("request_kib", "largest SRP request", Effective, " KiB"),
        ("sg_tablesize", "scatter/gather entries", Effective, ""), ("commands_per_disk", "commands per disk", Effective, ""),
        ("configured_options", "options in srp_daemon.conf", Configuration, ""),
    ]),
    ("iser_session", &[(PRESENCE, "", Hardware, ""), ("request_kib", "largest iSER request", Other, " KiB")]),
    ("nvme_controller", &[(PRESENCE, "", Hardware, ""), ("io_queues", "I/O queues", Other, "")]),
    ("nfs_mount", &[(PRESENCE, "", Hardware, ""), ("is_rdma", "over RDMA", Other, ""), ("rsize", "rsize", Other, ""), ("wsize", "wsize", Other, "")]),
    ("gluster_volume", &[("transport", "transport", Configuration, "")]),
    ("cpu", &[("governor", "governor", Other, ""), ("driver", "frequency driver", Other, "")]),
];

fn text(value: &Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => number.as_f64().map(|number| number.to_string()),
        Value::Array(all) if all.is_empty() => Some("none".into()),
        Value::Array(all) => Some(all.iter().filter_map(text).collect::<Vec<_>>().join(" ")),
        other => Some(other.to_string()),
    }
}

/// The devices of one report, by each key that can identify one and its value.
struct Devices<'a>(HashMap<(&'static str, &'a str), Vec<&'a Value>>);

impl<'a> Devices<'a> {
    fn of(facts: &'a Value) -> Self {
        let mut all: HashMap<_, Vec<_>> = HashMap::new();
        for device in items(&facts["hca"]) {
            for key in ["guid", "pci_address", "name"] {
                if let Some(value) = device[key].as_str() {
                    all.entry((key, value)).or_default().push(device);
                }
            }
        }
        Self(all)
    }

    fn sharing(&self, key: &'static str, device: &'a Value) -> &[&'a Value] {
        device[key].as_str().and_then(|value| self.0.get(&(key, value))).map_or(&[], Vec::as_slice)
    }
}

/// The name that a device has `now`: by its GUID, or else its PCI address, or else its name where neither is known.
fn present_name<'a>(device: &'a Value, then: &Devices<'a>, now: &Devices<'a>) -> String {
    let same = |key| now.sharing(key, device).first().copied();
    // A GUID that another device had too, as the zeros of virtual functions, tells nothing.
    let is_unique = then.sharing("guid", device).len() == 1;
    let is_unidentified =
        |other: &Value| ["guid", "pci_address"].iter().all(|key| device[key].is_null() || other[key].is_null());
    let found = same("guid").filter(|_| is_unique).or_else(|| same("pci_address"));
    let name = text(&device["name"]).unwrap_or_default();
    match (found, same("name")) {
        (Some(found), _) => text(&found["name"]).unwrap_or_default(),
        (None, Some(namesake)) if !is_unidentified(namesake) && device != namesake => format!("the former {name}"),
        (None, _) => name,
    }
}

/// Reports of 0.3.0 list a device that only shows another's planes.
fn is_no_device_now(device: &Value, now: &Value) -> bool {
    let is_its_plane = |port: &Value| {
        let owner = port["name"].as_str().and_then(|name| name.rsplit_once('/'));
        port["role"] == "plane" && owner.is_some_and(|(owner, _)| device["name"] == owner)
    };
    items(&now["rdma"]["other_ports"]).any(is_its_plane)
}

/// Reports of 0.3.0, which lack `is_link`, hold an Ethernet rate as sysfs rounds it. While sysfs prints the same, it has not changed.
fn port_rate<'a>(port: &'a Value, name: &str, now: &'a Value) -> &'a Value {
    let is_rounded = port.get("is_link").is_none() && port["link_layer"] == "ethernet" && !port["speed"].is_null();
    let prints_the_same =
        |other: &&Value| other["name"] == name && other["width"] == port["width"] && other["speed"] == port["speed"];
    &is_rounded.then(|| items(&now["port"]).find(prints_the_same)).flatten().unwrap_or(port)["rate_gbps"]
}

/// `now` gives the names.
pub fn outline(facts: &Value, now: &Value) -> BTreeMap<(usize, String, String), Item> {
    let (then, present) = (Devices::of(facts), Devices::of(now));
    let names: BTreeMap<String, String> = items(&facts["hca"])
        .filter_map(|device| Some((text(&device["name"])?, present_name(device, &then, &present))))
        .collect();
    let renamed = |name: &Value| {
        let name = text(name)?;
        let (device, rest) = name.split_at(name.find('/').unwrap_or(name.len()));
        Some(format!("{}{rest}", names.get(device).map_or(device, String::as_str)))
    };
    let (mut all, mut seen) = (BTreeMap::new(), BTreeMap::new());
    for (rank, (list, fields)) in COMPARED.iter().enumerate() {
        for entry in items(&facts[list]).chain(Some(&facts[list]).filter(|group| group.is_object())) {
            if *list == "hca" && is_no_device_now(entry, now) {
                continue;
            }
            let subject = renamed(&entry["name"]).filter(|_| *list != "host").unwrap_or_default();
            let joined = |parts: [Option<String>; 2]| Some(parts.into_iter().collect::<Option<Vec<_>>>()?.join(" "));
            let identity = match *list {
                "ipoib" => joined([renamed(&entry["port"]), text(&entry["partition"])]),
                "srp_host" => joined([renamed(&entry["port"]), text(&entry["target"])]),
                "iser_session" => joined([text(&entry["address"]), text(&entry["target"])]),
                "nvme_controller" => text(&entry["address"]),
                _ => None,
            };
            // Several connections can lead to one place, and losing one of them matters.
            let identity = identity.unwrap_or_else(|| subject.clone());
            let namesakes = seen.entry((rank, identity.clone())).and_modify(|count| *count += 1).or_insert(0);
            let identity = format!("{identity} {namesakes}");
            // Automounts over TCP come and go.
            let is_passing = |path: &str| *list == "nfs_mount" && path == PRESENCE && entry["is_rdma"] != true;
            for (path, label, kind, unit) in fields.iter().filter(|(path, ..)| !is_passing(path)) {
                let value = match entry.pointer(&format!("/{path}")) {
                    _ if *path == PRESENCE => Some("present".into()),
                    _ if *list == "port" && *path == "rate_gbps" => {
                        text(port_rate(entry, &subject, now)).map(|rate| rate + unit)
                    }
                    Some(Value::Number(number)) if *unit == " KiB" => {
                        number.as_f64().map(|number| thousands(number) + unit)
                    }
                    value => value.and_then(text).map(|value| value + unit),
                };
                let item = Item {
                    list,
                    fact: format!("{list}.{}", path.replace('/', ".")),
                    subject: subject.clone(),
                    label: (*label).to_owned(),
                    kind: *kind,
                    setting: setting(facts, list, entry, path),
                    value,
                };
                all.insert((rank, identity.clone(), (*path).to_owned()), item);
            }
        }
    }
    all.extend(
        items(&facts["module"])
            .flat_map(parameters)
            .map(|item| ((COMPARED.len(), item.subject.clone(), item.label.clone()), item)),
    );
    all
}

fn setting(facts: &Value, list: &str, entry: &Value, path: &str) -> Option<String> {
    let configured =
        |module: &str| items(&facts["module"]).find(|found| found["name"] == module).map(|found| &found["configured"]);
    match list {
        "ipoib" if entry["saved"][format!("has_{path}")] == false => Some(String::new()),
        "ipoib" => text(&entry["saved"][path]),
        "srp_host" => {
            let of_module = configured("ib_srp").and_then(Value::as_object).into_iter().flatten();
            let of_module = of_module
                .filter(|_| path == "sg_tablesize")
                .filter_map(|(key, value)| Some(format!("{key}={}", text(value)?)));
            Some(
                entry["configured_options"]
                    .as_array()?
                    .iter()
                    .filter_map(text)
                    .chain(of_module)
                    .collect::<Vec<_>>()
                    .join(","),
            )
        }
        "lnet_interface" => {
            let tuning = |name: &Value| items(&facts["o2ib_tuning"]).find(|tuning| tuning["name"] == *name);
            let asked = &tuning(&entry["name"]).or_else(|| tuning(&"ko2iblnd".into()))?["written"];
            Some(asked.as_array()?.iter().filter_map(text).collect::<Vec<_>>().join(" "))
        }
        _ => None,
    }
}

fn parameters(module: &Value) -> Vec<Item> {
    let name = text(&module["name"]).unwrap_or_default();
    let item = |key: &str, label: &str, kind, value, setting| Item {
        list: "module",
        fact: format!("module.{}.{key}", if kind == Effective { "running" } else { "configured" }),
        subject: format!("{name}.{key}"),
        label: label.to_owned(),
        kind,
        value,
        setting,
    };
    let configured =
        |key: &str| module["configured"].as_object().map(|all| all.get(key).and_then(text).unwrap_or_default());
    let keys = ["running", "configured"]
        .into_iter()
        .filter_map(|layer| module[layer].as_object())
        .flat_map(|layer| layer.keys());
    let both = |key: &String| {
        let shown = configured(key).map(|value| if value.is_empty() { "not set".into() } else { value });
        [
            item(key, "", Effective, text(&module["running"][key]), configured(key)),
            item(key, "as configured", Configuration, shown, None),
        ]
    };
    keys.flat_map(both).collect()
}
