//! The IP subnets of the interfaces on RDMA ports.

use super::port::Port;
use crate::fact::List;
use crate::subjects::net::{self, Network, Subnet};
use crate::subjects::storage::lustre;
use crate::subjects::traffic::Traffic;

pub fn subnets(network: &Network, ports: &List<Port>, traffic: &Traffic) -> List<Subnet> {
    let mut interfaces = List { items: Vec::new(), gap: ports.gap.clone() };
    for Port { usage, .. } in &ports.items {
        for name in interfaces.needs(&usage.interfaces).into_iter().flatten() {
            interfaces.items.push((name.clone(), usage.carries_rdma.clone()));
        }
    }
    let carries_lnet = |name: &str| traffic.any(|flow| flow.stack == lustre::STACK && flow.is_on(name));
    net::subnets(network, &interfaces, carries_lnet)
}
