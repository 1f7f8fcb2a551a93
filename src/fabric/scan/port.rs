//! The local port that a scan goes out by.

use std::fmt;
use std::str::FromStr;

/// libibumad cuts a longer name short, and might then open another device.
const MAX_DEVICE_CHARS: usize = 19;

/// It cannot be taken for an option or a path.
#[derive(Clone, Debug)]
pub struct ScanPort {
    pub device: String,
    pub number: u8,
}

impl FromStr for ScanPort {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (device, number) = text.split_once(['/', ':']).unwrap_or((text, "1"));
        let is_name = device.len() <= MAX_DEVICE_CHARS
            && device.starts_with(|c: char| c.is_ascii_alphabetic())
            && device.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.'));
        match number.parse() {
            Ok(number @ 1..=254) if is_name => Ok(Self { device: device.into(), number }),
            _ => Err("expected a device and its port, as in mlx5_0/1"),
        }
    }
}

impl fmt::Display for ScanPort {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.device, self.number)
    }
}
