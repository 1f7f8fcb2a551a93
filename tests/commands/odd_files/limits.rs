//! Past a limit, a file is refused with the cause; at the limit, it still works.

use std::fs::File;

use super::{RULE, capped, check, check_with_rule};
use crate::common::{Tree, findings};

fn nested_aliases() -> String {
    let level = |n: usize| format!("k{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(","));
    format!("k0: &a0 {}\n{}", "x".repeat(100_000), (1..10).map(level).collect::<String>())
}

#[test]
fn a_huge_file_is_refused_unread() {
    let tree = Tree::new("use demo");
    let huge = tree.write_beside("huge.node", "");
    File::create(&huge).unwrap().set_len(8 << 30).unwrap();
    check(&tree, &["--config", &huge]).refuses(&["larger than 1 MiB"]);
    check(&tree, &["--result", &huge]).refuses(&["larger than 16 MiB"]);
    capped(&["check", "--root", &huge]).refuses(&["larger than 1 MiB"]);
    capped(&["qos", &huge]).refuses(&["larger than 32 MiB"]);
    std::fs::rename(&huge, tree.beside("huge.json")).unwrap();
    check(&tree, &["--baseline", &tree.beside("huge.json")]).refuses(&["larger than 64 MiB"]);

    File::create(tree.root.join("sys/class/net/ib0/mtu")).unwrap().set_len(8 << 30).unwrap();
    check(&tree, &["--format", "json"]).says(&["/sys/class/net/ib0/mtu (larger than 32 MiB)"]);
}

#[test]
fn long_lists_stay_within_the_memory_cap() {
    let tree = Tree::new("use connectx3");
    let waiver = |n| format!("- {{ rule: port-fewer-than-expected, reason: r{n}, nodes: n{n} }}\n");
    tree.write_beside("w/a.yaml", (0..2000).map(waiver).collect::<String>());
    let config = format!("waivers: [w]\nexpect:\n{}", "- { nodes: other, active_ports: 1 }\n".repeat(2000));
    assert_eq!(check(&tree, &["--config", &tree.write_beside("a.yaml", config)]).status, 0);

    let profile = tree.root.join("etc/sysconfig/network-scripts/ifcfg-ib0");
    std::fs::write(profile, "A=1\n".repeat(6_000_000)).unwrap();
    check(&tree, &["--format", "json"]).says(&["larger than 1 MiB"]);

    let sets = ["--expect=a[1-200000]", "--expect=b[1-200000]"];
    capped(&[&["fleet", "/dev/null"], &sets[..]].concat()).refuses(&["more than 200,000 nodes"]);
}

#[test]
fn results_of_too_many_runs_are_refused() {
    let runs = "Children see throughput for 1 readers = 1.00 kB/sec\n".repeat(10_001);
    capped(&["results", &Tree::new("").write_beside("a.txt", runs)]).refuses(&["more than 10,000 runs"]);
}

#[test]
fn yaml_that_nests_or_multiplies_is_refused() {
    let tree = Tree::new("use demo");
    for (yaml, cause) in [
        (format!("disable: {}", "[".repeat(1_000_000)), "nested more than 128 deep"),
        ("{a: ".repeat(250_000), "nested more than 128 deep"),
        (format!("disable: [&a {}{}]", "x".repeat(500_000), ",*a".repeat(100_000)), "aliases expand to more than"),
        (nested_aliases(), "aliases expand to more than 64 MiB"),
    ] {
        check(&tree, &["--config", &tree.write_beside("a.yaml", yaml)]).refuses(&[cause]);
    }
}

#[test]
fn such_yaml_on_a_node_costs_only_its_own_facts() {
    let tree = Tree::new("use demo\n/etc/netplan/");
    for yaml in ["[".repeat(1_000_000), nested_aliases()] {
        for file in ["etc/lnet.conf", "etc/netplan/a.yaml"] {
            std::fs::write(tree.root.join(file), &yaml).unwrap();
        }
        let output = check(&tree, &["--format", "json"]);
        assert!(
            findings(&output.says(&["unreadable value: /etc/"]).json())
                .contains(&"warning pcie-bottleneck mlx4_0".into())
        );
        let (root, capture) = (tree.root.to_str().unwrap(), tree.beside("a.tar.gz"));
        assert_eq!(capped(&["capture", "--root", root, "-o", &capture]).status, 0);
    }
}

#[test]
fn a_manifest_that_multiplies_is_refused() {
    let tree = Tree::new("");
    tree.write_beside("empty.node", "");
    tree.write_beside("many.node", "use empty\n".repeat(1000));
    tree.write_beside("value.node", format!("/a = {}", "${v}".repeat(100_000)));
    for (manifest, cause) in [
        ("/{0..9999}/{0..9999} = 1".into(), "more than a million files"),
        (format!("/{{0..65535}} = {}", "x".repeat(500_000)), "more than 256 MiB"),
        (format!("/{}{{0..65535}}/", "x".repeat(500_000)), "more than 256 MiB"),
        (format!("use value v={}", "x".repeat(100_000)), "more than 256 MiB"),
        ("use many\n".repeat(1000), "more than 256 MiB"),
        (format!("/{{0..9999}}{}/", "/a".repeat(100)), "more than 200,000 folders"),
        ("/sys/{0..999}/{0..300}/".into(), "more than 200,000 folders"),
        (format!("/a -> a{}\n/a/b = 1", "/".repeat(500_000)), "longer than 1,024 bytes"),
        ("/a -> a\n/a/b = 1".into(), "form a loop"),
        ("use a".into(), "nested too deeply"),
    ] {
        capped(&["check", "--root", &tree.write_beside("a.node", manifest)]).refuses(&[cause]);
    }
}

fn rule(when: &str, summary: &str) -> String {
    format!("{RULE}when: |\n  {when}\nsummary: |\n  {summary}\n")
}

#[test]
fn an_expression_that_is_too_deep_or_too_long_is_refused_when_it_loads() {
    let tree = Tree::new("use demo");
    for (when, summary, cause) in [
        (format!("{}true", "not ".repeat(200_000)), "a".into(), "more than 1,000 names and operators"),
        (format!("{}1 > 0", "1+".repeat(400_000)), "a".into(), "more than 1,000 names and operators"),
        (format!("{}1 > 0", "-".repeat(990)), "a".into(), "more than 256 operations"),
        (format!("{}true{}", "(".repeat(400), ")".repeat(400)), "a".into(), "recursion"),
        ("true".into(), format!("{{% if true %}}{}{{% endif %}}", "{% elif true %}".repeat(20_000)), "more than 1,000"),
        ("'a' * 99999999 == 'a'".into(), "a".into(), "must be a number"),
        ("host.name is matching('((a{999}){999}){999}')".into(), "a".into(), "bad pattern"),
    ] {
        check_with_rule(&tree, rule(&when, &summary)).refuses(&["a.yaml:", cause]);
    }
}

#[test]
fn long_lists_and_chains_within_the_limits_are_evaluated() {
    let tree = Tree::new("use demo");
    let names: String = (0..10_000).map(|number| format!("'n{number}', ")).collect();
    for when in [
        format!("host.name in [{names}'sample']"),
        format!("{}host.name == 'sample'", "host.name == 'a' or ".repeat(190)),
        format!("{}rdma.has_devices", "not ".repeat(250)),
        format!("{}true{}", "(true == ".repeat(40), " == true)".repeat(40)),
    ] {
        assert_eq!(findings(&check_with_rule(&tree, rule(&when, "a")).json()), ["warning site-a node"]);
    }
}

#[test]
fn a_condition_that_takes_too_much_is_unknown() {
    let tree = Tree::new("use demo");
    let joined = (0..8).fold("'a'".to_owned(), |inner, _| format!("[{}] | join({inner})", "1,".repeat(100)));
    for (when, cause) in [
        (format!("{joined} == 'a'"), "fuel"),
        ("9 ** 999999999 > 1".into(), "could not be evaluated"),
        (format!("'{}' is matching('a{{999}}b')", "a".repeat(500_000)), "at most 16 KiB"),
        ("'nan' | int == 0".into(), "is not a number"),
    ] {
        let report = check_with_rule(&tree, rule(&when, "a")).json();
        assert!(report["unknown"][0]["reason"].as_str().unwrap().contains(cause), "{}", report["unknown"]);
    }
}

#[test]
fn a_text_of_nested_loops_is_shown_unfilled() {
    let tree = Tree::new("use demo");
    let open = format!("{{% for n in [{}] %}}", "1,".repeat(1000));
    let summary = format!("{}{}{}", open.repeat(5), "word ".repeat(1000), "{% endfor %}".repeat(5));
    let report = check_with_rule(&tree, rule("true", &summary)).json();
    assert!(report["findings"][0]["summary"].as_str().unwrap().starts_with("[[[[[word word"));
}
