//! The parameters of Lustre's network modules in each release from 2.10 to 2.17.0, for where a module's file cannot be asked.

use super::value::ValueType;
use crate::fact::Fact;
use crate::reader::Node;
use crate::text::compare_versions;

pub const MODULES: [&str; 4] = ["ko2iblnd", "ksocklnd", "lnet", "libcfs"];

/// The last release of each series whose source the table follows.
const LAST_RELEASES: [(&str, u32); 8] =
    [("2.10", 8), ("2.11", 0), ("2.12", 9), ("2.13", 0), ("2.14", 0), ("2.15", 8), ("2.16", 1), ("2.17", 0)];

#[derive(Clone, Copy)]
pub struct Declared {
    pub name: &'static str,
    /// `None` for a parameter with its own parser.
    pub value_type: Option<ValueType>,
    /// The first release that has it, if later than 2.10.
    pub since: Option<&'static str>,
    /// The first release that lacks it again.
    pub removed: Option<&'static str>,
    /// The first release that accepts it and does nothing with it.
    pub ignored_since: Option<&'static str>,
    /// The parameter that came in its place in that release, with its default.
    pub replacement: Option<(&'static str, &'static str)>,
    /// The first release that acts on it again.
    pub restored: Option<&'static str>,
}

const fn own(name: &'static str) -> Declared {
    Declared {
        name,
        value_type: None,
        since: None,
        removed: None,
        ignored_since: None,
        replacement: None,
        restored: None,
    }
}

const fn int(name: &'static str) -> Declared {
    Declared { value_type: Some(ValueType::INT), ..own(name) }
}

const fn uint(name: &'static str) -> Declared {
    Declared { value_type: Some(ValueType::UINT), ..own(name) }
}

const fn within(name: &'static str, least: i128, most: i128) -> Declared {
    Declared { value_type: Some(ValueType::Integer { least, most }), ..own(name) }
}

const fn text(name: &'static str) -> Declared {
    Declared { value_type: Some(ValueType::Text), ..own(name) }
}

impl Declared {
    const fn since(self, release: &'static str) -> Self {
        Self { since: Some(release), ..self }
    }

    const fn removed(self, release: &'static str) -> Self {
        Self { removed: Some(release), ..self }
    }

    const fn ignored_since(self, release: &'static str) -> Self {
        Self { ignored_since: Some(release), ..self }
    }

    pub fn is_in(&self, version: &str) -> bool {
        self.since.is_none_or(|first| is_from(version, first))
            && !self.removed.is_some_and(|first| is_from(version, first))
    }
}

const TOS: Declared = within("tos", -1, 255).since("2.16");

const fn old_router_check(name: &'static str) -> Declared {
    Declared { replacement: Some(("alive_router_check_interval", "60")), ..int(name).ignored_since("2.13") }
}

#[rustfmt::skip]
const KO2IBLND: &[Declared] = &[
    int("cksum"), int("concurrent_sends"), int("credits"), int("dev_failover"), int("fmr_cache"), int("fmr_flush_trigger"),
    int("fmr_pool_size"), int("ib_mtu"), int("keepalive"), int("map_on_demand"), int("nscheds"), int("ntx"),
    int("peer_buffer_credits"), int("peer_credits"), int("peer_credits_hiw"), int("peer_timeout"),
    int("require_privileged_port"), int("retry_count"), int("rnr_retry_count"), int("service"),
    int("use_privileged_port"), uint("conns_per_peer"), uint("wrq_sge"), text("ipif_name"),
    Declared { restored: Some("2.14"), ..int("timeout").ignored_since("2.12") },
    int("use_fastreg_gaps").since("2.11"),
    TOS,
];

#[rustfmt::skip]
const KSOCKLND: &[Declared] = &[
    int("backoff_init"), int("backoff_max"), int("credits"), int("eager_ack"), int("enable_csum"), int("inject_csum_error"),
    int("keepalive"), int("keepalive_count"), int("keepalive_idle"), int("keepalive_intvl"), int("max_reconnectms"),
    int("min_bulk"), int("min_reconnectms"), int("nagle"), int("nconnds"), int("nconnds_max"), int("nonblk_zcack"),
    int("nscheds"), int("peer_buffer_credits"), int("peer_credits"), int("peer_timeout"), int("protocol"), int("round_robin"),
    int("rx_buffer_size"), int("sock_timeout"), int("tx_buffer_size"), int("typed_conns"), int("zc_min_payload"),
    int("zc_recv"), int("zc_recv_min_nfrags"),
    int("enable_irq_affinity").ignored_since(FIRST_RELEASE),
    uint("conns_per_peer").since("2.15"),
    uint("skip_mr_route_setup").since("2.15"),
    TOS,
];

#[rustfmt::skip]
const LNET: &[Declared] = &[
    text("accept"), text("forwarding"), text("ip2nets"), text("networks"), text("routes"), int("accept_backlog"),
    int("accept_port"), int("accept_timeout"), int("auto_down"), int("avoid_asym_router_failure"),
    int("check_routers_before_use"), int("config_on_load"), int("large_router_buffers"), int("local_nid_dist_zero"),
    int("peer_buffer_credits"), int("portal_rotor"), int("rnet_htable_size"), int("router_ping_timeout"),
    int("small_router_buffers"), int("tiny_router_buffers"), uint("lnet_numa_range"),
    old_router_check("dead_router_check_interval"),
    old_router_check("live_router_check_interval"),
    int("use_tcp_bonding").ignored_since("2.15"),
    int("lnet_interfaces_max").since("2.11"),
    uint("lnet_peer_discovery_disabled").since("2.11"),
    uint("lnet_transaction_timeout").since("2.11"),
    within("lnet_health_sensitivity", 0, 1000).since("2.12"),
    uint("lnet_recovery_interval").since("2.12").ignored_since("2.15"),
    uint("lnet_retry_count").since("2.12"),
    uint("lnet_drop_asym_route").since("2.12.1"),
    int("alive_router_check_interval").since("2.13"),
    within("router_sensitivity_percentage", 0, 100).since("2.13").ignored_since("2.17"),
    uint("lnet_recovery_limit").since("2.14"),
    within("lnet_response_tracking", 0, 3).since("2.14"),
    int("lock_prim_nid").since("2.15.4"),
    int("cpu_npartitions").since("2.15.6"),
    text("cpu_pattern").since("2.15.6"),
    int("enable_sysctl_setup").since("2.16"),
    own("lnet_max_recovery_ping_interval").since("2.16"),
    int("accept_port_bulk").since("2.17"),
];

#[rustfmt::skip]
const LIBCFS: &[Declared] = &[
    int("cpu_npartitions"), text("cpu_pattern"), own("libcfs_console_backoff"), own("libcfs_console_max_delay"),
    own("libcfs_console_min_delay"), uint("libcfs_console_ratelimit"), int("libcfs_debug"), text("libcfs_debug_file_path"),
    uint("libcfs_debug_mb"), uint("libcfs_panic_on_lbug"), uint("libcfs_printk"), int("libcfs_subsystem_debug"),
    uint("warn_on_depth").removed("2.17"),
    uint("num_prealloc_crypto_ctxs").since("2.14"),
    uint("num_prealloc_crypto_pages").since("2.14"),
    text("client_encryption_engine").since("2.16"),
    int("libcfs_reserved_cache").since("2.17"),
    uint("libcfs_subsystem_printk").since("2.17"),
];

pub const FIRST_RELEASE: &str = "2.10";

/// Empty for any other module.
pub fn of_module(module: &str) -> &'static [Declared] {
    match module {
        "ko2iblnd" => KO2IBLND,
        "ksocklnd" => KSOCKLND,
        "lnet" => LNET,
        "libcfs" => LIBCFS,
        _ => &[],
    }
}

pub fn find(module: &str, parameter: &str) -> Option<&'static Declared> {
    of_module(module).iter().find(|declared| declared.name == parameter)
}

/// The versions in /sys/module are not Lustre's. Before 2.8 the file has several lines.
pub fn lustre_version(node: &Node) -> Fact<String> {
    let version_in = |path: &str| {
        node.parse(path, |text| {
            text.split_whitespace().find(|word| word.starts_with(|c: char| c.is_ascii_digit())).map(str::to_owned)
        })
    };
    version_in("/sys/fs/lustre/version").or_else(|| version_in("/proc/fs/lustre/version"))
}

/// Whether the table is complete for this version. Vendors' builds and those between releases have later parameters too.
pub fn covers(version: &str) -> bool {
    let Some((series, patch)) = version.rsplit_once('.') else { return false };
    LAST_RELEASES.iter().any(|(known, last)| *known == series && patch.parse().is_ok_and(|patch: u32| patch <= *last))
}

/// As in 2.12.9 for 2.12.
pub fn last_release_of(series: &str) -> Option<String> {
    LAST_RELEASES.iter().find(|(known, _)| *known == series).map(|(_, last)| format!("{series}.{last}"))
}

pub fn is_from(version: &str, first: &str) -> bool {
    compare_versions(version, first).is_some_and(|order| order.is_ge())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_upstream_releases_are_covered() {
        assert!(["2.10.0", "2.12.9", "2.15.5", "2.17.0"].into_iter().all(covers));
        assert!(
            !["2.7.0", "2.14.0_ddn125", "2.15.58", "2.15.0.3_rc2_cray", "2.18.0", "2.15", ""].into_iter().any(covers)
        );
    }
}
