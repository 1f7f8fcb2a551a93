//! The two ways to write a sysctl's key, and its file.

/// The key with dots, in which the interface `ib0.8001` is written `ib0/8001`.
pub fn dotted(key: &str) -> String {
    if is_path(key) { swap_separators(key) } else { key.to_owned() }
}

/// As for sysctl(8), the first separator tells the two forms apart.
pub fn is_path(key: &str) -> bool {
    key.chars().find(|c| matches!(c, '.' | '/')) == Some('/')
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
