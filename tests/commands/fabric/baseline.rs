//! `--baseline`.

use serde_json::{Value, json};

use super::saved::{Files, fabric, report, saved, saved_text};

const HEALTHY: &str = "healthy/ibnetdiscover.txt";
const FORMS: [&str; 4] = ["ibnetdiscover.txt", "ibnetdiscover-ports.txt", "iblinkinfo.txt", "iblinkinfo-line.txt"];

fn texts(list: &Value, field: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap().to_owned()).collect()
}

fn compare(present: &str, earlier: &str) -> Value {
    let files = Files::new();
    report(&[&files.add("present.txt", present), "--baseline", &files.add("earlier.txt", earlier)])
}

#[test]
fn the_form_of_a_scan_is_no_change() {
    for (present, earlier) in FORMS.iter().zip(FORMS.iter().cycle().skip(1)) {
        let report = compare(&saved_text(&format!("healthy/{present}")), &saved_text(&format!("healthy/{earlier}")));
        assert_eq!((&report["findings"], &report["facts"]["change"]), (&json!([]), &json!([])), "{present}");
    }
}

#[test]
fn other_lids_are_no_change() {
    let report = compare(&saved_text(HEALTHY).replace("lid ", "lid 1"), &saved_text(HEALTHY));
    assert_eq!((&report["findings"], &report["facts"]["change"]), (&json!([]), &json!([])));
}

#[test]
fn each_fault_is_one_finding() {
    let report = compare(&saved_text("faulty/ibnetdiscover.txt"), &saved_text(HEALTHY));
    let mut subjects = texts(&report["findings"], "subject");
    subjects.sort();
    assert_eq!(subjects, ["leaf2/3", "leaf3/7", "leaf4"]);
    assert_eq!(
        texts(&report["facts"]["change"], "text"),
        ["The link between leaf4 port 7 and spine1 port 10 is gone."]
    );
}

#[test]
fn repairs_are_changes_and_no_findings() {
    let report = compare(&saved_text(HEALTHY), &saved_text("faulty/ibnetdiscover.txt"));
    assert_eq!(report["findings"], json!([]));
    assert_eq!(texts(&report["facts"]["change"], "kind"), ["link_faster", "link_faster", "new_link"]);
}

#[test]
fn a_new_card_or_switch_in_the_same_place_is_a_replacement() {
    // The GUIDs of spine1 and of oss01's card.
    let present = saved_text(HEALTHY).replace("2c903000001", "2c904000001").replace("2c903000004", "2c904000004");
    let report = compare(&present, &saved_text(HEALTHY));
    assert_eq!(report["findings"], json!([]));
    assert_eq!(texts(&report["facts"]["change"], "name"), ["oss01 mlx5_0", "spine1"]);
    assert_eq!(texts(&report["facts"]["change"], "kind"), ["replaced"; 2]);
}

#[test]
fn a_cut_scan_on_either_side_gives_no_losses_and_nothing_new() {
    let whole = saved_text(HEALTHY);
    for fifth in 1..5 {
        let cut = &whole[..whole.len() * fifth / 10];
        for report in [compare(cut, &whole), compare(&whole, cut)] {
            let rules = texts(&report["findings"], "rule");
            assert!(rules.iter().all(|rule| rule == "fabric-scan-incomplete"), "{rules:?}");
            assert_eq!(report["facts"]["change"], Value::Null);
            assert_ne!(report["status"], "ok");
        }
    }
}

#[test]
fn a_baseline_that_cannot_be_compared_says_why() {
    let files = Files::new();
    let baselines = [
        (files.add("report.json", report(&[&saved(HEALTHY)]).to_string()), "holds no topology"),
        (files.add("other.txt", saved_text(HEALTHY).replace("2c903", "2c904")), "of another fabric"),
        (saved("no-such-file.txt"), "could not be read"),
    ];
    for (baseline, why) in baselines {
        let arguments = [&saved(HEALTHY), "--baseline", &baseline];
        assert_eq!(fabric(&arguments).says(&[why]).status, 3);
        assert_eq!(report(&arguments)["findings"], json!([]));
    }
}

#[test]
fn a_subnet_that_only_one_side_has_is_not_compared() {
    let one = saved_text(HEALTHY);
    let both = one.clone()
        + &one.replace("2c903", "2c904").replace("mlx5_0", "mlx5_1").replace("leaf", "edge").replace("spine", "top");
    for report in [compare(&one, &both), compare(&both, &one)] {
        assert_eq!((&report["findings"], &report["facts"]["change"]), (&json!([]), &Value::Null));
    }
}

/// What changed in the healthy fabric from one output of ibqueryerrors to another.
fn new_errors(earlier: &str, present: &str) -> Vec<String> {
    let report = compare(&(saved_text(HEALTHY) + present), &(saved_text(HEALTHY) + earlier));
    texts(&report["facts"]["change"], "text")
}

/// Constructed: only leaf2's port 2, which leads to a host, has these counts.
fn counting(counts: &str) -> String {
    saved_text("healthy/ibqueryerrors-before.txt")
        .replace("port 2: [PortXmitWait == 900000]", &format!("port 2: {counts}"))
}

#[test]
fn errors_since_the_baseline_are_listed() {
    let symbols = |count: u32| counting(&format!("[SymbolErrorCounter == {count}]"));
    let quiet = counting("[PortXmitWait == 1]");
    for (earlier, end) in
        [(symbols(1200), "+4200."), (quiet, "+5400."), (symbols(9000), "+5400, after its counters were cleared.")]
    {
        let [text] = &new_errors(&earlier, &symbols(5400))[..] else { panic!("not one change for {end}") };
        assert!(text.starts_with("leaf2 port 2, linked to "), "{text}");
        assert!(text.ends_with(&format!("has new errors: SymbolErrorCounter {end}")), "{text}");
    }
}

#[test]
fn old_errors_and_a_reboot_are_not_new_errors() {
    let old = "[SymbolErrorCounter == 1200]";
    let rebooted = format!("{old} [LinkDownedCounter == 1] [PortXmitDiscards == 30]");
    assert_eq!(new_errors(&counting(old), &counting(&rebooted)), [""; 0]);
}

#[test]
fn a_baseline_without_counters_makes_no_error_new_and_says_so() {
    let errors = counting("[SymbolErrorCounter == 1200]");
    assert_eq!(new_errors("", &errors), [""; 0]);
    let files = Files::new();
    fabric(&[&saved(HEALTHY), &files.add("errors.txt", errors), "--baseline", &saved(HEALTHY)])
        .says(&["To compare every port's error counters"]);
}
