//! Lustre.

pub mod lnet;
