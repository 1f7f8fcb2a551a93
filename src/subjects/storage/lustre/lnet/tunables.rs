//! What ko2iblnd is asked for, and what it makes of that when an interface starts.

use std::collections::BTreeMap;

use crate::fact::Fact;
use crate::subjects::modprobe::integer;
use crate::subjects::storage::lustre::release::{Era, Release};

// The two blocks of an entry in /etc/lnet.conf that hold tunables.
pub const NETWORK_BLOCK: &str = "tunables";
pub const DRIVER_BLOCK: &str = "lnd tunables";

/// By the module parameters' names.
pub type Tunables = BTreeMap<String, Fact<i64>>;

/// What a key that a block of /etc/lnet.conf leaves out becomes before Lustre 2.16. Later, the module's value holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Omitted {
    Inherited,
    /// As measured on 2.15.
    Reset,
    Unverified,
}

pub struct Key {
    pub name: &'static str,
    pub yaml_name: &'static str,
    pub default: i64,
    /// It stands under `tunables` and holds for the whole network, unlike those under `lnd tunables`.
    pub is_of_network: bool,
    pub omitted: Omitted,
}

impl Key {
    pub fn block(&self) -> &'static str {
        if self.is_of_network { NETWORK_BLOCK } else { DRIVER_BLOCK }
    }
}

const fn key(name: &'static str, default: i64, is_of_network: bool, omitted: Omitted) -> Key {
    Key { name, yaml_name: name, default, is_of_network, omitted }
}

pub const HIGH_WATER_MARK: &str = "peer_credits_hiw";

pub static KEYS: [Key; 12] = [
    key("peer_credits", 8, true, Omitted::Reset),
    key("credits", 256, true, Omitted::Reset),
    key("peer_timeout", 180, true, Omitted::Unverified),
    key("peer_buffer_credits", 0, true, Omitted::Unverified),
    Key { yaml_name: "peercredits_hiw", ..key(HIGH_WATER_MARK, 0, false, Omitted::Inherited) },
    key("concurrent_sends", 0, false, Omitted::Reset),
    key("conns_per_peer", 1, false, Omitted::Reset),
    key("ntx", 512, false, Omitted::Inherited),
    key("fmr_pool_size", 512, false, Omitted::Inherited),
    key("fmr_flush_trigger", 384, false, Omitted::Inherited),
    key("fmr_cache", 1, false, Omitted::Inherited),
    // The default varies. 0 stands for it, since both leave the choice to the RDMA stack.
    key("map_on_demand", 0, false, Omitted::Inherited),
];

pub fn get(tunables: &Tunables, name: &str) -> Fact<i64> {
    tunables.get(name).cloned().unwrap_or_else(|| Fact::undecided(format!("LNet does not show {name}")))
}

pub fn for_each_key(value: impl Fn(&Key) -> Fact<i64>) -> Tunables {
    KEYS.iter().map(|key| (key.name.to_owned(), value(key))).collect()
}

pub fn number(name: &str, text: &str) -> Fact<i64> {
    let number = integer(text).and_then(|number| i32::try_from(number).ok());
    number.map_or_else(
        || Fact::undecided(format!("ko2iblnd.{name} is not set to a number")),
        |number| Fact::known(number.into()),
    )
}

/// The driver's own limits, which it never writes back to sysfs. `must_register` says that memory is always registered.
pub fn clamped(release: &Release, asked: &Tunables, must_register: &Fact<bool>) -> Tunables {
    let asked = |name: &str| get(asked, name);
    // The defaults go uncited, so only what someone set shows as evidence.
    let credits = asked("peer_credits").and_then(|&peer| {
        let limit = asked("credits");
        let credits = limit.map(|&limit| peer.clamp(8, 255).min(limit));
        if credits.holds(peer.clamp(8, 255)) { credits.uncited() } else { credits }
    });
    for_each_key(|key| match key.name {
        "peer_credits" => credits.clone(),
        HIGH_WATER_MARK => asked(key.name).zip(&credits, |&mark, &credits| mark.max(credits / 2).min(credits - 1)),
        "concurrent_sends" => release.agreed(|era| {
            let is_doubled = match era {
                Era::V2_11 => return Fact::undecided("Lustre 2.11 and 2.12.0 ignore concurrent_sends"),
                Era::V2_8 => asked("map_on_demand").map(|fragments| (1..=32).contains(fragments)).uncited(),
                _ => Fact::known(false),
            };
            asked(key.name).and_then(|&sends| {
                credits.zip(&is_doubled, |&credits, &is_doubled| match sends {
                    0 if is_doubled => 2 * credits,
                    0 => credits,
                    _ => sends.min(2 * credits).max(credits / 2),
                })
            })
        }),
        "conns_per_peer" => asked(key.name).map(|&count| if count == 0 { 1 } else { count }),
        "map_on_demand" => release.agreed(|era| {
            asked(key.name).and_then(|&value| match (era, value) {
                (Era::V2_8, 1..=256) => Fact::known(value.max(2)),
                // Only on or off from 2.11, but shown as given until 2.16.
                (_, 1..) if (Era::V2_11..Era::V2_16).contains(&era) => Fact::known(value),
                _ if era >= Era::V2_11 && (value != 0 || must_register.holds(true)) => Fact::known(1),
                _ => Fact::undecided("it depends on whether the RDMA stack has a global memory region"),
            })
        }),
        name => asked(name),
    })
}
