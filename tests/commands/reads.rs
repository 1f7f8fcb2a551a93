//! Rules that read a file under /sys, a sysctl, a module or the kernel log. All nodes here are constructed.

use std::process::Command;

use serde_json::Value;

use crate::common::{Output, Tree, advisor};

const PEERMEM: &str = "reads: { peermem: { module: nvidia-peermem } }\nwhen: not reads.peermem.is_loaded";
const QUEUE: &str = "/sys/class/net/ib0/tx_queue_len";
const CHILD: &str = "use parts/ipoib name=ib0.8001 flags=01 guid=03 mode=datagram mtu=2044 index=5";
const XIDS: &str = "/cmd/dmesg.txt =\n| [    1.000000] Linux version 5.14.0\n| [   20.000000] NVRM: Xid 79, fallen off\n\
                    | [   21.000000] mlx5: not NVRM: Xid 1\n| [   22.000000] NVRM: Xid 48, double bit error";

/// A node that is `connectx7` with some changes, and one site rule.
pub struct Site {
    tree: Tree,
    node: String,
}

impl Site {
    pub fn new(changes: &str, rule: &str) -> Self {
        let manifest = format!("use connectx7\n{changes}");
        // A manifest can make a read fail in ways that a folder cannot.
        let is_unpacked = !manifest.contains(" ! ") || manifest.contains(" ! absent");
        let tree = Tree::new(if is_unpacked { &manifest } else { "/sys/" });
        let summary = if rule.contains("summary:") { "" } else { "summary: x" };
        tree.write_beside("rules/site.yaml", format!("id: site\nseverity: warning\ntags: site\n{summary}\n{rule}\n"));
        Self { node: tree.write_beside("site.node", manifest), tree }
    }

    pub fn run_on(&self, root: &str, arguments: &[&str]) -> Output {
        advisor(&[arguments, &["--root", root, "--rules", &self.tree.beside("rules")]].concat())
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.run_on(&self.node, arguments)
    }

    fn report_on(&self, root: &str) -> Value {
        self.run_on(root, &["check", "--format", "json", "--tag", "site"]).json()
    }

    pub fn report(&self) -> Value {
        self.report_on(&self.node)
    }

    pub fn verdict(&self) -> String {
        verdict(&self.report())
    }

    fn verdict_on(&self, root: &str) -> String {
        verdict(&self.report_on(root))
    }

    pub fn beside(&self, name: &str) -> String {
        self.tree.beside(name)
    }

    fn folder(&self) -> &str {
        self.tree.root.to_str().unwrap()
    }

    fn archive(&self) -> String {
        let archive = self.beside("node.tar");
        assert_eq!(Output::of(Command::new("tar").args(["-cf", &archive, "-C", &self.beside(""), "node"])).status, 0);
        archive
    }

    fn capture(&self, arguments: &[&str]) -> String {
        let capture = self.beside(&format!("capture{}.tar.gz", arguments.len()));
        let output = self.run(&[&["capture", "--output", &capture], arguments].concat());
        assert_eq!(output.status, 0, "{}", output.stderr);
        capture
    }

    fn capture_without_rule(&self) -> String {
        let capture = self.beside("plain.tar.gz");
        assert_eq!(advisor(&["capture", "--root", &self.node, "--output", &capture]).status, 0);
        capture
    }
}

/// `finding: SUMMARY`, `unknown: REASON` or `quiet`.
pub fn verdict(report: &Value) -> String {
    match (report["findings"][0]["summary"].as_str(), report["unknown"][0]["reason"].as_str()) {
        (Some(summary), _) => format!("finding: {summary}"),
        (_, Some(reason)) => format!("unknown: {reason}"),
        _ => "quiet".into(),
    }
}

#[track_caller]
pub fn assert_unknown(verdict: &str, reason: &str) {
    assert!(verdict.starts_with("unknown: ") && verdict.contains(reason), "{verdict}");
}

fn content_of(capture: &str) -> String {
    let unpacked = Command::new("tar").args(["-xzOf", capture]).output().unwrap();
    assert!(unpacked.status.success());
    String::from_utf8_lossy(&unpacked.stdout).into()
}

/// The node's changes, the rule, and its verdict.
fn examples() -> Vec<(String, String, &'static str)> {
    let file = format!("reads: {{ queue: {{ file: {QUEUE} }} }}");
    let sysctl = "reads: { arp: { sysctl: net.ipv4.conf.ib0.8001.arp_notify } }\nwhen: reads.arp.text | int < 1";
    let log = "reads: { xid: { log: '^NVRM: Xid \\d+' } }\nwhen: reads.xid.count > 0\nsummary: '{{ reads.xid.count }}'";
    let of_each_file = "each: ipoib\nreads: { a: { file: '/sys/class/net/{{ ipoib.name }}/tx_queue_len' } }\n\
                        when: reads.a.text | int < 100\nsummary: '{{ ipoib.name }}'";
    let of_each_sysctl = "each: ipoib\nreads: { a: { sysctl: 'net.ipv4.conf.{{ipoib.name}}.arp_notify' } }\n\
                          when: reads.a.text == '1'\nsummary: '{{ ipoib.name }}'";
    let builtin = "/proc/sys/kernel/osrelease = 6.1.0\n/lib/modules/6.1.0/modules.builtin = kernel/a/nvidia-peermem.ko";
    vec![
        (String::new(), PEERMEM.into(), "finding: x"),
        ("/sys/module/nvidia_peermem/refcnt = 0".into(), PEERMEM.into(), "quiet"),
        (builtin.into(), PEERMEM.into(), "quiet"),
        (
            format!("{QUEUE} = 256"),
            format!("{file}\nwhen: true\nsummary: '{{{{ reads.queue.text }}}}'"),
            "finding: 256",
        ),
        (String::new(), format!("{file}\nwhen: not reads.queue.exists"), "finding: x"),
        ("/proc/sys/net/ipv4/conf/ib0.8001/arp_notify = 0".into(), sysctl.into(), "finding: x"),
        (
            format!("{CHILD}\n{QUEUE} = 256\n/sys/class/net/ib0.8001/tx_queue_len = 64"),
            of_each_file.into(),
            "finding: ib0.8001",
        ),
        (
            format!("{CHILD}\n/proc/sys/net/ipv4/conf/ib0.8001/arp_notify = 1"),
            of_each_sysctl.into(),
            "finding: ib0.8001",
        ),
        (XIDS.into(), log.into(), "finding: 2"),
        (
            "/cmd/dmesg.txt = [6.0] audit: backlog limit exceeded".into(),
            log.replace("^NVRM: Xid \\d+", "backlog"),
            "finding: 1",
        ),
        ("/cmd/dmesg.txt = [    1.000000] Linux version 5.14.0".into(), log.into(), "quiet"),
    ]
}

#[test]
fn a_read_gives_one_verdict_on_a_node_its_copy_its_archive_and_its_capture() {
    for (changes, rule, expected) in examples() {
        let site = Site::new(&changes, &rule);
        for root in [&site.node, site.folder(), &site.archive(), &site.capture(&[]), &site.capture(&["--redact"])] {
            assert_eq!(site.verdict_on(root), expected, "{rule} on {root} with {changes}");
        }
    }
}

#[test]
fn a_capture_made_without_the_rule_never_shows_that_something_is_absent() {
    let in_listed_folder = "reads: { a: { file: /sys/module/nvidia } }\nwhen: not reads.a.exists";
    let mut examples = examples();
    // Every capture shows that a module is loaded.
    examples.retain(|(changes, ..)| !changes.starts_with("/sys/module"));
    examples.push((String::new(), in_listed_folder.into(), "finding: x"));
    for (changes, rule, _) in examples {
        let site = Site::new(&changes, &rule.replace("when: true", "when: reads.queue.exists"));
        assert_unknown(&site.verdict_on(&site.capture_without_rule()), "not captured");
    }
}

#[test]
fn what_cannot_be_read_is_unknown_also_on_a_capture() {
    let queue = format!("reads: {{ queue: {{ file: {QUEUE} }} }}\nwhen: reads.queue.text == '1'");
    for (changes, rule, reason) in [
        ("/sys/module ! denied".into(), PEERMEM, "permission denied: /sys/module"),
        ("/sys/module ! absent\n/sys/module/".into(), PEERMEM, "the folder is empty"),
        ("/proc/sys/kernel/osrelease = 6.1.0\n/lib/modules/6.1.0/modules.builtin ! denied".into(), PEERMEM, "builtin"),
        (format!("{QUEUE} ! invalid"), &queue, "read failed"),
        (format!("{QUEUE} = hex: 00 ff 01"), &queue, "unreadable value"),
        (format!("{QUEUE} = {}", "1".repeat(20_000)), &queue, "16 KiB"),
        (format!("{QUEUE}/"), &queue, "is a folder"),
        (String::new(), &queue, "no such file"),
        ("/cmd/dmesg.txt ! denied".into(), "reads: { xid: { log: Xid } }\nwhen: reads.xid.count == 0", "denied"),
    ] {
        let site = Site::new(&changes, rule);
        assert_unknown(&site.verdict(), reason);
        assert_unknown(&site.verdict_on(&site.capture(&[])), reason);
    }
}

#[test]
fn a_tree_with_a_part_of_sys_module_needs_proc_modules() {
    let part = "/sys/module ! absent\n/sys/module/lnet/parameters/accept_port = 988";
    let verdict = |modules: &str| {
        let site = Site::new(&format!("{part}\n{modules}"), PEERMEM);
        let verdict = site.verdict_on(site.folder());
        assert_eq!(site.verdict_on(&site.archive()), verdict);
        verdict
    };
    assert_unknown(&verdict(""), "all of /sys/module");
    assert_eq!(verdict("/proc/modules = nvidia_peermem 16384 0 - Live 0x0"), "quiet");
    assert_eq!(verdict("/proc/modules = nvidia 16384 1 nvidia_peermem, Live 0x0"), "finding: x");
}

#[test]
fn a_sosreport_gives_the_files_that_it_has_and_shows_no_other_to_be_absent() {
    let sos = "/sos_commands/kernel/uname_-a = Linux n1 5.14.0 #1 SMP x86_64\n/sys/module/ib_ipoib/coresize = 3";
    let verdict = |name: &str| {
        let read = format!("reads: {{ a: {{ file: /sys/module/ib_ipoib/{name} }} }}");
        let site = Site::new(sos, &format!("{read}\nwhen: not reads.a.exists or reads.a.text == '3'"));
        site.verdict_on(&site.archive())
    };
    assert_eq!(verdict("coresize"), "finding: x");
    assert_unknown(&verdict("srcversion"), "not captured");
}

#[test]
fn what_was_read_is_the_evidence_and_gives_the_undo() {
    let rule = format!(
        "reads:\n  queue: {{ file: {QUEUE} }}\n  peermem: {{ module: nvidia_peermem }}\n  xid: {{ log: Xid 48 }}\n\
         when: reads.queue.exists and reads.queue.text | int < 1000 and not reads.peermem.is_loaded and reads.xid.count > 0\n\
         fix: {{ actions: [{{ set: {QUEUE}, to: 1000 }}] }}"
    );
    let site = Site::new(&format!("{QUEUE} = 256\n{XIDS}"), &rule);
    let finding = &site.report()["findings"][0];
    let paths =
        Vec::from_iter(finding["evidence"].as_array().unwrap().iter().map(|seen| seen["path"].as_str().unwrap()));
    assert_eq!(paths, [QUEUE, "/sys/module/nvidia_peermem", "modules.builtin", "dmesg"]);
    assert_eq!(finding["fix"]["actions"][0]["undo"], format!("echo 256 > {QUEUE}"));
    site.run(&["explain", "site"]).says(&["reads.peermem = module nvidia_peermem", "not loaded", "double bit error"]);
}

#[test]
fn a_read_that_is_unsafe_or_mistaken_is_refused_with_its_line_and_the_reason() {
    let long = format!("log: {}", "a".repeat(2000));
    for (read, cause) in [
        ("file: /sys/class/iscsi_session/session1/password", "can hold a secret"),
        ("sysctl: net.ipv4.tcp_fastopen_key", "can hold a secret"),
        ("sysctl: net/ipv6/conf/ib0.8001/stable_secret", "can hold a secret"),
        ("file: /sys/kernel/tracing/trace_pipe", "or block"),
        ("file: /sys/class/net/ib0/device/config/", "can hang the device"),
        ("file: /etc/shadow", "only files under /sys"),
        ("file: /system/a", "only files under /sys"),
        ("file: sys/class/net", "only files under /sys"),
        ("file: /proc/sys/net/core/somaxconn", "`sysctl: net.core.somaxconn`"),
        ("file: /sys/../etc/shadow", "`..`"),
        ("file: /sys//firmware/ibft", "without `//`"),
        ("file: /sys/class/net/*/mtu", "without wildcards"),
        ("sysctl: net/../../1/environ", "`..`"),
        ("sysctl: net.core.somaxconn\u{a0}", "U+00A0"),
        ("log: “Xid”", "U+201C"),
        ("module: nvidia_peermem.ko", "as lsmod shows it"),
        ("log: '{{ hca.name }}: timeout'", "only in `file` and `sysctl`"),
        ("module: '{{ hca.driver }}'", "only in `file` and `sysctl`"),
        ("log: 'Xid ('", "bad pattern"),
        ("log: '(a{999}){999}'", "bad pattern"),
        ("log: 'Xid|'", "matches an empty message"),
        (&long, "longer than"),
        ("file: /sys/a, module: b", "exactly one of"),
        ("command: ls", "unknown field `command`"),
    ] {
        let site = Site::new("", &format!("when: true\nreads:\n  a: {{ module: ib_core }}\n  b: {{ {read} }}"));
        site.run(&["check"]).refuses(&["site.yaml:8:", cause]);
    }
    for (rule, cause) in [
        ("when: reads.a.text == 'x'\nreads: { a: { module: b } }", "there is no fact `a.text`"),
        ("when: reads.b.exists\nreads: { a: { file: /sys/a } }", "there is no fact `reads.b`"),
        ("when: reads.a.text < 5\nreads: { a: { file: /sys/a } }", "use `| int`"),
        ("reads: { a: { file: '/sys/{{ host.name }}/a' } }\nwhen: true", "only a fact of the item of `each`"),
        ("reads: { a: { file: '/sys/{{ hca.nam }}/a' } }\neach: hca\nwhen: true", "did you mean `name`"),
        ("reads: { a: { file: '/sys/a/{{ hca.name }}' } }\neach: hca\nwhen: true", "only in the names of folders"),
        ("reads: { a: { file: '/sys/{{ hca.name }}/password' } }\neach: hca\nwhen: true", "can hold a secret"),
        ("when: all.port | length < 2", "needs `each: LIST`"),
        ("reads: { a-b: { module: b } }\nwhen: true", "could not name `a-b`"),
    ] {
        Site::new("", rule).run(&["check"]).refuses(&["site.yaml:5:", cause]);
    }
}

#[test]
fn a_link_leads_neither_to_a_refused_file_nor_out_of_sys() {
    let secrets = "/etc/private = hunter2\n/sys/firmware/ibft/target0/name = hunter2\n/sys/class/a/password = hunter2";
    for (link, read) in [
        ("/sys/class/a/b -> password", "file: /sys/class/a/b"),
        ("/sys/class/b -> ../firmware/ibft", "file: /sys/class/b/target0/name"),
        ("/sys/class/b -> ../../etc", "file: /sys/class/b/private"),
        ("/proc/sys/net/b -> /etc/private", "sysctl: net.b"),
    ] {
        let site = Site::new(
            &format!("{secrets}\n{link}"),
            &format!("reads: {{ a: {{ {read} }} }}\nwhen: reads.a.text != ''"),
        );
        let capture = site.capture(&[]);
        for root in [site.folder(), &site.archive(), &capture] {
            assert_unknown(&site.verdict_on(root), "since it leads to");
        }
        assert!(!content_of(&capture).contains("hunter2"));
    }
}

#[test]
fn a_name_from_the_node_leads_to_no_refused_file() {
    let rule = "each: hca\nreads: { a: { file: '/sys/{{ hca.board_id }}/ibft/name' } }\nwhen: reads.a.text != ''";
    for (board, reason) in [("firmware", "can hold a secret"), ("..", "no folder's name"), ("a/b", "no folder's name")]
    {
        let changes = format!("/sys/firmware/ibft/name = hunter2\n/sys/class/infiniband/mlx5_0/board_id = {board}");
        assert_unknown(&Site::new(&changes, rule).verdict(), reason);
    }
}

#[test]
fn a_pattern_that_matches_a_line_with_possible_secrets_is_unknown_and_the_line_is_kept_nowhere() {
    for line in [
        "Kernel command line: ro wanted=hunter2",
        "audit: type=1400 audit(1.2:3): avc: wanted name=hunter2",
        "EXT4-fs (sda): Unrecognized mount option \"wanted=hunter2\" or missing value",
    ] {
        let site =
            Site::new(&format!("{XIDS}\n| [30.0] {line}"), "reads: { a: { log: wanted } }\nwhen: reads.a.count == 0");
        let (capture, again) = (site.capture(&[]), site.beside("again.tar.gz"));
        assert_eq!(site.run_on(&capture, &["capture", "--redact", "--output", &again]).status, 0);
        for root in [&site.node, &capture, &again] {
            assert_unknown(&site.verdict_on(root), "may hold a secret");
            site.run_on(root, &["explain", "site"]).never_says(&["hunter2"]);
        }
        assert!(!content_of(&capture).contains("hunter2"));
    }
}

#[test]
fn the_age_of_a_logged_line_needs_only_the_first_number_of_the_uptime() {
    let aborts = "\n| [10.0] scsi host7: SRP abort called".repeat(20);
    let findings = |uptime: &str| {
        let tree = Tree::new(&format!("use srp\n/proc/uptime = {uptime}\n/cmd/dmesg.txt ={aborts}"));
        crate::common::findings(&tree.run(&["check", "--format", "json"]).json())
    };
    let long_ago = findings("100000.0 5.0");
    assert_ne!(findings("20.0 5.0"), long_ago);
    assert_eq!([findings("100000.0"), findings(r#""100000.0\t5.0\n""#)], [long_ago.clone(), long_ago]);
}

const SOSREPORT: &str = "/sos_commands/kernel/uname_-a = Linux n1 5.14.0 #1 SMP x86_64";

#[test]
fn a_sosreport_shows_no_sysctl_to_be_absent() {
    let node = format!("{SOSREPORT}\n/proc/sys/vm/swappiness = 60\n/proc/sys/vm/zone_reclaim_mode ! absent");
    let site = |key: &str| Site::new(&node, &format!("reads: {{ a: {{ sysctl: {key} }} }}\nwhen: not reads.a.exists"));
    let verdict = |site: Site| site.verdict_on(&site.archive());
    assert_eq!(verdict(site("vm.swappiness")), "quiet");
    assert_unknown(&verdict(site("vm.drop_caches")), "not captured");
    assert_unknown(&verdict(site("vm.zone_reclaim_mode")), "not captured");
}

#[test]
fn a_sosreports_lsmod_stands_in_for_proc_modules() {
    let verdict = |lsmod: &str| {
        let part = "/sys/module ! absent\n/sys/module/lnet/parameters/accept_port = 988";
        let site = Site::new(&format!("{SOSREPORT}\n{part}\n/sos_commands/kernel/lsmod = \"{lsmod}\""), PEERMEM);
        let (archive, capture) = (site.archive(), site.beside("capture.tar.gz"));
        assert_eq!(site.run_on(&archive, &["capture", "--output", &capture]).status, 0);
        assert_eq!(site.verdict_on(&capture), site.verdict_on(&archive));
        site.verdict_on(&archive)
    };
    assert_eq!(verdict(r"Module  Size  Used by\nnvidia_peermem  16384  0\n"), "quiet");
    assert_eq!(verdict(r"Module  Size  Used by\nnvidia  16384  1 nvidia_peermem\n"), "finding: x");
    assert_unknown(&verdict("timeout: failed to run command"), "all of /sys/module");
}

#[test]
fn the_evidence_says_when_the_list_of_built_in_modules_was_not_captured() {
    let explained = |changes: &str| {
        let site = Site::new(&format!("/proc/sys/kernel/osrelease = 6.1.0\n{changes}"), PEERMEM);
        site.run_on(site.folder(), &["explain", "site"])
    };
    explained("").says(&["not loaded", "modules.builtin", "not captured"]);
    explained("/lib/modules/6.1.0/modules.builtin = kernel/a.ko")
        .says(&["not loaded"])
        .never_says(&["modules.builtin"]);
}

#[test]
fn redaction_replaces_the_domain_and_serial_numbers_and_names_what_rules_added() {
    let node = "/proc/sys/kernel/domainname = corp.acme.org\n/sys/class/dmi/id/product_serial = SER12345\n\
                /sys/class/dmi/id/product_uuid = 4c4c4544-0042-3510-8054-b4c04f565931\n\
                /cmd/dmesg.txt = [2.0] nfs: server filer8.acme.org not responding";
    let rule = "when: false\nreads:\n  a: { sysctl: kernel.domainname }\n  b: { file: /sys/class/dmi/id/product_serial }\n  \
                c: { file: /sys/class/dmi/id/product_uuid }\n  d: { log: not responding }";
    let site = Site::new(node, rule);
    let redacted = site.beside("redacted.tar.gz");
    let warnings = site.run(&["capture", "--redact", "--output", &redacted]).stderr;
    for added in ["/proc/sys/kernel/domainname", "/sys/class/dmi/id/product_serial", "`not responding`"] {
        assert!(warnings.contains(added), "{warnings}");
    }
    let (plain, redacted) = (content_of(&site.capture(&[])), content_of(&redacted));
    for private in ["acme", "SER12345", "4c4c4544", "filer8"] {
        assert!(plain.contains(private) && !redacted.contains(private), "{private}");
    }
}
