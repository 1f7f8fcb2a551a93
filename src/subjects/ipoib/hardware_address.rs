//! The 20 bytes of an IPoIB hardware address: flags, a queue pair number, and the port's GID.

/// In the first byte.
const CONNECTED_MODE_FLAG: u8 = 0x80;
/// Two digits for each byte, and colons between them.
const TEXT_LENGTH: usize = 20 * 3 - 1;

pub struct HardwareAddress {
    /// The driver can do connected mode.
    pub can_connect: bool,
    pub port_guid: u64,
}

impl HardwareAddress {
    pub fn parse(text: &str) -> Option<Self> {
        let flags = u8::from_str_radix(text.get(..2)?, 16).ok()?;
        let port_guid = port_guid(text).filter(|_| text.len() == TEXT_LENGTH)?;
        Some(Self { can_connect: flags & CONNECTED_MODE_FLAG != 0, port_guid })
    }
}

/// The last 8 bytes, which are all that some network profiles give.
pub fn port_guid(address: &str) -> Option<u64> {
    let bytes = address.split(':').map(|byte| u8::from_str_radix(byte, 16).ok()).collect::<Option<Vec<u8>>>()?;
    Some(u64::from_be_bytes(*bytes.last_chunk()?))
}
