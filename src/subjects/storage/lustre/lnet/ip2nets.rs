//! Matches the address patterns of `ip2nets` against this node.

use std::collections::BTreeSet;
use std::net::IpAddr;

use super::syntax::{self, Pattern};
use super::yaml::{Entry, Ip2netsRule};
use crate::fact::Fact;
use crate::subjects::traffic::Context;

fn is_in(patterns: &[Pattern], address: IpAddr) -> bool {
    matches!(address, IpAddr::V4(v4) if !v4.is_loopback() && patterns.iter().any(|pattern| pattern.matches(v4)))
}

/// The module's option takes a whole entry if any address of the node matches.
pub fn matches_node(context: &Context, patterns: &[Pattern]) -> Fact<bool> {
    context.network.addresses.all().map(|addresses| addresses.iter().any(|address| is_in(patterns, *address)))
}

/// The interfaces of an entry of lnet.conf, and whether each matches. lnetctl tests each by itself and leaves out the
/// others, which is how one file serves nodes with one rail and with two.
pub fn interfaces(context: &Context, entry: &Entry, rule: &Ip2netsRule) -> Fact<Vec<(String, Fact<bool>)>> {
    let (network, ranges) = (context.network, &rule.ranges);
    let Some(interface) = &entry.interface else {
        return holders(context, ranges)
            .map(|names| names.iter().map(|name| (name.clone(), Fact::known(true))).collect());
    };
    // `ib0:1` is a label on ib0.
    let device = interface.split(':').next().unwrap_or_default();
    let matches = match (syntax::is_on_network_interface(&entry.network), ranges.is_empty()) {
        (true, true) => network.has_address(device),
        (true, false) => network.addresses.of(device).map(|own| own.iter().any(|own| is_in(ranges, own.addr()))),
        (false, true) => Fact::known(true),
        (false, false) => matches_node(context, ranges),
    };
    Fact::known(vec![(interface.clone(), matches.uncited())])
}

/// A rule that names no interface takes each that has an address in its ranges.
fn holders(context: &Context, ranges: &[Pattern]) -> Fact<BTreeSet<String>> {
    let addresses = &context.network.addresses;
    addresses.all().map(|all| {
        let matching = all.iter().filter(|address| is_in(ranges, **address));
        matching.filter_map(|address| addresses.holder_of(*address).get()?.clone()).collect()
    })
}
