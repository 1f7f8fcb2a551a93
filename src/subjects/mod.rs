//! What is true of this node, a folder for each subject.

pub mod hca;
pub mod host;
pub mod inventory;
pub mod ipoib;
pub mod modprobe;
pub mod net;
pub mod opensm;
pub mod storage;
pub mod traffic;
pub mod usage;
