//! The rates in other people's topologies, and their output of mlxlink and ethtool.

use std::path::Path;

use serde_json::Value;

use crate::common::findings;
use crate::fabric::saved::report;

fn sample(name: &str) -> Value {
    let folder = std::env::var_os("ADVISOR_OUTSIDE_DATA").expect("ADVISOR_OUTSIDE_DATA names no folder");
    report(&[Path::new(&folder).join("samples/fabric").join(name).to_str().unwrap()])
}

/// The node at the far end of each link that has a finding on its rate.
fn degraded(name: &str) -> Vec<String> {
    let report = sample(name);
    let links = report["facts"]["degraded_link"].as_array().into_iter().flatten();
    let far_ends = Vec::from_iter(links.map(|link| link["far"]["node"].as_str().unwrap().to_owned()));
    let found = findings(&report).into_iter().filter(|finding| finding.contains(" fabric-link"));
    assert_eq!(found.count(), far_ends.len(), "{name}");
    far_ends
}

#[test]
#[ignore = "needs outside data"]
fn the_three_slow_hosts_are_found() {
    assert_eq!(degraded("avakas/ibnetdiscover-ports.txt.gz"), ["node008 HCA-1"]);
    assert_eq!(degraded("plafrim2/subnet1-ibnetdiscover-ports.txt"), ["bright mlx4_0"]);
    assert_eq!(degraded("loopbacks-and-timeout.ibnetdiscover"), ["r-ufm96 HCA-1"]);
}

#[test]
#[ignore = "needs outside data"]
fn uniform_classes_old_switches_and_unlinked_ports_are_not_slow() {
    for name in [
        "ndr-rails.ibnetdiscover.gz",
        "fdr10-two-spines.ibnetdiscover",
        "plafrim2/subnet0-ibnetdiscover-ports.txt",
        "mixed-lab.ibnetdiscover",
        "fragments/putty-log.ibnetdiscover",
        "fragments/edr.ibnetdiscover-ports",
        "fragments/split-ready.ibnetdiscover-ports",
    ] {
        assert_eq!(degraded(name), [""; 0], "{name}");
    }
}

#[test]
#[ignore = "needs outside data"]
fn healthy_ports_and_modules_are_ok() {
    for name in [
        "mlxlink/400g-dr4.json",
        "mlxlink/400g-fec-serdes.json",
        "mlxlink/module-section.txt",
        "fragments/sfp28.ethtool-m",
    ] {
        let report = sample(name);
        assert_eq!(report["status"], "ok", "{name}");
        assert_eq!(findings(&report), [""; 0], "{name}");
        assert_eq!(report["facts"]["port_reading"][0]["module"]["has_limits"], true, "{name}");
    }
    let port = &sample("mlxlink/400g-dr4.json")["facts"]["port_reading"][0];
    assert_eq!([&port["raw_errors"]["ratio"], &port["errors"]["ratio"]], [5e-10, 0.0]);
}

#[test]
#[ignore = "needs outside data"]
fn a_port_that_is_down_with_module_faults_is_one_finding() {
    let report = sample("mlxlink/edited-faults-active.json");
    assert_eq!(findings(&report).len(), 1);
    assert_eq!(report["findings"][0]["rule"], "fabric-port-down");
    let [summary, why] = ["summary", "why"].map(|key| report["findings"][0][key].as_str().unwrap());
    assert!(summary.ends_with("its transceiver has failed"), "{summary}");
    assert!(why.contains("loss of signal") && why.contains("a transmitter fault"), "{why}");
}

#[test]
#[ignore = "needs outside data"]
fn the_result_of_a_failed_run_is_not_judged() {
    let report = sample("mlxlink/edited-status-error.json");
    assert_eq!(report["status"], "unknown");
    assert_eq!(findings(&report), [""; 0]);
}
