//! One switch's forwarding table, in a byte for each LID.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::survey::guid::Guid;
use crate::survey::line::SavedFile;

/// What a table holds for a LID without a route.
pub const NO_PORT: u8 = 255;
/// A switch gives its table in blocks of so many LIDs.
const BLOCK_LIDS: u16 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Ibroute,
    DumpFts,
    OpensmLfts,
    OpensmFdbs,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ibroute => "ibroute",
            Self::DumpFts => "dump_fts",
            Self::OpensmLfts => "opensm-lfts.dump",
            Self::OpensmFdbs => "opensm.fdbs",
        }
    }

    /// OpenSM's dumps hold what it meant the switch to have.
    pub fn is_read_from_switch(self) -> bool {
        matches!(self, Self::Ibroute | Self::DumpFts)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Port(u8),
    NoRoute,
}

/// Rows of consecutive LIDs on consecutive lines.
#[derive(Debug)]
struct Run {
    lids: RangeInclusive<u16>,
    first_line: usize,
}

#[derive(Debug)]
pub struct Table {
    pub switch: Guid,
    pub format: Format,
    pub file: Arc<SavedFile>,
    /// That of its heading.
    pub line: usize,
    /// The LIDs that its heading promises.
    pub range: Option<RangeInclusive<u16>>,
    /// It has a footer, and every row that the footer counts.
    pub is_whole: bool,
    /// Why none of its rows can be trusted, as the end of a sentence.
    pub damage: Option<String>,
    /// The first LID of each adapter's port that its rows name. Most tables of a file share these.
    pub owners: Arc<[(u16, Guid)]>,
    /// Its rows give several LIDs to one port.
    pub shows_lmc: bool,
    pub row_count: usize,
    ports: Vec<u8>,
    runs: Vec<Run>,
}

impl Table {
    pub fn new(switch: Guid, format: Format, file: Arc<SavedFile>, line: usize) -> Self {
        Self {
            switch,
            format,
            file,
            line,
            range: None,
            is_whole: false,
            damage: None,
            owners: Arc::default(),
            shows_lmc: false,
            row_count: 0,
            ports: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// Every tool prints the rows by rising LID.
    pub fn add_row(&mut self, lid: u16, port: u8, line: usize) {
        if usize::from(lid) < self.ports.len() {
            self.damage.get_or_insert_with(|| format!("is damaged: LID {lid:#06x} repeats or is out of order"));
            return;
        }
        let follows = usize::from(lid) == self.ports.len();
        match self.runs.last_mut() {
            Some(run) if follows && run.first_line + run.lids.len() == line => run.lids = *run.lids.start()..=lid,
            _ => self.runs.push(Run { lids: lid..=lid, first_line: line }),
        }
        self.ports.resize(lid.into(), NO_PORT);
        self.ports.push(port);
        self.row_count += 1;
    }

    /// Frees what it will not need, and gives the bytes that it keeps, without `owners`.
    pub fn shrink(&mut self) -> usize {
        self.ports.shrink_to_fit();
        self.runs.shrink_to_fit();
        size_of::<Self>() + self.ports.len() + size_of_val(self.runs.as_slice())
    }

    /// `None` if the table does not say.
    pub fn entry(&self, lid: u16) -> Option<Entry> {
        let is_promised = || self.range.as_ref().is_some_and(|range| range.contains(&lid)) && !self.tool_omits(lid);
        match self.ports.get(usize::from(lid)) {
            Some(&port) if port != NO_PORT => Some(Entry::Port(port)),
            _ => (self.is_whole && is_promised() || self.line_of(lid).is_some()).then_some(Entry::NoRoute),
        }
    }

    /// ibroute and dump_fts do not read a last block that holds only one LID, and still print their footer.
    pub fn tool_omits(&self, lid: u16) -> bool {
        let is_last = self.range.as_ref().is_some_and(|range| *range.end() == lid);
        self.format.is_read_from_switch() && is_last && lid.is_multiple_of(BLOCK_LIDS)
    }

    /// Each LID that has a route, and its port.
    pub fn routes(&self) -> impl Iterator<Item = (u16, u8)> {
        (0..=u16::MAX).zip(self.ports.iter().copied()).filter(|(_, port)| *port != NO_PORT)
    }

    pub fn line_of(&self, lid: u16) -> Option<usize> {
        let run = self.runs.get(self.runs.partition_point(|run| *run.lids.end() < lid))?;
        Some(run.first_line + usize::from(lid.checked_sub(*run.lids.start())?))
    }

    pub fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.line)
    }
}
