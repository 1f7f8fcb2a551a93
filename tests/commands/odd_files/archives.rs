//! Archives that are built to exhaust a reader, or to lead it outside.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{EntryType, Header};

use super::capped;
use crate::common::{Output, Tree, repository};

/// The fields are set directly, since the crate refuses to write such names.
fn header(kind: EntryType, path: &str, target: &str, bytes: u64) -> Header {
    let mut header = Header::new_gnu();
    header.as_old_mut().name[..path.len()].copy_from_slice(path.as_bytes());
    header.as_old_mut().linkname[..target.len()].copy_from_slice(target.as_bytes());
    header.set_entry_type(kind);
    header.set_size(bytes);
    header
}

fn member(mut header: Header, content: &[u8]) -> Vec<u8> {
    header.set_cksum();
    let mut bytes = [header.as_bytes(), content].concat();
    bytes.resize(bytes.len().next_multiple_of(512), 0);
    bytes
}

fn file(path: &str, content: &str) -> Vec<u8> {
    member(header(EntryType::Regular, path, "", content.len() as u64), content.as_bytes())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn zeros_in_gzip(mib: usize) -> Vec<u8> {
    gzip(&vec![0; 1 << 20]).repeat(mib)
}

fn check(archive: &[u8]) -> Output {
    capped(&["check", "--format", "json", "--root", &Tree::new("").write_beside("archive", archive)])
}

/// Checks a node with one IPoIB interface, and these members.
fn with_interface(members: &[Vec<u8>]) -> Output {
    let output =
        check(&[file("sys/class/net/ib0/type", "32\n"), file("etc/a", "a"), members.concat(), vec![0; 1024]].concat());
    assert_eq!(output.json()["facts"]["ipoib"][0]["name"], "ib0");
    output
}

#[test]
fn a_compression_bomb_is_refused_at_its_header() {
    let start = gzip(&member(header(EntryType::Regular, "var/log/zeros", "", 6 << 30), &[]));
    check(&[start, zeros_in_gzip(6 << 10)].concat()).refuses(&["more than 4 GiB unpacked"]);
}

#[test]
fn a_huge_long_name_or_pax_header_is_refused() {
    for kind in [EntryType::GNULongName, EntryType::GNULongLink, EntryType::XHeader] {
        let start = gzip(&member(header(kind, "name", "", 2 << 30), &[]));
        check(&[start, zeros_in_gzip(2 << 10)].concat()).refuses(&["4 MiB of headers for one entry"]);
    }
}

#[test]
fn a_huge_archive_is_refused_unread() {
    let tree = Tree::new("");
    let archive = tree.write_beside("archive", file("sys/a", "a"));
    std::fs::File::options().write(true).open(&archive).unwrap().set_len(65 << 30).unwrap();
    capped(&["check", "--root", &archive]).refuses(&["more than 64 GiB"]);
}

#[test]
fn a_huge_compression_window_is_refused() {
    check(b"\x28\xb5\x2f\xfd\x00\xf8\x01\x00\x00").refuses(&["compression window is too large"]);

    let mut xz = std::fs::read(repository().join("testdata/seeds/archives/a.tar.xz")).unwrap();
    // In the first block's header, 0x21 is LZMA2, and its one byte of properties is the window: here 2 GiB.
    let end = 12 + usize::from(xz[12]) * 4;
    let filter = (12..end).rfind(|&at| xz[at..].starts_with(&[0x21, 1])).unwrap();
    xz[filter + 2] = 38;
    let mut checksum = flate2::Crc::new();
    checksum.update(&xz[12..end]);
    xz[end..end + 4].copy_from_slice(&checksum.sum().to_le_bytes());
    check(&xz).refuses(&["compression window is too large"]);
}

#[test]
fn a_few_deep_paths_count_as_the_folders_that_they_imply() {
    let deep = |number: usize| {
        let path = format!("{number}{}", "/a".repeat(2000));
        [member(header(EntryType::GNULongName, "name", "", path.len() as u64), path.as_bytes()), file("a", "")].concat()
    };
    check(&Vec::from_iter((0..1100).flat_map(deep))).refuses(&["more than 2,000,000 entries"]);
}

#[test]
fn a_terabyte_of_holes_costs_only_its_own_file() {
    let hole = |path: &str| {
        let mut header = header(EntryType::GNUSparse, path, "", 0);
        let gnu = header.as_gnu_mut().unwrap();
        gnu.set_real_size(1 << 40);
        gnu.sparse[0].set_offset(1 << 40);
        gnu.sparse[0].set_length(0);
        member(header, &[])
    };
    let output = with_interface(&[hole("var/log/lastlog"), hole("sys/class/net/ib0/mtu")]);
    assert!(output.json()["facts"]["ipoib"][0]["mtu"].is_null());
}

#[test]
fn no_path_link_or_device_leads_outside() {
    let tree = Tree::new("");
    let outside = tree.write_beside("mtu", "1234\n");
    let (mtu, climbing) = ("sys/class/net/ib0/mtu", format!("../../../../../..{outside}"));
    let special = |kind, target: &str| member(header(kind, mtu, target, 0), &[]);
    let mtu_with = |members: Vec<u8>| with_interface(&[members]).json()["facts"]["ipoib"][0]["mtu"].take();
    assert_eq!(mtu_with(file(mtu, "2044\n")), 2044);
    assert_eq!(mtu_with([file(mtu, "2044\n"), special(EntryType::Link, mtu)].concat()), 2044);
    for members in [
        special(EntryType::Symlink, &outside),
        special(EntryType::Symlink, &climbing),
        special(EntryType::Symlink, "mtu"),
        special(EntryType::Link, &outside),
        special(EntryType::Link, &climbing),
        special(EntryType::Fifo, ""),
        special(EntryType::Char, ""),
        special(EntryType::Block, ""),
        file(&format!("../{mtu}"), "1234\n"),
    ] {
        assert!(mtu_with(members).is_null());
    }
}

#[test]
fn an_archive_that_is_cut_anywhere_is_refused() {
    for name in ["a.tar.gz", "a.tar.xz", "a.tar.zst", "pax.tar"] {
        let whole = std::fs::read(repository().join("testdata/seeds/archives").join(name)).unwrap();
        assert_eq!(check(&whole).stderr, "", "{name}");
        for eighths in 1..8 {
            check(&whole[..whole.len() * eighths / 8]).refuses(&["the archive is truncated or damaged"]);
        }
    }
}
