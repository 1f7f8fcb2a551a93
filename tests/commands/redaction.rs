//! Redaction on text that is not all ASCII.

use std::process::Command;

use crate::common::{Tree, advisor};

#[test]
fn names_and_addresses_are_replaced_beside_letters_and_digits_of_any_script() {
    let tree = Tree::new("");
    let node = tree.write_beside(
        "a.node",
        "use nfs
         /proc/sys/kernel/hostname = zeus.secretlab.example
         /etc/fstab += filer:/a /mnt/zeusé/filer数据/secretlab.example備份/10.1.2.3１/备份fd12:3456:789a::1 nfs rw 0 0",
    );
    let file = tree.beside("a.tar.gz");
    assert_eq!(advisor(&["capture", "--redact", "--root", &node, "-o", &file]).status, 0);
    let fstab = Command::new("tar").args(["-xzOf", &file, "capture/etc/fstab"]).output().unwrap().stdout;
    let fstab = String::from_utf8(fstab).unwrap();
    assert!(fstab.contains("数据"), "{fstab}");
    for private in ["zeus", "filer", "secretlab", "10.1.2.3", "fd12:3456"] {
        assert!(!fstab.contains(private), "{private} in {fstab}");
    }
}
