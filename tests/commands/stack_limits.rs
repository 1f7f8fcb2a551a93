//! Large configuration files of the storage stacks: within a limit they are judged, and past it they are unknown.

use std::fs;

use serde_json::Value;

/// The report on a constructed tree with one active port and these files.
fn report(files: &[(&str, &str)]) -> Value {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in [("sys/class/infiniband/mlx5_0/ports/1/state", "4: ACTIVE\n")].iter().chain(files) {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    crate::common::report(root.path())
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn count(report: &Value, rule: &str) -> usize {
    report["findings"].as_array().unwrap().iter().filter(|finding| finding["rule"] == rule).count()
}

#[track_caller]
fn assert_unknown(report: &Value, rule: &str, limit: &str) {
    let mut unknown = report["unknown"].as_array().unwrap().iter().filter(|unknown| unknown["rule"] == rule);
    assert!(unknown.any(|unknown| unknown.to_string().contains(limit)), "{rule} is not unknown for {limit}");
}

#[test]
fn modprobe_configuration_past_a_limit_is_unknown() {
    for (text, limit) in [
        (lines(40_000, |_| "options ib_ipoib send_queue_size=512".into()), "1 MiB"),
        (lines(20_001, |n| format!("blacklist m{n}")), "20,000 lines"),
        (format!("options ib_ipoib {}\n", "a=1 ".repeat(8193)), "8,192 options"),
        (lines(129, |n| format!("options ib_m{n} a=1")), "128 RDMA"),
        (lines(300, |n| format!("alias ib_ipoib m{n}")) + "options ib_ipoib a=1\n", "256 aliases"),
    ] {
        assert_unknown(&report(&[("etc/modprobe.d/a.conf", &text)]), "modprobe-conflicting-values", limit);
    }
}

#[test]
fn a_conflict_is_found_beside_thousands_of_forbidden_modules_and_a_large_stray_file() {
    let report = report(&[
        ("etc/modprobe.d/a.conf", &lines(8000, |n| format!("install m{n} /bin/true"))),
        ("etc/modprobe.d/b.conf", "options ib_ipoib send_queue_size=256\noptions ib_ipoib send_queue_size=512\n"),
        ("etc/modprobe.d/notes", &"x".repeat(2 << 20)),
    ]);
    assert_eq!(count(&report, "modprobe-conflicting-values"), 1);
    assert_unknown(&report, "modprobe-file-never-read", "1 MiB");
}

#[test]
fn each_of_many_unknown_parameters_is_found_in_the_log() {
    let report = report(&[
        ("etc/modprobe.d/a.conf", &lines(300, |n| format!("options ib_ipoib p{n}=1"))),
        ("cmd/dmesg.txt", &lines(200, |n| format!("[ 1.0] ib_ipoib: unknown parameter 'p{n}' ignored"))),
    ]);
    assert_eq!(count(&report, "modprobe-unknown-parameter"), 200);
}

#[test]
fn other_files_past_a_limit_are_unknown() {
    let interfaces = lines(4097, |n| format!("      {n}: ib{n}"));
    let lnet = format!("net:\n- net type: o2ib\n  local NI(s):\n  - interfaces:\n{interfaces}");
    let lnet = report(&[("etc/lnet.conf", &lnet), ("sys/fs/lustre/version", "2.15.5\n")]);
    assert_unknown(&lnet, "lnet-interface-missing", "4,096 interfaces");
    let peers = format!("peer:\n{}", "- a\n".repeat(400_000));
    let lnet = report(&[("etc/lnet.conf", &peers), ("sys/fs/lustre/version", "2.15.5\n")]);
    assert_unknown(&lnet, "lnet-interface-missing", "600,000 lines");

    let rules = lines(4097, |n| format!("a id_ext={n:x}"));
    let srp = report(&[("etc/srp_daemon.conf", &rules), ("sys/module/ib_srp/refcnt", "1\n")]);
    assert_unknown(&srp, "srp-conf-rule-shadowed", "4,096 rules");

    let partitions = lines(5000, |n| format!("p{n}={n} : ALL ;"));
    let opensm = report(&[("etc/opensm/opensm.conf", "qos TRUE\n"), ("etc/opensm/partitions.conf", &partitions)]);
    assert_unknown(&opensm, "qos-line-misread", "4,096 partitions");

    let settings = format!("[{}]\n{}", "n,".repeat(1000), "verbsRdma enable\n".repeat(1000));
    assert_unknown(&report(&[("var/mmfs/gen/mmfs.cfg", &settings)]), "scale-no-active-port", "200,000 names");

    let mounts = lines(16_385, |n| format!("srv:/v{n} /m{n} glusterfs defaults 0 0"));
    assert_unknown(&report(&[("etc/fstab", &mounts)]), "gluster-rdma-obsolete", "16,384 mounts");
}
