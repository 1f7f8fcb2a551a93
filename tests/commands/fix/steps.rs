//! What the script leaves to a person.

use super::{RECLAIM, Script, names, read, write};
use crate::common::Tree;

#[test]
fn it_says_done_only_if_no_step_remains() {
    let unrelated = "/etc/sysctl.conf = \"#vm.zone_reclaim_mode = 1\\nvm.swappiness = 1\\nvm.zone_reclaim_mode=0\\n\"";
    let tree = Tree::new(&format!("{RECLAIM}\n{unrelated}"));
    assert_eq!(Script::of(&tree, &[]).succeeds(&[]).stdout, "Done.\n");

    for (conf, step) in [
        ("= vm.zone_reclaim_mode = 1", "Remove \"vm.zone_reclaim_mode = 1\" from /etc/sysctl.conf, line 1"),
        ("= -vm/zone_reclaim_mode=1", "from /etc/sysctl.conf, line 1"),
        ("! uncaptured", "See that /etc/sysctl.conf, which was not read"),
    ] {
        let tree = Tree::new(RECLAIM);
        let manifest = tree.write_beside("checked.node", format!("{RECLAIM}\n/etc/sysctl.conf {conf}"));
        let text = crate::common::advisor(&["fix", "--root", &manifest]).stdout;
        assert!(text.contains(step), "{text}");
        let script = Script { tree: &tree, file: tree.write_beside("fix.sh", &text), text };
        script.succeeds(&[]).says(&["steps for a person remain"]).never_says(&["Done"]);
    }
}

#[test]
fn the_arp_fix_sets_only_the_subnets_interfaces_and_leaves_the_routes_to_a_person() {
    let tree = Tree::new(
        "use connectx7\nuse parts/ipoib name=ib0.8001 flags=00 guid=03 mode=datagram mtu=2044 index=6\n\
         /cmd/ip-address.txt += 6: ib0.8001 inet 192.0.2.13/24 scope global ib0.8001\n\
         /proc/sys/net/ipv4/conf/{all,ib0,ib0.8001}/arp_announce = 0",
    );
    let script = Script::of(&tree, &["net-arp-flux"]);
    assert!(script.text.contains("#   - Give each interface a source route"));
    script.succeeds(&[]).never_says(&["Done"]);
    for key in ["arp_ignore", "arp_announce"] {
        let live = ["all", "ib0", "ib0.8001"].map(|name| read(&tree, &format!("proc/sys/net/ipv4/conf/{name}/{key}")));
        assert_eq!(live.map(Option::unwrap), ["0\n", "2\n", "2\n"]);
        let saved = read(&tree, &format!("etc/sysctl.d/zz-advisor-net.ipv4.conf.ib0.8001.{key}.conf")).unwrap();
        assert!(saved.ends_with(&format!("net.ipv4.conf.ib0/8001.{key} = 2\n")));
    }
    script.succeeds(&["--undo"]);
    assert!(names(&tree, "etc/sysctl.d").is_empty());
}

#[test]
fn a_sites_rule_gets_its_advice_listed_and_only_a_value_that_was_read_is_set() {
    let tree = Tree::new("use connectx3\n/proc/sys/net/core/somaxconn = 128");
    let actions = "[{ sysctl: net.core.somaxconn, to: 4096 }, { sysctl: net.core.rmem_max, to: 1 }]";
    let fix = format!("{{ advice: Restart the server too., actions: {actions} }}");
    tree.write_beside("rules/site-a.yaml", format!("id: site-a\nseverity: info\nwhen: true\nsummary: x\nfix: {fix}"));
    let script = Script::of(&tree, &["--rules", &tree.beside("rules")]);
    assert!(script.text.contains("leave of this advice: Restart the server too."));
    assert!(script.text.contains("#   - Run: sysctl -w net.core.rmem_max=1"));
    script.succeeds(&[]).never_says(&["Done"]);
    assert_eq!(names(&tree, "etc/sysctl.d"), ["zz-advisor-net.core.somaxconn.conf"]);
    script.succeeds(&["--undo"]);
    assert_eq!(read(&tree, "proc/sys/net/core/somaxconn").unwrap(), "128\n");
}

#[test]
fn services_that_would_undo_a_change_are_named() {
    let tree = Tree::new(
        "use connectx3\n/sys/devices/system/cpu/cpu{0..7}/cpufreq/scaling_governor = powersave\n/sys/class/net/ib0/mtu = 2044\n\
         /etc/systemd/system/multi-user.target.wants/ondemand.service -> /lib/systemd/system/ondemand.service",
    );
    write(&tree, "etc/sysconfig/network-scripts/ifcfg-ib0", "DEVICE=ib0\n");
    write(&tree, "run/NetworkManager/resolv.conf", "");
    let output = Script::of(&tree, &[]).succeeds(&[]);
    output.says(&["systemctl disable ondemand.service", "nmcli connection reload"]).never_says(&["Done"]);
}
