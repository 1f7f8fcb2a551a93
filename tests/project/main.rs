//! Checks the project itself: the order of its imports, and its manual.

#[path = "../common/mod.rs"]
mod common;
mod layers;
mod manual;
