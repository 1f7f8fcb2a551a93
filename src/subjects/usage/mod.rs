//! Joins the other subjects: what each port and interface carries, and what is set up to need RDMA.

pub mod bonding;
pub mod inputs;
pub mod port;
pub mod purpose;
pub mod rdma;
pub mod wanted;
