//! IPv4 routing rules, in the format of `ip rule`. Of a rule's selectors, only the source address and `oif` are shown.

use std::io;

use netlink_packet_core::Parseable;
use netlink_packet_route::AddressFamily;
use netlink_packet_route::rule::{RuleAction, RuleAttribute, RuleFlags, RuleMessage};
use nix::libc::RTM_GETRULE;
use nix::sys::socket::SockProtocol;

use super::netlink::{Netlink, to_bytes};

pub fn list() -> io::Result<String> {
    let mut request = RuleMessage::default();
    request.header.family = AddressFamily::Inet;
    let rules = Netlink::open(SockProtocol::NetlinkRoute)?.dump(RTM_GETRULE, &to_bytes(&request))?;
    rules.iter().map(|rule| describe(rule).ok_or(io::ErrorKind::InvalidData.into())).collect()
}

pub fn describe(body: &[u8]) -> Option<String> {
    let RuleMessage { header, attributes, .. } = RuleMessage::parse(body).ok()?;
    // The kernel leaves out a priority of 0, and the source of a rule for all addresses.
    let (mut priority, mut table, mut goto) = (0, 0, 0);
    let (mut source, mut output) = ("all".to_owned(), String::new());
    for attribute in attributes {
        match attribute {
            RuleAttribute::Priority(number) => priority = number,
            RuleAttribute::Table(number) => table = number,
            RuleAttribute::Goto(target) => goto = target,
            RuleAttribute::Source(address) => source = format!("{address}/{}", header.src_len),
            RuleAttribute::Oifname(name) => output = format!(" oif {name}"),
            _ => {}
        }
    }
    let not = if header.flags.contains(RuleFlags::Invert) { "not " } else { "" };
    let action = match header.action {
        RuleAction::Blackhole => "blackhole".into(),
        RuleAction::Unreachable => "unreachable".into(),
        RuleAction::Prohibit => "prohibit".into(),
        RuleAction::Goto => format!("goto {goto}"),
        RuleAction::Nop => "nop".into(),
        _ => format!("lookup {table}"),
    };
    Some(format!("{priority}:\t{not}from {source}{output} {action}\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source_rule() -> RuleMessage {
        let mut rule = RuleMessage::default();
        rule.header.src_len = 32;
        rule.header.action = RuleAction::ToTable;
        rule.attributes =
            vec![RuleAttribute::Table(1000), RuleAttribute::Priority(7), RuleAttribute::Source([192, 0, 2, 1].into())];
        rule
    }

    #[test]
    fn a_rule_that_is_inverted_or_refuses_traffic_says_so() {
        let mut rule = source_rule();
        assert_eq!(describe(&to_bytes(&rule)).unwrap(), "7:\tfrom 192.0.2.1/32 lookup 1000\n");
        rule.header.flags = RuleFlags::Invert;
        rule.header.action = RuleAction::Prohibit;
        assert_eq!(describe(&to_bytes(&rule)).unwrap(), "7:\tnot from 192.0.2.1/32 prohibit\n");
    }

    #[test]
    fn a_rule_that_is_cut_short_is_not_taken_for_a_rule_for_all_addresses() {
        let bytes = to_bytes(&source_rule());
        assert_eq!(describe(&bytes[..bytes.len() - 1]), None);
        assert_eq!(describe(&bytes[..11]), None);
    }
}
