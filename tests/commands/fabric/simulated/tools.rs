//! Runs the real tools on a tree in ibsim, and saves their output as an administrator would.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::Value;
use tempfile::TempDir;

use super::faults::Script;
use super::tree::{Tree, guid, id};
use crate::common::{BINARY, Output};
use crate::simulator::{Running, Simulator};

/// Errors, information, and the dumps of the routes.
const LOG_FLAGS: &str = "0x43";
pub const READ_COUNTERS: &str = "ibqueryerrors --skip-sl --report-port --threshold-file /dev/null";

pub struct Tools {
    pub manager: Option<Running>,
    pub simulator: Simulator,
    saved: TempDir,
}

impl Tools {
    /// Returns once OpenSM has routed the tree, on which ibsim's console has carried out `commands` before.
    pub fn start(tree: &Tree, commands: &[String]) -> Self {
        let simulator = Simulator::start(&tree.for_ibsim(), &id(tree.at_level(0)[0]));
        simulator.console(commands);
        let manager = Some(simulator.start_manager(&["-R", tree.plan.engine, "-D", LOG_FLAGS, "-s", "0"]));
        simulator.wait_for_log("SUBNET UP");
        Self { manager, simulator, saved: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap() }
    }

    /// As `COMMAND > NAME 2>&1` does.
    pub fn save(&self, name: &str, command: &str) -> File {
        let (file, words) = (File::create(self.saved.path().join(name)).unwrap(), Vec::from_iter(command.split(' ')));
        let mut tool = self.simulator.command(words[0]);
        tool.args(&words[1..]).stdout(file.try_clone().unwrap()).stderr(file.try_clone().unwrap());
        tool.status().expect("run `scripts/need smpquery`");
        file
    }

    /// `before` and `after`, dated ten minutes apart.
    pub fn save_readings(&self, script: &Script) {
        self.simulator.console(&script.before_readings);
        self.save("before", READ_COUNTERS).set_modified(SystemTime::now() - Duration::from_secs(600)).unwrap();
        self.simulator.console(&script.between_readings);
        self.save("after", READ_COUNTERS);
    }

    pub fn save_managers_files(&self) {
        for name in ["opensm.log", "opensm-subnet.lst", "opensm-lfts.dump"] {
            fs::copy(self.simulator.folder().join(name), self.saved.path().join(name)).unwrap();
        }
    }

    /// `arguments` name files as they were saved.
    pub fn report(&self, arguments: &[&str]) -> Value {
        let mut advisor = std::process::Command::new(BINARY);
        Output::of(advisor.current_dir(&self.saved).args(["fabric", "--format", "json"]).args(arguments)).json()
    }

    /// The saved files stay after the test. Gives their folder.
    pub fn keep_files(&mut self) -> String {
        self.saved.disable_cleanup(true);
        self.saved.path().display().to_string()
    }

    /// For each pair of adapters, the hops that ibtracert finds from the first to the second, as in `leaf1/7 > spine1/1`.
    pub fn trace(&self, tree: &Tree, pairs: &[[usize; 2]]) -> Vec<Vec<String>> {
        let lines = pairs.iter().map(|[from, to]| format!("{:#x} {:#x}\n", guid(*from) + 1, guid(*to) + 1));
        fs::write(self.simulator.folder().join("pairs"), String::from_iter(lines)).unwrap();
        let output = Output::of(self.simulator.command("ibtracert").args(["-n", "-G", "--ports-file", "pairs"]));
        let (mut traces, mut here) = (Vec::new(), "");
        for line in output.stdout.lines() {
            // `From {0xGUID}[1]`, then `[7] -> {0xGUID}[1]` for each hop. An adapter's port has the GUID after its own.
            let words = Vec::from_iter(line.split(['[', ']', '{', '}', ' ']).filter(|word| !word.is_empty()));
            let name = |word: &str| {
                let number = u64::from_str_radix(&word[2..], 16).unwrap() & !1;
                tree.nodes[(0..tree.nodes.len()).find(|&node| guid(node) == number).unwrap()].name.as_str()
            };
            match words[..] {
                ["From", node, _] => {
                    here = name(node);
                    traces.push(Vec::new());
                }
                [out_port, "->", node, in_port] => {
                    traces.last_mut().unwrap().push(format!("{here}/{out_port} > {}/{in_port}", name(node)));
                    here = name(node);
                }
                _ => {}
            }
        }
        assert_eq!((output.status, traces.len()), (0, pairs.len()), "{}{}", output.stdout, output.stderr);
        traces
    }
}
