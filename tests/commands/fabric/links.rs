//! The rates of links, and one finding for one bad switch. The fabrics are constructed.

use std::fmt::Write;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::saved::{Files, report, saved, saved_text};
use crate::common::findings;

const HOSTS: usize = 12;

/// As ibnetdiscover prints 6 leaves and 2 spines, with hosts on ports 1-12 and two cables to each spine on 13-16.
/// Each fault is a leaf, its ports and their rate.
fn tree(faults: &[(usize, RangeInclusive<usize>, &str)]) -> String {
    let switch = |lid: usize, name: String| {
        format!("devid=0xd2f0\nSwitch 40 \"S-{lid:016x}\" # \"{name}\" base port 0 lid {lid} lmc 0\n")
    };
    let mut spines = [1, 2].map(|spine| switch(10 + spine, format!("spine{spine}")));
    let (mut leaves, mut hosts) = (String::new(), String::new());
    for leaf in 1..=6 {
        leaves += &switch(leaf, format!("leaf{leaf}"));
        for port in 1..=HOSTS + 4 {
            let fault = faults.iter().find(|(bad, ports, _)| *bad == leaf && ports.contains(&port));
            let rate = fault.map_or("4xHDR", |fault| fault.2);
            let (to_leaf, of_leaf) =
                (format!("\"S-{leaf:016x}\"[{port}]"), format!("\"leaf{leaf}\" lid {leaf} {rate}"));
            if port <= HOSTS {
                let lid = 100 * leaf + port;
                let (id, name) = (format!("\"H-{lid:016x}\""), format!("\"cn{lid} mlx5_0\""));
                writeln!(leaves, "[{port}] {id}[1]({lid:x}) # {name} lid {lid} {rate}").unwrap();
                writeln!(hosts, "devid=0x101b\nCa 1 {id} # {name}\n[1]({lid:x}) {to_leaf} # lid {lid} lmc 0 {of_leaf}")
                    .unwrap();
            } else {
                let (spine, far) = ((port - HOSTS).div_ceil(2), 2 * leaf - port % 2);
                writeln!(leaves, "[{port}] \"S-{0:016x}\"[{far}] # \"spine{spine}\" lid {0} {rate}", 10 + spine)
                    .unwrap();
                writeln!(spines[spine - 1], "[{far}] {to_leaf} # {of_leaf}").unwrap();
            }
        }
    }
    spines.concat() + &leaves + &hosts
}

fn judged(faults: &[(usize, RangeInclusive<usize>, &str)], options: &[&str]) -> Value {
    let files = Files::new();
    report(&[&[files.add("fabric.txt", tree(faults)).as_str()], options].concat())
}

fn on_links(report: &Value) -> Vec<String> {
    findings(report).into_iter().filter(|finding| finding.contains(" fabric-link")).collect()
}

fn first_on_links(report: &Value) -> &Value {
    let is_on_links = |finding: &&Value| finding["rule"].as_str().unwrap().starts_with("fabric-link");
    report["findings"].as_array().unwrap().iter().find(is_on_links).unwrap()
}

#[test]
fn every_form_of_the_topology_shows_the_narrow_and_the_slow_link() {
    for form in
        ["ibnetdiscover.txt", "ibnetdiscover-ports.txt", "iblinkinfo.txt", "iblinkinfo-line.txt", "opensm-subnet.lst"]
    {
        let found = on_links(&report(&[&saved(&format!("faulty/{form}"))]));
        assert_eq!(found, ["warning fabric-link-slow leaf3/7", "warning fabric-link-narrow leaf2/3"], "{form}");
        assert_eq!(on_links(&report(&[&saved(&format!("healthy/{form}"))])), [""; 0], "{form}");
    }
}

#[test]
fn a_leaf_whose_every_link_is_slow_is_one_finding() {
    let report = judged(&[(3, 1..=16, "4xEDR")], &["--servers", "cn305"]);
    assert_eq!(on_links(&report), ["critical fabric-link-slow leaf3/[1-16]"]);
    let finding = first_on_links(&report);
    assert_eq!(finding["subjects"].as_array().unwrap().len(), 16);
    assert!(
        finding["summary"]
            .as_str()
            .unwrap()
            .starts_with("Suspect leaf3 itself: 16 of its ports (to cn[301-312],spine[1-2])")
    );
    assert!(finding["why"].as_str().unwrap().contains("12 to cn312 mlx5_0 port 1, 13 to spine1 port 5"));
    assert!(finding["evidence"].as_array().unwrap().len() > 16);
}

#[test]
fn the_narrow_and_the_slow_links_of_one_leaf_are_one_finding() {
    let report = judged(&[(3, 13..=14, "1xHDR"), (3, 15..=16, "4xEDR")], &[]);
    assert_eq!(on_links(&report), ["warning fabric-link-narrow leaf3/[13-16]"]);
    let summary = first_on_links(&report)["summary"].as_str().unwrap();
    assert!(
        summary.starts_with("Suspect leaf3 itself: 4 of its ports (to spine[1-2]) are narrow or slow"),
        "{summary}"
    );
}

#[test]
fn a_spine_is_the_suspect_though_the_links_are_named_after_the_leaves() {
    let faults = Vec::from_iter((1..=6).map(|leaf| (leaf, 15..=16, "1xHDR")));
    let report = judged(&faults, &[]);
    assert_eq!(on_links(&report).len(), 1);
    assert!(first_on_links(&report)["summary"].as_str().unwrap().starts_with("Suspect spine2 itself: 12 of"));
}

#[test]
fn a_bad_leaf_does_not_take_in_another_cable_of_its_spine() {
    let found = on_links(&judged(&[(3, 13..=16, "4xEDR"), (5, 13..=13, "4xEDR")], &[]));
    assert_eq!(found, ["warning fabric-link-slow leaf3/[13-16]", "warning fabric-link-slow leaf5/13"]);
}

#[test]
fn a_few_bad_cables_on_one_switch_stay_apart() {
    let found = on_links(&judged(&[(2, 1..=2, "1xHDR"), (2, 13..=13, "1xHDR")], &[]));
    assert_eq!(found, ["leaf2/13", "leaf2/1", "leaf2/2"].map(|port| format!("warning fabric-link-narrow {port}")));
}

#[test]
fn no_switch_is_blamed_for_what_all_of_them_have() {
    let faults = Vec::from_iter((1..=6).map(|leaf| (leaf, 1..=16, "1xHDR")));
    let report = judged(&faults, &[]);
    assert_eq!(on_links(&report).len(), 6);
    assert!(!report["findings"].to_string().contains("Suspect"));
}

#[test]
fn waived_links_do_not_count_against_their_switch() {
    let files = Files::new();
    let waivers =
        files.add("waivers.yaml", "- { rule: fabric-link-narrow, subject: 'leaf3/[13-14]', reason: on order }");
    let folder = waivers.trim_end_matches("/waivers.yaml");
    let others = Files::new();
    let config = others.add("config.yaml", format!("waivers: [{folder}]"));
    let report = judged(&[(3, 13..=16, "1xHDR")], &["--config", &config]);
    assert_eq!(on_links(&report), ["warning fabric-link-narrow leaf3/15", "warning fabric-link-narrow leaf3/16"]);
}

#[test]
fn a_site_can_demand_a_speed_of_every_host_link() {
    let rules = Files::new();
    let rule = "{ id: site-hdr, for: fabric, severity: warning, each: link, applies: link.role == 'host', \
                when: link.speed != 'HDR', summary: '{{ link.far.label }} has {{ link.data_gbps }} Gb/s' }";
    let file = rules.add("site-hdr.yaml", rule);
    let report =
        judged(&[(1, 2..=2, "4xEDR"), (1, 13..=13, "4xEDR")], &["--rules", file.trim_end_matches("/site-hdr.yaml")]);
    let own = report["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] == "site-hdr");
    assert_eq!(Vec::from_iter(own.map(|finding| &finding["summary"])), ["cn102 mlx5_0 port 1 has 100 Gb/s"]);
}

#[test]
fn a_port_s_key_reaches_no_report() {
    let port_info = saved_text("faulty/smpquery-portinfo.txt")
        .replace("<not displayed>", "0x00000000feedf00d")
        .replace("Lid 4 port 8", "Lid 5 port 3")
        .replace("LinkWidthEnabled:................1X or 4X", "LinkWidthEnabled:................1X");
    let files = Files::new();
    let report = report(&[&saved("faulty/ibnetdiscover.txt"), &files.add("portinfo.txt", port_info)]);
    assert!(on_links(&report).contains(&"warning fabric-link-capped leaf2/3".into()));
    assert!(!report.to_string().contains("feedf00d"));
}
