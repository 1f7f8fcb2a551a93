//! Asks the kernel for a netlink dump, and splits the answer into messages and attributes.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use netlink_packet_core::{
    DefaultNla, DoneBuffer, Emitable, NLA_HEADER_SIZE, NLM_F_DUMP, NLM_F_REQUEST, NLMSG_DONE, NLMSG_ERROR,
    NetlinkBuffer, NetlinkHeader, NlasIterator,
};
use nix::sys::socket::{AddressFamily, MsgFlags, SockFlag, SockProtocol, SockType, recv, send, socket};

pub struct Netlink(OwnedFd);

impl Netlink {
    pub fn open(protocol: SockProtocol) -> io::Result<Self> {
        Ok(Self(socket(AddressFamily::Netlink, SockType::Raw, SockFlag::SOCK_CLOEXEC, protocol)?))
    }

    /// Sends a dump request, and returns the body of each message in the answer.
    pub fn dump(&self, message_type: u16, body: &[u8]) -> io::Result<Vec<Vec<u8>>> {
        send(self.0.as_raw_fd(), &dump_request(message_type, body), MsgFlags::empty())?;
        let (mut bodies, mut buffer) = (Vec::new(), vec![0; 64 << 10]);
        loop {
            let received = recv(self.0.as_raw_fd(), &mut buffer, MsgFlags::empty())?;
            if add_bodies(&buffer[..received], &mut bodies)? {
                return Ok(bodies);
            }
        }
    }
}

fn dump_request(message_type: u16, body: &[u8]) -> Vec<u8> {
    let mut header = NetlinkHeader::default();
    header.length = (header.buffer_len() + body.len()) as u32;
    header.message_type = message_type;
    header.flags = NLM_F_REQUEST | NLM_F_DUMP;
    [&to_bytes(&header), body].concat()
}

pub fn to_bytes(part: &impl Emitable) -> Vec<u8> {
    let mut bytes = vec![0; part.buffer_len()];
    part.emit(&mut bytes);
    bytes
}

/// Adds the body of each message in one datagram, and says whether the answer has ended.
pub fn add_bodies(mut datagram: &[u8], bodies: &mut Vec<Vec<u8>>) -> io::Result<bool> {
    while !datagram.is_empty() {
        let message = NetlinkBuffer::new_checked(datagram).map_err(|_| io::ErrorKind::InvalidData)?;
        if [NLMSG_DONE, NLMSG_ERROR].contains(&message.message_type()) {
            // Both start with zero or a negated errno. The end of a dump may also be empty.
            return match DoneBuffer::new_checked(message.payload()).map_or(0, |end| end.code()) {
                0.. => Ok(true),
                code => Err(io::Error::from_raw_os_error(code.saturating_neg())),
            };
        }
        bodies.push(message.payload().to_vec());
        datagram = datagram.get((message.length() as usize).next_multiple_of(4)..).unwrap_or_default();
    }
    Ok(false)
}

/// The type and value of each attribute, up to the first that is malformed.
pub fn attributes(bytes: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    NlasIterator::new(bytes).map_while(Result::ok).map(|attribute| {
        let (kind, length) = (attribute.kind(), usize::from(attribute.length()));
        (kind, &attribute.into_inner()[NLA_HEADER_SIZE..length])
    })
}

pub fn attribute(bytes: &[u8], kind: u16) -> Option<&[u8]> {
    attributes(bytes).find(|(found, _)| *found == kind).map(|(_, value)| value)
}

pub fn number_attribute(kind: u16, value: u32) -> Vec<u8> {
    to_bytes(&DefaultNla::new(kind, value.to_ne_bytes().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_or_zero_length_attribute_ends_the_list() {
        let two = [number_attribute(1, 7), number_attribute(0x8002, 9)].concat();
        assert_eq!(attribute(&two, 2), Some(&9u32.to_ne_bytes()[..]));
        assert_eq!(attributes(&two[..15]).count(), 1);
        assert_eq!(attributes(&[0; 64]).count(), 0);
    }

    #[test]
    fn an_answer_ends_with_success_or_the_kernels_error() {
        let answer = |code: i32| [dump_request(32, b"rule"), dump_request(NLMSG_DONE, &code.to_ne_bytes())].concat();
        let mut bodies = Vec::new();
        assert!(add_bodies(&answer(0), &mut bodies).unwrap());
        assert_eq!(bodies, [b"rule"]);
        assert_eq!(add_bodies(&answer(-1), &mut bodies).unwrap_err().kind(), io::ErrorKind::PermissionDenied);
        assert!(add_bodies(&answer(i32::MIN), &mut bodies).is_err());
        assert_eq!(add_bodies(&answer(0)[..18], &mut bodies).unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
}
