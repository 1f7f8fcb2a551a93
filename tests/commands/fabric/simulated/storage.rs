//! OpenSM gives each uplink as many hosts, yet the same port of every leaf gets the same uplink.

use std::collections::BTreeMap;

use serde_json::Value;

use super::tools::Tools;
use super::tree::{Plan, Tree};
use super::verdict::{items, text};

/// The report with one server on each leaf, and the most servers that ibtracert reaches by one uplink of the first leaf.
fn judge(tree: &Tree, tools: &Tools, slot_on_leaf: fn(usize) -> usize) -> (Value, usize) {
    let adapters = tree.at_level(0);
    let leaves = adapters.chunks(tree.plan.hosts_per_leaf).enumerate();
    let servers = Vec::from_iter(leaves.map(|(leaf, hosts)| hosts[slot_on_leaf(leaf)]));
    let names = Vec::from_iter(servers.iter().map(|&server| tree.host(server))).join(",");

    let mut servers_by_uplink = BTreeMap::<String, usize>::new();
    for hops in tools.trace(tree, &Vec::from_iter(servers[1..].iter().map(|&server| [adapters[1], server]))) {
        *servers_by_uplink.entry(hops[1].clone()).or_default() += 1;
    }
    (tools.report(&["topology", "tables", "--servers", &names]), servers_by_uplink.into_values().max().unwrap())
}

#[test]
fn servers_on_the_same_port_of_each_leaf_share_an_uplink_and_staggered_ones_do_not() {
    for engine in ["ftree", "minhop", "updn"] {
        let tree = Tree::new(Plan::plain(engine));
        let tools = Tools::start(&tree, &[]);
        tools.save("topology", "ibnetdiscover");
        tools.save("tables", "dump_fts");

        let (report, most_on_one_uplink) = judge(&tree, &tools, |_| 3);
        assert_eq!(most_on_one_uplink, tree.plan.leaves - 1, "{engine}");
        let findings = items(&report["findings"]);
        assert!(
            findings.iter().all(|finding| finding["rule"] == "fabric-servers-share-link"),
            "{engine}: {findings:?}"
        );
        let worst = findings.first().expect(engine);
        assert_eq!(worst["severity"], "warning", "{engine}");
        let summary = text(&worst["summary"]);
        let named = tree.at_level(0).into_iter().filter(|&adapter| summary.contains(tree.host(adapter)));
        assert_eq!(named.count(), most_on_one_uplink, "{engine}: {summary}");
        assert!(!items(&worst["evidence"]).is_empty(), "{engine}: {worst}");

        let (report, most_on_one_uplink) = judge(&tree, &tools, |leaf| leaf);
        assert_eq!(most_on_one_uplink, 1, "{engine}");
        assert_eq!((items(&report["findings"]), &report["status"]), (&[][..], &"ok".into()), "{engine}");
        let is_unknown = |unknown: &Value| unknown["rule"] == "fabric-servers-share-link";
        assert!(!items(&report["unknown"]).iter().any(is_unknown), "{engine}: {}", report["unknown"]);
    }
}
