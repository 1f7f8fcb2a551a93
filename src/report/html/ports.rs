//! Draws each port's path. Identical ports share a drawing.

use maud::{Markup, html};

use super::page::bar;
use super::path::{Hop, Path, Rate};
use crate::facts::Facts;
use crate::subjects::usage::port::Port;
use crate::text::{counted, fold_names};

type Group<'a> = (Path, Vec<&'a Port>);

pub fn render(facts: &Facts) -> Option<Markup> {
    let mut groups: Vec<Group> = Vec::new();
    for port in &facts.port.items {
        let path = Path::of(port, facts);
        match groups.iter_mut().find(|(known, _)| *known == path) {
            Some((_, ports)) => ports.push(port),
            None => groups.push((path, vec![port])),
        }
    }
    groups.sort_by_key(|(path, _)| (path.is_down, path.is_virtual));
    // In a guest, virtual functions are all there is.
    let has_physical = groups.iter().any(|(path, _)| !path.is_virtual);
    let has_rates = groups.iter().flat_map(|(path, _)| &path.hops).any(|hop| hop.rate.gbps().is_some());
    (!groups.is_empty() || facts.port.gap.is_some()).then(|| {
        html! {
            @for (path, ports) in &groups {
                details.panel.port open[!(path.is_down || path.is_virtual && has_physical)] {
                    summary { (heading(path, ports)) }
                    (drawing(path))
                }
            }
            @if let Some(gap) = &facts.port.gap {
                p.panel { @if groups.is_empty() { "The ports are unknown: " } @else { "There may be more: " } (gap) }
            }
            @if has_rates {
                p.dim.small { "Rates are what a hop can carry after encoding. They are not measured." }
            }
        }
    })
}

fn heading(path: &Path, ports: &[&Port]) -> Markup {
    let names = Vec::from_iter(ports.iter().map(|port| &port.link.name));
    let interfaces = Vec::from_iter(ports.iter().filter_map(|port| port.usage.interfaces.get()).flatten());
    let noun = if path.is_virtual { "virtual function port" } else { "port" };
    html! {
        h3 { (fold_names(&names)) }
        span.state.up[path.state == "active"] { (path.state) }
        @if ports.len() > 1 || path.is_virtual { span.dim { (counted(ports.len(), noun)) } }
        @if !interfaces.is_empty() { span.dim { (fold_names(&interfaces)) } }
    }
}

fn drawing(path: &Path) -> Markup {
    let widest = path.hops.iter().filter_map(|hop| hop.rate.gbps()).fold(1.0, f64::max);
    html! {
        ol.path { @for item in &path.hops { (hop(item, widest)) } }
        @for remark in &path.remarks { p.dim.small { (remark) } }
    }
}

fn hop(hop: &Hop, widest: f64) -> Markup {
    html! {
        li.hop.narrowest[hop.is_narrowest].loss[hop.is_loss].unread[hop.rate == Rate::Unknown] {
            span.kind { (hop.kind) @if hop.is_narrowest { " " em { "narrowest" } } }
            b { (hop.title) }
            @for detail in &hop.details { span.dim.small { (detail) } }
            @match hop.rate {
                Rate::Gbps(gbps) => { span.rate { (gbps) " " small { "Gb/s" } } (bar(gbps, widest)) }
                Rate::Unknown => { span.rate.dim { small { "rate unknown" } } }
                Rate::None => {}
            }
        }
    }
}
