//! `advisor fabric`.

pub mod saved;
