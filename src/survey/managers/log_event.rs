//! The messages of OpenSM that tell of the fabric's state.

use std::io::{self, Read, Write};

use super::group::broadcast_pkey;
use super::log_line::LogLine;
use crate::survey::files::for_each_line;
use crate::survey::guid::Guid;
use crate::text::{excerpt, word_after};

/// What ftree says before it gives up, apart from its numbered errors.
const REASONS: [&str; 4] =
    ["LMC > 0 is not supported", "Fabric rank is", "Fabric has no valid compute nodes", ") - topology is not fat-tree"];
/// A dump that could not be written, and the mere verdict.
const NO_REASONS: [&str; 3] = ["AB01", "AB03", "AB0D"];
const MAX_QUOTED_CHARS: usize = 200;

#[derive(Clone, Debug)]
pub enum Reason {
    /// ftree needs the switches of a level to be cabled alike. The two lines that follow name one each.
    UnequalSwitches {
        is_upward: bool,
        counts_cables: bool,
    },
    OneSwitch,
    /// updn was given no spines, and could not tell them itself.
    NoRoots,
    /// This OpenSM has no such engine, or could not start it.
    Unavailable,
    Other(String),
}

pub enum Event<'a> {
    Started,
    BoundTo(Guid),
    BecameMaster,
    /// It stands by, or its port is down.
    SteppedBack,
    SweepDone,
    EngineUnavailable(&'a str),
    EngineReason(Reason),
    UnequalSwitch {
        guid: Guid,
        count: u32,
    },
    EngineFailed(&'a str),
    Routed(&'a str),
    NotRouted,
    Duplicate {
        guid: Guid,
        seen_at: [(Guid, u8); 2],
    },
    /// A directed route or `LID 7`; empty in old versions.
    OtherKey {
        place: &'a str,
    },
    /// Old versions do not name the group.
    JoinRefused {
        port: Guid,
        pkey: Option<u16>,
    },
    PortRemoved(Guid),
}

impl<'a> Event<'a> {
    pub fn parse(message: &'a str) -> Option<Self> {
        // These quote a node's description, which must not pass for a message.
        if let Some((_, rest)) = message.split_once("Removed port with GUID:") {
            return Guid::parse(rest.split(' ').next()?).map(Self::PortRemoved);
        }
        if let Some((head, error)) = message.split_once("ERR ") {
            return error.split_once(':').filter(|_| is_heading(head)).and_then(|(code, text)| Self::error(code, text));
        }
        let (_, text) = message.rsplit_once(": ").filter(|(head, _)| is_heading(head)).unwrap_or(("", message));
        // NVIDIA's builds and old versions end some messages with a full stop.
        Self::notice(message, text.trim_end_matches("#012").trim_end_matches('.'))
            .or_else(|| Self::continuation(message))
    }

    fn error(code: &str, text: &'a str) -> Option<Self> {
        let unequal = |is_upward, counts_cables| Reason::UnequalSwitches { is_upward, counts_cables };
        let reason = match code {
            "0D01" => return Self::continuation(text),
            "2F18" => return Some(Self::OtherKey { place: in_brackets(text) }),
            "1B12" => {
                let (text, _description) = text.split_once(" (")?;
                let pkey = match word_after(text, "MGID:") {
                    Some(mgid) => Some(broadcast_pkey(mgid)?),
                    None => None,
                };
                return Some(Self::JoinRefused { port: Guid::parse(word_after(text, "port")?)?, pkey });
            }
            "AB09" => unequal(true, false),
            "AB0A" => unequal(false, false),
            "AB0B" => unequal(true, true),
            "AB0C" => unequal(false, true),
            _ if code.starts_with("AB") && !NO_REASONS.contains(&code) => quoted(text),
            _ => return None,
        };
        Some(Self::EngineReason(reason))
    }

    /// `text` is the message without the names of functions and engines before it.
    fn notice(message: &'a str, text: &'a str) -> Option<Self> {
        let event = match text {
            "SUBNET UP" | "Errors during initialization" => Self::SweepDone,
            "Entering MASTER state" => Self::BecameMaster,
            "Entering STANDBY state" | "Entering NOTACTIVE state" | "SM port is down" => Self::SteppedBack,
            "cannot build lid matrices" | "cannot build fwd tables" => Self::EngineFailed(message.rsplit(": ").nth(1)?),
            _ if text.starts_with("No routing engine able") => Self::NotRouted,
            _ if text.starts_with("Fabric has 1 switches") => Self::EngineReason(Reason::OneSwitch),
            _ if text.ends_with("no root nodes were found") => Self::EngineReason(Reason::NoRoots),
            _ if text.starts_with("Found remote SM") && text.ends_with("non-matching sm_key") => {
                Self::OtherKey { place: in_brackets(text) }
            }
            _ if text.strip_prefix("OpenSM ").is_some_and(|rest| rest.starts_with(char::is_numeric)) => Self::Started,
            _ if text.starts_with("Setting IS_SM on port") => Self::BoundTo(Guid::parse(word_after(text, "port")?)?),
            _ if text.starts_with("Failed to setup routing engine") => {
                // That word in the list of engines is a switch, and is logged like a failure.
                Self::EngineUnavailable(text.split('\'').nth(1).filter(|name| *name != "no_fallback")?)
            }
            _ if REASONS.iter().any(|reason| text.contains(reason)) => Self::EngineReason(quoted(text)),
            _ => Self::Routed(
                text.strip_suffix(" tables configured on all switches").filter(|name| !name.contains(' '))?,
            ),
        };
        Some(event)
    }

    /// The later lines of a message, which have no time of their own.
    pub fn continuation(text: &str) -> Option<Self> {
        if let Some((node, places)) = text.split_once(" is reachable from remote node ") {
            let (_, node) = node.rsplit_once("Node ")?;
            let (first, second) = places.split_once(" and remote node ")?;
            return Some(Self::Duplicate { guid: port(node)?.0, seen_at: [port(first)?, port(second)?] });
        }
        let (switch, index) = text.split_once(", Index ")?;
        let guid = Guid::parse(word_after(switch, "GUID")?.strip_suffix(',')?)?;
        let (count, _unit) = index.split_once(" - ")?.1.split_once(' ')?;
        Some(Self::UnequalSwitch { guid, count: count.parse().ok()? })
    }
}

/// The names that come before a message's own text, as in `ucast_mgr_route: ftree`. None has a space.
fn is_heading(text: &str) -> bool {
    text.split(": ").all(|name| !name.contains(' '))
}

fn quoted(text: &str) -> Reason {
    Reason::Other(excerpt(text.trim().trim_end_matches('.'), MAX_QUOTED_CHARS))
}

fn in_brackets(text: &str) -> &str {
    text.split_once("SM (").and_then(|(_, rest)| rest.split_once(')')).map_or("", |(place, _)| place)
}

/// `0x2c90300000300 port 3`
fn port(text: &str) -> Option<(Guid, u8)> {
    let (node, rest) = text.split_once(" port ")?;
    Some((Guid::parse(node)?, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?))
}

/// ERR 2F18 goes on with the other manager's key.
pub fn without_key(text: &str) -> &str {
    text.split_inclusive("sm_key").next().unwrap_or(text)
}

/// Copies only what is read of a log, since its other lines can hold keys, even as the bare bytes of a packet.
pub fn copy_known_lines(log: &mut dyn Read, copy: &mut dyn Write) -> io::Result<()> {
    // The time of the last line tells whether an error has stopped.
    let mut last_stamp = String::new();
    for_each_line(log, |_, text| {
        let line = LogLine::parse(text);
        let event = line.as_ref().map_or_else(|| Event::continuation(text), |line| Event::parse(line.message));
        if event.is_some() {
            last_stamp.clear();
            return writeln!(copy, "{}", without_key(text));
        }
        if let Some(stamp) = line.and_then(|line| text.strip_suffix(line.message)) {
            stamp.clone_into(&mut last_stamp);
        }
        Ok(())
    })?;
    if last_stamp.is_empty() { Ok(()) } else { writeln!(copy, "{last_stamp}(left out)") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_keeps_the_events_and_the_last_time_but_no_key() {
        let stamp = "Dec 29 08:59:03 174510 [C6EC16C0] 0x01 ->";
        let constructed = format!(
            "{stamp} smi_rcv_process_get_response: ERR 2F18: Got SM (0,1) with sm_key 0x5ec7e7 that doesn't match\n\
             {stamp} SMP dump:\n\t\tm_key...................0x5ec7e7\n\t\t00 00 00 00 00 5E C7 E7\n"
        );
        let mut copy = Vec::new();
        copy_known_lines(&mut constructed.as_bytes(), &mut copy).unwrap();
        let expected =
            format!("{stamp} smi_rcv_process_get_response: ERR 2F18: Got SM (0,1) with sm_key\n{stamp} (left out)\n");
        assert_eq!(String::from_utf8(copy).unwrap(), expected);
    }
}
