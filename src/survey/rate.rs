//! The width and speed of a link.

use std::fmt;

pub use crate::subjects::hca::Speed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LinkRate {
    pub width: u8,
    pub speed: Speed,
}

impl LinkRate {
    /// As in `4xHDR` or `4X FDR10`.
    pub fn parse(text: &str) -> Option<Self> {
        let (width, speed) = text.split_once(['x', 'X'])?;
        let width = width.parse().ok().filter(|width| [1, 2, 4, 8, 12].contains(width))?;
        Some(Self { width, speed: speed.trim().parse().ok()? })
    }

    /// In one direction, after line encoding.
    pub fn data_gbps(self) -> f64 {
        self.speed.lane_gbps() * f64::from(self.width)
    }
}

impl fmt::Display for LinkRate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}X {}", self.width, self.speed.name())
    }
}
