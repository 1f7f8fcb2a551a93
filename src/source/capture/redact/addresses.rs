//! Maps addresses and GUIDs to others under a random key, as Crypto-PAn does.
//!
//! Each bit is flipped or not by a keyed hash of the bits before it. So two addresses share as long a prefix as they did,
//! and one known address tells of another only the prefix that they share.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use regex::Regex;
use ring::hmac;
use ring::rand::{SecureRandom, SystemRandom};

use crate::text::{octet_values, pattern};

/// "This network", loopback, link-local, and multicast with the masks above it. They stay, and nothing is mapped into them.
const FIXED_RANGES: [(u32, u32); 4] = [(0, 8), (127 << 24, 8), (0xa9fe << 16, 16), (224 << 24, 3)];
/// The bits of a vendor's prefix that mark a group and a local address. An EUI-64 inverts the second.
const VENDOR_FLAGS: u64 = 0x03_0000;
/// What an EUI-64 puts between the halves of a MAC address.
const EUI_FILLER: u64 = 0xfffe;

/// A hardware address as people put it into the names of files and bridges, and as switches print it.
pub static IN_ANY_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)[0-9a-f]{12,}|[0-9a-f]{2}(?:[-_][0-9a-f]{2}){5,}\b|\b[0-9a-f]{4}(?:\.[0-9a-f]{4}){2,3}\b")
});

/// Each kind of number is mapped apart from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Field {
    Ipv4,
    Network,
    Vendor,
    Middle,
    Serial,
}

pub struct Addresses {
    key: hmac::Key,
    /// Whether the bit after each prefix is flipped.
    flips: RefCell<HashMap<(Field, u32, u64), bool>>,
}

impl Addresses {
    /// `None` if the system has no random numbers.
    pub fn with_random_key() -> Option<Self> {
        let mut secret = [0; 32];
        SystemRandom::new().fill(&mut secret).ok()?;
        Some(Self::new(&secret))
    }

    fn new(secret: &[u8]) -> Self {
        Self { key: hmac::Key::new(hmac::HMAC_SHA256, secret), flips: RefCell::default() }
    }

    /// Maps the lowest `width` bits of `number`. Those above count only as their prefix.
    fn mapped(&self, field: Field, number: u64, width: u32) -> u64 {
        (0..width).fold(number, |mapped, bit| mapped ^ u64::from(self.flips(field, bit, number >> bit >> 1)) << bit)
    }

    fn flips(&self, field: Field, bit: u32, prefix: u64) -> bool {
        let length = 31 - bit.min(31);
        let leads_to = |&(start, bits): &(u32, u32)| length < bits && u64::from(start) >> bit >> 1 == prefix;
        if field == Field::Ipv4 && FIXED_RANGES.iter().any(leads_to) {
            return false;
        }
        *self.flips.borrow_mut().entry((field, bit, prefix)).or_insert_with(|| {
            let message = [&[field as u8, bit as u8][..], &prefix.to_be_bytes()].concat();
            hmac::sign(&self.key, &message).as_ref()[0] & 1 == 1
        })
    }

    pub fn ipv4(&self, address: Ipv4Addr) -> Ipv4Addr {
        let bits = address.to_bits();
        if FIXED_RANGES.iter().any(|&(start, length)| (bits ^ start) >> (32 - length) == 0) {
            return address;
        }
        Ipv4Addr::from_bits(self.mapped(Field::Ipv4, bits.into(), 32) as u32)
    }

    /// The halves of a MAC address, which are also the ends of a GUID.
    fn halves(&self, vendor: u64, serial: u64) -> (u64, u64) {
        let plain = vendor & !VENDOR_FLAGS;
        let mapped = self.mapped(Field::Vendor, plain, 24) & !VENDOR_FLAGS | vendor & VENDOR_FLAGS;
        (mapped, self.mapped(Field::Serial, plain << 24 | serial, 24) & 0xff_ffff)
    }

    pub fn mac(&self, mac: u64) -> u64 {
        if mac == 0 || matches!(mac >> 40, 0x01 | 0x33 | 0xff) {
            return mac;
        }
        let (vendor, serial) = self.halves(mac >> 24, mac & 0xff_ffff);
        vendor << 24 | serial
    }

    pub fn guid(&self, guid: u64) -> u64 {
        // Small numbers, the service IDs of TCP and UDP ports, masks, and the default subnet prefixes.
        if guid < 0x200_0000 || guid >> 40 == 0xff_ffff || is_default_prefix(guid) {
            return guid;
        }
        let (vendor, serial) = self.halves(guid >> 40, guid & 0xff_ffff);
        let middle = match guid >> 24 & 0xffff {
            EUI_FILLER => EUI_FILLER,
            _ => self.mapped(Field::Middle, guid >> 24, 16) & 0xffff,
        };
        vendor << 40 | middle << 24 | serial
    }

    /// A GID or an IPv6 address.
    pub fn gid(&self, gid: u128) -> u128 {
        if let Some(address) = Ipv6Addr::from_bits(gid).to_ipv4_mapped() {
            return self.ipv4(address).to_ipv6_mapped().to_bits();
        }
        // The first byte says what kind of address it is. Multicast includes IPoIB's broadcast address.
        let prefix = match (gid >> 64) as u64 {
            prefix if prefix >> 56 == 0xff => return gid,
            prefix if prefix == 0 || is_default_prefix(prefix) => prefix,
            prefix if prefix >> 56 == 0xfe => self.mapped(Field::Network, prefix, 48),
            prefix => self.mapped(Field::Network, prefix, 56),
        };
        u128::from(prefix) << 64 | u128::from(self.guid(gid as u64))
    }

    /// An address pattern, such as `10.*.0.[1-20]`. What an octet becomes depends on those before it, so after a
    /// list no pattern is right for all addresses. This one is right for `own`, the node's, which are all that is tested.
    pub fn pattern(&self, parts: [&str; 4], own: &[Ipv4Addr]) -> Option<String> {
        let sets = parts.iter().map(|part| octet_values(part)).collect::<Option<Vec<_>>>()?;
        let first_miss = |address: &Ipv4Addr| (0..4).find(|&at| !sets[at][usize::from(address.octets()[at])]);
        let matching: Vec<Ipv4Addr> = own.iter().copied().filter(|address| first_miss(address).is_none()).collect();
        let values = |at: usize| (0..=255).filter(|&value: &u8| sets[at][usize::from(value)]).collect::<Vec<_>>();
        let lowest = [0, 1, 2, 3].map(|at| values(at).first().copied().unwrap_or_default());
        let example = matching.first().map_or(lowest, Ipv4Addr::octets);

        let mut mapped_parts = Vec::new();
        for (at, part) in parts.into_iter().enumerate() {
            let mapped = |address: &Ipv4Addr| self.ipv4(*address).octets()[at];
            let with = |value: u8| Ipv4Addr::from([0, 1, 2, 3].map(|i| if i == at { value } else { example[i] }));
            let mut set: BTreeSet<u8> = values(at).into_iter().map(|value| mapped(&with(value))).collect();
            for address in own.iter().filter(|address| first_miss(address) == Some(at)) {
                if set.len() > 1 {
                    set.remove(&mapped(address));
                }
            }
            set.extend(matching.iter().map(mapped));
            let list = Vec::from_iter(set.iter().map(u8::to_string)).join(",");
            mapped_parts.push(match part {
                "*" => part.to_owned(),
                _ if set.len() == 1 && !part.starts_with('[') => list,
                _ => format!("[{list}]"),
            });
        }
        Some(mapped_parts.join("."))
    }
}

fn is_default_prefix(prefix: u64) -> bool {
    prefix == 0xfe80 << 48 || prefix == 0xfec0 << 48
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn ip(text: &str) -> Ipv4Addr {
        text.parse().unwrap()
    }

    proptest! {
        #[test]
        fn two_addresses_share_as_long_a_prefix_as_before(key: u8, one: u32, difference: u32, shift in 0..32) {
            let (addresses, other) = (Addresses::new(&[key]), one ^ difference >> shift);
            let mapped = |bits| addresses.ipv4(Ipv4Addr::from_bits(bits)).to_bits();
            prop_assert_eq!((mapped(one) ^ mapped(other)).leading_zeros(), (one ^ other).leading_zeros());
        }
    }

    #[test]
    fn what_is_done_to_one_address_is_not_done_to_another() {
        let addresses = Addresses::new(b"key");
        let of_subnet = |third| {
            let address = Ipv4Addr::new(198, 51, third, 77);
            addresses.ipv4(address).octets()[3]
        };
        assert!(BTreeSet::from_iter((0..=255).map(of_subnet)).len() > 128);
        let of_batch = |batch: u64| addresses.guid(0x0002_c903_0000_0040 | batch << 8) & 0xff;
        assert!(BTreeSet::from_iter((0..=255).map(of_batch)).len() > 128);
    }

    #[test]
    fn well_known_constants_stay() {
        let addresses = Addresses::new(b"key");
        for address in ["0.0.0.0", "127.0.0.1", "169.254.1.2", "224.0.0.1", "255.255.255.0"].map(ip) {
            assert_eq!(addresses.ipv4(address), address);
        }
        for gid in [0, 1, 0xfe80 << 112, 0xff12_401b_ffff_0000_0000_0000_ffff_ffff] {
            assert_eq!(addresses.gid(gid), gid);
        }
        for guid in [0, 0x0106_0cbc, u64::MAX] {
            assert_eq!(addresses.guid(guid), guid);
        }
    }

    #[test]
    fn a_guid_that_was_made_from_a_mac_address_still_is() {
        let addresses = Addresses::new(b"key");
        let eui = |mac: u64| (mac >> 24 ^ 0x02_0000) << 40 | EUI_FILLER << 24 | mac & 0xff_ffff;
        assert_eq!(addresses.guid(eui(0x0002_c9aa_bbcc)), eui(addresses.mac(0x0002_c9aa_bbcc)));
    }

    #[test]
    fn a_pattern_matches_the_same_of_the_nodes_addresses() {
        let own = ["10.3.0.7", "10.9.0.8", "10.4.0.99", "192.0.2.7"].map(ip);
        for key in 0..20 {
            let addresses = Addresses::new(&[key]);
            let pattern = addresses.pattern(["10", "*", "0", "[1-20]"], &own).unwrap();
            let matches = |address: Ipv4Addr| {
                let mut parts = pattern.split('.').zip(addresses.ipv4(address).octets());
                parts.all(|(part, octet)| octet_values(part).unwrap()[usize::from(octet)])
            };
            assert_eq!(own.map(matches), [true, true, false, false], "{pattern}");
        }
    }
}
