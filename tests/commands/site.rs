//! Site rules, their tests, and the configuration file.

use crate::common::{Output, Tree, advisor, findings};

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
