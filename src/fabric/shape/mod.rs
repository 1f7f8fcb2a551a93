//! The levels of a fabric, and the switches that should be cabled alike.

use crate::survey::topology::Topology;

#[derive(Debug, Default)]
pub struct Shape;

impl Shape {
    pub fn of(_topology: &Topology) -> Self {
        Self
    }
}
