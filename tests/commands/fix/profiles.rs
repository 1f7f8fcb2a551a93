//! Edits of an interface's profile.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use super::{Script, names, read, write};
use crate::common::{Output, Tree};

const FOLDER: &str = "etc/sysconfig/network-scripts";
const IFCFG: &str = "etc/sysconfig/network-scripts/ifcfg-ib0";
const START: &str = "DEVICE=ib0\nONBOOT=yes\nCONNECTED_MODE=yes\n";
const LIVE: &str = "sys/class/net/ib0/mtu";

fn node(profile: &str) -> Tree {
    let tree = Tree::new(&format!("use connectx3\n/{LIVE} = 2044"));
    write(&tree, IFCFG, profile);
    tree
}

#[test]
fn only_the_value_is_replaced_and_put_back() {
    for (before, after) in [
        ("MTU=\"2044\" # as the switch\n", "MTU=65520 # as the switch\n"),
        ("MTU=2044 PREFIX=24\n", "MTU=65520 PREFIX=24\n"),
        ("PREFIX=24; MTU=2044\n", "PREFIX=24; MTU=65520\n"),
        ("export MTU=2044\r\n", "export MTU=65520\r\n"),
        ("MTU=1500\nMTU=2044\n", "MTU=1500\nMTU=65520\n"),
        ("[ -f ./extra ] && . ./extra\nMTU=2044\n", "[ -f ./extra ] && . ./extra\nMTU=65520\n"),
        ("IPV6_MTU=1280\n#MTU=1\nNAME=\"a MTU=1\"\n", "IPV6_MTU=1280\n#MTU=1\nNAME=\"a MTU=1\"\nMTU=65520\n"),
    ] {
        let tree = node(&format!("{START}{before}"));
        let script = Script::of(&tree, &[]);
        script.succeeds(&[]);
        assert_eq!(read(&tree, IFCFG).unwrap(), format!("{START}{after}"));
        script.succeeds(&["--undo"]);
        assert_eq!(read(&tree, IFCFG).unwrap(), format!("{START}{before}"));
    }
}

#[test]
fn a_value_that_shell_code_may_decide_is_left_to_a_person() {
    for code in [
        "MTU=2044\n. ./extra\n",
        "if [ -e /big ]; then\n  MTU=2044\nfi\n",
        "[ -e /big ] && MTU=2044\n",
        "[ -e /big ] || return 0\n",
    ] {
        let tree = node(&format!("{START}{code}"));
        Script::of(&tree, &[]).skips(&[], "for a person to make");
        assert_eq!(read(&tree, IFCFG).unwrap(), format!("{START}{code}"));
    }
}

#[test]
fn nothing_is_set_once_the_mode_the_mtu_or_the_interface_is_another() {
    for (path, text) in [
        ("sys/class/net/ib0/mode", "datagram\n".to_owned()),
        (IFCFG, START.replace("MODE=yes", "MODE=no")),
        (IFCFG, START.replace("ib0", "ib1")),
        (IFCFG, format!("{START}MTU=4092\n")),
    ] {
        let tree = node(START);
        let script = Script::of(&tree, &[]);
        write(&tree, path, &text);
        script.skips(&[], "Left alone");
        assert!(read(&tree, LIVE).unwrap() == "2044\n" && !read(&tree, IFCFG).unwrap().contains("65520"), "{text}");
    }
}

const NETWORK: &str = "etc/systemd/network/10-ib.network";
const NETPLAN: &str = "etc/netplan/50-ib.yaml";

fn node_with(path: &str, profile: &str) -> Tree {
    let tree = Tree::new(&format!("use connectx3\n/{LIVE} = 2044\n/{IFCFG} ! absent"));
    let address = read(&tree, "sys/class/net/ib0/address").unwrap();
    write(&tree, path, &profile.replace("ADDRESS", address.trim()));
    tree
}

fn netplan(interfaces: &str) -> String {
    format!("network:\n  ethernets:\n    {interfaces}\n")
}

#[test]
fn a_drop_in_is_added_only_to_the_profile_that_was_checked() {
    let by_address = netplan("fast:\n      match:\n        macaddress: \"ADDRESS\"");
    for (path, checked, now) in [
        (NETWORK, "[Match]\nName=ib0\n".into(), "[Match]\nName=eth7\n".into()),
        (NETWORK, "[Match]\nName=ib0\n".into(), "[Match]\nType=ether\n".into()),
        (NETWORK, "[Match]\nMACAddress=ADDRESS\n".into(), "[Match]\nMACAddress=02:00:00:00:00:01\n".into()),
        (NETPLAN, netplan("ib0:\n      dhcp4: true"), netplan("eth0:\n      dhcp4: true")),
        (NETPLAN, netplan("ib0:\n      dhcp4: true"), netplan("ib0: {infiniband-mode: datagram}")),
        (NETPLAN, netplan("ib0: {addresses: [192.0.2.11/24], mtu: 2044} # mtu: 1"), netplan("ib0: {mtu: 4092}")),
        (NETPLAN, netplan("fast: {match: {name: ib0}}"), netplan("fast: {match: {name: ib1}}")),
        (NETPLAN, by_address.clone(), by_address.replace("ADDRESS", "02:00:00:00:00:01")),
        (NETPLAN, r#"{"network": {"ethernets": {"ib0": {"mtu":2044}}}}"#.into(), netplan("ib1: {mtu: 2044}")),
    ] {
        let tree = node_with(path, &checked);
        let script = Script::of(&tree, &[]);
        script.succeeds(&[]);
        assert_eq!(tree.report()["facts"]["ipoib"][0]["saved"]["mtu"], 65520, "{checked}");
        script.succeeds(&["--undo"]);

        write(&tree, path, &now);
        script.skips(&[], "Left alone");
        let folder = path.rsplit_once('/').unwrap().0;
        assert_eq!((read(&tree, LIVE).unwrap().as_str(), names(&tree, folder).len()), ("2044\n", 1), "{now}");
    }
}

#[test]
fn a_network_file_gets_no_drop_in_once_another_comes_first() {
    let tree = node_with(NETWORK, "[Match]\nName=ib0\n");
    let script = Script::of(&tree, &[]);
    for matches in ["Name=eth0 ib*", "Type=infiniband"] {
        write(&tree, "etc/systemd/network/05-new.network", &format!("[Match]\n{matches}\n"));
        script.skips(&[], "05-new.network now comes before");
    }
    write(&tree, "etc/systemd/network/05-new.network", "[Match]\nName=eth*\n");
    write(&tree, "etc/systemd/network/99-rest.network", "[Match]\nName=*\n");
    script.succeeds(&[]);
}

#[test]
fn a_drop_in_is_read_after_the_sites_own() {
    for (path, profile, late, text) in [
        (NETWORK, "[Match]\nName=ib0\n".into(), format!("{NETWORK}.d/zzz.conf"), "[Link]\nMTUBytes=2044\n".into()),
        (NETPLAN, netplan("ib0: {}"), "etc/netplan/zzz.yaml".into(), netplan("ib0:\n      mtu: 2044")),
    ] {
        let tree = node_with(path, &profile);
        write(&tree, &late, &text);
        let script = Script::of(&tree, &[]);
        for (flags, mtu) in [(&[][..], 65520), (&[], 65520), (&["--undo"], 2044)] {
            script.succeeds(flags);
            assert_eq!(tree.report()["facts"]["ipoib"][0]["saved"]["mtu"], mtu, "{late}");
        }
    }
}

#[test]
fn the_undo_leaves_a_profile_that_is_now_another_interfaces() {
    let tree = node(&format!("{START}MTU=2044\n"));
    let script = Script::of(&tree, &[]);
    script.succeeds(&[]);
    let deployed = "DEVICE=ib7\nCONNECTED_MODE=yes\nMTU=65520\n";
    write(&tree, IFCFG, deployed);
    script.skips(&["--undo"], "no longer the profile of ib0");
    assert_eq!(read(&tree, IFCFG).unwrap(), deployed);
}

#[test]
fn the_undo_keeps_later_edits() {
    let tree = node("DEVICE=ib0\n");
    let script = Script::of(&tree, &[]);
    script.succeeds(&[]);
    let fixed = read(&tree, IFCFG).unwrap();

    // That MTU needs the mode that the script added.
    write(&tree, IFCFG, &fixed.replace("65520", "9000"));
    script.skips(&["--undo"], "has been edited");
    assert_eq!(read(&tree, IFCFG).unwrap(), "DEVICE=ib0\nCONNECTED_MODE=yes\nMTU=9000\n");

    write(&tree, IFCFG, &format!("IPADDR=192.0.2.99\n{fixed}GATEWAY=192.0.2.1\n"));
    script.succeeds(&["--undo"]);
    assert_eq!(read(&tree, IFCFG).unwrap(), "IPADDR=192.0.2.99\nDEVICE=ib0\nGATEWAY=192.0.2.1\n");
}

#[test]
fn a_second_fix_does_not_bring_back_what_the_first_replaced() {
    let tree = node(&format!("{START}IPADDR=192.0.2.11\n"));
    Script::of(&tree, &[]).succeeds(&[]);
    let deployed = format!("{START}IPADDR=192.0.2.99\n");
    write(&tree, IFCFG, &deployed);
    write(&tree, LIVE, "2044\n");
    let again = Script::of(&tree, &[]);
    again.succeeds(&[]);
    again.succeeds(&["--undo"]);
    assert_eq!(read(&tree, IFCFG).unwrap(), deployed);
}

#[test]
fn a_profile_keeps_its_link_owner_and_mode() {
    let tree = node(START);
    let real = tree.root.join("etc/ib0");
    fs::rename(tree.root.join(IFCFG), &real).unwrap();
    symlink("../../ib0", tree.root.join(IFCFG)).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away.
    let _ = chown(&real, Some(1234), Some(1234));
    let metadata = || fs::metadata(&real).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let (script, before) = (Script::of(&tree, &[]), metadata());
    for (flags, has_mtu) in [(&[][..], true), (&["--undo"], false)] {
        script.succeeds(flags);
        assert_eq!((metadata(), read(&tree, "etc/ib0").unwrap().contains("MTU")), (before, has_mtu));
        assert!(tree.root.join(IFCFG).is_symlink());
    }
}

#[test]
fn a_rehearsal_follows_no_link_out_of_its_tree() {
    for folder in [FOLDER, "sys/class/net/ib0", "var/lib", "run"] {
        let tree = node(START);
        let script = Script::of(&tree, &[]);
        let (inside, outside) = (tree.root.join(folder), tree.beside("outside"));
        fs::create_dir_all(&inside).unwrap();
        fs::rename(fs::canonicalize(&inside).unwrap(), &outside).unwrap();
        let _ = fs::remove_file(&inside);
        symlink(&outside, &inside).unwrap();
        let before = names(&tree, "../outside");
        script.skips(&[], "A link leads");
        assert_eq!(names(&tree, "../outside"), before);
        assert_eq!((read(&tree, IFCFG).unwrap().as_str(), read(&tree, LIVE).unwrap().as_str()), (START, "2044\n"));
    }
}

/// A stand-in for `mv` fails as on a full disk, or ends the script, just as the edited profile is to be put in place.
#[test]
fn an_edit_that_fails_or_is_interrupted_leaves_no_draft_and_can_be_undone() {
    for (failure, cleans_up) in [("exit 1", true), ("kill $PPID; exit 1", true), ("kill -9 $PPID; exit 1", false)] {
        let tree = node(START);
        let script = Script::of(&tree, &[]);
        let mv = format!("#!/bin/sh\ncase $4 in */ifcfg-ib0) {failure} ;; esac\nPATH=${{PATH#*:}} exec mv \"$@\"\n");
        fs::set_permissions(tree.write_beside("bin/mv", mv), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", tree.beside("bin"), std::env::var("PATH").unwrap());
        let output = Output::of(script.shell().args(["-c", "sh \"$0\"; exit", &script.file]).env("PATH", path));
        assert!(output.status != 0 && names(&tree, "var/lib/advisor-fix").iter().any(|name| name.ends_with(".sh")));
        assert_eq!(names(&tree, FOLDER) == ["ifcfg-ib0"], cleans_up);
        script.succeeds(&["--undo"]);
        assert_eq!(names(&tree, FOLDER), ["ifcfg-ib0"]);
        assert_eq!((read(&tree, IFCFG).unwrap().as_str(), read(&tree, LIVE).unwrap().as_str()), (START, "2044\n"));
    }
}
