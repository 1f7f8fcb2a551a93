//! Gathers the lines of `mlxlink --json` into a document, and takes its fields out.

use std::sync::Arc;

use serde_json::Value;

use super::mlxlink;
use super::record::Field;
use crate::fact::{Cause, Gap};
use crate::survey::line::{Line, SavedFile};
use crate::text::{excerpt, json};

/// A real one has about 10 KiB.
const MAX_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Document {
    text: String,
    /// Where in the text each line starts, and its number in the file.
    lines: Vec<(usize, usize)>,
    depth: isize,
    has_result: bool,
    has_output: bool,
}

impl Document {
    pub fn starts(text: &str) -> bool {
        text.strip_prefix('{').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"'))
    }

    /// Anything else came from stderr.
    pub fn continues(text: &str) -> bool {
        text.starts_with(['"', '{', '}'])
            || text.strip_prefix(['[', ']']).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    }

    pub fn add(&mut self, line: &Line, text: &str) {
        self.lines.push((self.text.len(), line.number));
        self.text += text;
        self.has_result |= text.contains("\"result\"");
        self.has_output |= text.contains("\"output\"");
        let (mut in_string, mut is_escaped) = (false, false);
        for byte in text.bytes() {
            match byte {
                b'"' if !is_escaped => in_string = !in_string,
                b'{' if !in_string => self.depth += 1,
                b'}' if !in_string => self.depth -= 1,
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
    }

    pub fn is_from_mlxlink(&self) -> bool {
        self.has_result && self.has_output
    }

    pub fn has_ended(&self) -> bool {
        self.depth <= 0 || self.text.len() > MAX_BYTES
    }

    pub fn first_line(&self) -> usize {
        self.line_at(0)
    }

    fn line_at(&self, offset: usize) -> usize {
        let before = self.lines.partition_point(|(start, _)| *start <= offset);
        self.lines.get(before.saturating_sub(1)).map_or(0, |(_, number)| *number)
    }

    pub fn fields(&self, file: &Arc<SavedFile>) -> Result<Vec<Field>, Gap> {
        let place = format!("{}:{}", file.name, self.first_line());
        let Ok(document) = serde_json::from_str::<Value>(self.text.trim_end_matches(',')) else {
            return Err(Gap::new(Cause::Garbled, format!("mlxlink's JSON at {place} is cut short or damaged")));
        };
        // After a failure, the result may still hold values.
        if document["status"]["code"] != 0 {
            let message = document["status"]["message"].as_str().unwrap_or("no status").trim();
            return Err(Gap::new(Cause::Refused, format!("mlxlink says {:?} at {place}", excerpt(message, 200))));
        }
        let mut fields = Vec::new();
        for section in mlxlink::SECTIONS {
            for (name, value) in document["result"]["output"][section].as_object().into_iter().flatten() {
                if mlxlink::is_field(name) {
                    let lanes = || Vec::from_iter(json::items(&value["values"]).filter_map(Value::as_str)).join(",");
                    let line = self.line_at(self.text.find(&format!("\"{name}\"")).unwrap_or_default());
                    fields.push(Field::new(name, &value.as_str().map_or_else(lanes, str::to_owned), file, line));
                }
            }
        }
        Ok(fields)
    }
}
