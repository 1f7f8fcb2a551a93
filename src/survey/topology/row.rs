//! What one line of a topology says of one port, in the same shape for every form.

use std::sync::Arc;

use super::graph::{NodeKind, PortState};
use crate::fact::{Evidence, Fact};
use crate::survey::guid::Guid;
use crate::survey::line::{Line, SavedFile};
use crate::survey::rate::LinkRate;

/// A switch, or one port of an adapter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Identity {
    /// The port's GUID, since only some forms show the node's.
    Guid(Guid),
    /// Part of plain iblinkinfo may show a node only by its LID and description.
    Unnamed(usize),
}

impl Identity {
    pub fn guid(self) -> Option<Guid> {
        if let Self::Guid(guid) = self { Some(guid) } else { None }
    }
}

pub type PortKey = (Identity, u8);

#[derive(Clone, Copy, Default)]
pub struct Hardware {
    /// The node's.
    pub guid: Option<Guid>,
    pub system_guid: Option<Guid>,
    pub device_id: Option<u16>,
    pub port_count: Option<u8>,
}

impl Hardware {
    pub fn or(self, other: Self) -> Self {
        Self {
            guid: self.guid.or(other.guid),
            system_guid: self.system_guid.or(other.system_guid),
            device_id: self.device_id.or(other.device_id),
            port_count: self.port_count.or(other.port_count),
        }
    }
}

/// A port as a line names it. Where the line shows no identity or kind, `identify` fills them in.
#[derive(Clone, Default)]
pub struct End {
    pub identity: Option<Identity>,
    pub kind: Option<NodeKind>,
    pub description: Arc<str>,
    pub hardware: Hardware,
    pub number: u8,
    pub panel_number: Option<u16>,
    pub lid: Option<u16>,
    pub lmc: u8,
}

impl End {
    pub fn key(&self) -> Option<PortKey> {
        Some((self.identity?, self.number))
    }

    pub fn is_switch(&self) -> bool {
        self.kind == Some(NodeKind::Switch)
    }
}

/// A line that is kept, to be cited if it turns out to matter.
pub struct KeptLine {
    pub file: Arc<SavedFile>,
    pub number: usize,
    text: Box<str>,
}

impl KeptLine {
    pub fn of(line: &Line) -> Self {
        Self { file: line.file.clone(), number: line.number, text: line.text.into() }
    }

    pub fn evidence(&self) -> Evidence {
        Line { file: &self.file, number: self.number, text: &self.text }.evidence()
    }

    pub fn shows<T>(&self, value: T) -> Fact<T> {
        Fact::known(value).citing([self.evidence()])
    }
}

pub struct Row {
    pub line: KeptLine,
    /// The heading of the node's record, in the forms that have one.
    pub heading: Option<Arc<KeptLine>>,
    /// The form has headings, but this one was cut off or filtered out. So the line may not be whole either.
    pub lacks_heading: bool,
    pub near: End,
    pub far: Option<End>,
    pub faces_silent_peer: bool,
    /// The node did not answer the query for this port, so the tool printed zeros.
    pub is_unanswered: bool,
    pub state: Option<PortState>,
    pub rate: Option<LinkRate>,
    pub could_be: Option<LinkRate>,
}

impl Row {
    pub fn new(line: &Line, near: End, far: Option<End>, rate: Option<LinkRate>) -> Self {
        Self {
            line: KeptLine::of(line),
            heading: None,
            lacks_heading: false,
            rate: rate.filter(|_| far.is_some()),
            near,
            far,
            faces_silent_peer: false,
            is_unanswered: false,
            state: None,
            could_be: None,
        }
    }

    /// The near port and the far one.
    pub fn link(&self) -> Option<[PortKey; 2]> {
        Some([self.near.key()?, self.far.as_ref()?.key()?])
    }

    pub fn ends(&self) -> impl Iterator<Item = &End> {
        [&self.near].into_iter().chain(&self.far)
    }

    pub fn ends_mut(&mut self) -> impl Iterator<Item = &mut End> {
        [&mut self.near].into_iter().chain(&mut self.far)
    }

    pub fn has_same_peer_as(&self, other: &Self) -> bool {
        match (&self.far, &other.far) {
            (Some(far), Some(other)) => {
                (far.identity, far.number, &far.description) == (other.identity, other.number, &other.description)
            }
            (far, other) => far.is_none() && other.is_none(),
        }
    }
}
