//! Forwarding tables in their several forms, paths, and storage on the fabric.

use serde_json::{Value, json};

use super::saved::{Files, report, saved, saved_text};

/// The hosts on port 6 of the four leaves.
const SAME_PORT: &str = "cn0005,cn0010,cn0015,cn0020";

/// The report on the healthy topology with these tables.
fn with_tables(tables: &str, options: &[&str]) -> Value {
    let files = Files::new();
    report(&[&[&saved("healthy/ibnetdiscover.txt")[..], &files.add("tables.txt", tables)], options].concat())
}

fn dump_fts() -> String {
    saved_text("healthy/dump_fts.txt")
}

/// Changes each line of one switch's table, and drops those that become empty.
fn edited(tables: &str, switch: &str, edit: impl Fn(&str) -> String) -> String {
    let (mut text, mut is_inside) = (String::new(), false);
    for line in tables.lines() {
        if line.starts_with("Unicast") {
            is_inside = line.contains(switch);
        }
        let line = if is_inside { edit(line) } else { line.to_owned() };
        if !line.is_empty() {
            text += &format!("{line}\n");
        }
    }
    text
}

fn rerouted(tables: &str, switch: &str, host: &str, port: u8) -> String {
    edited(tables, switch, |line| {
        if line.contains(host) { format!("{} {port:03}{}", &line[..6], &line[10..]) } else { line.into() }
    })
}

fn entries<'a>(report: &'a Value, list: &str, rule: &str) -> Vec<&'a Value> {
    report[list].as_array().unwrap().iter().filter(|entry| entry["rule"] == rule).collect()
}

/// It must have no finding on broken routes.
fn why_routes_are_unknown(report: &Value) -> String {
    assert_eq!(entries(report, "findings", "fabric-route-broken"), [] as [&Value; 0]);
    entries(report, "unknown", "fabric-route-broken")[0].to_string()
}

/// For each direction, the ports that a packet leaves by.
fn exits(report: &Value) -> Vec<String> {
    let exits_of = |path: &Value| {
        let hops = path["hop"].as_array().unwrap().iter();
        Vec::from_iter(hops.map(|hop| format!("{}/{}", hop["from"]["node"].as_str().unwrap(), hop["from"]["port"])))
            .join(" ")
    };
    report["facts"]["path"].as_array().unwrap().iter().map(exits_of).collect()
}

/// As opensm.fdbs has the same tables.
fn as_fdbs(tables: &str) -> String {
    let mut text = String::new();
    for line in tables.lines() {
        if let Some((_, guid)) = line.split_once(" guid ") {
            text += &format!("dump_ucast_routes: Switch {}\nLID    : Port : Hops : Optimal\n", &guid[..18]);
        } else if line.starts_with("0x") {
            text += &format!("0x{} : {}  : 02   : yes\n", line[2..6].to_uppercase(), &line[7..10]);
        }
    }
    text
}

#[test]
fn every_form_of_the_tables_gives_the_same_path() {
    let whole = dump_fts();
    let without_names =
        String::from_iter(whole.lines().map(|line| format!("{}\n", line.split(" : (").next().unwrap())));
    let with_invalid =
        whole.replace("Info \n", "Info \n0x0000 255 : (path #0 - illegal port)\n").replace("30 valid", "31");
    let multicast = "Multicast mlids [0xc000-0xc3ff] of switch Lid 4 guid 0x0002c90300000300 (leaf1):\n MLid\n0xc000      x   x\n1 valid mlids dumped\n";
    let forms = [
        saved_text("healthy/opensm-lfts.dump"),
        as_fdbs(&whole),
        without_names,
        with_invalid,
        format!("{multicast}{whole}{multicast}"),
        whole.repeat(2),
        whole.replace('\n', "\r\n\r\n"),
        whole,
    ];
    for tables in forms {
        let report = with_tables(&tables, &["--path", "cn0001", "oss04"]);
        assert_eq!(
            exits(&report),
            ["cn0001 mlx5_0/1 leaf1/11 spine2/11 leaf4/4", "oss04 mlx5_0/1 leaf4/10 spine2/1 leaf1/2"]
        );
        assert_eq!(report["facts"]["broken_route"], json!([]), "{tables}");
    }
}

#[test]
fn an_end_of_a_path_may_be_named_in_any_way() {
    let path_from = |name: &str| exits(&with_tables(&dump_fts(), &["--path", name, "oss04"]));
    let wanted = path_from("oss01");
    for name in
        ["OSS01.example.org", "oss01 mlx5_0", "oss01 mlx5_0/1", "1", "0x0002c90300000401", "0002:c903:0000:0400"]
    {
        assert_eq!(path_from(name), wanted, "{name}");
    }
    assert_eq!(path_from("leaf4"), ["leaf4/4", "oss04 mlx5_0/1"]);
    let misspelt = with_tables(&dump_fts(), &["--path", "oss01", "os04"]);
    assert!(misspelt["facts"]["path_error"].as_str().unwrap().contains("did you mean `oss04`?"));
}

#[test]
fn without_tables_a_path_has_what_the_topology_shows() {
    let path = |from, to| report(&[&saved("faulty/ibnetdiscover.txt"), "--path", from, to]);
    let near = path("cn0007", "oss02");
    assert_eq!(exits(&near), ["cn0007 mlx5_0/1 leaf2/2", "oss02 mlx5_0/1 leaf2/3"]);
    let there = &near["facts"]["path"][0];
    assert_eq!([&there["outcome"], &there["hop"][0]["rate"]], ["arrives", "1X HDR"]);
    assert_eq!([&there["hop"][0]["is_narrowest"], &there["hop"][1]["is_narrowest"]], [true, false]);
    let far = path("cn0007", "oss04");
    assert_eq!(exits(&far)[0], "cn0007 mlx5_0/1 leaf4/4");
    assert_eq!(far["facts"]["path"][0]["outcome"], "unknown");
}

#[test]
fn a_loop_that_all_leaves_run_into_is_one_finding_with_its_rows() {
    let tables = rerouted(&dump_fts(), "leaf4", "oss04", 10);
    let report = with_tables(&tables, &["--path", "cn0001", "oss04"]);
    let [finding] = entries(&report, "findings", "fabric-route-broken")[..] else { panic!("{report}") };
    assert!(finding["why"].as_str().unwrap().contains("leaf1, leaf2, leaf3 and leaf4"));
    let line = finding["evidence"][0]["line"].as_u64().unwrap() as usize;
    assert!(
        tables.lines().nth(line - 1).unwrap().contains("010 : (Channel Adapter portguid 0x0002c90300001c01: 'oss04")
    );
    assert_eq!([&report["facts"]["path"][0]["outcome"], &report["facts"]["path"][1]["outcome"]], ["broken", "arrives"]);
}

#[test]
fn a_route_that_ends_at_another_host_is_broken() {
    let report = with_tables(&rerouted(&dump_fts(), "leaf4", "oss04", 1), &[]);
    let summary = &entries(&report, "findings", "fabric-route-broken")[0]["summary"];
    assert_eq!(summary, "Routes to oss04 mlx5_0 end at the wrong port, by way of leaf4 port 1 to cn0016 mlx5_0 port 1");
}

#[test]
fn what_a_switch_holds_counts_before_what_opensm_meant_it_to() {
    let tables = saved_text("healthy/opensm-lfts.dump") + &rerouted(&dump_fts(), "leaf1", "oss04", 13);
    assert_eq!(entries(&with_tables(&tables, &[]), "findings", "fabric-route-broken")[0]["subject"], "leaf1/13");
}

#[test]
fn tables_that_cannot_be_trusted_are_unknown_and_not_broken() {
    let broken = rerouted(&dump_fts(), "leaf1", "oss04", 13);
    let failed_block = "SubnGet(LFT) failed on switch 'leaf1' DR path slid 0; dlid 0; 0,1 Node GUID 0x2c90300000300 SMA LID 4; MAD status 0x0 AM 0x1\n";
    let cases = [
        (edited(&dump_fts(), "leaf1", |line| if line.contains("oss04") { "" } else { line }.into()), "is cut short"),
        (broken.replace("0x0012", "0x0011"), "LID 0x0011 repeats"),
        (broken.replace("0x0002c90300000401", "0x0002c90300009901"), "of another time"),
        (format!("{failed_block}{broken}"), "could not read all of it"),
    ];
    for (tables, reason) in cases {
        let why = why_routes_are_unknown(&with_tables(&tables, &[]));
        assert!(why.contains(reason), "{why}");
    }
}

#[test]
fn the_last_lid_that_dump_fts_leaves_out_is_no_dead_end() {
    let files = Files::new();
    let topology = saved_text("healthy/ibnetdiscover.txt").replace("lid 30 ", "lid 64 ");
    let tables = edited(&dump_fts(), "", |line| match line {
        _ if line.starts_with("0x001e") => String::new(),
        _ => line.replace("-0x1e]", "-0x40]").replace("30 valid", "29 valid"),
    });
    let why = why_routes_are_unknown(&report(&[&files.add("topology", topology), &files.add("tables", tables)]));
    assert!(why.contains("leaves out the last LID if that is a multiple of 64"), "{why}");
}

#[test]
fn servers_on_the_same_port_of_each_leaf_are_one_finding() {
    let report = with_tables(&dump_fts(), &["--servers", SAME_PORT]);
    let [finding] = &report["findings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&finding["rule"], &finding["severity"]], ["fabric-servers-share-link", "warning"]);
    let writes = &report["facts"]["shared_link"][0];
    assert_eq!([&writes["receiver_count"], &writes["even_count"], &writes["alike_count"]], [3, 1, 3]);
}

#[test]
fn servers_on_staggered_ports_get_a_summary_and_no_finding() {
    let report = with_tables(&dump_fts(), &["--servers", "oss[01-04]"]);
    assert_eq!(report["findings"], json!([]));
    assert_eq!(
        report["facts"]["storage"][0]["summary"],
        json!([
            "The servers have 800 Gb/s on 4 ports, and the cables can carry all of it to 20 client ports.",
            "The routes do not crowd the servers onto one link."
        ])
    );
}

#[test]
fn finding_none_of_the_servers_is_no_pass() {
    let report = with_tables(&dump_fts(), &["--servers", "oss[1-4]"]);
    assert!(report["unjudged"].as_str().unwrap().contains("--servers"));
    let why = entries(&report, "unknown", "fabric-storage-cut")[0]["reason"].as_str().unwrap();
    assert!(why.starts_with("no host of --servers is in the topology; did you mean `oss01`"), "{why}");
    assert_eq!(report["facts"]["storage"], Value::Null);
}
