//! The address of a port within its subnet.

/// Higher numbers are for multicast, or stand for no LID.
pub const LAST_UNICAST_LID: u16 = 0xbfff;

pub fn assigned(lid: u16) -> Option<u16> {
    (1..=LAST_UNICAST_LID).contains(&lid).then_some(lid)
}
