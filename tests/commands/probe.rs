//! The probe, as far as it can be tried without a verbs device. tests/lab/probe.sh has the rest.

use crate::common::Tree;

#[cfg(feature = "verbs")]
#[test]
fn the_helper_starts_with_any_libibverbs() {
    let helper = std::fs::read(env!("CARGO_BIN_EXE_advisor-probe")).unwrap();
    let helper = String::from_utf8_lossy(&helper);
    let versions = helper.split("IBVERBS_1.").skip(1).filter_map(|rest| Some(rest.split_once('\0')?.0));
    assert_eq!(std::collections::BTreeSet::from_iter(versions), ["1"].into());
}

#[test]
fn loopback_on_omni_path_is_not_held_against_card_or_slot() {
    let tree = Tree::new("use omni-path\nuse parts/probe hca=hfi1_0 write=2e9 mtu=4096 p99=85");
    tree.run(&["check"]).says(&["a copy by the CPU"]).never_says(&["shows the card and PCIe", "13% of PCIe"]);
    let report = tree.run(&["check", "--format", "json"]).json();
    assert!(!crate::common::findings(&report).iter().any(|finding| finding.contains("probe-")));
    assert_eq!(report["facts"]["probe"][0]["data_is_intact"], true);
}
