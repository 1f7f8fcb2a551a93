//! Levels, twins and missing cables, in fabrics of many shapes.

use serde_json::{Value, json};

use super::net::Net;
use super::saved::{report, saved};

/// As in `leaf1 spine2 1/2`, with the cables that a pair has and should have.
fn pairs(report: &Value) -> Vec<String> {
    let gaps = report["facts"]["cable_gap"].as_array().unwrap();
    let pairs = gaps.iter().flat_map(|gap| gap["pair"].as_array().unwrap());
    pairs
        .map(|it| format!("{} {} {}/{}", it["lower"], it["upper"], it["present"], it["usual"]).replace('"', ""))
        .collect()
}

fn assert_sound(net: &Net, uplinks: usize) {
    let report = net.report();
    assert_eq!((&report["findings"], &report["facts"]["uplinks"]["usual"]), (&json!([]), &json!(uplinks)));
}

/// Each pod has two spines, and each spine two cores. A pod's entry is the number of hosts on each of its three leaves.
fn three_levels(pods: &[usize]) -> Net {
    let mut net = Net::default();
    for (pod, &hosts) in (1..).zip(pods) {
        for leaf in 1..=3 {
            net.hosts(&format!("leaf{pod}-{leaf}"), hosts);
            (1..=2).for_each(|spine| net.cable(&format!("leaf{pod}-{leaf}"), &format!("spine{pod}-{spine}"), 2));
        }
        for (spine, core) in [(1, 1), (1, 2), (2, 3), (2, 4)] {
            net.cable(&format!("spine{pod}-{spine}"), &format!("core{core}"), 1);
        }
    }
    net
}

#[test]
fn the_simulated_fault_is_found_at_its_ports_in_every_form() {
    for form in ["ibnetdiscover.txt", "ibnetdiscover-ports.txt", "iblinkinfo.txt", "iblinkinfo-line.txt"] {
        let report = report(&[&saved(&format!("faulty/{form}"))]);
        let gap = &report["facts"]["cable_gap"][0];
        assert_eq!(pairs(&report), ["leaf4 spine1 2/3"], "{form}");
        assert_eq!((&gap["pair"][0]["ends"], &gap["ratio"]), (&json!("leaf4 port 7 and spine1 port 10"), &json!(1.2)));
    }
}

#[test]
fn cables_are_missed_on_both_levels_of_three() {
    for pods in [2, 4] {
        let mut net = three_levels(&vec![4; pods]);
        assert_sound(&net, 16 * pods);
        net.unplug("leaf1-2", "spine1-1");
        net.unplug("spine2-2", "core3");
        assert_eq!(pairs(&net.report()), ["leaf1-2 spine1-1 1/2", "spine2-2 core3 0/1"]);
    }
}

#[test]
fn other_pods_show_what_every_leaf_of_one_lacks() {
    let mut net = three_levels(&[4; 3]);
    (1..=3).for_each(|leaf| net.unplug(&format!("leaf2-{leaf}"), "spine2-1"));
    assert_eq!(pairs(&net.report()), ["leaf2-1 spine2-1 1/2", "leaf2-2 spine2-1 1/2", "leaf2-3 spine2-1 1/2"]);
}

#[test]
fn a_spine_without_any_uplink_is_no_core() {
    let mut net = three_levels(&[4; 3]);
    net.unplug("spine2-1", "core1");
    net.unplug("spine2-1", "core2");
    assert_eq!(pairs(&net.report()), ["spine2-1 core1 0/1", "spine2-1 core2 0/1"]);
}

#[test]
fn levels_hold_with_an_empty_pod_and_with_hosts_on_spines_and_cores() {
    let mut net = three_levels(&[4, 4, 0]);
    net.hosts("core1", 1);
    net.hosts("spine1-2", 2);
    assert_sound(&net, 48);
    net.unplug("leaf3-1", "spine3-2");
    net.unplug("spine1-1", "core1");
    assert_eq!(pairs(&net.report()), ["leaf3-1 spine3-2 1/2", "spine1-1 core1 0/1"]);
}

#[test]
fn the_spine_of_an_empty_pod_may_reach_only_some_cores() {
    let mut net = Net::default();
    for pod in 1..=3 {
        for leaf in 1..=3 {
            net.hosts(&format!("leaf{pod}-{leaf}"), 2);
            net.cable(&format!("leaf{pod}-{leaf}"), &format!("spine{pod}"), 2);
        }
        (1..=6).for_each(|core| net.cable(&format!("spine{pod}"), &format!("core{core}"), 1));
    }
    net.cable("spare-leaf", "spare-spine", 6);
    (1..=3).for_each(|core| net.cable("spare-spine", &format!("core{core}"), 2));
    assert_sound(&net, 48);
}

#[test]
fn a_storage_leaf_may_be_cabled_straight_to_the_cores() {
    let mut net = three_levels(&[4; 3]);
    net.hosts("storage", 4);
    (1..=4).for_each(|core| net.cable("storage", &format!("core{core}"), 1));
    assert_sound(&net, 52);
    net.unplug("spine3-2", "core4");
    assert_eq!(pairs(&net.report()), ["spine3-2 core4 0/1"]);
}

#[test]
fn eighteen_uplinks_may_be_dealt_over_four_spines() {
    for turn in [0, 1, 2] {
        let mut net = Net::default();
        for leaf in 0..8 {
            net.hosts(&format!("leaf{leaf}"), 2);
            (0..18).for_each(|at| net.cable(&format!("leaf{leaf}"), &format!("spine{}", (at + leaf * turn) % 4), 1));
        }
        assert_sound(&net, 144);
        net.unplug("leaf4", "spine1");
        assert_eq!(pairs(&net.report()), ["leaf4 spine1 4/5"], "{turn}");
    }
}

#[test]
fn subnets_are_judged_apart() {
    let mut net = Net::default();
    for (subnet, cables) in [("a", 3), ("b", 2)] {
        for leaf in 1..=3 {
            net.hosts(&format!("{subnet}leaf{leaf}"), 2);
            (1..=2)
                .for_each(|spine| net.cable(&format!("{subnet}leaf{leaf}"), &format!("{subnet}spine{spine}"), cables));
        }
    }
    net.unplug("bleaf1", "bspine2");
    assert_eq!(pairs(&net.report()), ["bleaf1 bspine2 1/2"]);
}

#[test]
fn rings_tori_and_dragonflies_have_no_uplinks() {
    let ring = |size: usize| Vec::from_iter((0..size).map(|at| (at, (at + 1) % size)));
    let torus = |side: usize| {
        let steps = |at: usize| [(at, (at + side) % (side * side)), (at, at / side * side + (at + 1) % side)];
        Vec::from_iter((0..side * side).flat_map(steps))
    };
    let all_pairs = || (0..4).flat_map(|one| (0..one).map(move |other| (one, other)));
    let in_groups = (0..4).flat_map(|group| all_pairs().map(move |(one, other)| (group * 4 + one, group * 4 + other)));
    let dragonfly = Vec::from_iter(in_groups.chain(all_pairs().map(|(one, other)| (one * 4 + other, other * 4 + one))));
    for links in [ring(3), ring(4), ring(8), torus(3), torus(4), torus(6), dragonfly] {
        let mut net = Net::default();
        links.iter().for_each(|(one, other)| net.cable(&format!("sw{one}"), &format!("sw{other}"), 2));
        net.unplug(&format!("sw{}", links[0].0), &format!("sw{}", links[0].1));
        let last = links.iter().map(|link| link.0.max(link.1)).max().unwrap();
        (0..=last).for_each(|switch| net.hosts(&format!("sw{switch}"), 4));
        assert_sound(&net, 0);
    }
}
