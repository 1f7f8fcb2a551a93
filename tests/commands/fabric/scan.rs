//! `--scan`, with scripts in place of the tools. They print the saved output of a simulated fabric.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use super::saved::{fabric, report, saved};
use crate::common::{BINARY, Output, findings, repository};

const ONE_MANAGER: &str = "IsSM ports\nPortInfoRecord dump:\n\t\tEndPortLid..............1\n\nIsSMdisabled ports\n";

/// Every tool has a script, so that no real one runs.
struct StandIns(TempDir);

impl StandIns {
    fn new() -> Self {
        let tools = Self(TempDir::new().unwrap());
        fs::create_dir(tools.at("tmp")).unwrap();
        let print = |file: &str| format!("cat '{}'", saved(&format!("healthy/{file}")));
        tools.set("ibnetdiscover", &print("ibnetdiscover.txt"));
        tools.set("iblinkinfo", &print("iblinkinfo-line.txt"));
        tools.set("ibqueryerrors", &(print("ibqueryerrors.txt") + "; exit 1"));
        tools.set("dump_fts", &print("dump_fts.txt"));
        tools.set("sminfo", &print("sminfo.txt"));
        let groups = print("saquery-groups.txt");
        tools.set("saquery", &format!("case \"$*\" in *-s) printf '{ONE_MANAGER}';; *) {groups};; esac"));
        tools
    }

    fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn set(&self, tool: &str, script: &str) {
        self.write(tool, &format!("#!/bin/sh\necho {tool} \"$@\" $LIBIBMAD_DEBUG_LEVEL >>calls\n{script}\n"), 0o755);
    }

    /// Through `cp`, since a file that another test's child has inherited open for writing cannot be run.
    fn write(&self, tool: &str, text: &str, mode: u32) {
        fs::write(self.at("draft"), text).unwrap();
        assert!(Command::new("cp").arg(self.at("draft")).arg(self.at(tool)).status().unwrap().success());
        fs::set_permissions(self.at(tool), Permissions::from_mode(mode)).unwrap();
    }

    fn scan(&self, arguments: &[&str]) -> Output {
        let mut command = Command::new(BINARY);
        command.args(["fabric", "--scan", "--sample", "0.1"]).args(arguments).current_dir(self.0.path());
        command.env("PATH", format!("{}:/usr/bin:/bin", self.0.path().display())).env("TMPDIR", self.at("tmp"));
        Output::of(command.env("LIBIBMAD_DEBUG_LEVEL", "2"))
    }

    fn calls(&self) -> String {
        fs::read_to_string(self.at("calls")).unwrap_or_default()
    }
}

#[test]
fn a_scan_runs_only_its_fixed_commands_and_leaves_nothing_behind() {
    let tools = StandIns::new();
    let report = tools.scan(&["--format", "json"]).json();
    assert_eq!(report["status"], "ok");
    assert_eq!(report["counts"]["links"], 48);
    let counters = "ibqueryerrors --skip-sl --report-port --threshold-file /dev/null";
    let expected = [
        "ibnetdiscover",
        "iblinkinfo --line",
        counters,
        "dump_fts -n",
        "saquery -g",
        "saquery -s",
        "sminfo 1",
        counters,
    ];
    assert_eq!(Vec::from_iter(tools.calls().lines()), expected);
    assert_eq!(fs::read_dir(tools.at("tmp")).unwrap().count(), 0);
}

#[test]
fn every_tool_is_given_the_port() {
    // Here the port would have to be one of the host's.
    if Path::new("/sys/class/infiniband").exists() {
        return eprintln!("skipped: this host has RDMA devices");
    }
    let tools = StandIns::new();
    tools.scan(&["--port", "mlx5_1/2"]);
    let calls = tools.calls();
    assert_eq!(calls.lines().filter(|call| call.contains(" -C mlx5_1 -P 2")).count(), 8, "{calls}");
    assert!(calls.contains("sminfo -C mlx5_1 -P 2 1\n"), "{calls}");
}

#[test]
fn a_saved_scan_is_private_has_no_keys_and_gives_the_same_report() {
    let tools = StandIns::new();
    tools.set("dump_fts", "echo 'dump_fts: iberror: failed: no memory'; exit 255");
    tools.set("sminfo", &format!("cat '{}'; echo '  SM_Key....0x5ec7e7'", saved("healthy/sminfo.txt")));
    let folder = tools.at("kept").display().to_string();
    let scanned = tools.scan(&["--save", &folder, "--format", "json"]).json();
    assert_eq!(findings(&scanned), ["warning fabric-scan-failed dump_fts -n"]);
    assert_eq!(scanned, report(&[&folder]));

    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!(mode(folder.as_ref()), 0o700);
    for file in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        assert_eq!(mode(&file), 0o600);
        assert!(!fs::read_to_string(&file).unwrap().contains("5ec7e7"), "{}", file.display());
    }
    assert!(fs::read_to_string(tools.at("kept/ibqueryerrors-2.txt")).unwrap().starts_with("# saved 20"));
}

#[test]
fn a_tool_that_hangs_is_ended_with_its_children_and_costs_only_its_own_facts() {
    let tools = StandIns::new();
    let start = format!("head -c 1000 '{}'", saved("healthy/dump_fts.txt"));
    tools.set("dump_fts", &format!("{start}; sleep 600 & echo $! >sleeper; wait"));
    let output = tools.scan(&["--timeout", "4", "--save", "kept"]);
    output.says(&["dump_fts -n: stopped after ", "larger --timeout", "\nunknown "]).never_says(&["critical"]);
    assert_eq!(output.status, 1);
    assert!(tools.calls().contains("sminfo 1"));
    assert!(fs::read_to_string(tools.at("kept/dump_fts.txt")).unwrap().ends_with("')\n"));
    let sleeper = fs::read_to_string(tools.at("sleeper")).unwrap();
    assert_eq!(fs::read(format!("/proc/{}/cmdline", sleeper.trim())).unwrap_or_default(), b"");
}

#[test]
fn the_tools_share_one_deadline() {
    let tools = StandIns::new();
    for tool in ["iblinkinfo", "ibqueryerrors", "dump_fts", "saquery", "sminfo"] {
        tools.set(tool, "exec sleep 600");
    }
    tools.scan(&["--timeout", "3", "--save", "kept"]).says(&["larger --timeout"]);
    let mut waits = Vec::new();
    for file in fs::read_dir(tools.at("kept")).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let seconds = text.lines().filter_map(|line| line.split_once("stopped after ")?.1.strip_suffix(" s"));
        waits.extend(seconds.map(|seconds| seconds.parse::<f64>().unwrap()));
    }
    // Each is rounded to a tenth.
    assert!(waits.len() == 6 && waits.iter().sum::<f64>() <= 3.3, "{waits:?}");
}

#[test]
fn a_scan_that_the_first_release_saved_still_opens() {
    let report = report(&[&repository().join("testdata/formats/1/scan").display().to_string()]);
    let expected = [
        "critical fabric-group-excludes-port leaf/3",
        "critical fabric-link-errors leaf/2",
        "info fabric-subnet-not-scanned fabric",
        "warning fabric-link-narrow leaf/3",
        "warning fabric-scan-failed dump_fts -n",
    ];
    let mut found = findings(&report);
    found.sort();
    assert_eq!(found, expected);
    assert_eq!(report["facts"]["routing_engine"], "minhop");
    assert_eq!(report["facts"]["managed_subnet"][0]["has_standby"], false);
    assert!(report["files"].as_array().unwrap().iter().all(|file| file["tools"][0].is_string()), "{}", report["files"]);
}

#[test]
fn each_kind_of_failure_is_named_with_its_remedy() {
    let tools = StandIns::new();
    tools.write("iblinkinfo", "#!/no/such/shell\n", 0o755);
    tools.write("dump_fts", "#!/bin/sh\n", 0o644);
    tools.set("ibqueryerrors", "echo 'out of order' >&2; exit 7");
    let output = tools.scan(&["--save", "kept"]);
    output.says(&["iblinkinfo: not found", "Install infiniband-diags", "dump_fts -n: no permission", "exit status: 7"]);
    assert!(fs::read_to_string(tools.at("kept/ibqueryerrors-1.txt")).unwrap().ends_with("out of order\n"));
    assert_eq!(tools.calls().matches("ibqueryerrors").count(), 1);
}

#[test]
fn a_port_that_cannot_be_opened_is_an_error_and_the_folder_can_be_used_again() {
    let tools = StandIns::new();
    for tool in ["ibnetdiscover", "iblinkinfo", "ibqueryerrors", "dump_fts", "saquery", "sminfo"] {
        tools.set(tool, "echo \"ibwarn: [7] mad_rpc_open_port: can't open UMAD port ((null):0)\" >&2; exit 255");
    }
    tools.scan(&["--save", "kept"]).refuses(&["read nothing", "can't open UMAD port", "as root"]);
    assert_eq!(fs::read_dir(tools.at("kept")).unwrap().count(), 0);
}

#[test]
fn a_file_is_read_beside_the_scan() {
    let tools = StandIns::new();
    let report = tools.scan(&[&saved("healthy/opensm.log"), "--format", "json"]).json();
    assert_eq!(report["facts"]["routing_engine"], "ftree");
}

#[test]
fn mistakes_are_refused_before_any_tool_runs() {
    let tools = StandIns::new();
    for port in ["--port=-k", "--port=mlx5_0/-K", "--port=mlx5_0 -k/1", "--port=../1", "--port=mlx5_0/0", "--port="] {
        tools.scan(&[port]).refuses(&["as in mlx5_0/1"]);
    }
    tools.scan(&["--timeout", "0"]).refuses(&["--timeout"]);
    tools.scan(&["--servers", "oss[1-"]).refuses(&["--servers"]);
    tools.scan(&["--baseline", "absent"]).refuses(&["absent"]);
    tools.scan(&["--baseline", &saved("healthy/sminfo.txt")]).refuses(&["--baseline"]);
    tools.scan(&["absent.log"]).refuses(&["absent.log"]);
    tools.scan(&["--save", "."]).refuses(&["not empty"]);
    tools.scan(&["--save", "sminfo"]).refuses(&["sminfo"]);
    assert_eq!(tools.calls(), "");
    for option in ["--save=kept", "--port=mlx5_0/1", "--sample=1", "--timeout=1"] {
        fabric(&[&saved("healthy"), option]).refuses(&["--scan"]);
    }
}
