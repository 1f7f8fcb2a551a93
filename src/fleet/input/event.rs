//! What reading the input yields, one item at a time.

use super::report::NodeReport;

pub enum Event<'a> {
    Report {
        name: &'a str,
        place: &'a str,
        report: &'a NodeReport,
    },
    /// A line that is no report, from a node or from clush or pdsh about it.
    Said {
        name: &'a str,
        text: &'a str,
        is_own: bool,
    },
    /// Input that could not be read, with its node if that is known.
    Bad {
        name: Option<&'a str>,
        place: &'a str,
        cause: &'a str,
    },
}

pub type Sink<'a> = &'a mut dyn FnMut(Event);
