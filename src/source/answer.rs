//! The three answers to any question about a node.

use std::io;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::without_errno;
use crate::fact::{Cause, Gap};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer<T> {
    Content(T),
    /// Known not to exist.
    Absent,
    Unknown(Gap),
}

impl<T> Answer<T> {
    pub fn unknown(cause: Cause, detail: impl Into<Arc<str>>) -> Self {
        Self::Unknown(Gap::new(cause, detail))
    }

    pub fn from_io(path: &str, result: io::Result<T>) -> Self {
        match result {
            Ok(content) => Self::Content(content),
            Err(error) => match error.kind() {
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Absent,
                io::ErrorKind::PermissionDenied => Self::unknown(Cause::Denied, path),
                io::ErrorKind::TimedOut => Self::unknown(Cause::TimedOut, path),
                _ => Self::unknown(Cause::Refused, format!("{path} ({})", without_errno(error))),
            },
        }
    }

    pub fn and_then<U>(self, next: impl FnOnce(T) -> Answer<U>) -> Answer<U> {
        match self {
            Self::Content(content) => next(content),
            Self::Absent => Answer::Absent,
            Self::Unknown(gap) => Answer::Unknown(gap),
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        self.and_then(|content| Answer::Content(convert(content)))
    }

    pub fn content(self) -> Option<T> {
        match self {
            Self::Content(content) => Some(content),
            _ => None,
        }
    }
}
