//! Network interfaces, as far as RDMA ports and IPoIB need them.

mod addresses;
pub mod inputs;
mod network;
mod route_table;
mod routing;
mod subnet;

pub use network::{Network, path};
pub use subnet::{Subnet, subnets};
