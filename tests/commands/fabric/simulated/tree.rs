//! Fat trees of two and three levels, and their description for ibsim.

use super::dice::Dice;

/// Slowest first.
pub const SPEEDS: [&str; 7] = ["SDR", "DDR", "QDR", "FDR10", "FDR", "EDR", "HDR"];

#[derive(Clone, Copy)]
struct Hardware {
    switch_id: u16,
    adapter_id: u16,
    uplink_speed: &'static str,
    host_speed: &'static str,
}

const HDR: Hardware = Hardware { switch_id: 0xd2f0, adapter_id: 0x101b, uplink_speed: "HDR", host_speed: "HDR" };
const HARDWARE: [Hardware; 5] = [
    HDR,
    Hardware { adapter_id: 0x1017, host_speed: "EDR", ..HDR },
    Hardware { switch_id: 0xcb20, adapter_id: 0x1013, uplink_speed: "EDR", host_speed: "EDR" },
    Hardware { switch_id: 0xc738, adapter_id: 0x1003, uplink_speed: "FDR", host_speed: "FDR" },
    Hardware { switch_id: 0xbd36, adapter_id: 0x673c, uplink_speed: "QDR", host_speed: "QDR" },
];

/// How a site's switches describe themselves, and what a report calls them.
const SWITCH_NAMES: [[&str; 2]; 4] = [
    ["NAME", "NAME"],
    ["MF0;ib-NAME:MQM8700/U1", "ib-NAME"],
    ["Row B #2 (NAME)", "Row B #2 (NAME)"],
    ["SwitchX -  Mellanox Technologies", "SwitchX - Mellanox Technologies GUID"],
];
const ADAPTER_NAMES: [&str; 3] = ["HOST mlx5_0", "HOST HCA-1", "HOST.cluster.example mlx4_0"];

#[derive(Clone, Copy)]
pub struct Plan {
    /// With more than one, cores join the pods.
    pub pods: usize,
    /// In each pod, as are the spines.
    pub leaves: usize,
    pub spines: usize,
    pub cores_per_spine: usize,
    pub hosts_per_leaf: usize,
    pub cables_per_pair: usize,
    pub engine: &'static str,
    has_uplinks_first: bool,
    spare_ports: u8,
    hardware: Hardware,
    switch_names: [&'static str; 2],
    adapter_name: &'static str,
}

impl Plan {
    pub fn random(dice: &mut Dice, levels: usize) -> Self {
        let is_flat = levels == 2;
        Self {
            pods: if is_flat { 1 } else { 3 },
            leaves: dice.roll(if is_flat { 3..=8 } else { 3..=4 }),
            spines: dice.roll(if is_flat { 2..=4 } else { 2..=3 }),
            cores_per_spine: if is_flat { 0 } else { dice.roll(2..=3) },
            hosts_per_leaf: dice.roll(if is_flat { 3..=8 } else { 3..=4 }),
            cables_per_pair: dice.roll(if is_flat { 1..=3 } else { 1..=2 }),
            engine: dice.pick(&["ftree", "ftree", "minhop", "updn"]),
            has_uplinks_first: dice.one_in(3),
            spare_ports: dice.pick(&[0, 1, 4]),
            hardware: dice.pick(&HARDWARE),
            switch_names: dice.pick(&SWITCH_NAMES),
            adapter_name: dice.pick(&ADAPTER_NAMES),
        }
    }

    /// ibsim has every port at FDR or EDR say that it supports HDR.
    pub fn seems_below_its_best(&self) -> bool {
        ["FDR", "EDR"].contains(&self.hardware.host_speed)
    }

    /// Two levels without oversubscription.
    pub fn plain(engine: &'static str) -> Self {
        Self {
            pods: 1,
            leaves: 6,
            spines: 3,
            cores_per_spine: 0,
            hosts_per_leaf: 6,
            cables_per_pair: 2,
            engine,
            has_uplinks_first: false,
            spare_ports: 1,
            hardware: HDR,
            switch_names: SWITCH_NAMES[0],
            adapter_name: ADAPTER_NAMES[0],
        }
    }
}

pub struct Node {
    /// As a report has it.
    pub name: String,
    /// 0 for an adapter, 1 for a leaf.
    pub level: u8,
    description: String,
    used_ports: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Port {
    pub node: usize,
    pub number: u8,
}

pub struct Cable {
    pub lower: Port,
    pub upper: Port,
    pub lanes: u8,
    pub speed: &'static str,
    pub is_missing: bool,
}

pub struct Tree {
    pub plan: Plan,
    pub nodes: Vec<Node>,
    pub cables: Vec<Cable>,
}

pub fn guid(node: usize) -> u64 {
    0x0002_c903_0000_0100 + 0x100 * node as u64
}

/// What ibsim's console calls the node.
pub fn id(node: usize) -> String {
    format!("n{node}")
}

impl Tree {
    pub fn new(plan: Plan) -> Self {
        let mut tree = Self { plan, nodes: Vec::new(), cables: Vec::new() };
        let cores = Vec::from_iter((0..plan.spines * plan.cores_per_spine).map(|_| tree.add_switch("core", 3)));
        for _ in 0..plan.pods {
            let spines = Vec::from_iter((0..plan.spines).map(|_| tree.add_switch("spine", 2)));
            (0..plan.leaves).for_each(|_| tree.add_leaf(&spines));
            for (at, &core) in cores.iter().enumerate() {
                tree.join_switches(spines[at / plan.cores_per_spine], core);
            }
        }
        tree
    }

    fn add_switch(&mut self, role: &str, level: u8) -> usize {
        let (node, name) = (self.nodes.len(), format!("{role}{}", self.at_level(level).len() + 1));
        let fill = |form: &str| form.replace("NAME", &name).replace("GUID", &format!("{:#018x}", guid(node)));
        let [description, name] = self.plan.switch_names.map(fill);
        self.nodes.push(Node { name, level, description, used_ports: 0 });
        node
    }

    fn add_leaf(&mut self, spines: &[usize]) {
        let leaf = self.add_switch("leaf", 1);
        let (before, after) = spines.split_at(if self.plan.has_uplinks_first { spines.len() } else { 0 });
        before.iter().for_each(|&spine| self.join_switches(leaf, spine));
        for _ in 0..self.plan.hosts_per_leaf {
            let name = self.plan.adapter_name.replace("HOST", &format!("cn{:03}", self.at_level(0).len() + 1));
            self.nodes.push(Node { description: name.clone(), name, level: 0, used_ports: 0 });
            self.join(self.nodes.len() - 1, leaf, self.plan.hardware.host_speed);
        }
        after.iter().for_each(|&spine| self.join_switches(leaf, spine));
    }

    fn join_switches(&mut self, lower: usize, upper: usize) {
        (0..self.plan.cables_per_pair).for_each(|_| self.join(lower, upper, self.plan.hardware.uplink_speed));
    }

    fn join(&mut self, lower: usize, upper: usize, speed: &'static str) {
        let [lower, upper] = [lower, upper].map(|node| {
            self.nodes[node].used_ports += 1;
            Port { node, number: self.nodes[node].used_ports }
        });
        self.cables.push(Cable { lower, upper, lanes: 4, speed, is_missing: false });
    }

    pub fn at_level(&self, level: u8) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].level == level).collect()
    }

    /// That of its lower end.
    pub fn level_of(&self, cable: usize) -> u8 {
        self.nodes[self.cables[cable].lower.node].level
    }

    /// The host's name, as a user types it.
    pub fn host(&self, adapter: usize) -> &str {
        self.nodes[adapter].name.split([' ', '.']).next().unwrap()
    }

    /// As in a subject.
    pub fn port_name(&self, port: Port) -> String {
        format!("{}/{}", self.nodes[port.node].name, port.number)
    }

    /// As in a sentence.
    pub fn port_label(&self, port: Port) -> String {
        format!("{} port {}", self.nodes[port.node].name, port.number)
    }

    pub fn for_ibsim(&self) -> String {
        let mut records = Vec::from_iter((0..self.nodes.len()).map(|node| self.heading(node)));
        for Cable { lower, upper, lanes, speed, .. } in self.cables.iter().filter(|cable| !cable.is_missing) {
            for (near, far) in [(lower, upper), (upper, lower)] {
                let peer = format!("\"{}\"[{}]", id(far.node), far.number);
                records[near.node] += &format!("[{}] {peer} # \"\" lid 0 {lanes}x{speed}\n", near.number);
            }
        }
        records.join("\n")
    }

    fn heading(&self, node: usize) -> String {
        let Node { level, description, used_ports, .. } = &self.nodes[node];
        let (kind, device, ports) = match level {
            0 => ("Ca", self.plan.hardware.adapter_id, 1),
            _ => ("Switch", self.plan.hardware.switch_id, used_ports + self.plan.spare_ports),
        };
        let ids = format!("vendid=0x2c9\ndevid={device:#x}\n{}guid={:#x}", kind.to_lowercase(), guid(node));
        format!("{ids}\n{kind} {ports} \"{}\" # \"{description}\"\n", id(node))
    }
}
