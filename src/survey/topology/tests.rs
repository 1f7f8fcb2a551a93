//! Every form, part and combination of the simulated output in testdata/fabric.

use std::fs;

use super::descriptions::{Described, host_of, unique_names};
use super::graph::{NodeKind, Topology};
use crate::survey::{SavedFile, Survey, SurveyReader};

const FORMS: [&str; 5] =
    ["ibnetdiscover.txt", "ibnetdiscover-ports.txt", "iblinkinfo.txt", "iblinkinfo-line.txt", "opensm-subnet.lst"];

fn saved(folder: &str, name: &str) -> String {
    fs::read_to_string(format!("{}/testdata/fabric/{folder}/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read(texts: &[&str]) -> Survey {
    let mut reader = SurveyReader::default();
    for (number, text) in texts.iter().enumerate() {
        reader.add(SavedFile { name: format!("file{number}"), modified: None }, Ok(&mut text.as_bytes()));
    }
    reader.finish()
}

fn cables(topology: &Topology) -> Vec<String> {
    let cable = |link: &super::Link| {
        let [near, far] = link.ends.map(|end| topology.port_name(end));
        format!("{near} -- {far} {}", link.rate.get().map(ToString::to_string).unwrap_or_default())
    };
    topology.links.iter().map(cable).collect()
}

#[track_caller]
fn whole(texts: &[&str]) -> Topology {
    let Survey { topology, defects, .. } = read(texts);
    assert!(topology.gap.is_none() && defects.disagreement.is_none(), "{defects:?} in {texts:?}");
    assert!(topology.nodes.iter().all(|node| node.record.gap().is_none()));
    topology
}

fn lines_where(text: &str, keep: impl Fn(&str) -> bool) -> String {
    text.split_inclusive('\n').filter(|line| keep(line)).collect()
}

#[test]
fn every_form_gives_the_same_cables_alone_twice_and_with_any_other() {
    let expected = [
        "leaf1/1 -- cn01 mlx5_0/1 4X HDR",
        "leaf1/2 -- cn02 mlx5_0/1 4X HDR",
        "leaf1/3 -- oss01 mlx4_0/1 4X HDR",
        "leaf1/4 -- spine1/1 4X HDR",
        "leaf1/5 -- spine1/3 4X HDR",
        "leaf2/1 -- MT4123 ConnectX6 Mellanox Technologies 0x0002c90300000601/1 4X HDR",
        "leaf2/2 -- MT4123 ConnectX6 Mellanox Technologies 0x0002c90300000701/1 4X HDR",
        "leaf2/3 -- oss01 mlx4_0/2 4X HDR",
        "leaf2/4 -- spine1/2 4X HDR",
        "leaf2/5 -- gateway1/1 4X QDR",
    ];
    let names = FORMS.iter().chain(&["ibnetdiscover-g-f-s.txt", "iblinkinfo-p.txt"]);
    let texts = Vec::from_iter(names.map(|name| saved("small", name)));
    for one in &texts {
        assert_eq!(cables(&whole(&[one])), expected);
        assert_eq!(cables(&whole(&[&one.replace('\t', "")])), expected);
        for other in &texts {
            assert_eq!(cables(&whole(&[one, other])), expected);
            assert_eq!(cables(&whole(&[&format!("{one}{other}")])), expected);
        }
    }
}

#[test]
fn plain_iblinkinfo_needs_no_lids_while_the_switches_have_names() {
    let text = saved("small", "no-manager.txt");
    assert_eq!(whole(&[&text]).links.len(), 10);

    let unnamed = text.replace("MF0;leaf1:MQM8700/U1", "Quantum Mellanox Technologies");
    let unnamed = unnamed.replace("MF0;leaf2:MQM8700/U1", "Quantum Mellanox Technologies");
    let alike = read(&[&unnamed.replace("cn01 mlx5_0", "MT4123 ConnectX6 Mellanox Technologies")]).topology;
    assert_eq!(alike.links.len(), 8);
    assert!(alike.gap.unwrap().detail.contains("does not tell some nodes apart"));
}

/// What is kept must be right, and a node counts as complete only if it is.
#[track_caller]
fn check_part(part: &str, all: &Topology) {
    let Survey { topology, defects, .. } = read(&[part]);
    assert!(defects.duplicates.is_empty() && defects.disagreement.is_none() && defects.silences.is_empty(), "{part}");
    assert!(topology.gap.is_some() || topology.links.len() == all.links.len(), "{part}");
    for id in topology.ids_of(NodeKind::Switch).filter(|&id| topology[id].record.gap().is_none()) {
        let same = all.node_with_guid(topology[id].guid.unwrap()).unwrap();
        assert_eq!(topology.neighbours(id).count(), all.neighbours(same).count(), "{} in {part}", topology[id].name);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_has_a_gap() {
    for (folder, step) in [("small", 13), ("faulty", 1009)] {
        for text in FORMS.map(|name| saved(folder, name)) {
            let all = whole(&[&text]);
            let line_ends = text.match_indices('\n').map(|(at, _)| at).take_while(|at| *at < 6000);
            for cut in line_ends.chain((0..text.len()).step_by(step)) {
                check_part(&text[..cut], &all);
                if folder == "small" {
                    check_part(&text[cut..], &all);
                }
            }
        }
    }
}

#[test]
fn a_filtered_file_has_a_gap_that_a_whole_one_closes() {
    let (plain, lines) = (saved("small", "iblinkinfo.txt"), saved("small", "iblinkinfo-line.txt"));
    let parts = [
        saved("small", "iblinkinfo-switches-only.txt"),
        lines_where(&plain, |line| line.contains("Switch") || line.contains("Down")),
        lines_where(&plain, |line| line.contains("==(")),
        lines_where(&plain, |line| line.contains("10.0 Gbps")),
        lines_where(&lines, |line| line.contains("Down")),
        lines_where(&lines, |line| line.starts_with("0x0002c90300000200")),
        lines_where(&lines, |line| !line.contains("cn02")),
    ];
    for form in FORMS.map(|name| saved("small", name)) {
        let expected = cables(&whole(&[&form]));
        for part in &parts {
            let has_every_link = read(&[part]).topology.links.len() == expected.len();
            assert!(read(&[part]).topology.gap.is_some() || has_every_link, "{part}");
            assert!(read(&[part, part]).defects.disagreement.is_none(), "{part}");
            assert_eq!(cables(&whole(&[part, &form])), expected, "{part}");
        }
    }
}

#[test]
fn grep_of_one_link_still_names_both_ends() {
    let narrow = lines_where(&saved("faulty", "iblinkinfo.txt"), |line| line.contains("==( 1X"));
    let topology = read(&[&narrow]).topology;
    assert_eq!(cables(&topology), ["leaf2/3 -- cn0007 mlx5_0/1 1X HDR"]);
    assert!(topology.gap.is_some());
}

#[test]
fn two_subnets_with_the_same_lids_stay_apart() {
    for first in FORMS.map(|name| saved("small", name)) {
        let second = first.replace("2c903000", "2c903111").replace("mlx5_0", "mlx5_1").replace("leaf", "edge");
        let second = second.replace("spine", "core").replace("mlx4_0", "mlx4_1").replace("gateway1", "gateway2");
        for topology in [whole(&[&first, &second]), whole(&[&format!("{second}{first}")])] {
            let subnets = topology.ports_with_lid(1).iter().map(|&port| topology.port(port).unwrap().subnet);
            assert_eq!((topology.links.len(), Vec::from_iter(subnets)), (20, vec![1, 0]));
        }
    }
}

#[test]
fn scans_of_two_times_disagree_and_are_no_duplicates() {
    for name in FORMS {
        let (healthy, faulty) = (saved("healthy", name), saved("faulty", name));
        for survey in [read(&[&healthy, &faulty]), read(&[&format!("{healthy}{faulty}")])] {
            assert!(survey.defects.disagreement.is_some() && survey.defects.duplicates.is_empty(), "{name}");
            assert!(survey.topology.gap.is_none());
        }
    }
}

#[test]
fn the_newer_of_two_scans_is_kept_whatever_their_order() {
    let new = saved("faulty", "ibnetdiscover.txt");
    let old = saved("healthy", "ibnetdiscover.txt").replace("Tue Dec 29", "Wed Dec  2");
    assert_eq!([[&*old, &new], [&new, &old]].map(|texts| read(&texts).topology.links.len()), [47, 47]);
}

#[test]
fn a_silent_peer_leaves_only_the_switch_that_faces_it_in_doubt() {
    for name in ["silent-host.txt", "silent-host-ports.txt", "silent-host-line.txt"] {
        let text = saved("small", name);
        let (stderr, stdout) = text.split_once('\n').unwrap();
        for topology in [read(&[&text]).topology, read(&[stdout, stderr]).topology] {
            let doubted = Vec::from_iter(topology.nodes.iter().filter(|node| node.record.gap().is_some()));
            assert_eq!(Vec::from_iter(doubted.iter().map(|node| &node.name)), ["leaf2"]);
            assert!(doubted[0].ports[&1].faces_silent_peer && topology.gap.is_some());
        }
    }
}

#[test]
fn counters_and_the_simulators_input_are_no_topology() {
    let net = "vendid=0x2c9\ndevid=0xd2f0\nswitchguid=0x0002c90300000100\nSwitch 13 \"spine1\" # \"spine1\"\n\
               [1] \"leaf1\"[7] # \"\" lid 0 4xHDR\n";
    let survey = read(&[net, &saved("faulty", "ibqueryerrors.txt")]);
    assert!(survey.topology.nodes.is_empty() && survey.files[0].tools.is_empty());
    assert!(survey.topology.gap.unwrap().detail.starts_with("needs "));
}

#[test]
fn panel_numbers_and_odd_descriptions_are_read() {
    let text = saved("small", "ibnetdiscover.txt").replace("cn02 mlx5_0", "a \"b\" # lid 7 é");
    let topology = whole(&[&text.replace("[2]\t\"H-0002c90300000500", "[2][ext 14]\t\"H-0002c90300000500")]);
    let ends = topology.links[1].ends.map(|end| topology.port_label(end));
    assert_eq!(ends, ["leaf1 port 2 (14 on the panel)", "a \"b\" # lid 7 é port 1"]);
}

#[test]
fn only_a_conventional_description_names_a_host() {
    for description in ["oss01 mlx5_0", "oss01.example.org HCA-1", "oss01", "oss01 ibp11s0f0", "oss01 qib0 rack 4"] {
        assert_eq!(host_of(description), Some("oss01"));
    }
    let factory = ["MT4129 ConnectX7   Mellanox Technologies", "QLogic Infiniband HCA", "MT4123 ConnectX6"];
    for description in factory.into_iter().chain(["localhost HCA-1", "localhost.localdomain mlx5_0", " mlx5_0", ""]) {
        assert_eq!(host_of(description), None, "{description}");
    }
}

#[test]
fn names_are_short_but_never_ambiguous() {
    let names = [
        ("MF0;leaf:MQM8700/U1", "leaf"),
        ("MF0;core:MCS8500/L16/U2", "core/L16/U2"),
        ("MF0;core:MCS8500/S01/U1", "core/S01/U1"),
        ("MF0;twin:X/U1", "twin/U1"),
        ("MF0;twin:X/U2", "twin/U2"),
        ("MF0;switch:SX6036/U1", "switch 5"),
        ("MF0;switch:SB7800/U1", "switch 6 (6)"),
        ("switch 6", "switch 6"),
        ("", "8"),
    ];
    let described = names.iter().enumerate().map(|(mark, (description, _))| Described {
        kind: NodeKind::Switch,
        description,
        mark: mark.to_string(),
    });
    assert_eq!(unique_names(&Vec::from_iter(described)), names.map(|(_, name)| name));
}

#[test]
fn a_link_is_narrow_if_either_end_says_so() {
    let text = saved("small", "ibnetdiscover.txt");
    for end in ["\"cn02 mlx5_0\" lid 5 4x", "lid 5 lmc 0 \"MF0;leaf1:MQM8700/U1\" lid 3 4x"] {
        let topology = whole(&[&text.replace(end, &end.replace("4x", "1x"))]);
        assert_eq!(cables(&topology)[1], "leaf1/2 -- cn02 mlx5_0/1 1X HDR");
    }
}
