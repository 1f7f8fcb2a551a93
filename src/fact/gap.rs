//! Why something is not known.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gap {
    pub cause: Cause,
    /// Names the file, where there is one.
    pub detail: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    Denied,
    TimedOut,
    NotCaptured,
    /// A container, namespace or sandbox shows its own files in place of the node's.
    Hidden,
    /// The kernel or driver gave an error.
    Refused,
    Garbled,
    /// A file that should exist does not.
    Missing,
    /// What was read does not settle the question.
    Undecided,
}

impl Gap {
    pub fn new(cause: Cause, detail: impl Into<Arc<str>>) -> Self {
        Self { cause, detail: detail.into() }
    }

    pub fn undecided(why: impl Into<Arc<str>>) -> Self {
        Self::new(Cause::Undecided, why)
    }

    /// The node or the capture has no such file, as opposed to a read that failed.
    pub fn is_omission(&self) -> bool {
        matches!(self.cause, Cause::NotCaptured | Cause::Missing)
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.cause {
            Cause::Denied => "permission denied: ",
            Cause::TimedOut => "timed out: ",
            Cause::NotCaptured => "not captured: ",
            Cause::Hidden => "hidden: ",
            Cause::Refused => "read failed: ",
            Cause::Garbled => "unreadable value: ",
            Cause::Missing => "no such file: ",
            Cause::Undecided => "",
        };
        write!(out, "{prefix}{}", self.detail)
    }
}
