//! A simulated fabric of one switch and two adapters, managed by the real OpenSM.

use std::fs;

use serde_json::{Value, json};

use crate::common::{Output, advisor};
use crate::simulator::Simulator;

const TOPOLOGY: &str = "Switch 4 \"switch\"\n[1] \"a\"[1]\n[2] \"b\"[1]\n\n\
                        Hca 1 \"a\"\n[1] \"switch\"[1]\n\nHca 1 \"b\"\n[1] \"switch\"[2]\n";
/// Errors, information and every packet.
const LOG_FLAGS: &str = "0x23";
const HIGH_LIMIT_IN_PORT_INFO: usize = 38;

/// A directed route from adapter a, and a port at its end.
pub type Place = (&'static str, &'static str);
pub const ADAPTER: Place = ("0", "1");
pub const SWITCH: Place = ("0,1", "2");

pub struct Fabric(Simulator);

impl Fabric {
    pub fn new(conf: &str, partitions: Option<&str>, policy: Option<&str>) -> Self {
        let simulator = Simulator::start(TOPOLOGY, "a");
        let at = simulator.folder();
        let paths =
            format!("partition_config_file {0}/partitions.conf\nqos_policy_file {0}/qos-policy.conf\n", at.display());
        let conf = format!("{conf}\n{paths}");
        for (name, text) in
            [("opensm.conf", Some(&*conf)), ("partitions.conf", partitions), ("qos-policy.conf", policy)]
        {
            text.into_iter().for_each(|text| fs::write(at.join(name), text).unwrap());
        }
        Self(simulator)
    }

    pub fn log(&self) -> String {
        self.0.manager_log()
    }

    pub fn sweep(&self) {
        self.0.start_manager(&["-D", LOG_FLAGS, "-o"]).wait();
        assert!(self.log().contains("SUBNET UP"), "{}", self.log());
    }

    /// The service level of the path that OpenSM hands out between the adapters.
    pub fn level_of_path(&self, criteria: &[&str]) -> u64 {
        let _manager = self.0.start_manager(&["-D", LOG_FLAGS]);
        self.0.wait_for_log("SUBNET UP");
        let ends = ["-t", "20000", "-p", "--sgid", "fe80::10:1", "--dgid", "fe80::10:3"];
        let answer = Output::of(self.0.command("saquery").args(ends).args(criteria));
        let level = answer.stdout.lines().find_map(|line| line.trim().strip_prefix("sl.")?.rsplit_once("0x"));
        u64::from_str_radix(level.unwrap_or_else(|| panic!("{}{}", answer.stdout, answer.stderr)).1, 16).unwrap()
    }

    fn rows(&self, query: &str, (route, port): Place, label: &str) -> Vec<Vec<u64>> {
        let answer = Output::of(self.0.command("smpquery").args(["-D", query, route, port]));
        assert_eq!(answer.status, 0, "{}", answer.stderr);
        let number = |cell: &str| {
            cell.strip_prefix("0x").map_or_else(|| cell.parse(), |hex| u64::from_str_radix(hex, 16)).unwrap()
        };
        let cells =
            |line: &str| line.split('|').skip(1).map(str::trim).filter(|cell| !cell.is_empty()).map(number).collect();
        answer.stdout.lines().filter(|line| line.starts_with(label)).map(cells).collect()
    }

    /// ibsim forgets the high limit, so it is taken from the packets that set it.
    fn high_limit(&self, (route, port): Place) -> u8 {
        let log = self.log();
        let field = |dump: &str, name: &str| {
            dump.lines().find_map(|line| Some(line.trim().strip_prefix(name)?.trim_matches(['.', ' ']).to_owned()))
        };
        let sets = log.split("SMP dump:").filter(|dump| {
            dump.contains("(SubnSet)")
                && dump.contains("(PortInfo)")
                && field(dump, "Initial path:").is_some_and(|path| path == route)
                && field(dump, "attr_mod").is_some_and(|modifier| modifier.ends_with(port))
        });
        let limit = |dump: &str| {
            let byte = dump.split_once("[0]\n").unwrap().1.split_whitespace().nth(HIGH_LIMIT_IN_PORT_INFO);
            u8::from_str_radix(byte.unwrap(), 16).unwrap()
        };
        sets.map(limit).max().expect("no PortInfo was set")
    }

    /// In the form of `advisor qos --format json`.
    pub fn tables(&self, place: Place) -> Value {
        let (lanes, weights) = (self.rows("vlarb", place, "VL "), self.rows("vlarb", place, "WEIGHT"));
        let table = |at: usize| -> Vec<Value> {
            lanes[at].iter().zip(&weights[at]).map(|(lane, weight)| json!({ "lane": lane, "weight": weight })).collect()
        };
        let sl2vl = self.rows("sl2vl", place, "ports:").pop();
        json!({ "sl2vl": sl2vl, "vlarb_high": table(1), "vlarb_low": table(0), "high_limit": self.high_limit(place) })
    }

    pub fn advice(&self, more: &[&str]) -> Output {
        let (conf, root) =
            (self.0.folder().join("opensm.conf"), crate::common::repository().join("testdata/nodes/connectx7.node"));
        advisor(
            &[&["qos", "--format", "json", conf.to_str().unwrap(), "--root", root.to_str().unwrap()], more].concat(),
        )
    }
}
