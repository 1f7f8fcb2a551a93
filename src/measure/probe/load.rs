//! Whether a port is idle enough to be probed.

use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::reader::Node;
use crate::subjects::hca::{Driver, Link};
use crate::subjects::net;
use crate::subjects::usage::port::Port;

/// How long the counters are watched.
const WATCH: Duration = Duration::from_millis(100);
/// Broadcom's firmware updates its counters once a second.
const WATCH_BROADCOM: Duration = Duration::from_millis(1200);
/// A port that carries more of its rate than this is busy.
const BUSY_SHARE: f64 = 0.01;
/// A software device's rate is made up.
const BUSY_SOFTWARE_BYTES_PER_SECOND: f64 = 1e6;

/// Sets of counters that each cover all of a port's RDMA traffic, with the bytes that one count stands for.
const RDMA_COUNTERS: [(&[&str], f64); 4] = [
    (&["counters/port_rcv_data", "counters/port_xmit_data"], 4.0),
    // bnxt_re
    (&["hw_counters/rx_bytes", "hw_counters/tx_bytes"], 1.0),
    // irdma
    (
        &["hw_counters/ip4InOctets", "hw_counters/ip4OutOctets", "hw_counters/ip6InOctets", "hw_counters/ip6OutOctets"],
        1.0,
    ),
    // Soft-RoCE counts only packets.
    (&["hw_counters/rcvd_pkts", "hw_counters/sent_pkts"], 1024.0),
];

struct Counter {
    path: String,
    bytes_per_count: f64,
    first_count: Option<u64>,
}

impl Counter {
    fn start(node: &Node, path: String, bytes_per_count: f64) -> Self {
        Self { first_count: node.number(&path).get().copied(), path, bytes_per_count }
    }

    fn bytes_since_start(&self, node: &Node) -> Option<f64> {
        // A 32-bit counter that is stuck at its top shows nothing.
        let count = node.number::<u64>(&self.path).get().copied().filter(|&count| count != u64::from(u32::MAX))?;
        Some(count.checked_sub(self.first_count?)? as f64 * self.bytes_per_count)
    }
}

struct Watch<'a> {
    link: &'a Link,
    rdma: Vec<Vec<Counter>>,
    /// RDMA may bypass these, so they can show that a port is busy, but never that it is idle.
    ethernet: Vec<Counter>,
}

impl<'a> Watch<'a> {
    fn start(node: &Node, port: &'a Port) -> Self {
        let link = &port.link;
        let mut rdma = Vec::new();
        for (files, bytes_per_count) in RDMA_COUNTERS {
            rdma.push(files.iter().map(|file| Counter::start(node, link.path(file), bytes_per_count)).collect());
        }
        let mut ethernet = Vec::new();
        if let Some(interface) = port.usage.ethernet_interface.get() {
            for file in ["statistics/rx_bytes", "statistics/tx_bytes"] {
                ethernet.push(Counter::start(node, net::path(interface, file), 1.0));
            }
        }
        Self { link, rdma, ethernet }
    }

    fn period(&self) -> Duration {
        let may_be_broadcom =
            self.link.hca.driver.get().is_none_or(|driver| matches!(driver, Driver::BnxtRe | Driver::Other));
        if may_be_broadcom { WATCH_BROADCOM } else { WATCH }
    }

    fn why_not_idle(&self, node: &Node, seconds: f64) -> Option<String> {
        let link = self.link;
        let rises =
            |counters: &[Counter]| Vec::from_iter(counters.iter().map(|counter| counter.bytes_since_start(node)));
        let rdma = Vec::from_iter(self.rdma.iter().map(|set| rises(set)));
        let ethernet = rises(&self.ethernet);
        let traffic = rdma.iter().flatten().chain(&ethernet).flatten().copied().fold(0.0, f64::max) / seconds;
        let limit = match link.data_gbps.get() {
            Some(gbps) if !link.hca.is_software.holds(true) => gbps * 1e9 / 8.0 * BUSY_SHARE,
            _ => BUSY_SOFTWARE_BYTES_PER_SECOND,
        };
        if traffic > limit {
            return Some(format!("{} is busy ({:.0} MB/s); --force probes it all the same", link.name, traffic / 1e6));
        }
        let is_seen_whole = rdma.iter().any(|set| set.iter().all(Option::is_some));
        (!is_seen_whole)
            .then(|| format!("no counter shows whether {} is busy; --force probes it all the same", link.name))
    }
}

/// Why the port must be left alone, unless the user insists.
pub fn why_not_idle(node: &Node, port: &Port) -> Option<String> {
    let (watch, start) = (Watch::start(node, port), Instant::now());
    sleep(watch.period());
    watch.why_not_idle(node, start.elapsed().as_secs_f64())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::facts::Facts;
    use crate::source::constructed::Constructed;

    const PORT: &str = "[/sys/class/infiniband/mlx5_0/ports/1]";
    /// A 100 Gb/s port with the files of bnxt_re, whose Ethernet counters leave RoCE out.
    const BROADCOM: &str = "use roce
        /sys/class/infiniband/mlx5_0/device/vendor = 0x14e4
        /sys/class/infiniband/mlx5_0/device/device = 0x1750
        /sys/class/net/eth2/statistics/{rx,tx}_bytes = 1000
        [/sys/class/infiniband/mlx5_0/ports/1]
        counters ! absent
        hw_counters/{rx,tx}_bytes = 1000";

    /// The verdict on a node that changes so within a second, and how long its port would be watched.
    fn watched(manifest: &str, changes: &str) -> (Option<String>, Duration) {
        let manifest = manifest.replace("\n        ", "\n");
        let before = Constructed::from_text(&manifest).into_source();
        let after = Constructed::from_text(&format!("{manifest}\n{PORT}\n{changes}")).into_source();
        let facts = Facts::of(&before);
        let watch = Watch::start(&crate::inputs::node(&before, &[]), &facts.port.items[0]);
        (watch.why_not_idle(&crate::inputs::node(&after, &[]), 1.0), watch.period())
    }

    #[test]
    fn a_broadcom_port_full_of_roce_is_busy() {
        for counter in ["rx_bytes", "tx_bytes"] {
            let (verdict, _) = watched(BROADCOM, &format!("hw_counters/{counter} = 12000001000"));
            assert!(verdict.unwrap().contains("is busy (12000 MB/s)"));
        }
        assert_eq!(watched(BROADCOM, "hw_counters/rx_bytes = 9000").0, None);
    }

    #[test]
    fn a_broadcom_port_is_watched_until_its_counters_have_been_updated() {
        assert!(watched(BROADCOM, "").1 > Duration::from_secs(1));
        assert_eq!(watched("use connectx7", ""), (None, WATCH));
    }

    #[test]
    fn ethernet_traffic_makes_a_port_busy() {
        let (verdict, _) = watched(BROADCOM, "/sys/class/net/eth2/statistics/tx_bytes = 5000001000");
        assert!(verdict.unwrap().contains("is busy (5000 MB/s)"));
    }

    #[test]
    fn a_port_whose_load_cannot_be_read_is_not_idle() {
        for (manifest, changes) in [
            (BROADCOM, "hw_counters ! absent"),
            (BROADCOM, "hw_counters/tx_bytes ! invalid"),
            ("use connectx7", "counters/port_xmit_data = 4294967295"),
            ("use connectx7", "counters/port_rcv_data = 0"),
        ] {
            assert!(watched(manifest, changes).0.unwrap().starts_with("no counter shows"), "{changes}");
        }
    }
}
