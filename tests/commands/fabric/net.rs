//! A constructed fabric of any shape, printed as `ibnetdiscover --ports` would.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::Value;

use super::saved::{Files, report};

const SWITCH_PORTS: u8 = 40;

type End = (String, u8);

/// A name with a space, as in `cn1 mlx5_0`, is an adapter's.
#[derive(Clone, Default)]
pub struct Net {
    cables: Vec<[End; 2]>,
    last_port: BTreeMap<String, u8>,
}

impl Net {
    /// Each cable takes the next port at both ends.
    pub fn cable(&mut self, one: &str, other: &str, count: usize) {
        for _ in 0..count {
            let ends = [one, other].map(|node| {
                let port = self.last_port.entry(node.into()).or_default();
                *port += 1;
                (node.to_owned(), *port)
            });
            self.cables.push(ends);
        }
    }

    pub fn hosts(&mut self, switch: &str, count: usize) {
        (1..=count).for_each(|host| self.cable(switch, &format!("on-{switch}-{host} mlx5_0"), 1));
    }

    /// Takes out the first cable between the two.
    pub fn unplug(&mut self, one: &str, other: &str) {
        self.cables.remove(self.cables.iter().position(|[a, b]| a.0 == one && b.0 == other).unwrap());
    }

    pub fn text(&self) -> String {
        let lids: BTreeMap<&String, usize> = self.last_port.keys().zip(1..).collect();
        let end = |(node, port): &End| {
            let kind = if node.contains(' ') { "CA" } else { "SW" };
            format!("{kind} {:5} {port:2} {:#018x}", lids[node], 0x0002_c903_0000_0000 + lids[node] * 0x100)
        };
        let peers: BTreeMap<&End, &End> = self.cables.iter().flat_map(|[a, b]| [(a, b), (b, a)]).collect();
        let mut text = String::new();
        for node in lids.keys().filter(|node| peers.keys().any(|end| end.0 == ***node)) {
            for port in 1..=if node.contains(' ') { 1 } else { SWITCH_PORTS } {
                let near = ((*node).clone(), port);
                match peers.get(&near) {
                    Some(far) => writeln!(text, "{} 4x HDR - {} ( '{node}' - '{}' )", end(&near), end(far), far.0),
                    None => writeln!(text, "{} 4x SDR                                    '{node}'", end(&near)),
                }
                .unwrap();
            }
        }
        text
    }

    pub fn report(&self) -> Value {
        report(&[&Files::new().add("ports.txt", self.text())])
    }
}
