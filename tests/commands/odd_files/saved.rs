//! The same file, saved in other ways, gives the same result or a message that names the cause.

use std::fs;

use super::{RULE, check, check_with_rule};
use crate::common::{Tree, advisor, findings, rates, repository};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn forms(text: &str) -> [Vec<u8>; 7] {
    let on_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&on_windows, u16::to_le_bytes),
        utf16(&on_windows, u16::to_be_bytes),
        on_windows.into(),
    ]
}

#[test]
fn configuration_waivers_and_rules_mean_the_same_however_they_are_saved() {
    let tree = Tree::new("use demo");
    let configs = forms("# Café\nwaivers: [waivers]\noverrides:\n  pcie-bottleneck: { severity: Critical }\n");
    let waivers = forms("- rule: lnet-options-on-unused-alias\n  reason: Café\n");
    let rules = forms("id: site-a\nseverity: Info\nwhen: true\nsummary: Café\n");
    for ((config, waiver), rule) in configs.iter().zip(waivers).zip(rules) {
        tree.write_beside("waivers/a.yaml", waiver);
        tree.write_beside("rules/a.yaml", rule);
        let (config, rules) = (tree.write_beside("advisor.yaml", config), tree.beside("rules"));
        let report = check(&tree, &["--config", &config, "--rules", &rules, "--format", "json"]).json();
        assert_eq!(findings(&report), ["critical pcie-bottleneck mlx4_0", "info site-a node"]);
        assert_eq!([&report["findings"][1]["summary"], &report["waived"][0]["waiver"]["reason"]], ["Café"; 2]);
    }
}

#[test]
fn tags_subjects_and_overrides_count_as_they_were_meant() {
    let tree = Tree::new("use demo");
    for tags in ["Drain", "site, drain", "[site,\u{a0}drain]", "[“drain”]"] {
        tree.write_beside(
            "rules/a.yaml",
            format!("id: site-a\nseverity: warning\nwhen: true\nsummary: a\ntags: {tags}"),
        );
        let output = check(&tree, &["--rules", &tree.beside("rules"), "--tag", "drain", "--format", "prometheus"]);
        let finding = output.stdout.lines().find(|line| line.contains("_finding{") && line.contains("site-a"));
        assert!(finding.is_some_and(|line| line.contains("drain=\"true\"")), "{tags}");
    }
    let config = tree.write_beside("advisor.yaml", "waivers: [waivers]");
    for subject in ["“mlx4_0”", "mlx4_*\u{a0}"] {
        tree.write_beside("waivers/a.yaml", format!("- rule: pcie-bottleneck\n  subject: {subject}\n  reason: a\n"));
        assert_eq!(check(&tree, &["--config", &config, "--format", "json"]).json()["waived"][0]["subject"], "mlx4_0");
    }
    let twice = "overrides:\n  pcie-bottleneck: { severity: critical }\n  pcie-bottleneck: { thresholds: {} }\n";
    let report = check(&tree, &["--config", &tree.write_beside("advisor.yaml", twice), "--format", "json"]).json();
    assert_eq!(findings(&report)[0], "critical pcie-bottleneck mlx4_0");
}

#[test]
fn what_yaml_cannot_take_is_named() {
    let tree = Tree::new("use demo");
    let config = "fail_on: never\nserve:\n  allow_unauthenticated: true\n";
    for (content, cause) in [
        (format!("# Ours\nSettings of oss01\n{config}").into(), "a.yaml:2: `Settings of oss01` is neither"),
        (format!("```yaml\n{config}```\n").into(), "a.yaml:1: ````yaml` is neither"),
        (config.replace("  ", "\t").into(), "a.yaml:3: indented with a tab"),
        (config.replace("  ", "\u{a0}\u{a0}").into(), "a.yaml:3: holds a no-break space"),
        (config.replace(": never", ":\u{a0}never").into(), "a.yaml:1: holds a no-break space"),
        (utf16(config, u16::to_le_bytes), "UTF-16 without a byte order mark"),
        (utf16(config, u16::to_be_bytes), "UTF-16 without a byte order mark"),
    ] {
        check(&tree, &["--config", &tree.write_beside("a.yaml", content)]).refuses(&[cause]);
    }
    check_with_rule(&tree, format!("Our rule\n\n{RULE}")).refuses(&["a.yaml:1: `Our rule` is neither"]);
}

#[test]
fn a_token_without_its_byte_order_mark_is_named_and_not_quoted() {
    let tree = Tree::new("use demo");
    tree.write_beside("token", utf16("0123456789abcdef", u16::to_le_bytes));
    let config = tree.write_beside("a.yaml", "serve: { token_file: token }");
    let output = super::capped(&["serve", "--root", tree.root.to_str().unwrap(), "--config", &config]);
    output.refuses(&["token: binary, or UTF-16 without a byte order mark"]);
    assert!(!output.stderr.contains("abcdef"));
}

#[test]
fn results_give_the_same_figures_however_they_are_saved() {
    let tree = Tree::new("");
    let text = fs::read_to_string(repository().join("testdata/results/lustre/lst-after.txt")).unwrap();
    let titled = format!("Résultats\n\n{text}");
    let no_break_spaces = forms(&text.replace(' ', "\u{a0}\u{a0}"));
    for content in forms(&titled)
        .into_iter()
        .chain(no_break_spaces)
        .chain([utf16(&text, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)])
    {
        let report = advisor(&["results", &tree.write_beside("a.txt", content), "--format", "json"]).json();
        assert_eq!(rates(&report), [1_312_355_779.0, 2_173_317_065.0]);
    }
}

#[test]
fn a_stored_report_may_have_a_title_but_no_second_report() {
    let tree = Tree::new("use demo");
    let report = serde_json::to_string_pretty(&tree.report()).unwrap().replace("\"warning\"", "\"Warning\"");
    let new = repository().join("testdata/nodes/lustre.node");
    let diff = |content: Vec<u8>| {
        advisor(&["diff", &tree.write_beside("old", content), new.to_str().unwrap(), "--format", "json"])
    };
    let expected = diff(report.clone().into()).json();
    assert_eq!(expected["gone_findings"].as_array().unwrap().len(), 2);
    for content in forms(&format!("Café, before the upgrade\n```json\n{report}\n```\n")) {
        assert_eq!(diff(content).json(), expected);
    }
    assert_eq!(diff(format!("Title\n\u{feff}{report}").into()).json(), expected);
    diff(format!("{{\"facts\":[{}0]}}", "{},".repeat(700_000)).into()).refuses(&["more than 1,250,000 values"]);
    diff(format!("{report}\n{report}").into()).refuses(&["more than one report"]);
    diff(utf16(&report, u16::to_le_bytes)).refuses(&["UTF-16 without a byte order mark"]);
    diff("Title\n{\n?".into()).refuses(&["old: not a report", "line 3"]);
}
