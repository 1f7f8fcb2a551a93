//! The names by which a request without a token may address the daemon.
//!
//! This stops DNS rebinding, in which a web page makes its own name resolve to this node and reads the report through
//! a browser here. Its requests still bear that name. Nothing here asks DNS, which is what such a page controls.

use std::fs;
use std::net::IpAddr;

use axum::http::uri::Authority;

use crate::text::fnmatch;

/// All are in lower case.
#[derive(Default)]
pub struct HostNames {
    own: Vec<String>,
    /// Those of the configuration, which may be patterns.
    configured: Vec<String>,
}

fn normalized(name: &str) -> String {
    name.trim().trim_end_matches('.').to_ascii_lowercase()
}

fn own_addresses() -> Vec<IpAddr> {
    let all = nix::ifaddrs::getifaddrs().into_iter().flatten().filter_map(|interface| interface.address);
    all.filter_map(|address| match address.as_sockaddr_in() {
        Some(v4) => Some(v4.ip().into()),
        None => Some(address.as_sockaddr_in6()?.ip().into()),
    })
    .collect()
}

impl HostNames {
    /// `checked` is the name in the report, which is another than this machine's where the daemon runs in a container.
    pub fn find(configured: &[String], checked: Option<&str>) -> Self {
        let read = |path: &str| String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        let hostname = read("/proc/sys/kernel/hostname");
        let mut own = own_names(&hostname, &read("/etc/hosts"), &read("/etc/resolv.conf"), &own_addresses());
        own.extend(checked.into_iter().flat_map(|name| own_names(name, "", "", &[])));
        Self { own, configured: configured.iter().map(|name| normalized(name)).collect() }
    }

    /// Whether `NAME[:PORT]` means this node. Any port and any IP address will do, since a tunnel or NAT changes them.
    pub fn include(&self, authority: &str) -> bool {
        let Some(authority) = authority.parse::<Authority>().ok().filter(|_| !authority.contains('@')) else {
            return false;
        };
        let name = normalized(authority.host());
        let address = name.trim_matches(['[', ']']).split('%').next().unwrap_or_default();
        address.parse::<IpAddr>().is_ok()
            || ["localhost", "localhost.localdomain"].contains(&name.as_str())
            || self.own.contains(&name)
            || self.configured.iter().any(|pattern| fnmatch(pattern, &name))
    }
}

/// The host name with and without each of the node's domains, and what `hosts` calls the node's addresses.
fn own_names(hostname: &str, hosts: &str, resolver: &str, addresses: &[IpAddr]) -> Vec<String> {
    let words = |line: &str| -> Vec<String> {
        line.split('#').next().unwrap_or_default().split_whitespace().map(normalized).collect()
    };
    let full = normalized(hostname);
    let short = full.split('.').next().unwrap_or_default().to_owned();
    let mut names = vec![full.clone(), short.clone()];
    for line in resolver.lines().map(words) {
        if let Some((_, domains)) = line.split_first().filter(|(key, _)| *key == "search" || *key == "domain") {
            names.extend(domains.iter().map(|domain| format!("{short}.{domain}")));
        }
    }
    for line in hosts.lines().map(words) {
        let Some((address, aliases)) = line.split_first() else { continue };
        // Lists that block advertising give other people's names a loopback address.
        let is_ours = |address: IpAddr| !address.is_loopback() && addresses.contains(&address);
        if address.parse().is_ok_and(is_ours) || aliases.contains(&full) || aliases.contains(&short) {
            names.extend_from_slice(aliases);
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nodes_names_are_answered_and_lookalikes_are_not() {
        let hosts =
            "127.0.0.1 ads.example\n192.0.2.11 oss01-ib0 # fabric\n192.0.2.12 oss02\n127.0.1.1 oss01.a.example oss01\n";
        let addresses = ["127.0.0.1", "192.0.2.11"].map(|address| address.parse().unwrap());
        let own = own_names("OSS01\n", hosts, "search b.example\n", &addresses);
        let names = HostNames { own, configured: vec!["*.proxy.example".into()] };
        for name in [
            "LocalHost:1",
            "198.51.100.1",
            "[::1]:80",
            "oss01.:80",
            "oss01-ib0",
            "oss01.a.example",
            "oss01.b.example",
            "x.proxy.example",
        ] {
            assert!(names.include(name), "{name}");
        }
        for name in [
            "",
            "oss02",
            "fabric",
            "ads.example",
            "oss01.c.example",
            "localhost.c.example",
            "127.0.0.1.c.example",
            "c@oss01",
        ] {
            assert!(!names.include(name), "{name}");
        }
    }
}
