//! Holds the reading of OpenSM's files against what the real OpenSM does with them in ibsim.

mod fabric;

use fabric::{ADAPTER, Fabric, SWITCH};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::Value;

/// Mostly plain, and now and then out of range, in another base, or no number.
fn number(most: u32) -> impl Strategy<Value = String> {
    prop_oneof![
        24 => (0..=most).prop_map(|value| value.to_string()),
        2 => (0..=most).prop_map(|value| format!("{value:#x}")),
        1 => (0..=most).prop_map(|value| format!("0{value}")),
        1 => (most + 1..3 * most).prop_map(|value| value.to_string()),
        1 => select(vec!["", "-1", "x", "3 "]).prop_map(String::from),
    ]
}

fn line() -> impl Strategy<Value = String> {
    let list = |items: BoxedStrategy<String>, most| {
        (vec(items, 1..most), select(vec![",", ",", ",", ", ", " "])).prop_map(|(items, comma)| items.join(comma))
    };
    let turn = || (number(14), number(255)).prop_map(|(lane, weight)| format!("{lane}:{weight}")).boxed();
    let setting = prop_oneof![
        3 => (Just("sl2vl"), list(number(15).boxed(), 19)),
        3 => (Just("vlarb_high"), list(turn(), 12)),
        3 => (Just("vlarb_low"), list(turn(), 12)),
        3 => (Just("high_limit"), number(255)),
        1 => (Just("max_vls"), number(15)),
        1 => (select(vec!["sl2vl", "vlarb_low", "high_limit"]), Just("(null)".to_owned())),
    ];
    let prefix = select(vec!["qos", "qos", "qos", "qos_ca", "qos_swe", "qos_swe", "qos_rtr", "QOS", "# qos"]);
    let form = select(vec!["K V", "K V", "K V", "  K\tV  ", "K \"V\"", "K V # note", "K V\r", "K=V", "K = V"]);
    (prefix, setting, form)
        .prop_map(|(prefix, (key, value), form)| form.replace('V', &value).replace('K', &format!("{prefix}_{key}")))
}

#[test]
fn the_tables_are_those_that_opensm_programs() {
    let cases = std::env::var("PROPTEST_CASES").map_or(40, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    };
    let confs = (select(vec![1, 2, 3, 4, 5, 5]), vec(line(), 0..12));
    let outcome = TestRunner::new(config).run(&confs, |(lanes, lines)| {
        let fabric = Fabric::new(&format!("qos TRUE\nmax_op_vls {lanes}\n{}", lines.join("\n")), None, None);
        // The first sweep masks a switch's tables with the lanes that its links had before.
        fabric.sweep();
        fabric.sweep();
        let mut advice = fabric.advice(&[]).json();
        for (name, place) in [("adapter_tables", ADAPTER), ("switch_tables", SWITCH)] {
            advice[name].as_object_mut().unwrap().remove("lanes");
            prop_assert_eq!(&advice[name], &fabric.tables(place), "{}", name);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn qos_is_on_exactly_where_opensm_programs_tables() {
    for switch in [
        "qos TRUE",
        "qos 'TRUE'",
        "qos TRUE#",
        "qos TRUE\r",
        "qos true",
        "qos=TRUE",
        "\u{feff}qos TRUE",
        "qos TRUE\nqos",
    ] {
        let fabric = Fabric::new(&format!("{switch}\nqos_vlarb_low 1:77"), None, None);
        fabric.sweep();
        assert_eq!(
            fabric.advice(&[]).json()["qos"],
            fabric.tables(ADAPTER)["vlarb_low"][0]["weight"] == 77,
            "{switch:?}"
        );
    }
}

/// Counts the packets of one round of the low table, which is all there is while the high one is empty.
fn share_in(tables: &Value, level: usize) -> f64 {
    let turns = |name: &str| tables[name].as_array().unwrap().iter();
    assert!(turns("vlarb_high").all(|turn| turn["weight"] == 0));
    let packets = |turn: &Value| turn["weight"].as_u64().unwrap().div_ceil(64) as f64;
    let own: f64 = turns("vlarb_low").filter(|turn| turn["lane"] == tables["sl2vl"][level]).map(packets).sum();
    100.0 * own / turns("vlarb_low").map(packets).sum::<f64>()
}

#[test]
fn the_lines_for_a_wanted_share_give_it_in_the_fabric() {
    let before = "qos FALSE\nmax_op_vls 1\nqos_swe_vlarb_high 0:255\nqos_ca_sl2vl 0,0\nqos_high_limit 255\n";
    for wanted in
        [&[(1, 70.0)][..], &[(9, 5.0)], &[(15, 95.0)], &[(1, 50.0), (2, 33.0)], &[(0, 20.0), (3, 45.0), (4, 35.0)]]
    {
        let want: Vec<String> = wanted.iter().map(|(level, share)| format!("{level}={share}%")).collect();
        let advice = Fabric::new(before, None, None).advice(&["--want", &want.join(",")]).json();
        let lines: Vec<&str> =
            advice["plan"]["opensm_lines"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let fabric = Fabric::new(&format!("{before}{}", lines.join("\n")), None, None);
        fabric.sweep();
        fabric.sweep();
        for tables in [ADAPTER, SWITCH].map(|place| fabric.tables(place)) {
            for &(level, share) in wanted {
                assert!((share_in(&tables, level) - share).abs() <= 2.0, "{want:?}: {tables}");
            }
        }
    }
}

fn is_discarded(advice: &Value) -> bool {
    advice["findings"]
        .as_array()
        .unwrap()
        .iter()
        .any(|finding| finding["summary"].as_str().unwrap().contains("discards the whole file"))
}

const PARTITIONS: &str = "# Two partitions.\nDefault=0x7fff, ipoib, sl=1 : ALL=full;\nStorage=0x8010,sl=2,defmember=full :\n  \
                          0x100001,\n  0x100003;\n";
const POLICY: &str = "port-groups\n port-group\n  name: Servers\n  use: the name: of, anything\n  port-guid: 0x100001-0x100003, 7\n  \
                      node-type: CA, SELF\n end-port-group\nend-port-groups\nqos-setup\nend-qos-setup\n\
                      qos-levels\n qos-level\n  name: DEFAULT\n  sl: 3\n end-qos-level\n qos-level\n  name: Bulk 2\n  sl: 4\n  \
                      mtu-limit: 4\n end-qos-level\nend-qos-levels\n\
                      qos-match-rules\n qos-match-rule\n  source: servers\n  service-id: 0x77\n  qos-level-name: bulk2\n \
                      end-qos-match-rule\nend-qos-match-rules\n\
                      qos-ulps\n default : 7 # outranked\n IPoIB, pkey 0x10 : 5\n iser:6\nend-qos-ulps\n";

/// The text itself, each of these changes, and the text without each of its lines.
fn variants(text: &str, changes: &[(&str, &str)]) -> Vec<String> {
    let changed = changes.iter().map(|(old, new)| text.replace(old, new)).inspect(|changed| assert_ne!(changed, text));
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let shortened = (0..lines.len()).map(|at| [&lines[..at], &lines[at + 1..]].concat().concat());
    [text.to_owned(), format!("\u{feff}{text}"), format!("{text}# end")]
        .into_iter()
        .chain(changed)
        .chain(shortened)
        .collect()
}

#[test]
fn a_partition_file_is_discarded_exactly_where_opensm_discards_it() {
    let changes = [
        ("\n", "\r\n"),
        ("full;", "full"),
        ("3;", "3"),
        ("0x8010", "0x80g0"),
        (" :\n", "\n: "),
        ("ALL", "all"),
        ("1,\n", "1\n"),
        (";\n", "; "),
        ("sl=2", "sl=16"),
    ];
    for text in variants(PARTITIONS, &changes) {
        let fabric = Fabric::new("qos TRUE", Some(&text), None);
        fabric.sweep();
        assert_eq!(
            is_discarded(&fabric.advice(&[]).json()),
            fabric.log().contains("retrying with default config"),
            "{text}"
        );
    }
}

#[test]
fn a_policy_is_discarded_exactly_where_opensm_discards_it() {
    let changes = [
        ("\n", "\r\n"),
        ("iser:6", "iser:16"),
        ("iser:6", "srp:6"),
        ("iser:6", "lustre:6"),
        ("iser:6", "any, source-target-port-guid 1-2 : 6"),
        ("pkey 0x10", "pkey 0x11"),
        ("0x10 :", "0x10"),
        ("Servers", "port-group1"),
        ("name: Bulk 2", "name: \"bulk2\""),
        ("sl: 4", "SL: 4"),
        ("sl: 4", "sl : 0x4"),
        ("sl: 4", "sl: 4 sl: 5"),
        ("mtu-limit: 4", "mtu-limit: 4096"),
        ("CA, SELF", "HCA"),
        ("qos-ulps\n", "qos-ulps "),
    ];
    for text in variants(POLICY, &changes) {
        let fabric = Fabric::new("qos TRUE", Some(PARTITIONS), Some(&text));
        fabric.sweep();
        let was_discarded = ["ERR AC03", "ERR AC04"].iter().any(|code| fabric.log().contains(code));
        assert_eq!(is_discarded(&fabric.advice(&[]).json()), was_discarded, "{text}");
    }
}

#[test]
fn users_are_on_the_levels_that_opensm_hands_out() {
    for (policy, user, criteria) in [
        (None, "IPoIB in partition Default", ["--pkey", "0xffff"]),
        (None, "partition Storage", ["--pkey", "0x8010"]),
        (Some(POLICY), "the policy's default", ["--pkey", "0xffff"]),
        (Some(POLICY), "IPoIB with pkey 0x10", ["--pkey", "0x8010"]),
        (Some(POLICY), "policy level bulk2", ["--service_id", "0x77"]),
        (Some(POLICY), "iSER", ["--service_id", "0x1060cbc"]),
    ] {
        let fabric = Fabric::new("qos TRUE", Some(PARTITIONS), policy);
        let level = fabric.level_of_path(&criteria) as usize;
        let users = fabric.advice(&[]).json()["levels"][level]["users"].take();
        assert!(users.as_array().unwrap().contains(&user.into()), "{user} is not on level {level}: {users}");
    }
}
