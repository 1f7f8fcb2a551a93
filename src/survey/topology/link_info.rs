//! The line on which iblinkinfo shows a port and its link. ibqueryerrors prints it too.

use super::cursor::Cursor;
use super::graph::PortState;
use crate::survey::guid::Guid;
use crate::survey::lid::assigned;
use crate::survey::rate::{LinkRate, Speed};

pub struct LinkInfo<'a> {
    pub near: LinkEnd<'a>,
    /// `None` if the port did not answer.
    pub state: Option<PortState>,
    pub rate: Option<LinkRate>,
    /// What both ends support, where that is more.
    pub could_be: Option<LinkRate>,
    pub far: Far<'a>,
}

pub struct LinkEnd<'a> {
    /// The port's.
    pub guid: Option<Guid>,
    pub description: Option<&'a str>,
    pub lid: Option<u16>,
    pub number: u8,
    pub panel_number: Option<u16>,
}

pub enum Far<'a> {
    Nothing,
    /// The link is up, but what is at its other end does not answer.
    Silent,
    Port(LinkEnd<'a>),
}

impl<'a> LinkInfo<'a> {
    /// As in `4 8[  ] ==( 4X 53.125 Gbps Active/ LinkUp)==> 2 2[  ] "spine1" (Could be 12X )`.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (before, far) = text.split_once(")==>")?;
        let (near, link) = before.rsplit_once("==(")?;
        let (rate_and_state, physical_state) = link.split_once('/')?;
        let state = match rate_and_state.split_whitespace().next_back()? {
            "Active" => Some(PortState::Active),
            "Armed" => Some(PortState::Armed),
            "Initialize" | "Init" => Some(PortState::Initialize),
            "Down" if physical_state.contains("Disabled") => Some(PortState::Disabled),
            "Down" => Some(PortState::Polling),
            _ => None,
        };
        let is_up = !matches!(state, None | Some(PortState::Polling | PortState::Disabled));
        // Old versions print a rate for a port that is down.
        let rate = rate(rate_and_state).filter(|_| is_up);
        let mut info = Self { near: end(&mut Cursor(near))?, state, rate, could_be: None, far: Far::Nothing };
        let mut far = Cursor(far);
        if far.after("[").is_some() || far.after("\"Port not available\"").is_some() {
            info.far = if is_up { Far::Silent } else { Far::Nothing };
        } else {
            info.far = Far::Port(end(&mut far).filter(|end| end.description.is_some())?);
            let hints = far.after("(")?.0.trim_end().strip_suffix(')')?;
            info.could_be = rate.and_then(|rate| could_be(rate, hints));
        }
        Some(info)
    }
}

/// `[0xGUID] ["DESCRIPTION"] LID PORT[PANEL] ["DESCRIPTION"]`.
fn end<'a>(text: &mut Cursor<'a>) -> Option<LinkEnd<'a>> {
    let guid = text.optional(|text| text.after("0x")?.guid());
    let description = text.optional(Cursor::description);
    let (lid, number) = (assigned(text.number()?), text.number().filter(|number| *number != 0)?);
    let panel_number = text.after("[")?.number();
    let description = text.after("]")?.optional(Cursor::description).or(description);
    Some(LinkEnd { guid, description, lid, number, panel_number })
}

fn rate(text: &str) -> Option<LinkRate> {
    let mut text = Cursor(text);
    Some(LinkRate { width: width(&mut text)?, speed: speed(text)? })
}

fn width(text: &mut Cursor) -> Option<u8> {
    let width = text.number().filter(|width| [1, 2, 4, 8, 12].contains(width))?;
    text.after("X").map(|_| width)
}

/// From a lane's signalling rate.
fn speed(mut text: Cursor) -> Option<Speed> {
    Some(match text.word()? {
        "2.5" => Speed::Sdr,
        "5.0" => Speed::Ddr,
        "10.0" if text.rest().contains("FDR10") => Speed::Fdr10,
        "10.0" => Speed::Qdr,
        "FDR10" => Speed::Fdr10,
        "14.0625" => Speed::Fdr,
        "25.78125" => Speed::Edr,
        "53.125" => Speed::Hdr,
        "106.25" => Speed::Ndr,
        "212.5" => Speed::Xdr,
        _ => return None,
    })
}

/// A hint is lower than the rate if the peer did not say what it supports.
fn could_be(rate: LinkRate, hints: &str) -> Option<LinkRate> {
    let mut best = rate;
    for hint in hints.split("Could be").skip(1).map(Cursor) {
        best.width = best.width.max(width(&mut { hint }).unwrap_or_default());
        best.speed = best.speed.max(speed(hint).unwrap_or(Speed::Sdr));
    }
    (best != rate).then_some(best)
}
