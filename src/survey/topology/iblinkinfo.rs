//! iblinkinfo. With `--line` each line stands alone; without it, a heading names the node of the lines below.

use std::sync::Arc;

use super::cursor::Cursor;
use super::graph::NodeKind;
use super::link_info::{Far, LinkEnd, LinkInfo};
use super::row::{End, Identity, KeptLine, Row};
use super::scan::{Form, Scans};
use crate::survey::line::Line;

#[derive(Default)]
pub struct Iblinkinfo {
    heading: Option<Heading>,
}

struct Heading {
    line: Arc<KeptLine>,
    /// With the number and LID of the last port below it. Before the first, the number is 0.
    node: End,
}

impl Iblinkinfo {
    pub fn read(&mut self, line: &Line, scans: &mut Scans) -> Option<&'static str> {
        if let Some(node) = heading(line.text) {
            self.heading = Some(Heading { line: Arc::new(KeptLine::of(line)), node });
            return scans.open(Form::Iblinkinfo).map(|scan| scan.form.tool());
        }
        if !line.text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let info = LinkInfo::parse(line.text)?;
        let far = if let Far::Port(far) = &info.far { Some(end(far)) } else { None };
        let mut row = Row {
            faces_silent_peer: matches!(info.far, Far::Silent),
            is_unanswered: info.state.is_none(),
            state: info.state,
            could_be: info.could_be,
            ..Row::new(line, end(&info.near), far, info.rate)
        };
        if info.near.description.is_some() {
            return scans.add(Form::IblinkinfoLines, line, row);
        }
        // It is a line of `--line` or of ibqueryerrors that has lost its start.
        if row.far.as_ref().is_some_and(|far| far.identity.is_some()) {
            return None;
        }
        self.complete_from_heading(&mut row);
        scans.add(Form::Iblinkinfo, line, row)
    }

    fn complete_from_heading(&mut self, row: &mut Row) {
        let near = &mut row.near;
        // Only a switch's lines lack the GUID.
        near.kind = Some(if near.identity.is_none() { NodeKind::Switch } else { NodeKind::Adapter });
        self.heading.take_if(|heading| !heading.is_above(near));
        row.lacks_heading = self.heading.is_none();
        let Some(Heading { line, node }) = &mut self.heading else { return };
        near.identity = near.identity.or(node.identity);
        (near.kind, near.description) = (node.kind, node.description.clone());
        *node = near.clone();
        row.heading = Some(line.clone());
    }
}

impl Heading {
    /// grep may have dropped the port's own heading.
    fn is_above(&self, port: &End) -> bool {
        let last = &self.node;
        if last.is_switch() != port.is_switch() {
            false
        } else if port.is_switch() {
            last.number == 0 || (port.lid == last.lid && port.number >= last.number)
        } else {
            port.number > last.number || port.identity == last.identity
        }
    }
}

/// `Switch: 0xGUID DESCRIPTION:`, in old versions without the first colon, or `CA: DESCRIPTION:`.
fn heading(text: &str) -> Option<End> {
    let mut text = Cursor(text.strip_suffix(':')?);
    let kinds = [("Switch", NodeKind::Switch), ("CA:", NodeKind::Adapter), ("Router:", NodeKind::Router)];
    let (_, kind) = kinds.into_iter().find(|(word, _)| text.after(word).is_some())?;
    let mut identity = None;
    if kind == NodeKind::Switch {
        text.after(":");
        identity = Some(Identity::Guid(text.after("0x")?.guid()?));
    }
    Some(End { identity, kind: Some(kind), description: text.0.trim().into(), ..End::default() })
}

fn end(printed: &LinkEnd) -> End {
    End {
        identity: printed.guid.map(Identity::Guid),
        description: printed.description.unwrap_or_default().into(),
        number: printed.number,
        panel_number: printed.panel_number,
        lid: printed.lid,
        ..End::default()
    }
}
