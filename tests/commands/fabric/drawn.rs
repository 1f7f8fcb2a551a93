//! Constructed fabrics of the shapes that a picture must cope with, printed as `ibnetdiscover --ports` would.

use std::collections::HashMap;

pub const HOSTILE: [&str; 3] = [
    "<img src=x onerror=document.title=1>&amp;",
    "</title></svg><script>document.title=1</script>",
    r#"a"];x--y[label="\N\"#,
];

#[derive(Default)]
pub struct Cabling {
    /// Each node's LID, and how many of its ports are taken.
    nodes: HashMap<String, (usize, usize)>,
    pub text: String,
}

impl Cabling {
    /// A description that ends in `mlx5_0` is an adapter's.
    pub fn connect(&mut self, one: &str, other: &str, rate: &str) {
        let ends = [one, other].map(|name| {
            let next_lid = self.nodes.len() + 1;
            let (lid, port) = self.nodes.entry(name.into()).or_insert((next_lid, 0));
            *port += 1;
            let kind = if name.ends_with("mlx5_0") { "CA" } else { "SW" };
            (format!("{kind} {lid} {port} {:#018x}", 0x0002_c903_0000_0000 + *lid * 0x100), name)
        });
        for [(near, near_name), (far, far_name)] in [[&ends[0], &ends[1]], [&ends[1], &ends[0]]] {
            self.text += &format!("{near} {rate} - {far} ( '{near_name}' - '{far_name}' )\n");
        }
    }

    pub fn add_hosts(&mut self, switch: &str, count: usize, first_rate: &str) {
        for host in 0..count {
            let name = format!("cn{:04} mlx5_0", self.nodes.len());
            self.connect(switch, &name, if host == 0 { first_rate } else { "4x HDR" });
        }
    }

    /// Two levels. The first `faulty` leaves have a host at 1X.
    pub fn add_tree(&mut self, prefix: &str, leaves: usize, spines: usize, faulty: usize) {
        for number in 1..=leaves {
            let leaf = format!("{prefix}leaf{number}");
            (1..=spines).for_each(|spine| self.connect(&leaf, &format!("{prefix}spine{spine}"), "4x HDR"));
            self.add_hosts(&leaf, spines, if number <= faulty { "1x HDR" } else { "4x HDR" });
        }
    }

    pub fn tree(leaves: usize, spines: usize, faulty: usize) -> Self {
        let mut cabling = Self::default();
        cabling.add_tree("", leaves, spines, faulty);
        cabling
    }

    /// Each pod has `size` leaves and spines. One host of the first pod is at 1X.
    pub fn pods(pods: usize, size: usize) -> Self {
        let mut cabling = Self::default();
        for pod in 1..=pods {
            cabling.add_tree(&format!("p{pod}-"), size, size, usize::from(pod == 1));
            for core in 0..size * size {
                cabling.connect(&format!("p{pod}-spine{}", core / size + 1), &format!("core{}", core + 1), "4x HDR");
            }
        }
        cabling
    }

    pub fn torus(side: usize) -> Self {
        let (mut cabling, name) = (Self::default(), |x: usize, y: usize| format!("sw{}-{}", x % side, y % side));
        for (x, y) in (0..side * side).map(|at| (at / side, at % side)) {
            cabling.connect(&name(x, y), &name(x + 1, y), if (x, y) == (1, 1) { "1x HDR" } else { "4x HDR" });
            cabling.connect(&name(x, y), &name(x, y + 1), "4x HDR");
            cabling.add_hosts(&name(x, y), 4, "4x HDR");
        }
        cabling
    }

    /// Each hostile text is a leaf's name, and part of a host's at 1X.
    pub fn hostile() -> Self {
        let mut cabling = Self::default();
        for name in HOSTILE {
            ["spine1", "spine2"].iter().for_each(|spine| cabling.connect(name, spine, "4x HDR"));
            cabling.add_hosts(name, 2, "4x HDR");
            cabling.connect(name, &format!("{name} mlx5_0"), "1x HDR");
        }
        cabling
    }
}
