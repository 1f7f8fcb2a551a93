//! The two ways to write a sysctl's key, and its file.

/// The key with dots, in which the interface `ib0.8001` is written `ib0/8001`.
/// As for sysctl(8), the first separator tells whether `key` is a path or has dots already.
pub fn dotted(key: &str) -> String {
    let is_path = key.chars().find(|c| matches!(c, '.' | '/')) == Some('/');
    if is_path { swap_separators(key) } else { key.to_owned() }
}

/// The file of a key in either form.
pub fn file(key: &str) -> String {
    format!("/proc/sys/{}", swap_separators(&dotted(key)))
}

fn swap_separators(key: &str) -> String {
    let swap = |c| match c {
        '.' => '/',
        '/' => '.',
        other => other,
    };
    key.chars().map(swap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_in_an_interfaces_name_is_a_slash_in_its_sysctl() {
        for written in ["net/ipv4/conf/ib0.8001/arp_ignore", "net.ipv4.conf.ib0/8001.arp_ignore"] {
            assert_eq!(dotted(written), "net.ipv4.conf.ib0/8001.arp_ignore");
            assert_eq!(file(written), "/proc/sys/net/ipv4/conf/ib0.8001/arp_ignore");
        }
    }
}
