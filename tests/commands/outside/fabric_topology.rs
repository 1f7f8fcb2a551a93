//! The topologies of real fabrics. Their counts come from a separate parser, and the conclusions are model-labelled.

use serde_json::{Value, json};

use crate::common::findings;
use crate::fabric::saved::report;

fn sample(names: &[&str]) -> Value {
    let folder = std::env::var("ADVISOR_OUTSIDE_DATA").expect("ADVISOR_OUTSIDE_DATA names no folder");
    let paths = Vec::from_iter(names.iter().map(|name| format!("{folder}/samples/fabric/{name}")));
    report(&Vec::from_iter(paths.iter().map(String::as_str)))
}

#[test]
#[ignore = "needs outside data"]
fn real_topologies_give_their_counts_and_only_their_own_defects() {
    let subnets = ["plafrim2/subnet0-ibnetdiscover-ports.txt", "plafrim2/subnet1-ibnetdiscover-ports.txt"];
    let samples: [(&[&str], [usize; 3], &[&str]); 9] = [
        (&["ndr-rails.ibnetdiscover.gz"], [542, 40, 1114], &[]),
        (&["fdr10-two-spines.ibnetdiscover"], [144, 8, 192], &[]),
        (&["avakas/ibnetdiscover-ports.txt.gz"], [281, 25, 569], &[]),
        (&subnets[..1], [96, 7, 155], &[]),
        (&subnets[1..], [23, 1, 23], &[]),
        (&subnets, [119, 8, 178], &[]),
        (&["mixed-lab.ibnetdiscover"], [12, 2, 16], &[]),
        (&["loopbacks-and-timeout.ibnetdiscover"], [6, 2, 10], &["scan-incomplete"]),
        (&["fragments/putty-log.ibnetdiscover"], [16, 1, 36], &["scan-incomplete", "port-not-active"]),
    ];
    for (names, [adapters, switches, links], defects) in samples {
        let report = sample(names);
        assert_eq!(report["counts"], json!({ "adapters": adapters, "switches": switches, "links": links }));
        for rule in ["scan-incomplete", "files-disagree", "no-subnet-manager", "port-not-active", "duplicate-"] {
            let count = findings(&report).iter().filter(|finding| finding.contains(rule)).count();
            assert_eq!(count, usize::from(defects.contains(&rule)), "{rule} in {names:?}");
        }
    }
}

#[test]
#[ignore = "needs outside data"]
fn a_timeout_is_traced_to_the_port_that_faces_the_silent_node() {
    let found = findings(&sample(&["loopbacks-and-timeout.ibnetdiscover"]));
    assert!(
        found.contains(&"warning fabric-scan-incomplete SwitchIB Mellanox Technologies/31".to_owned()),
        "{found:?}"
    );
}
