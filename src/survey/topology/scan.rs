//! Sorts rows into scans. A file may hold several, and only ibnetdiscover marks where one begins.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::row::{Identity, KeptLine, PortKey, Row};
use crate::survey::guid::Guid;
use crate::survey::line::Line;
use crate::survey::rate::Speed;

/// Twice as many as one subnet has LIDs.
const MAX_NODES: usize = 100_000;
/// A link takes two lines in each file that shows it.
const MAX_PORT_LINES: usize = 1_000_000;

/// In the order in which findings prefer to cite them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Ibnetdiscover,
    IblinkinfoLines,
    Iblinkinfo,
    PortList,
    SubnetList,
}

impl Form {
    pub fn tool(self) -> &'static str {
        match self {
            Self::Ibnetdiscover => "ibnetdiscover",
            Self::IblinkinfoLines | Self::Iblinkinfo => "iblinkinfo",
            Self::PortList => "ibnetdiscover --ports",
            Self::SubnetList => "opensm-subnet.lst",
        }
    }

    pub fn is_iblinkinfo(self) -> bool {
        matches!(self, Self::IblinkinfoLines | Self::Iblinkinfo)
    }

    pub fn lists_unlinked_ports(self) -> bool {
        !matches!(self, Self::Ibnetdiscover | Self::SubnetList)
    }
}

/// One run of one tool.
pub struct Scan {
    pub form: Form,
    pub first_line: KeptLine,
    pub has_header: bool,
    /// In an unknown time zone, which is taken for UTC.
    pub printed_at: Option<Timestamp>,
    /// The port from which the tool ran, if the header names it.
    pub origin: Option<Guid>,
    pub rows: Vec<Row>,
    /// Nodes whose record has a line that could not be read.
    pub damaged: Vec<Identity>,
}

#[derive(Default)]
pub struct Scans {
    all: Vec<Scan>,
    is_open: bool,
    /// Where in the open scan each port's row is.
    places: HashMap<PortKey, usize>,
    /// How many of the last rows are of ports that already had one.
    repeats: usize,
    nodes: HashSet<Identity>,
    lines: usize,
}

impl Scans {
    pub fn open(&mut self, form: Form) -> Option<&mut Scan> {
        self.all.last_mut().filter(|scan| self.is_open && scan.form == form)
    }

    pub fn begin(&mut self, form: Form, line: &Line) {
        self.all.push(Scan {
            form,
            first_line: KeptLine::of(line),
            has_header: false,
            printed_at: None,
            origin: None,
            rows: Vec::new(),
            damaged: Vec::new(),
        });
        (self.is_open, self.places, self.repeats) = (true, HashMap::new(), 0);
        self.count_line();
    }

    /// The file may end within its last word: `FDR` for `FDR10`, or `SPD=5` for `SPD=50`. The link's other end tells.
    pub fn close(&mut self) {
        let starts =
            [(Form::Ibnetdiscover, Speed::Fdr), (Form::SubnetList, Speed::Ddr), (Form::SubnetList, Speed::Qdr)];
        for (form, speed) in starts {
            if let Some(last) = self.open(form).and_then(|scan| scan.rows.last_mut()) {
                last.rate.take_if(|rate| rate.speed == speed);
            }
        }
        self.is_open = false;
    }

    /// A port that comes again with the same peer begins another run. With another peer, it may be a duplicate GUID.
    pub fn add(&mut self, form: Form, line: &Line, row: Row) -> Option<&'static str> {
        self.count_line();
        self.nodes.extend(row.ends().filter_map(|end| end.identity));
        if self.open(form).is_none() {
            self.begin(form, line);
        }
        let rows = &mut self.all.last_mut()?.rows;
        match row.near.key().and_then(|port| self.places.get(&port)) {
            None => self.repeats = 0,
            Some(&earlier) if !rows[earlier].has_same_peer_as(&row) => self.repeats += 1,
            // The line was pasted twice.
            Some(&earlier) if earlier + 1 == rows.len() => return Some(form.tool()),
            Some(_) => {
                let changed = rows.split_off(rows.len() - self.repeats);
                self.begin(form, line);
                changed.into_iter().for_each(|row| self.append(row));
            }
        }
        self.append(row);
        Some(form.tool())
    }

    fn append(&mut self, row: Row) {
        let Some(scan) = self.all.last_mut() else { return };
        if let Some(port) = row.near.key() {
            self.places.entry(port).or_insert(scan.rows.len());
        }
        scan.rows.push(row);
    }

    pub fn count_line(&mut self) {
        self.lines += 1;
    }

    pub fn refusal(&self) -> Option<String> {
        if self.nodes.len() > MAX_NODES {
            Some(format!("the topology has more than {MAX_NODES} switches and adapter ports"))
        } else if self.lines > MAX_PORT_LINES {
            Some(format!("the topologies have more than {MAX_PORT_LINES} lines on ports in all"))
        } else {
            None
        }
    }

    pub fn finish(self) -> Vec<Scan> {
        self.all
    }
}
