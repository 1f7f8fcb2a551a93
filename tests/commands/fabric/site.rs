//! A site's rules, overrides and waivers for a fabric.

use std::fs;

use super::saved::{Files, fabric, saved};
use crate::common::{Tree, advisor};

const RULE: &str = "\
id: site-host-link
for: fabric
severity: warning
each: link
when: link.width < 4
summary: \"{{ link.name }} is too narrow for us\"
";

/// The path of a configuration, beside a folder `site` that holds one file.
fn site(files: &Files, config: &str, content: &str) -> String {
    let config = files.add("advisor.yaml", config);
    fs::create_dir(config.replace("advisor.yaml", "site")).unwrap();
    files.add("site/one.yaml", content);
    config
}

#[test]
fn a_rule_for_a_fabric_lies_among_a_nodes_rules_and_runs_only_there() {
    let files = Files::new();
    let config = site(&files, "rules: [site]\noverrides: { site-host-link: { severity: critical } }", RULE);
    fabric(&[&saved("faulty"), "--config", &config]).says(&["critical leaf2/3 is too narrow for us"]);
    Tree::new("use connectx7").run(&["check", "--config", &config]).says(&["Nothing found"]);
    advisor(&["explain", "site-host-link", "--config", &config]).says(&["only `advisor fabric` runs it"]);
}

#[test]
fn a_rule_for_a_fabric_cannot_name_a_nodes_facts() {
    let files = Files::new();
    let config = site(&files, "rules: [site]", &RULE.replace("link.width", "port.width"));
    fabric(&[&saved("faulty"), "--config", &config]).refuses(&["one.yaml:5", "port"]);
}

#[test]
fn a_mistake_in_a_rule_for_a_fabric_does_not_stop_a_check() {
    let files = Files::new();
    let config = site(&files, "rules: [site]", &format!("{RULE}why: [\n"));
    fabric(&[&saved("faulty"), "--config", &config]).refuses(&["one.yaml"]);
    Tree::new("use connectx7").run(&["check", "--config", &config]).says(&["Nothing found"]);
}

#[test]
fn a_rule_for_anything_else_is_refused_and_not_skipped() {
    for other in ["for: node", "for: fabirc", "for: oss01 # not the fabric"] {
        let files = Files::new();
        let config = site(&files, "rules: [site]", &RULE.replace("for: fabric", other));
        fabric(&[&saved("faulty"), "--config", &config]).refuses(&["one.yaml:2"]);
        Tree::new("use connectx7").run(&["check", "--config", &config]).refuses(&["one.yaml:2"]);
    }
}

#[test]
fn a_waiver_names_the_switch_port_and_does_not_disturb_a_check() {
    let files = Files::new();
    let config = site(&files, "waivers: [site]", "- { rule: fabric-link-narrow, subject: leaf2/3, reason: on order }");
    fabric(&[&saved("faulty"), "--config", &config]).says(&["fabric-link-narrow on leaf2/3: on order"]);
    Tree::new("use connectx7").run(&["check", "--config", &config]).says(&["Nothing found"]).never_says(&["on order"]);
}

#[test]
fn a_waiver_for_some_nodes_is_refused_since_it_would_never_hold() {
    let files = Files::new();
    let config = site(&files, "waivers: [site]", "- { rule: fabric-link-narrow, nodes: cn0007, reason: on order }");
    fabric(&[&saved("faulty"), "--config", &config]).refuses(&["one.yaml:1", "`subject`"]);
}
