//! The line with which something describes itself in a report's inventory.

use std::fmt::Display;

use crate::fact::Fact;

pub struct Line {
    /// The label at its start, as in `port` or `nfs`.
    pub kind: &'static str,
    /// Empty for something that a node has only once.
    pub name: String,
    parts: Vec<String>,
}

impl Line {
    pub fn new(kind: &'static str, name: &str) -> Self {
        Self { kind, name: name.to_owned(), parts: Vec::new() }
    }

    pub fn with(mut self, part: impl Into<String>) -> Self {
        self.parts.push(part.into());
        self
    }

    pub fn with_if(self, condition: bool, part: impl Into<String>) -> Self {
        if condition { self.with(part) } else { self }
    }

    pub fn with_some(mut self, part: Option<impl Into<String>>) -> Self {
        self.parts.extend(part.map(Into::into));
        self
    }

    /// As in `MTU 2044`, or `MTU unknown`.
    pub fn with_fact(self, label: &str, fact: &Fact<impl Display>) -> Self {
        match fact.get() {
            Some(value) => self.with(format!("{label} {value}")),
            None => self.with(format!("{label} unknown")),
        }
    }

    /// As in `RDMA on`, `RDMA off` or `RDMA unknown`.
    pub fn with_switch(self, label: &str, is_on: &Fact<bool>) -> Self {
        self.with_fact(label, &is_on.map(|&is_on| if is_on { "on" } else { "off" }))
    }

    pub fn text(&self) -> String {
        self.parts.join(", ")
    }
}

/// As in `over mlx5_0/1`.
pub fn over(port: &Fact<String>) -> String {
    format!("over {}", port.get().map_or("an unknown port", String::as_str))
}
