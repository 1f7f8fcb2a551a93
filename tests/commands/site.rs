//! Site rules, their tests, and the configuration file.

use crate::common::{Output, Tree, advisor, findings};
use crate::reads::{Site, assert_unknown, verdict};

const SMALL_MTU: &str = "use connectx3\n/sys/class/net/ib0/mtu = 2044";

const RULE: &str = r#"id: site-small-mtu
severity: warning
each: ipoib
applies:
  - ipoib.carries_ip
  - ipoib.mode == "connected"
when: ipoib.mtu <= 4092
summary: "{{ ipoib.name }} has MTU {{ ipoib.mtu }}"
fix:
  advice: Raise it.
  actions: [{ set: "/sys/class/net/{{ ipoib.name }}/mtu", to: 65520 }]
tags: [site]
"#;

fn check_with(tree: &Tree, rule: impl AsRef<[u8]>) -> Output {
    tree.write_beside("rules/site.yaml", rule);
    tree.run(&["check", "--format", "json", "--tag", "site", "--rules", &tree.beside("rules")])
}

/// The outcome of a rule about the whole node, on one whose first interface has an unreadable MTU.
fn outcome(conditions: &str) -> &'static str {
    let tree = Tree::new("use lustre\n/sys/class/net/ib0/mtu ! invalid");
    let report = check_with(&tree, format!("id: a\nseverity: info\ntags: site\nsummary: x\n{conditions}")).json();
    let counts = [
        report["findings"].as_array().unwrap().len() as u64,
        report["unknown"].as_array().unwrap().len() as u64,
        report["passed"].as_u64().unwrap(),
        report["not_applicable"].as_u64().unwrap(),
    ];
    ["finding", "unknown", "pass", "not applicable"][counts.iter().position(|&count| count == 1).unwrap()]
}

#[test]
fn a_site_rule_gets_evidence_and_an_undo_without_writing_them() {
    let report = check_with(&Tree::new(SMALL_MTU), RULE).json();
    assert_eq!(findings(&report), ["warning site-small-mtu ib0"]);
    let finding = &report["findings"][0];
    assert_eq!([&finding["evidence"][0]["value"], &finding["evidence"][1]["value"]], ["2044", "connected"]);
    assert_eq!(finding["fix"]["actions"][0]["undo"], "echo 2044 > /sys/class/net/ib0/mtu");
}

#[test]
fn a_condition_that_read_a_missing_fact_is_unknown_whatever_it_returned() {
    for condition in [
        "ipoib[0].mtu < 5",
        "not ipoib[0].mtu > 5",
        "true and ipoib[0].mtu == 1",
        "ipoib[0].mtu == 1 or false",
        "ipoib | selectattr('mtu', 'eq', 1) | length == 0",
        "ipoib[9].mtu != 1",
        "ipoib[9].is_up",
        "not (module | first).running.no_such_parameter == '1'",
        "host.kernel | int < 5",
    ] {
        assert_eq!(outcome(&format!("when: \"{condition}\"")), "unknown", "{condition}");
    }
}

#[test]
fn a_known_part_of_a_condition_decides() {
    assert_eq!(outcome("when: ipoib[0].mtu == 1 or true"), "finding");
    assert_eq!(outcome("when: ipoib[0].mtu == 1 and false"), "pass");
}

#[test]
fn a_false_condition_decides_before_an_unknown_one() {
    assert_eq!(outcome("when: ['ipoib[0].mtu < 5', 'ipoib[1].mtu < 5']"), "pass");
    assert_eq!(outcome("applies: ['ipoib[0].mtu < 5', 'ipoib[1].mtu < 5']\nwhen: true"), "not applicable");
    assert_eq!(outcome("applies: ipoib[0].mtu < 5\nwhen: true"), "unknown");
    assert_eq!(outcome("when: port | selectattr('state', 'eq', 'active') | length == 1"), "finding");
}

#[test]
fn a_site_rule_with_a_built_in_id_replaces_it() {
    let tree = Tree::new(SMALL_MTU);
    tree.write_beside(
        "rules/a.yml",
        RULE.replace("site-small-mtu", "ipoib-connected-small-mtu\nsupersedes: ipoib-mtu-not-as-saved")
            .replace("warning", "info"),
    );
    let report = tree.run(&["check", "--format", "json", "--rules", &tree.beside("rules")]).json();
    assert_eq!(findings(&report), ["info ipoib-connected-small-mtu ib0"]);
}

#[test]
fn a_mistake_in_a_rule_names_the_file_the_line_and_the_cause() {
    let tree = Tree::new(SMALL_MTU);
    for (right, wrong, place, cause) in [
        ("severity:", "severty:", "site.yaml:2:", "severty"),
        ("warning", "fatal", "site.yaml:2:", "info, warning, critical"),
        ("each: ipoib", "each: ipiob", "site.yaml:3:", "`each` cannot be `ipiob`"),
        ("\"connected\"", "\"conected\"", "site.yaml:6:", "did you mean `connected`?"),
        ("ipoib.mtu <=", "ipoib.mut <=", "site.yaml:7:", "no fact `ipoib.mut`"),
        ("MTU {{ ipoib.mtu }}", "MTU {{ ipoib.mtu }", "site.yaml:8:", "syntax error"),
        ("  advice:", "  advise:", "site.yaml:10:", "advise"),
        ("net/{{ ipoib.name", "net/{{ ipoib.nmae", "site.yaml:11:", "did you mean `name`?"),
        ("tags:", "supersedes: no-such-rule\ntags:", "site.yaml:12:", "no rule `no-such-rule`"),
    ] {
        check_with(&tree, RULE.replace(right, wrong)).refuses(&[place, cause]);
    }
    tree.run(&["check", "--rules", "/nonexistent"]).refuses(&["/nonexistent"]);
}

#[test]
fn a_rule_saved_on_windows_means_the_same() {
    let tree = Tree::new(SMALL_MTU);
    let windows = format!("\u{feff}{}", RULE.replace('\n', "\r\n").replace("warning", "Warning"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = check_with(&tree, RULE).stdout;
    assert_eq!([check_with(&tree, windows).stdout, check_with(&tree, utf16).stdout], [expected.as_str(); 2]);
}

#[test]
fn rules_test_fails_a_wrong_or_missing_case() {
    let tree = Tree::new("/sys/");
    tree.write_beside("rules/site.yaml", RULE);
    let test = || advisor(&["rules", "test", "--rules", &tree.beside("rules")]);
    assert_eq!(test().says(&["has no case with `expect: finding`", "0 passed, 3 failed"]).status, 1);

    tree.write_beside("rules/tests/ours.node", SMALL_MTU);
    let cases = "base: ours\ncases:
  - { name: small, expect: finding }
  - { name: large, files: /sys/class/net/ib0/mtu = 65520, expect: pass }
  - { name: unread, files: /sys/class/net/ib0/mtu ! denied, expect: unknown }";
    tree.write_beside("rules/tests/site-small-mtu.yaml", cases);
    assert_eq!(test().says(&["3 passed, 0 failed"]).status, 0);
    tree.write_beside("rules/tests/site-small-mtu.yaml", cases.replace("65520", "1500"));
    assert_eq!(test().says(&["large: expected pass, got finding"]).status, 1);
    tree.write_beside("rules/tests/site-small-mtu.yaml", cases.replace("! denied", "! dneied"));
    test().refuses(&["site-small-mtu.yaml:5:", "dneied"]);
}

#[test]
fn a_bad_or_missing_config_is_refused() {
    let tree = Tree::new(SMALL_MTU);
    let with = |config: &str| tree.run(&["check", "--config", &tree.write_beside("advisor.yaml", config)]);
    tree.run(&["check", "--config", "/nonexistent.yaml"]).refuses(&["/nonexistent.yaml"]);
    with("# ours\nfail_no: never").refuses(&["advisor.yaml:2:", "fail_no"]);
    with("disable:\n  - ib-link-eror").refuses(&["advisor.yaml:2:", "ib-link-errors"]);
    assert_eq!([with("# nothing yet\n").status, with("").status, with("fail_on: Critical").status], [1, 1, 0]);
    with("disable: [ipoib-connected-small-mtu]").never_says(&["ipoib-connected-small-mtu"]);
}

#[test]
fn files_of_format_1_still_work() {
    let config = crate::common::repository().join("testdata/formats/1/advisor.yaml");
    let config = config.to_str().unwrap();
    let output =
        Tree::new("use connectx3\n/sys/class/infiniband/mlx4_0/fw_ver = 2.9.1000").run(&["check", "--config", config]);
    assert_eq!(output.says(&["site-old-firmware"]).status, 0);
    advisor(&["rules", "test", "site-old-firmware", "--config", config]).says(&["3 passed, 0 failed"]);
}

#[test]
fn the_manual_shows_those_files() {
    let read = |path: &str| std::fs::read_to_string(crate::common::repository().join(path)).unwrap();
    for example in ["site-old-firmware.yaml", "tests/site-old-firmware.yaml"] {
        assert!(read("docs/writing-rules.md").contains(&read(&format!("testdata/formats/1/rules.d/{example}"))));
    }
}

#[test]
fn a_rule_compares_an_item_with_its_siblings() {
    let rule =
        "each: port\nwhen: port.rate_gbps < all.port | map(attribute='rate_gbps') | max\nsummary: '{{ port.name }}'";
    let with_twin = |change: &str, rule: &str| {
        Site::new(&format!("use parts/connectx7-card hca=mlx5_1 bus=04\n/sys/class/infiniband/mlx5_1/{change}"), rule)
    };
    let report = with_twin("ports/1/rate = 200 Gb/sec (4X HDR)", rule).report();
    assert_eq!((verdict(&report).as_str(), report["passed"].as_u64()), ("finding: mlx5_1/1", Some(1)));
    assert!(report["findings"][0]["evidence"].to_string().contains("mlx5_0/ports/1/rate"));

    for (change, reason) in [("ports/1/rate ! invalid", "mlx5_1/ports/1/rate"), ("ports ! denied", "mlx5_1/ports")] {
        let report = with_twin(change, rule).report();
        assert_unknown(&verdict(&report), reason);
        assert_eq!(report["unknown"][0]["subject"], "mlx5_0/1");
    }
    Site::new("", &rule.replace("'rate_gbps'", "'rate_gpbs'"))
        .run(&["check"])
        .refuses(&["site.yaml:6:", "did you mean"]);
}

const PEERMEM_LOADED: &str = "/sys/module/nvidia_peermem/refcnt = 0";

/// Ways to ask whether the module `NAME` is missing.
const ASKING: [&str; 14] = [
    "when: module | selectattr('name', 'eq', 'NAME') | list | length == 0",
    "when: module | selectattr('is_loaded') | selectattr('name', 'eq', 'NAME') | length < 1",
    "when: ('NAME' not in module | map(attribute='name'))",
    "when: ('NA' ~ 'ME') not in module | map(attribute='name') | list",
    "when: not ('NAME' in module | map(attribute='name') | join(' '))",
    "when: module | map(attribute='name') | join(' ') | lower is not matching('ib_srp|NAME')",
    "when: module | rejectattr('name', 'eq', 'NAME') | length == module | length",
    "each: hca\nwhen: module | selectattr('name', 'eq', 'NAME') | length == 0",
    "each: module\nwhen: all.module | selectattr('name', 'eq', 'NAME') | length == 0",
    "each: module\napplies: module.name == 'NAME'\nwhen: not module.is_loaded",
    "each: module\nwhen: module.name in ['ib_srp', 'NAME'] and not module.is_loaded",
    "each: module\nwhen: module.name is matching('^(ib_srp|NAME)$') and not module.is_loaded",
    "each: parameter\napplies: parameter.module == 'NAME'\nwhen: true",
    "when: baseline.module | selectattr('name', 'eq', 'NAME') | length == 0",
];

fn verdict_with_baseline(changes: &str, rule: &str) -> String {
    let site = Site::new(changes, rule);
    let baseline = site.beside("baseline.json");
    std::fs::write(&baseline, site.report().to_string()).unwrap();
    verdict(&site.run(&["check", "--format", "json", "--tag", "site", "--baseline", &baseline]).json())
}

#[test]
fn a_filtered_list_does_not_show_that_a_module_beyond_it_is_absent() {
    for rule in ASKING {
        let asking = |start: &str, end: &str| {
            let rule = rule.replace("'NA' ~ 'ME'", &format!("'{start}' ~ '{end}'"));
            verdict_with_baseline(PEERMEM_LOADED, &rule.replace("NAME", &format!("{start}{end}")))
        };
        assert_unknown(&asking("nvidia", "_peermem"), "`reads:`");
        assert_eq!(asking("mlx5", "_core"), "quiet", "{rule}");
    }
}

#[test]
fn a_text_does_not_say_so_either() {
    let summaries = [
        "{% for m in module | selectattr('name', 'eq', 'NAME') %}loaded{% else %}missing{% endfor %}",
        "{% for m in module %}{% if m.name == 'NAME' and m.is_loaded %}loaded{% endif %}{% endfor %}",
        "{% for name in ['NAME'] %}{{ 'loaded' if name in module | map(attribute='name') else 'missing' }}{% endfor %}",
    ];
    for summary in summaries {
        let verdict =
            |name| Site::new("", &format!("when: true\nsummary: \"{}\"", summary.replace("NAME", name))).verdict();
        assert_unknown(&verdict("nvidia_peermem"), "`reads:`");
        assert_eq!(verdict("mlx5_core"), "finding: loaded");
    }
}

#[test]
fn a_question_that_the_list_settles_keeps_its_verdict() {
    for (rule, expected) in [
        ("when: module | selectattr('name', 'eq', 'ib_srp') | length == 0", "finding: x"),
        ("when: module | rejectattr('name', 'eq', 'nvidia') | selectattr('is_loaded') | length > 1", "finding: x"),
        ("when: true or 'nvidia' in module | map(attribute='name')", "finding: x"),
        ("when: module | length > 100", "quiet"),
        ("each: module\napplies: module.name != 'nvidia'\nwhen: not module.is_loaded", "quiet"),
        ("each: module\napplies: module.name is startingwith('rdma_')\nwhen: true", "quiet"),
        ("each: module\nwhen: all.module | selectattr('name', 'eq', module.name) | length == 0", "quiet"),
        ("when: process | selectattr('name', 'eq', 'pbs_mom') | length == 0", "finding: x"),
        ("when: process | selectattr('name', 'eq', 'slurmd') | length == 0", "quiet"),
        ("when: process | selectattr('service', 'eq', 'slurmd.service') | length > 5", "quiet"),
        (
            "when: parameter | selectattr('module', 'eq', 'lnet') | selectattr('key', 'eq', 'a') | length == 0",
            "finding: x",
        ),
        (
            "when: modprobe_line | selectattr('path', 'eq', '/a') | selectattr('module', 'eq', 'lnet') | length == 0",
            "finding: x",
        ),
        ("each: process\nwhen: process.name == 'mmfsd' and process.memlock_is_limited", "quiet"),
        ("each: process\nwhen: process.service == 'gpfs.service' and process.memlock_is_limited", "quiet"),
        ("each: parameter\nwhen: ('queue_size' in parameter.name) and parameter.running | int < 64", "quiet"),
        ("each: parameter\nwhen: parameter.key == 'send_queue_size' and parameter.running | int < 64", "quiet"),
        ("each: module\nwhen: module.name is startingwith('mlx') and module.is_blacklisted", "quiet"),
        ("when: bond | selectattr('name', 'eq', 'bond7') | length == 0", "finding: x"),
    ] {
        assert_eq!(Site::new(PEERMEM_LOADED, rule).verdict(), expected, "{rule}");
    }
}

#[test]
fn the_other_filtered_lists_show_no_absence_either() {
    let node = "/proc/77/comm = sshd\n/sys/block/sda/size = 1\n/sys/class/net/bond0/type = 1\n\
                /sys/class/nvme/nvme0/transport = pcie\n/sys/module/nvme_tcp/";
    for (list, key, name) in [
        ("process", "name", "sshd"),
        ("disk", "name", "sda"),
        ("bond", "name", "bond0"),
        ("nvme_controller", "name", "nvme0"),
        ("initiator", "name", "nvme_tcp"),
        ("parameter", "name", "nvidia.NVreg_EnableMSI"),
        ("modprobe_line", "module", "nouveau"),
        ("process", "service", "irqbalance.service"),
        ("parameter", "key", "NVreg_EnableMSI"),
        ("parameter", "configured_at", "/etc/modprobe.d/nvidia.conf:1"),
        ("modprobe_line", "path", "/etc/modprobe.d/nvidia.conf"),
        ("modprobe_line", "name", "/etc/modprobe.d/nvidia.conf:1"),
        ("change", "fact", "host.no_such_fact"),
    ] {
        let rule = format!("when: {list} | selectattr('{key}', 'eq', '{name}') | length == 0");
        assert_unknown(&verdict_with_baseline(node, &rule), &format!("`{list}` lists only"));
    }
}

#[test]
fn a_misspelt_key_is_named_for_the_kind_of_rule_that_was_meant() {
    let tree = Tree::new(SMALL_MTU);
    for keys in ["within: [ipoib.subnet]", "where: { ipoib.mode: connected }"] {
        tree.write_beside(
            "rules/site.yaml",
            format!("id: a\nseverity: info\neach: ipoib\n{keys}\nsam: ipoib.mtu\nsummary: x"),
        );
        advisor(&["rules", "test", "--rules", &tree.beside("rules")]).refuses(&["site.yaml:5:", "`sam`", "same"]);
    }
    check_with(&tree, RULE.replace("when:", "where:")).refuses(&["site.yaml:7:", "`where`"]);
}
