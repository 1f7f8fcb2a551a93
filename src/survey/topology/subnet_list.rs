//! OpenSM's opensm-subnet.lst: a line for each port that has a link. All numbers but the rate are hexadecimal.

use super::cursor::Cursor;
use super::graph::{NodeKind, PortState};
use super::row::{End, Hardware, Identity, Row};
use crate::survey::lid::assigned;
use crate::survey::line::Line;
use crate::survey::rate::LinkRate;

pub fn row(line: &Line) -> Option<Row> {
    let mut text = Cursor(line.text);
    let (near, far) = (end(&mut text)?, end(&mut text)?);
    let width = text.after("PHY=")?.word()?;
    let state = match text.after("LOG=")?.word()? {
        "ACT" => Some(PortState::Active),
        "ARM" => Some(PortState::Armed),
        "INI" => Some(PortState::Initialize),
        _ => None,
    };
    let speed = match text.after("SPD=")?.word()? {
        "2.5" => "SDR",
        "5" => "DDR",
        "10" => "QDR",
        "14" => "FDR",
        "25" => "EDR",
        "50" => "HDR",
        "100" => "NDR",
        "200" => "XDR",
        name => name,
    };
    Some(Row { state, ..Row::new(line, near, Some(far), LinkRate::parse(&[width, speed].concat())) })
}

fn end(text: &mut Cursor) -> Option<End> {
    let kind = match text.after("{")?.word()?.trim_end_matches("-SM") {
        "SW" => NodeKind::Switch,
        "CA" => NodeKind::Adapter,
        "Rt" | "RT" => NodeKind::Router,
        _ => return None,
    };
    let port_count = Some(text.after("Ports:")?.hex()?);
    let system_guid = text.after("SystemGUID:")?.guid();
    let guid = Some(text.after("NodeGUID:")?.guid()?);
    // Some switches give a port GUID only for port 0.
    let identity = text.after("PortGUID:")?.guid().or(guid).map(Identity::Guid);
    text.after("VenID:")?.word()?;
    // The far end's has four zeros appended.
    let device: u32 = text.after("DevID:")?.hex()?;
    let device_id = u16::try_from(device).or(u16::try_from(device >> 16)).ok().filter(|id| *id != 0);
    text.after("Rev:")?.word()?;
    let (description, rest) = text.after("{")?.0.split_once("} LID:")?;
    *text = Cursor(rest);
    let end = End {
        identity,
        kind: Some(kind),
        description: description.trim().into(),
        hardware: Hardware { guid, system_guid, device_id, port_count },
        lid: assigned(text.hex()?),
        number: text.after("PN:")?.hex().filter(|number| *number != 0)?,
        ..End::default()
    };
    text.after("}").map(|_| end)
}
