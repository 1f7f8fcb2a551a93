//! Finds addresses and GUIDs in text, in each way that they are written.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::sync::LazyLock;

use ipnet::Ipv4Net;
use regex::{Captures, Regex};

use super::addresses::{Addresses, IN_ANY_NAME};
use super::names::Names;

use crate::text::pattern;

static TARGET: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[iIn]qn\.\d{4}-\d\d\.[^\s,]+"));
/// The first group is a number that belongs to what stands before the address, as in `ib0.192.0.2.1`.
static DOTTED: LazyLock<Regex> = LazyLock::new(|| {
    let octet = r"(\d+|\*|\[[-\d,/]+\])";
    pattern(&format!(r"((?:[A-Za-z]\d+\.|\d{{4,}}\.)?){octet}\.{octet}\.{octet}\.{octet}((?:/\d\d?\b)?)"))
});
static COLON_SEPARATED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\B::|\b)[0-9A-Fa-f]{2,4}(?::[0-9A-Fa-f]{0,4}){2,19}"));
static GUID: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b(0[xX])([0-9A-Fa-f]{12,16})\b|\b((?:id_ext|ioc_guid|service_id|dgid)=)([0-9A-Fa-f]{1,32})\b")
});
/// udev names an interface for its MAC address, and a device for its GUID.
static IN_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)((?:en|wl|ww|ib|roce|iw|op|usnic)x)([0-9a-f]{16}|[0-9a-f]{12})"));

#[derive(Clone, Copy)]
pub enum Spelling {
    Target,
    Dotted,
    ColonSeparated,
    Guid,
    InName,
    InAnyName,
}

use Spelling::*;

/// Those that are not mistaken for a counter, a mask or a version come first.
pub const ALL: &[Spelling] = &[Target, Dotted, ColonSeparated, Guid, InName, InAnyName];
pub const IN_VALUES: &[Spelling] = &[Dotted, ColonSeparated, Guid, InName];
pub const IN_DEVICE_NAMES: &[Spelling] = &[InName];

impl Spelling {
    fn regex(self) -> &'static Regex {
        match self {
            Target => &TARGET,
            Dotted => &DOTTED,
            ColonSeparated => &COLON_SEPARATED,
            Guid => &GUID,
            InName => &IN_NAME,
            InAnyName => &IN_ANY_NAME,
        }
    }
}

pub struct Replacer {
    pub addresses: Addresses,
    pub names: Names,
    pub own_addresses: Vec<Ipv4Addr>,
}

impl Replacer {
    /// Each part of the text is replaced once: as the first of `spellings` that fits, or else by `rest`.
    pub fn replace(&self, text: &str, spellings: &[Spelling], rest: &dyn Fn(&str) -> String) -> String {
        let Some((&spelling, later)) = spellings.split_first() else { return rest(text) };
        let (mut replaced, mut done) = (String::new(), 0);
        for found in spelling.regex().captures_iter(text) {
            let (Some(whole), Some(new)) = (found.get(0), self.replacement(spelling, &found)) else { continue };
            // The start of a match may only be its context.
            let context = if matches!(spelling, Dotted) { found[1].len() } else { 0 };
            replaced += &self.replace(&text[done..whole.start() + context], later, rest);
            replaced += &new;
            done = whole.end();
        }
        replaced + &self.replace(&text[done..], later, rest)
    }

    fn replacement(&self, spelling: Spelling, found: &Captures) -> Option<String> {
        match spelling {
            Target => Some(self.names.target(&found[0])),
            Dotted => self.dotted([2, 3, 4, 5].map(|at| &found[at]), &found[6]),
            // A colon may also follow an address.
            ColonSeparated => self
                .colon_separated(&found[0])
                .or_else(|| Some(self.colon_separated(found[0].strip_suffix(':')?)? + ":")),
            Guid => {
                let group = |at: usize| found.get(at).or(found.get(at + 2)).map_or("", |group| group.as_str());
                let number = u128::from_str_radix(group(2), 16).ok()?;
                Some(match group(1) {
                    "dgid=" => format!("dgid={:032x}", self.addresses.gid(number)),
                    prefix => format!("{prefix}{:01$x}", self.addresses.guid(number as u64), group(2).len()),
                })
            }
            InName => Some(format!("{}{}", &found[1], self.last_digits(&found[2])?)),
            InAnyName if !found[0].starts_with('0') && found[0].bytes().all(|byte| byte.is_ascii_digit()) => None,
            InAnyName => self.last_digits(&found[0]),
        }
    }

    /// Takes as many hexadecimal digits from the end as an address has, and leaves what is between them.
    fn last_digits(&self, text: &str) -> Option<String> {
        let digits: String = text.chars().filter(char::is_ascii_hexdigit).collect();
        let last = |count: usize| u128::from_str_radix(digits.get(digits.len().checked_sub(count)?..)?, 16).ok();
        let mut mapped = match digits.len() {
            32.. => format!("{:032x}", self.addresses.gid(last(32)?)),
            16.. => format!("{:016x}", self.addresses.guid(last(16)? as u64)),
            _ => format!("{:012x}", self.addresses.mac(last(12)? as u64)),
        };
        let from_end = text.chars().rev().map(|c| if c.is_ascii_hexdigit() { mapped.pop().unwrap_or(c) } else { c });
        Some(Vec::from_iter(from_end).into_iter().rev().collect())
    }

    fn colon_separated(&self, text: &str) -> Option<String> {
        let groups: Vec<&str> = text.split(':').collect();
        let width = groups.first()?.len();
        if groups.iter().any(|group| group.len() != width) {
            let address = text.parse::<Ipv6Addr>().ok()?;
            return Some(Ipv6Addr::from_bits(self.addresses.gid(address.to_bits())).to_string());
        }
        let is_address = matches!((width, groups.len()), (2, 6 | 8 | 16 | 20) | (4, 4 | 8));
        is_address.then(|| self.last_digits(text))?
    }

    /// An address, a subnet, or a pattern such as `192.0.[2-3].*`. `end` is a prefix length, if it has one.
    fn dotted(&self, parts: [&str; 4], end: &str) -> Option<String> {
        let [Ok(a), Ok(b), Ok(c), Ok(d)] = parts.map(str::parse::<u8>) else {
            return Some(self.addresses.pattern(parts, &self.own_addresses)? + end);
        };
        let address = Ipv4Addr::new(a, b, c, d);
        let subnet = |address| Ipv4Net::new(address, end.strip_prefix('/')?.parse().ok()?).ok();
        let mapped = self.addresses.ipv4(address);
        // Both addresses of a /31 are those of hosts.
        let is_subnet = subnet(address).is_some_and(|subnet| subnet.network() == address && subnet.prefix_len() < 31);
        Some(format!("{}{end}", subnet(mapped).filter(|_| is_subnet).map_or(mapped, |subnet| subnet.network())))
    }
}
