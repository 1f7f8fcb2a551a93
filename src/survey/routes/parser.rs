//! Reads ibroute, dump_fts, opensm-lfts.dump and opensm.fdbs. Rows are most of a survey's lines, so they are parsed by hand.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::table::{Format, NO_PORT, Table};
use super::tables::Routes;
use crate::survey::guid::Guid;
use crate::survey::lid::LAST_UNICAST_LID;
use crate::survey::line::{Line, Parser};
use crate::survey::topology::Topology;
use crate::text::word_after;

/// A subnet of 48,000 LIDs and 2,500 switches takes 115 MiB.
const MAX_MIB: usize = 512;
const COLUMN_HEADINGS: [&str; 3] = ["Lid Out Destination", "Port Info", "LID : Port : Hops : Optimal"];

#[derive(Default)]
pub struct RouteParser {
    tables: Vec<Table>,
    open: Option<Table>,
    /// Those of the open table.
    owners: Vec<(u16, Guid)>,
    /// The switches of which dump_fts could not read a block. It then prints the previous block's ports again.
    misread: HashSet<Guid>,
    bytes: usize,
}

impl Parser for RouteParser {
    fn read(&mut self, line: &Line) -> Option<&'static str> {
        if line.text.starts_with("0x") {
            return self.read_row(line);
        }
        if let Some(table) = unicast_heading(line).or_else(|| fdbs_heading(line)) {
            self.close();
            return Some(self.open.insert(table).format.name());
        }
        if line.text.starts_with("Multicast mlids [") {
            self.close();
            return None;
        }
        if let Some(rest) = line.text.strip_prefix("SubnGet(LFT) failed on switch") {
            let guid = rest.rsplit_once("Node GUID")?.1.split_whitespace().next()?;
            self.misread.insert(Guid::parse(guid)?);
            return Some(Format::DumpFts.name());
        }
        let table = self.open.as_mut()?;
        let format = table.format;
        if let Some(count) = footer_count(line.text) {
            // OpenSM prints its highest LID there.
            table.is_whole = !format.is_read_from_switch() || count == table.row_count;
            self.close();
            return Some(format.name());
        }
        let is_heading = |heading: &&str| line.text.split_whitespace().eq(heading.split(' '));
        COLUMN_HEADINGS.iter().any(is_heading).then(|| format.name())
    }

    fn end_file(&mut self) {
        self.close();
    }

    fn refusal(&self) -> Option<String> {
        (self.bytes > MAX_MIB << 20).then(|| format!("the forwarding tables would take more than {MAX_MIB} MiB"))
    }
}

impl RouteParser {
    pub fn finish(mut self, topology: &Topology) -> Routes {
        for table in &mut self.tables {
            if table.format == Format::DumpFts && self.misread.contains(&table.switch) {
                table.damage = Some("is damaged: dump_fts could not read all of it".into());
            }
        }
        Routes::new(self.tables, topology)
    }

    fn read_row(&mut self, line: &Line) -> Option<&'static str> {
        let table = self.open.as_mut()?;
        let Row { lid, port, destination } = Row::parse(line.text, table.format)?;
        table.add_row(lid, port, line.number);
        match adapter_guid(destination) {
            _ if table.damage.is_some() => {}
            Some(guid) if self.owners.last().is_some_and(|(_, last)| *last == guid) => table.shows_lmc = true,
            Some(guid) => self.owners.push((lid, guid)),
            None => table.shows_lmc |= destination.starts_with("path #2 out of"),
        }
        Some(table.format.name())
    }

    fn close(&mut self) {
        let Some(mut table) = self.open.take() else { return };
        table.owners = match self.tables.last() {
            Some(previous) if *previous.owners == *self.owners => Arc::clone(&previous.owners),
            _ => {
                self.bytes += size_of_val(self.owners.as_slice());
                self.owners.as_slice().into()
            }
        };
        self.owners.clear();
        self.bytes += table.shrink();
        self.tables.push(table);
    }
}

struct Row<'a> {
    lid: u16,
    port: u8,
    destination: &'a str,
}

impl<'a> Row<'a> {
    /// As in `0x001c 012 : (...)`, `0x001c 012 # ...` and `0x001C : 012 : ...`. The LID is hexadecimal, the port decimal.
    fn parse(text: &'a str, format: Format) -> Option<Self> {
        let lid = u16::from_str_radix(text.get(2..6)?, 16).ok().filter(|lid| *lid <= LAST_UNICAST_LID)?;
        let mut rest = text.get(6..)?.strip_prefix([' ', '\t'])?.trim_ascii_start();
        if format == Format::OpensmFdbs {
            rest = rest.strip_prefix(':')?.trim_ascii_start();
            if rest == "UNREACHABLE" {
                return Some(Self { lid, port: NO_PORT, destination: "" });
            }
        }
        // A port of fewer digits is a row that was cut.
        let (port, rest) = rest.split_at_checked(3)?;
        let destination = if rest.is_empty() { rest } else { rest.strip_prefix([' ', '\t'])? };
        let destination = destination.trim_start_matches([' ', '\t', ':', '#', '(']);
        Some(Self { lid, port: port.parse().ok()?, destination })
    }
}

fn adapter_guid(destination: &str) -> Option<Guid> {
    Guid::parse(destination.strip_prefix("Channel Adapter portguid 0x")?.get(..16)?)
}

/// As in `Unicast lids [0x0-0x26] of switch Lid 4 guid 0x0002c90300000300 (leaf1):`.
fn unicast_heading(line: &Line) -> Option<Table> {
    let (range, rest) = line.text.strip_prefix("Unicast lids [")?.split_once(']')?;
    let format = if !range.starts_with("0x") {
        Format::OpensmLfts
    } else if word_after(rest, "switch") == Some("DR") {
        Format::DumpFts
    } else {
        Format::Ibroute
    };
    let mut table = Table::new(whole_guid(word_after(rest, "guid")?)?, format, Arc::clone(line.file), line.number);
    table.range = lid_range(range);
    Some(table)
}

/// As in `dump_ucast_routes: Switch 0x0002c90300000100`.
fn fdbs_heading(line: &Line) -> Option<Table> {
    let text = line.text.trim_start_matches('_').trim_start_matches("osm_ucast_mgr_");
    let switch = whole_guid(word_after(text.strip_prefix("dump_ucast_routes:")?, "Switch")?)?;
    Some(Table::new(switch, Format::OpensmFdbs, Arc::clone(line.file), line.number))
}

fn whole_guid(text: &str) -> Option<Guid> {
    Guid::parse(text.strip_prefix("0x").filter(|digits| digits.len() == 16)?)
}

fn lid_range(text: &str) -> Option<RangeInclusive<u16>> {
    let lid =
        |text: &str| text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u16::from_str_radix(hex, 16)).ok();
    let (first, last) = text.split_once('-')?;
    Some(lid(first)?..=lid(last)?)
}

/// As in `38 valid lids dumped`.
fn footer_count(text: &str) -> Option<usize> {
    text.strip_suffix(" lids dumped")?.trim_end_matches("valid").trim_end().parse().ok()
}
