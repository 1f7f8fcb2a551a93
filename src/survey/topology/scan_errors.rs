//! What the tools say on stderr while they walk the fabric. They exit with 0 all the same.

use super::cursor::Cursor;
use super::row::KeptLine;
use crate::survey::guid::Guid;
use crate::survey::line::Line;

const NODE_INFO: u16 = 0x11;
const PORT_INFO: u16 = 0x15;

#[derive(Default)]
pub struct ScanErrors {
    pub failed_queries: Vec<FailedQuery>,
    /// The GUIDs that a tool reached by two links.
    pub duplicates: Vec<(Guid, KeptLine)>,
}

pub struct FailedQuery {
    /// As in `0,1,4`: after the 0, the port by which the query left each node, beginning with the one that sent it.
    pub route: String,
    /// The route begins at some LID instead.
    pub starts_elsewhere: bool,
    /// The node had said who it is, and was being asked about a port.
    pub is_of_known_node: bool,
    pub line: KeptLine,
}

impl ScanErrors {
    pub fn read(&mut self, line: &Line) -> Option<()> {
        // The source file's name comes first, and may land in the middle of a line of stdout.
        let (_, message) = line.text.split_once(".c:")?;
        let mut text = Cursor(message);
        text.number::<u32>()?;
        if text.after(";")?.after("Duplicate Port: Port with guid").is_some() {
            self.duplicates.push((text.guid()?, KeptLine::of(line)));
            return Some(());
        }
        text.after("u");
        let (address, query) = text.after("mad (")?.0.split_once(" Attr ")?;
        // Other queries ask for a description or a vendor's details, and hide no link when they fail.
        let attribute = Cursor(query).hex()?;
        if [NODE_INFO, PORT_INFO].contains(&attribute) {
            self.failed_queries.push(FailedQuery {
                route: address.rsplit(' ').next()?.to_owned(),
                starts_elsewhere: !address.starts_with("DR path"),
                is_of_known_node: attribute == PORT_INFO,
                line: KeptLine::of(line),
            });
        }
        Some(())
    }
}
