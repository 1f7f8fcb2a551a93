//! `ibnetdiscover --ports`: a line for each port, with a link or not.

use super::cursor::Cursor;
use super::graph::NodeKind;
use super::row::{End, Identity, Row};
use crate::survey::lid::assigned;
use crate::survey::line::Line;
use crate::survey::rate::LinkRate;

pub fn row(line: &Line) -> Option<Row> {
    let mut text = Cursor(line.text);
    let mut near = end(&mut text)?;
    let (width, speed) = (text.word()?, text.word()?);
    if text.after("-").is_none() {
        near.description = text.after("'")?.0.strip_suffix('\'')?.trim().into();
        return Some(Row::new(line, near, None, None));
    }
    let mut far = end(&mut text)?;
    let both = text.after("(")?.after("'")?.0.strip_suffix(')')?.trim_end().strip_suffix('\'')?;
    let (own, other) = both.split_once("' - '")?;
    (near.description, far.description) = (own.trim().into(), other.trim().into());
    let is_unanswered = (width, speed) == ("??", "???") && near.lid.is_none();
    Some(Row { is_unanswered, ..Row::new(line, near, Some(far), LinkRate::parse(&[width, speed].concat())) })
}

/// `SW LID PORT 0xGUID`.
fn end(text: &mut Cursor) -> Option<End> {
    let kinds = [("SW", NodeKind::Switch), ("CA", NodeKind::Adapter), ("RT", NodeKind::Router)];
    let (_, kind) = kinds.into_iter().find(|(word, _)| text.after(word).is_some())?;
    Some(End {
        kind: Some(kind),
        lid: assigned(text.number()?),
        number: text.number().filter(|number| *number != 0)?,
        identity: Some(Identity::Guid(text.after("0x")?.guid()?)),
        ..End::default()
    })
}
