//! ibnetdiscover's records: some identifiers, a heading, and a line for each port that has a link.

use std::mem;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::cursor::Cursor;
use super::graph::NodeKind;
use super::row::{End, Hardware, Identity, KeptLine, Row};
use super::scan::{Form, Scans};
use crate::survey::guid::Guid;
use crate::survey::lid::assigned;
use crate::survey::line::Line;
use crate::survey::rate::LinkRate;

const FORM: Form = Form::Ibnetdiscover;
/// An unknown width and an unknown speed.
const NO_RATE: &str = "?????";

#[derive(Default)]
pub struct Ibnetdiscover {
    /// What the lines above the next heading have said.
    hardware: Hardware,
    switch_port_guid: Option<Guid>,
    record: Option<Record>,
}

struct Record {
    node: End,
    heading: Arc<KeptLine>,
}

impl Ibnetdiscover {
    pub fn read(&mut self, line: &Line, scans: &mut Scans) -> Option<&'static str> {
        match line.text.as_bytes().first()? {
            b'[' => return self.read_port(line, scans),
            b'#' => self.read_header(line, scans)?,
            b'a'..=b'z' => self.read_identifier(line.text)?,
            _ => self.read_heading(line)?,
        }
        // ibsim's input has such lines too, so only a header or a port's line shows that the tool ran.
        scans.open(FORM).map(|_| FORM.tool())
    }

    fn read_header(&mut self, line: &Line, scans: &mut Scans) -> Option<()> {
        let mut text = Cursor(line.text);
        if text.after("#")?.after("Topology file:").is_some() {
            self.record = None;
            scans.begin(FORM, line);
            let scan = scans.open(FORM)?;
            (scan.has_header, scan.printed_at) = (true, printed_at(text));
        } else {
            text.after("Initiated from node")?.guid()?;
            scans.open(FORM)?.origin = text.after("port")?.guid();
        }
        Some(())
    }

    fn read_identifier(&mut self, text: &str) -> Option<()> {
        let (name, value) = text.split_once("=0x")?;
        let mut value = Cursor(value);
        match name {
            "vendid" => *self = Self::default(),
            "devid" => self.hardware.device_id = value.hex().filter(|id| *id != 0),
            "sysimgguid" => self.hardware.system_guid = value.guid(),
            "switchguid" => self.switch_port_guid = value.guid().and_then(|_| port_guid(&mut value)),
            "caguid" | "rtguid" => {}
            _ => return None,
        }
        self.record = None;
        Some(())
    }

    fn read_heading(&mut self, line: &Line) -> Option<()> {
        let mut text = Cursor(line.text);
        ["Switch", "Ca", "Rt"].iter().find(|word| text.after(word).is_some())?;
        let port_count = Some(text.number()?);
        let above = mem::take(self);
        let (kind, guid) = node_id(&mut text)?;
        let mut node = End {
            kind: Some(kind),
            description: text.after("#")?.description()?.into(),
            hardware: Hardware { guid: Some(guid), port_count, ..above.hardware },
            ..End::default()
        };
        if kind == NodeKind::Switch {
            text.word()?;
            (node.lid, node.lmc) = lids(text.after("port")?.after("0")?)?;
            node.identity = Some(Identity::Guid(above.switch_port_guid.unwrap_or(guid)));
        }
        self.record = Some(Record { node, heading: Arc::new(KeptLine::of(line)) });
        Some(())
    }

    fn read_port(&self, line: &Line, scans: &mut Scans) -> Option<&'static str> {
        let record = self.record.as_ref()?;
        port_number(&mut Cursor(line.text))?;
        let Some(row) = record.row(line) else {
            scans.open(FORM)?.damaged.extend(record.node.identity);
            return None;
        };
        scans.add(FORM, line, row)
    }
}

impl Record {
    fn row(&self, line: &Line) -> Option<Row> {
        let (mut text, mut near, mut far) = (Cursor(line.text), self.node.clone(), End::default());
        read_port(&mut text, &mut near)?;
        let (kind, guid) = node_id(&mut text)?;
        (far.kind, far.hardware.guid) = (Some(kind), Some(guid));
        read_port(&mut text, &mut far)?;
        text.after("#")?;
        if !near.is_switch() {
            (near.lid, near.lmc) = lids(&mut text)?;
        }
        far.description = text.description()?.into();
        far.lid = assigned(text.after("lid")?.number()?);
        let rate = text.word().filter(|rate| rate.len() >= NO_RATE.len())?;
        Some(Row {
            heading: Some(self.heading.clone()),
            is_unanswered: rate == NO_RATE && near.lid.is_none(),
            ..Row::new(line, near, Some(far), LinkRate::parse(rate))
        })
    }
}

/// `[5]`, `[5][ext 2]`, or for an adapter `[1](GUID)`.
fn read_port(text: &mut Cursor, end: &mut End) -> Option<()> {
    end.number = port_number(text)?;
    if text.after("[ext").is_some() {
        end.panel_number = text.number();
        text.after("]")?;
    }
    if !end.is_switch() {
        end.identity = Some(Identity::Guid(port_guid(text)?));
    }
    Some(())
}

fn port_number(text: &mut Cursor) -> Option<u8> {
    let number = text.after("[")?.number().filter(|number| *number != 0)?;
    text.after("]").map(|_| number)
}

fn port_guid(text: &mut Cursor) -> Option<Guid> {
    let guid = text.after("(")?.guid()?;
    text.after(")").map(|_| guid)
}

/// As in `"S-0002c90300000100"`.
fn node_id(text: &mut Cursor) -> Option<(NodeKind, Guid)> {
    let kinds = [("\"S-", NodeKind::Switch), ("\"H-", NodeKind::Adapter), ("\"R-", NodeKind::Router)];
    let (_, kind) = kinds.into_iter().find(|(start, _)| text.after(start).is_some())?;
    let guid = text.guid()?;
    text.after("\"").map(|_| (kind, guid))
}

/// `lid 4 lmc 0`.
fn lids(text: &mut Cursor) -> Option<(Option<u16>, u8)> {
    Some((assigned(text.after("lid")?.number()?), text.after("lmc")?.number().filter(|lmc| *lmc < 8)?))
}

/// `generated on Tue Dec 29 08:59:03 2026`.
fn printed_at(mut text: Cursor) -> Option<Timestamp> {
    text.after("generated on")?.word()?;
    Offset::UTC.to_timestamp(DateTime::strptime("%b %d %H:%M:%S %Y", text.rest()).ok()?).ok()
}
