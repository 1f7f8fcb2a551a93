//! The ways in which people save the output of mlxlink. All of it is constructed from what its source prints.

use serde_json::{Value, json};

use super::saved::{Files, fabric, report, saved};
use crate::common::findings;

const CLEAN: &str = "15E-255";
const BAD: &str = "4E-13";

fn text(symbol_ber: &str) -> String {
    format!(
        "\nOperational Info\n----------------\nState           : \u{1b}[32mActive\u{1b}[0m\nSpeed           : IB-NDR\n\
         Width           : 4x\n\nModule Info\n-----------\nIdentifier      : OSFP\nTemperature [C] : 47 [-5..75]\n\n\
         Physical Counters and BER Info\n------------------------------\nTime Since Last Clear [Min] : 900.5\n\
         Symbol BER                  : {symbol_ber}\n"
    )
}

fn document(symbol_ber: &str) -> Value {
    let output = json!({
        "Operational Info": { "State": "Active", "Speed": "IB-NDR", "Width": "4x" },
        "Module Info": { "Temperature [C]": "47 [-5..75]", "Rx LOS [per lane]": { "values": ["0", "0"] } },
        "Physical Counters and BER Info": { "Time Since Last Clear [Min]": "900.5", "Symbol BER": symbol_ber },
    });
    json!({ "result": { "output": output }, "status": { "code": 0, "message": "success" } })
}

/// As text, as JSON, and as JSON on one line.
fn forms(symbol_ber: &str) -> [String; 3] {
    [text(symbol_ber), format!("{:#}\n", document(symbol_ber)), format!("{}\n", document(symbol_ber))]
}

/// The subjects of the findings, with the file's folder left out.
fn blamed(content: &str, others: &[&str]) -> Vec<String> {
    let files = Files::new();
    let file = files.add("saved", content);
    let found = findings(&report(&[&[file.as_str()], others].concat()));
    let subjects = found.iter().filter_map(|finding| finding.strip_prefix("warning fabric-bit-errors "));
    subjects.map(|subject| subject.replace(&file, "saved")).collect()
}

#[test]
fn a_healthy_port_alone_is_ok_and_described() {
    for form in forms(CLEAN) {
        let files = Files::new();
        let file = files.add("saved", form);
        assert_eq!(report(&[&file])["status"], "ok");
        assert!(fabric(&[&file]).stdout.contains("Active, 4X NDR, no bit errors, module at 47 C"));
    }
}

#[test]
fn prompts_name_the_host_and_the_device() {
    for (good, bad) in forms(CLEAN).iter().zip(forms(BAD)) {
        let session =
            format!("[root@oss01 ~]# mlxlink -d mlx5_0 -c\n{good}me@oss02:~$ sudo mlxlink -c -d mlx5_1\n{bad}");
        assert_eq!(blamed(&session, &[]), ["oss02 mlx5_1"]);
    }
}

#[test]
fn the_mixed_lines_of_clush_are_sorted_by_host_and_placed_in_the_topology() {
    for (good, bad) in forms(CLEAN).iter().zip(forms(BAD)) {
        let lines = good.lines().zip(bad.lines()).map(|(good, bad)| format!("cn0001: {good}\ncn0007: {bad}\n"));
        let session = format!("# clush -w cn[0001,0007] mlxlink -d mlx5_0 -m -c\n{}", String::from_iter(lines));
        assert_eq!(blamed(&session, &[]), ["cn0007 mlx5_0"]);
        assert_eq!(blamed(&session, &[&saved("healthy/ibnetdiscover.txt")]), ["leaf2/3"]);
    }
}

#[test]
fn the_headings_of_clush_and_of_a_loop_name_the_port() {
    for (good, bad) in forms(CLEAN).iter().zip(forms(BAD)) {
        let heading = |host| format!("---------------\n{host}\n---------------\n");
        let session = format!(
            "{}=== mlx5_0 ===\n{good}{}=== mlx5_0 ===\n{good}=== mlx5_1 ===\n{bad}",
            heading("oss01"),
            heading("oss02")
        );
        assert_eq!(blamed(&session, &[]), ["oss02 mlx5_1"]);
    }
}

#[test]
fn a_device_of_an_unnamed_host_does_not_hide_its_namesake() {
    let session = format!("oss01\n== errors of mlx5_0 ==\n{}oss02\n== errors of mlx5_0 ==\n{}", text(BAD), text(CLEAN));
    assert_eq!(blamed(&session, &[]), ["mlx5_0 in saved:4"]);
}

#[test]
fn a_second_output_is_not_taken_for_that_of_the_first_prompt() {
    for (good, bad) in forms(CLEAN).iter().zip(forms(BAD)) {
        let found = blamed(&format!("[root@oss01 ~]# mlxlink -d mlx5_0 -c\n{good}{bad}"), &[]);
        assert!(matches!(&found[..], [subject] if subject.starts_with("oss01's port in saved:")), "{found:?}");
    }
}

#[test]
fn a_switch_s_port_is_found_by_its_lid() {
    let session = format!("# mlxlink -d lid-5 -p 3 -c\n{}", text(BAD));
    assert_eq!(blamed(&session, &[&saved("healthy/ibnetdiscover.txt")]), ["leaf2/3"]);
}

#[test]
fn a_file_given_twice_changes_nothing() {
    let files = Files::new();
    let file = files.add("saved", text(BAD));
    assert_eq!(report(&[&file, &file])["findings"], report(&[&file])["findings"]);
}

#[test]
fn json_that_is_cut_is_not_ok() {
    let (files, whole) = (Files::new(), format!("{:#}", document(CLEAN)));
    let report = report(&[&files.add("saved", &whole[..whole.len() - 5])]);
    assert_eq!(report["status"], "unknown");
    assert!(report["unknown"].to_string().contains("cut short"));
}
