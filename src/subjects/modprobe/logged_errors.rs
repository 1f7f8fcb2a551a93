//! The errors that the kernel logged about a module's options when it was loaded.

use std::collections::HashMap;

use super::inputs::{INVALID_VALUE, UNKNOWN_PARAMETER};
use crate::fact::{Evidence, Fact};
use crate::reader::Node;

/// The last line of each error, so that the log is searched once however many options there are.
#[derive(Default)]
pub struct LoggedErrors {
    /// By parameter.
    unknown: HashMap<String, Evidence>,
    /// By parameter and value.
    invalid: HashMap<(String, String), Evidence>,
}

impl LoggedErrors {
    pub fn read(node: &Node, module: &str) -> Fact<Self> {
        let signatures = [UNKNOWN_PARAMETER.of_module(module), INVALID_VALUE.of_module(module)];
        let [unknown, invalid] = &signatures;
        node.logged_lines(&signatures).map(|found| {
            let mut all = Self::default();
            for line in found.lines() {
                if let Some((key, _)) = unknown.rest_of(&line.value).and_then(|rest| rest.split_once('\'')) {
                    all.unknown.insert(key.to_owned(), line.clone());
                }
                if let Some((value, rest)) =
                    invalid.rest_of(&line.value).and_then(|rest| rest.split_once("' invalid for parameter `"))
                {
                    let key = rest.split('\'').next().unwrap_or_default();
                    all.invalid.insert((key.to_owned(), value.to_owned()), line.clone());
                }
            }
            all
        })
    }

    pub fn has_unknown_parameter(&self, key: &str) -> Fact<bool> {
        logged(self.unknown.get(key))
    }

    pub fn has_invalid_value(&self, key: &str, value: &str) -> Fact<bool> {
        logged(self.invalid.get(&(key.to_owned(), value.to_owned())))
    }
}

fn logged(line: Option<&Evidence>) -> Fact<bool> {
    Fact::known(line.is_some()).citing(line.cloned())
}
